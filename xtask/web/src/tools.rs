//! The other programs that a build needs, and what to do when one is missing.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub const WASM: &str = "wasm32-unknown-unknown";

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is xtask/web")
}

/// Names all that the user must install, or else installs the app's own packages.
pub fn prepare() -> Result<()> {
    let mut missing = Vec::new();
    if !has_wasm_target() {
        missing.push(format!("Rust's WebAssembly target: run `rustup target add {WASM}`"));
    }
    if !has_node() {
        missing.push("Node.js 20.19, 22.13 or later, with npm: see https://nodejs.org".into());
    }
    ensure!(missing.is_empty(), "first install\n  - {}", missing.join("\n  - "));

    if output(npm().args(["ls", "--omit=dev", "--silent"])).is_err() {
        eprintln!("Installing the build tools into web/node_modules");
        run(npm().args(["ci", "--omit=dev", "--no-audit", "--no-fund", "--loglevel=error"]))?;
    }
    Ok(())
}

fn has_wasm_target() -> bool {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let folder = output(rustc.args(["--print", "target-libdir", "--target", WASM]));
    folder.is_ok_and(|folder| Path::new(folder.trim()).is_dir())
}

/// The versions are those that Vite runs on.
fn has_node() -> bool {
    let version = output(Command::new("node").arg("--version")).unwrap_or_default();
    let mut parts = version.trim_start_matches('v').split('.').map_while(|it| it.parse().ok());
    matches!(
        (parts.next(), parts.next()),
        (Some(20), Some(19..)) | (Some(22), Some(13..)) | (Some(23u32..), _)
    ) && output(npm().arg("--version")).is_ok()
}

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// npm, in the app's folder.
pub fn npm() -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(root().join("web"));
    command
}

/// A `script` among the app's packages, in the app's folder.
pub fn node_tool(script: &str) -> Command {
    let mut command = Command::new("node");
    command.current_dir(root().join("web")).arg(Path::new("node_modules").join(script));
    command
}

pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What `command` prints. Its errors go to the user.
pub fn output(command: &mut Command) -> Result<String> {
    let ended = command.stderr(Stdio::inherit()).output();
    let ended = ended.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(ended.status.success(), "{command:?} failed");
    Ok(String::from_utf8(ended.stdout)?)
}
