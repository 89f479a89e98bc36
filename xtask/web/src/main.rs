//! Builds the npm package and the browser app.

mod app;
mod package;
mod tools;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Pack the npm package into target/npm
    Npm,
    /// Build the browser app into target/web, and serve it on localhost
    Web {
        /// Only build it
        #[arg(long)]
        build: bool,
        /// The port to serve it on; if it is taken, the next free one
        #[arg(long, default_value_t = 2424, conflicts_with = "build")]
        port: u16,
    },
}

impl Task {
    fn run(self) -> Result<()> {
        tools::prepare()?;
        match self {
            Self::Npm => println!("{}", package::pack()?.display()),
            Self::Web { build, port } => {
                println!("{}", app::build()?.display());
                if !build {
                    app::serve(port)?;
                }
            }
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    Task::parse().run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
