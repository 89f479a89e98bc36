//! The npm package, from crates/js.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{WASM, cargo, node_tool, npm, output, root, run};

pub const MODULE: &str = "core_bg.wasm";

/// Prints the types of the options, which the module makes from their one declaration in Rust.
const PRINT_OPTION_TYPES: &str = "
    import { readFileSync } from 'node:fs';
    import { initSync, optionTypes } from './core.js';
    initSync({ module: readFileSync('core_bg.wasm') });
    process.stdout.write(optionTypes());";

/// What the module is optimised for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// As it is published.
    Speed,
    /// For the app, which loads it itself. It is half as large, and several times slower.
    Size,
}

/// Makes the tarball, and gives its path.
pub fn pack() -> Result<PathBuf> {
    let folder = root().join("target/npm");
    let package = folder.join("package");
    build(Aim::Speed, &package)?;
    let name = output(npm().current_dir(&folder).args(["pack", "--silent"]).arg(package))?;
    Ok(folder.join(name.trim()))
}

/// Makes `package` a folder with the files of the package.
pub fn build(aim: Aim, package: &Path) -> Result<()> {
    let (source, module) = (root().join("crates/js"), compile(aim)?);
    if package.exists() {
        fs::remove_dir_all(package)?;
    }
    (Bindgen::new().input_path(module).out_name("core").web(true)?.typescript(true))
        .omit_default_module_path(aim == Aim::Size)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(package)?;

    let manifest = fs::read_to_string(source.join("package.json"))?;
    fs::write(package.join("package.json"), manifest.replace("0.0.0", env!("CARGO_PKG_VERSION")))?;
    fs::copy(source.join("README.md"), package.join("README.md"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), package.join(licence))?;
    }

    let mut node = Command::new("node");
    node.current_dir(package).args(["--input-type=module", "--eval", PRINT_OPTION_TYPES]);
    fs::write(package.join("options.d.ts"), output(&mut node)?)?;
    // The TypeScript is checked against the two files of types that were just made.
    let types = root().join("target/npm/types");
    fs::create_dir_all(&types)?;
    for file in ["package.json", "core.d.ts", "options.d.ts"] {
        fs::copy(package.join(file), types.join(file))?;
    }
    run(node_tool("typescript/bin/tsc").arg("--project").arg(source).arg("--outDir").arg(package))
}

/// Compiles crates/js, and gives the path of the module.
fn compile(aim: Aim) -> Result<PathBuf> {
    let mut cargo = cargo();
    cargo.args(["build", "--package", "make24-js", "--target", WASM]);
    match aim {
        // WebAssembly cannot pick vector instructions at run time. Node and browsers have all had
        // these since 2023.
        Aim::Speed => cargo.args([
            "--profile=wasm",
            "--config=target.wasm32-unknown-unknown.rustflags=['-Ctarget-feature=+simd128']",
        ]),
        Aim::Size => cargo.args([
            "--profile=wasm-small",
            "--config=profile.wasm-small.inherits='wasm'",
            "--config=profile.wasm-small.opt-level='z'",
        ]),
    };
    let messages = output(cargo.arg("--message-format=json-render-diagnostics"))?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut files = messages.filter_map(|it| it["filenames"][0].as_str().map(PathBuf::from));
    files.next_back().context("cargo built no WebAssembly module")
}
