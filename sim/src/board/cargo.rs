//! A design that somebody wrote in rust-hdl, from its crate.

use std::path::{self, Path};
use std::process::Command;

use sixfold_hdl::Form;

use super::tools::run;
use super::{BoardError, Design, Pins};

/// Far longer than the largest design takes to compile. A loop in its code must not hang an event.
const MOST_SECONDS: &str = "900";

impl Design {
    /// Builds a crate whose `main` is [`sixfold_hdl::Player::main`], and takes its Verilog.
    pub fn from_crate(
        folder: &Path,
        clock_hz: u64,
        baud: u32,
        form: Form,
    ) -> Result<Design, BoardError> {
        let fault = |why: &str| {
            let cure = "`sixfold starter DIR --language rust` writes a crate to begin from";
            BoardError::Design(format!("{} {why}; {cure}", folder.display()))
        };
        let home = path::absolute(folder).ok().filter(|home| home.join("Cargo.toml").is_file());
        let home = home.ok_or_else(|| fault("has no Cargo.toml"))?;
        run(Command::new("cargo").arg("--version"))?;
        if !home.join("target").exists() {
            log::warn!("compiling {}; later runs compile only what has changed", folder.display());
        }

        let mut print = Command::new("timeout");
        print.args(["--foreground", "--verbose", MOST_SECONDS]).current_dir(&home);
        // In a shared target folder, Cargo would take a copy of a crate for the crate itself.
        print.args(["cargo", "run", "--quiet", "--target-dir", "target"]);
        print.args(["--", &clock_hz.to_string(), &baud.to_string(), form.name()]);
        let printed = run(&mut print).map_err(|error| match error {
            BoardError::ToolFailed { log, .. } => {
                BoardError::ToolFailed { tool: "cargo".into(), log }
            }
            other => other,
        })?;
        // An engine's own `println!` comes before it.
        let lines = printed.lines().skip_while(|line| !line.starts_with("module "));
        let verilog = String::from_iter(lines.flat_map(|line| [line, "\n"]));
        if verilog.is_empty() {
            return Err(fault("printed no Verilog"));
        }
        let (top, pins) = ("top".into(), Pins::default());
        Ok(Design { verilog, top, pins, clock_hz, baud, is_trusted: false })
    }
}
