//! A design that somebody wrote, from the files that it lies in.

mod copies;
mod files;
mod join;
mod order;
mod outline;
mod vhdl;

use std::collections::BTreeSet;
use std::path::Path;

use sixfold_flow::tools::cache_folder;
use sixfold_rules::wire::BAUD;

use super::tools::digest;
use super::{BoardError, Design, Pins};
use files::Files;
pub(super) use outline::Outline;

const USUAL_TOP: &str = "top";

impl Design {
    /// The clock of somebody's own design, unless another is given.
    pub const USUAL_CLOCK_HZ: u64 = 100_000_000;

    /// Reads a design from files and folders of Verilog or SystemVerilog. A folder gives all its
    /// `.v` and `.sv` files and its subfolders', other than testbenches and build products. A
    /// module that two of them declare is an error.
    ///
    /// They are joined into one text that needs no particular working folder: each `` `include ``
    /// is followed, each `$readmemh` finds its file, and tools report the original lines.
    ///
    /// The top module is `top`, or else the only one that no other uses. The design is taken to
    /// have the default [`Pins`] with no panel, a clock of 100 MHz and a line of 115200 baud.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Design, BoardError> {
        let files = Files::find(paths.iter().map(AsRef::as_ref))?;
        let verilog = join::join(&files)?;
        let outline = Outline::of(&verilog);
        vhdl::check(&files.vhdl, &outline)?;
        let top = top_module(&outline).unwrap_or(USUAL_TOP).to_owned();
        let pins = Pins { panel: false, ..Pins::default() };
        Ok(Design {
            verilog,
            top,
            pins,
            clock_hz: Design::USUAL_CLOCK_HZ,
            baud: BAUD,
            is_trusted: false,
        })
    }

    /// Changes with the design's text, its includes and its memories' files, but not with the
    /// folder that they were read from.
    pub fn digest(&self) -> String {
        let text = self.verilog.replace(&*cache_folder().to_string_lossy(), "");
        digest(&Vec::from_iter(text.lines().filter(|line| !line.starts_with("`line "))))
    }
}

/// The only module that no other uses, unless there is a `top`. One that uses no other either is a
/// spare part, if there is a choice.
fn top_module<'a>(outline: &Outline<'a>) -> Option<&'a str> {
    let modules = BTreeSet::from_iter(outline.modules());
    let mut roots = Vec::from_iter(modules.iter().filter(|&name| !outline.mentions.contains(name)));
    if roots.len() > 1 {
        roots.retain(|&&root| modules.iter().any(|&it| outline.instances.contains(&(it, root))));
    }
    match roots[..] {
        [&only] if !modules.contains(USUAL_TOP) => Some(only),
        _ => None,
    }
}
