//! A design that somebody wrote in rust-hdl, from its crate.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path};
use std::process::Command;

use sixfold_hdl::Form;
use walkdir::WalkDir;

use super::tools::{digest, run};
use super::{BoardError, Design, Pins};

/// Far longer than the largest design takes to compile. A loop in its code must not hang an event.
const MOST_SECONDS: &str = "900";
/// In a shared target folder, Cargo would take a copy of a crate for the crate itself.
const TARGET: &str = "target";
/// In that folder, the digest of each package's sources when it was last built.
const STAMPS: &str = "sixfold-sources";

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
        if !home.join(TARGET).exists() {
            log::warn!("compiling {}; later runs compile only what has changed", folder.display());
        }

        clean_changed_packages(&home)?;
        let (clock, rate) = (clock_hz.to_string(), baud.to_string());
        let printed =
            cargo(&home, &["run", "--target-dir", TARGET, "--", &clock, &rate, form.name()])?;
        // An engine's own `println!` may come before it or after it.
        let lines = Vec::from_iter(printed.lines().skip_while(|line| !line.starts_with("module ")));
        let last = lines.iter().rposition(|line| line.starts_with("endmodule"));
        let last = last.ok_or_else(|| fault("printed no Verilog"))?;
        let verilog = lines[..=last].join("\n") + "\n";
        let (top, pins) = ("top".into(), Pins::default());
        Ok(Design { verilog, top, pins, clock_hz, baud, is_trusted: false })
    }
}

fn cargo(home: &Path, arguments: &[&str]) -> Result<String, BoardError> {
    let mut command = Command::new("timeout");
    command.args(["--foreground", "--verbose", MOST_SECONDS, "cargo", "--quiet"]);
    run(command.args(arguments).current_dir(home)).map_err(|error| match error {
        BoardError::ToolFailed { log, .. } => BoardError::ToolFailed { tool: "cargo".into(), log },
        other => other,
    })
}

/// Cargo goes by the times of files, so it would keep what it has built when an older copy is put
/// back or unzipped. This goes by their text.
fn clean_changed_packages(home: &Path) -> Result<(), BoardError> {
    let tree = cargo(home, &["tree", "--prefix", "none", "--edges", "normal,build"])?;
    // A package that is no download is listed as `name v1.0.0 (/its/folder)`.
    let packages = BTreeSet::from_iter(tree.lines().filter_map(|line| {
        let folder = line[line.find(" (/")? + 2..].trim_end_matches(" (*)").strip_suffix(')')?;
        Some((line.split(' ').next()?, folder))
    }));
    for (name, folder) in packages {
        let (sources, built) = (sources(Path::new(folder)), home.join(TARGET).join(STAMPS));
        if fs::read_to_string(built.join(name)).ok().as_ref() != Some(&sources) {
            cargo(home, &["clean", "--target-dir", TARGET, "--package", name])?;
            let stamp =
                fs::create_dir_all(&built).and_then(|()| fs::write(built.join(name), sources));
            stamp.map_err(|why| BoardError::Design(format!("{}: {why}", built.display())))?;
        }
    }
    Ok(())
}

/// The digest of a package's sources. One that cannot be read is for Cargo to report.
fn sources(package: &Path) -> String {
    let parts = ["Cargo.toml", "build.rs", "src"].map(|part| WalkDir::new(package.join(part)));
    let files = parts.into_iter().flat_map(|part| part.follow_links(true).sort_by_file_name());
    let texts = Vec::from_iter(files.filter_map(|file| fs::read(file.ok()?.path()).ok()));
    digest(&texts)
}
