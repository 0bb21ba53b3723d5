//! `sixfold starter`: a working player for a student to begin from.

mod rust;

use std::fs::{self, File};
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use sixfold_referee::hex::{Entry, EntryError};

use crate::games::Supported;
use crate::options::Options;
use crate::players::Kind;

/// Write a small working player to begin from: rust-hdl or Verilog for Connect6, or C for Hex
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sixfold starter myplayer --language rust
  sixfold starter myplayer
  sixfold starter myteam --game hex")]
pub struct Args {
    /// The folder to write it in, after which the player is named
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What it is written in [default: verilog; for Hex, c]
    #[arg(long)]
    language: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Language {
    Rust,
    Verilog,
    C,
}

pub fn run(Args { folder, language }: Args, options: &Options) -> Result<ExitCode> {
    let in_c = with_game!(options.game, G => G::ENTRIES) == Kind::C;
    ensure!(
        language.is_none_or(|language| in_c == (language == Language::C)),
        "Connect6's starters are in rust and verilog, and that of --game hex is in c"
    );
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let starter = |team: &str| match language {
        Some(Language::Rust) => rust::files(),
        _ => with_game!(options.game, G => G::starter(team)),
    };
    let team = team_name(&folder);
    let mut files = starter(&team);
    // C and the contest's engine have a use for names such as `if`, `time` and `blue`.
    if !files.iter().all(|(name, text)| builds(name, text)) {
        files = starter(&format!("team_{team}"));
    }
    let files = Vec::from_iter(files.into_iter().map(|(name, text)| (folder.join(name), text)));
    // Even a file that an earlier run wrote is the student's work by now.
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists already; give a folder that is new or empty", path.display());
    }
    for (path, text) in &files {
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .and_then(|()| File::create_new(path))
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    if options.json {
        let paths = Vec::from_iter(files.iter().map(|(path, _)| path.to_string_lossy()));
        writeln!(stdout(), "{}", json!({ "files": paths }))?;
    } else {
        let readme = folder.join("README.md");
        writeln!(
            stdout(),
            "Wrote {} files. {} says what to do next.",
            files.len(),
            readme.display()
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The folder's name, in the letters that a C function's may have.
fn team_name(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if name.starts_with(|it: char| it.is_ascii_alphabetic()) {
        name
    } else {
        format!("team_{name}")
    }
}

/// False only for a C file that the compiler, or the contest's rules, refuse.
fn builds(name: &str, text: &str) -> bool {
    let build = || {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join(name);
        fs::write(&file, text)?;
        Entry::build(&file)
    };
    !name.ends_with(".c")
        || !matches!(build(), Err(EntryError::DoesNotCompile(..) | EntryError::BreaksRules(..)))
}
