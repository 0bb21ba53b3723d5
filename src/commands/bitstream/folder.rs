//! Whether a folder is one that a build may write in.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sixfold_flow::PAGE_TITLE;

use crate::overwrite;

/// An empty file, which says that the folder's build products are sixfold's.
const MARK: &str = ".sixfold-build";

/// All that the flow and its tools write has one of these names and one of these endings.
const NAMES: &str = "bind chipdb critical-path inputs latches memories nextpnr pack packed placement \
    pll ports read-back report rewire sites survey synthesis top unchecked yosys";
const ENDINGS: &str = "best bin bit bits config fasm frames html json log lpf py sdf txt v xdc ys";

/// Marks the folder as a build's, unless the build could destroy a file that no build wrote.
pub fn claim(folder: &Path, sources: &[PathBuf]) -> Result<()> {
    let unwritable = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(unwritable)?;
    let full = folder.canonicalize().with_context(unwritable)?;
    for source in sources {
        let is_product = |path: &Path| path.parent() == Some(&full) && has_products_name(path);
        ensure!(
            !source.canonicalize().is_ok_and(|source| source == full || is_product(&source)),
            "the build would write over {}; give --out a folder of its own",
            source.display()
        );
    }
    // A build by an earlier sixfold left no mark, and is known by its script for Yosys.
    let script = fs::read_to_string(folder.join("synthesis.ys")).unwrap_or_default();
    if !folder.join(MARK).exists() && !script.contains("select -write latches.txt") {
        for file in fs::read_dir(folder).with_context(unwritable)? {
            let path = file.with_context(unwritable)?.path();
            if path.is_file() && has_products_name(&path) {
                return Err(overwrite::refusal(&path));
            }
        }
    }
    // A match writes a page of this name too.
    overwrite::only_if(&folder.join("report.html"), |page| page.contains(PAGE_TITLE))?;
    fs::write(folder.join(MARK), "").with_context(unwritable)
}

fn has_products_name(path: &Path) -> bool {
    let is_in =
        |list: &str, part: Option<&OsStr>| list.split(' ').any(|it| part == Some(it.as_ref()));
    is_in(NAMES, path.file_prefix()) && is_in(ENDINGS, path.extension())
}
