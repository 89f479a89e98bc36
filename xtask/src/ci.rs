//! `cargo xtask ci`: the checks that need nothing but Rust.

use anyhow::Result;

use crate::process::{self, cargo};

pub fn run() -> Result<()> {
    process::run(&mut cargo("fmt --all --check"))?;
    // With the benchmark's feature, so that its code is checked too.
    let clippy = "clippy --locked --all-targets --features make24-bench/peer -- -D warnings";
    process::run(&mut cargo(clippy))?;
    process::run(&mut cargo("test --locked"))?;
    process::run(cargo("doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
