//! The browser app, from web/.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use lzma_rust2::{CheckType, XzOptions, XzWriter};

use crate::package::{self, Aim, MODULE};
use crate::tools::{node_tool, root, run};

const VITE: &str = "vite/bin/vite.js";

/// The functions of the module that web/src/search/jobs.ts reaches.
const CALLED: [&str; 5] = ["explain", "worksheet", "newGame", "dealGame", "turn"];

/// Builds the app, and gives its folder.
pub fn build() -> Result<PathBuf> {
    let installed = root().join("web/node_modules/make24");
    package::build(Aim::Size, &installed)?;
    shrink(&installed.join(MODULE))?;
    run(node_tool(VITE).args(["build", "--logLevel", "warn"]))?;
    Ok(root().join("target/web"))
}

pub fn serve(port: u16) -> Result<()> {
    run(node_tool(VITE).args(["preview", "--port"]).arg(port.to_string()))
}

/// Writes the module beside itself as xz, without what the app never calls. A bundler can leave out
/// only JavaScript.
fn shrink(path: &Path) -> Result<()> {
    let mut module = walrus::Module::from_buffer(&fs::read(path)?)?;
    let is_kept = |name: &str| CALLED.contains(&name) || name == "memory" || name.starts_with("__");
    let unused = module.exports.iter().filter(|export| !is_kept(&export.name));
    for export in unused.map(|export| export.id()).collect::<Vec<_>>() {
        module.exports.delete(export);
    }
    walrus::passes::gc::run(&mut module);

    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packed = XzWriter::new(File::create(path.with_extension("wasm.xz"))?, options)?;
    packed.write_all(&module.emit_wasm())?;
    packed.finish()?;
    Ok(())
}
