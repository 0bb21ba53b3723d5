//! A design that somebody wrote in rust-hdl, from its crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use sixfold_hdl::Form;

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

        let (clock, rate) = (clock_hz.to_string(), baud.to_string());
        let printed = run_as_written(&home, &[&clock, &rate, form.name()])?;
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
fn run_as_written(home: &Path, arguments: &[&str]) -> Result<String, BoardError> {
    let tree = cargo(home, &["tree", "--prefix", "none", "--edges", "normal,build"])?;
    // A package that is no download is listed as `name v1.0.0 (/its/folder)`.
    let packages = BTreeMap::from_iter(tree.lines().filter_map(|line| {
        let folder = line[line.find(" (/")? + 2..].trim_end_matches(" (*)").strip_suffix(')')?;
        Some((Path::new(folder), line.split(' ').next()?))
    }));
    let stamps = home.join(TARGET).join(STAMPS);
    for (name, sources) in digests(home, &packages) {
        if fs::read_to_string(stamps.join(name)).ok() != Some(sources) {
            // A build that fails must not leave the stamp of the one before.
            let _ = fs::remove_file(stamps.join(name));
            cargo(home, &["clean", "--target-dir", TARGET, "--package", name])?;
        }
    }
    let printed = cargo(home, &[&["run", "--target-dir", TARGET, "--"], arguments].concat())?;
    for (name, sources) in digests(home, &packages) {
        let stamp =
            fs::create_dir_all(&stamps).and_then(|()| fs::write(stamps.join(name), sources));
        stamp.map_err(|why| BoardError::Design(format!("{}: {why}", stamps.display())))?;
    }
    Ok(printed)
}

/// For each of the `packages`, a digest of the files that the last build read for it. A file that
/// lies in no package's folder may be anyone's.
fn digests<'a>(home: &Path, packages: &BTreeMap<&Path, &'a str>) -> Vec<(&'a str, String)> {
    let inputs = inputs(home);
    let owner = |file: &Path| file.ancestors().find_map(|folder| packages.get(folder));
    let digest_of = |name| {
        let files = inputs.iter().filter(|file| owner(file).is_none_or(|owner| owner == name));
        digest(&Vec::from_iter(files.map(|file| fs::read(file).unwrap_or_default())))
    };
    packages.values().map(|name| (*name, digest_of(name))).collect()
}

/// The files in the rule that Cargo leaves beside a program, as `program: file file\ with\ spaces`.
fn inputs(home: &Path) -> BTreeSet<PathBuf> {
    let products = fs::read_dir(home.join(TARGET).join("debug")).into_iter().flatten().flatten();
    let rules = products.map(|it| it.path()).filter(|it| it.extension() == Some("d".as_ref()));
    let rules = String::from_iter(rules.filter_map(|rule| fs::read_to_string(rule).ok()));
    let rules = rules.replace("\\ ", "\0");
    let files = rules.split_ascii_whitespace().filter(|word| !word.ends_with(':'));
    files.filter_map(|file| home.join(file.replace('\0', " ")).canonicalize().ok()).collect()
}
