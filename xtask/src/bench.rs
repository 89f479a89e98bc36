//! Starts the benchmark, which is a package of its own so that nothing else builds its peer.

use anyhow::Result;

use crate::process::{self, cargo};

pub fn run(args: &[String]) -> Result<()> {
    process::run(&mut cargo("build --quiet --release --package make24-cli"))?;
    process::run(
        cargo("run --quiet --release --package make24-bench --features peer --").args(args),
    )
}
