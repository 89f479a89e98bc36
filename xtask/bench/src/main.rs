//! Times make24 beside `inrust` in one run, and checks its answers.

mod cliffs;
mod fresh;
mod hands;
mod job;
mod memory;
mod peer;
mod workloads;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use crate::job::{Goal, Row};

/// Time make24 beside inrust, with answers checked
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// The seed of the random inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run only the rows whose name holds this text
    #[arg(long, default_value = "")]
    only: String,
    /// Run this row once and print nothing, so that its memory can be measured
    #[arg(long, hide = true)]
    once: Option<String>,
    /// Run this command, and print its peak memory
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    weigh: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// The fixed workloads, each with a goal
    Workloads,
    /// Other targets, decks and hands, drawn from the seed
    Fresh,
    /// Big numbers, house rules, the other commands and batches
    Cliffs,
    /// Time and memory from 4 to 10 cards
    Growth,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let [program, words @ ..] = &args.weigh[..] {
        return memory::print_peak(program, words);
    }
    let parts = if args.parts.is_empty() { Part::value_variants() } else { &args.parts };
    let rows = |part| match part {
        Part::Workloads => workloads::rows(args.seed),
        Part::Fresh => fresh::rows(args.seed),
        Part::Cliffs => cliffs::rows(args.seed),
        Part::Growth => cliffs::growth(),
    };
    if let Some(name) = &args.once {
        let rows = parts.iter().flat_map(|&part| rows(part));
        return rows.filter(|row| row.name == *name).try_for_each(|row| row.job.run_once());
    }
    let cores = std::thread::available_parallelism()?.get();
    let mut missed = 0;
    println!("Starting make24 takes {}, which the times leave out.", show(job::start_up()?));
    for &part in parts {
        println!("\n## {part:?}\n");
        println!("| Job | make24 | inrust | Ratio | Goal | Peak MB | {cores} threads | Gain |");
        println!("|---|--:|--:|--:|--:|--:|--:|--:|");
        let flags = [format!("{part:?}").to_lowercase(), format!("--seed={}", args.seed)];
        for row in rows(part).into_iter().filter(|row| row.name.contains(&args.only)) {
            let memory = row.job.peak_memory(&row.name, &flags)?;
            missed += usize::from(!report(&row, memory, cores)?);
        }
    }
    ensure!(missed == 0, "{missed} rows missed their goal");
    Ok(())
}

/// Times a row and prints it. It returns whether the row met its goals.
fn report(row: &Row, memory: u64, cores: usize) -> Result<bool> {
    let peer = row.peer.as_ref().map(|peer| peer.time());
    let alone = row.job.time(1)?;
    let together = row.job.has_threads().then(|| row.job.time(cores)).transpose()?;
    let ratio = peer.map(|peer| peer.div_duration_f64(alone));
    let (goal, is_fast) = match row.goal {
        Goal::None => (String::new(), true),
        Goal::Ratio(least) => (format!("{least}x"), ratio.is_some_and(|it| it >= least)),
        Goal::Yardsticks(most) => (format!("{most} Y"), ratio.is_some_and(|it| 1.0 / it <= most)),
    };
    let is_met = is_fast && memory <= row.most_megabytes;
    let times = |ratio: f64| format!("{ratio:.*}x", usize::from(ratio < 100.0));
    println!(
        "| {} | {} | {} | {} | {goal}{} | {memory} | {} | {} |",
        row.name,
        show(alone),
        peer.map(show).unwrap_or_default(),
        match (ratio, &row.goal) {
            (Some(ratio), Goal::Yardsticks(_)) => format!("{:.4} Y", 1.0 / ratio),
            (ratio, _) => ratio.map(times).unwrap_or_default(),
        },
        if is_met { "" } else { " MISSED" },
        together.map(show).unwrap_or_default(),
        together
            .filter(|it| alone.min(*it).as_micros() > 500)
            .map(|it| times(alone.div_duration_f64(it)))
            .unwrap_or_default(),
    );
    Ok(is_met)
}

fn show(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        milliseconds @ ..10.0 => format!("{milliseconds:.2} ms"),
        milliseconds @ ..1_000.0 => format!("{milliseconds:.0} ms"),
        milliseconds => format!("{:.1} s", milliseconds / 1e3),
    }
}
