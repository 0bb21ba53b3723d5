//! A design that somebody wrote in rust-hdl, from its crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use sixfold_hdl::Form;
use walkdir::{DirEntry, WalkDir};

use super::tools::{digest, run};
use super::{BoardError, Design, Pins};

/// Far longer than the largest design takes to compile. A loop in its code must not hang an event.
const MOST_SECONDS: &str = "900";
/// In a shared target folder, Cargo would take a copy of a crate for the crate itself.
const TARGET: &str = "target";
/// In that folder, the digest of each package's sources when it was last built.
const STAMPS: &str = "sixfold-sources";
/// Beside those, a copy of the last good build's [`rules`], since Cargo's own go when it cleans.
const RULES: &str = "rules.txt";
const USUAL_SOURCES: [&str; 3] = ["Cargo.toml", "build.rs", "src"];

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
    let recall = |name: &str| fs::read_to_string(stamps.join(name)).unwrap_or_default();
    let note = |name: &str, text: &str| {
        let noted = fs::create_dir_all(&stamps).and_then(|()| fs::write(stamps.join(name), text));
        noted.map_err(|why| BoardError::Design(format!("{}: {why}", stamps.display())))
    };

    for (name, sources) in digests(&packages, &recall(RULES)) {
        if recall(name) != sources {
            cargo(home, &["clean", "--target-dir", TARGET, "--package", name])?;
            note(name, &sources)?;
        }
    }
    let printed = cargo(home, &[&["run", "--target-dir", TARGET, "--"], arguments].concat())?;
    let rules = rules(&home.join(TARGET));
    if rules != recall(RULES) {
        note(RULES, &rules)?;
        digests(&packages, &rules).iter().try_for_each(|(name, sources)| note(name, sources))?;
    }
    Ok(printed)
}

/// What Cargo leaves beside each program that it builds: `program: input input\ with\ spaces`.
fn rules(target: &Path) -> String {
    let files = WalkDir::new(target).max_depth(3).sort_by_file_name().into_iter().flatten();
    let is_rule = |file: &PathBuf| {
        file.extension() == Some("d".as_ref()) && file.with_file_name("").ends_with("debug")
    };
    let rules = files.map(DirEntry::into_path).filter(is_rule);
    rules.filter_map(|rule| fs::read_to_string(rule).ok()).collect()
}

/// A digest for each of the `packages`, of its usual sources and of its other inputs in `rules`.
/// An input in no package's folder may be anyone's. One that cannot be read is for Cargo to report.
fn digests<'a>(packages: &BTreeMap<&Path, &'a str>, rules: &str) -> Vec<(&'a str, String)> {
    let rules = rules.replace("\\ ", "\0");
    let listed = rules.split_ascii_whitespace().filter(|word| !word.ends_with(':'));
    let usual = packages.keys().flat_map(|it| USUAL_SOURCES.map(|part| it.join(part)));
    let inputs = usual.chain(listed.map(|input| input.replace('\0', " ").into()));
    let walks = inputs.filter_map(|it| Some(WalkDir::new(it.canonicalize().ok()?)));
    let files = walks.flat_map(|walk| {
        walk.follow_links(true).into_iter().filter_entry(|it| it.file_name() != TARGET).flatten()
    });
    let files = BTreeSet::from_iter(files.map(DirEntry::into_path));
    let owner = |file: &Path| file.ancestors().find_map(|folder| packages.get(folder));
    let digest_of = |name| {
        let owned = files.iter().filter(|file| owner(file).is_none_or(|owner| owner == name));
        digest(&Vec::from_iter(owned.filter_map(|file| fs::read(file).ok())))
    };
    packages.values().map(|name| (*name, digest_of(name))).collect()
}
