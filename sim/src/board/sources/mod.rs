//! A design that somebody wrote, from the files that it lies in.

mod files;
mod join;

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use sixfold_rules::wire::BAUD;

use super::{BoardError, Design, Pins};
use files::Files;

const USUAL_CLOCK_HZ: u64 = 100_000_000;
const USUAL_TOP: &str = "top";

impl Design {
    /// Reads a design from files and folders of Verilog or SystemVerilog. A folder gives all its
    /// `.v` and `.sv` files and its subfolders', other than testbenches and build products.
    ///
    /// They are joined into one text that needs no particular working folder: each `` `include ``
    /// is followed, each `$readmemh` finds its file, and tools report the original lines.
    ///
    /// The top module is `top`, or else the only one that no other uses. The design is taken to
    /// have the default [`Pins`] with no panel, a clock of 100 MHz and a line of 115200 baud.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Design, BoardError> {
        let files = Files::find(paths.iter().map(AsRef::as_ref))?;
        let verilog = join::join(&files)?;
        let top = top_module(&verilog).unwrap_or_else(|| USUAL_TOP.to_owned());
        let pins = Pins { panel: false, ..Pins::default() };
        Ok(Design { verilog, top, pins, clock_hz: USUAL_CLOCK_HZ, baud: BAUD })
    }
}

/// The only module that no other uses, unless there is a `top`.
fn top_module(verilog: &str) -> Option<String> {
    static WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = format!(r"{}|{}|endmodule\s*:\s*\w+|[\w$]+", join::COMMENT, join::STRING);
        Regex::new(&pattern).expect("the pattern is fixed")
    });
    let (mut declared, mut used) = (Vec::new(), HashSet::new());
    let mut words =
        WORDS.find_iter(verilog).map(|it| it.as_str()).filter(|it| !it.starts_with('/'));
    while let Some(word) = words.next() {
        if word != "module" {
            used.insert(word);
        } else if let Some(name) = words.next() {
            if name == USUAL_TOP {
                return None;
            }
            declared.push(name);
        }
    }
    declared.retain(|name| !used.contains(name));
    if let [only] = declared[..] { Some(only.to_owned()) } else { None }
}
