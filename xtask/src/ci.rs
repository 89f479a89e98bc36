//! `cargo xtask ci`: the checks that need nothing but Rust.

use anyhow::Result;

use crate::process::{self, cargo};

pub fn run() -> Result<()> {
    process::run(&mut cargo("fmt --all --check"))?;
    process::run(&mut cargo("clippy --locked --all-targets -- -D warnings"))?;
    process::run(&mut cargo("test --locked"))?;
    process::run(cargo("doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
