//! A folder of entries as a tournament: Verilog designs for Connect6 or C files for Hex, and crates.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sixfold_referee::event::Format;
use sixfold_viewer::Grid;

use super::{Args, Entry, MANY_PLAYERS, Rules, Tournament};
use crate::events::{LONGEST_NAME, Terms};
use crate::games::GameName;
use crate::players::simulated::DESIGN_OPTIONS;
use crate::players::{Kind, Spec};
use crate::printable::Printable;

/// How deep a folder is searched for a source file. The limit also ends a loop of links.
const DEPTH: usize = 16;

/// A folder with C files, and no Verilog file or crate, is for Hex, even if the game is not named.
pub fn read(args: &Args, game: GameName) -> Result<Tournament> {
    let folder = &args.file;
    let mut paths = list(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let out = args.venue.out.canonicalize().ok();
    paths.retain(|path| {
        let is_out = out.is_some() && path.canonicalize().ok() == out;
        let is_results =
            (is_out || path.join("journal.jsonl").exists()) && !has_source(path, DEPTH);
        if is_results && !is_out {
            eprintln!(
                "{} holds results and no source, and is passed over",
                Printable(path.display())
            );
        }
        !is_results
    });
    let is_c = |path: &&PathBuf| has_ending(path, &["c"]);
    let is_verilog = |path: &&PathBuf| has_ending(path, &["v", "sv"]);
    let is_hex = super::takes_c(game)
        || paths.iter().any(|it| is_c(&it))
            && !paths.iter().any(|it| is_verilog(&it) || is_crate(it));
    let (game, kind, usual_rules, found) = if is_hex {
        let is_entry = |path: &&PathBuf| is_c(path) || is_crate(path);
        (GameName::Hex, Kind::C, Rules::AiWars, Vec::from_iter(paths.iter().filter(is_entry)))
    } else {
        // A VHDL file cannot play, but its author must be told so, unless it has been converted.
        let is_vhdl =
            |path: &Path| has_ending(path, &["vhd", "vhdl"]) && !path.with_extension("v").exists();
        let is_design = |path: &&PathBuf| is_verilog(path) || is_vhdl(path) || path.is_dir();
        (game, Kind::Verilog, Rules::Rating, Vec::from_iter(paths.iter().filter(is_design)))
    };
    let wanted = if is_hex { ".c file" } else { "Verilog file, subfolder or .c file" };
    // Somebody's entry may be among these: an archive, another language, or C in a subfolder.
    for path in paths.iter().filter(|path| !found.contains(path)) {
        let entries = if is_hex {
            "a .c file or a crate"
        } else {
            "a .v file, a .sv file, or a subfolder of Verilog or a crate"
        };
        log::warn!("{} is not an entry, and is passed over; an entry is {entries}", path.display());
    }
    ensure!(!found.is_empty(), "{} holds no {wanted}; give a tournament file", folder.display());

    let mut entries: Vec<Entry> = Vec::new();
    for path in found {
        let file = path.file_name().unwrap_or_default().to_string_lossy().replace(',', "\\,");
        let kind = if is_crate(path) { Kind::Rust } else { kind };
        let is_taken = |option: &&str| kind != Kind::Rust || !names_a_pin(option);
        let each = args.each.iter().flat_map(|each| each.split(',')).filter(is_taken);
        let options = String::from_iter(each.map(|option| format!(",{option}")));
        let spec: Spec = format!("{kind}:{file}{options}").parse().context("in --each")?;
        let name = name(path, |name| entries.iter().all(|it| it.name.as_deref() != Some(name)));
        let entry = Entry::new(path.display().to_string(), spec.relative_to(folder));
        entries.push(Entry { name: Some(name), ..entry });
    }

    let format = match args.rules.unwrap_or(usual_rules) {
        Rules::Fpt => {
            Format::Fpt { two_leagues: entries.len() >= MANY_PLAYERS, verification: true }
        }
        Rules::AiWars => Format::AiWars,
        Rules::Rating => Format::Rating,
    };
    if let Format::Fpt { .. } = format {
        entries.push(Entry::usual_examiner(game)?);
    }
    let designs = format!("{} designs", with_game!(game, G => G::DESCRIPTION.title));
    let title = if is_hex { "AI Wars".to_owned() } else { designs };
    let (anchor, pairs, seed, terms) = (None, None, None, Terms::default());
    Ok(Tournament { title, game, format, anchor, pairs, seed, terms, entries })
}

/// In order of name. Hidden files, such as the `._team.c` that macOS leaves beside `team.c`, are
/// passed over, and so is the folder that it keeps them in when it makes an archive.
fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for file in fs::read_dir(folder)? {
        let name = file?.file_name();
        if !name.to_string_lossy().starts_with('.') && name != "__MACOSX" {
            paths.push(folder.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether this is somebody's source, or a folder with one in it. A student who has played a match
/// may well hand its results in beside the design.
fn has_source(path: &Path, depth: usize) -> bool {
    let inside = || list(path).unwrap_or_default().iter().any(|it| has_source(it, depth - 1));
    has_ending(path, &["v", "sv", "vhd", "vhdl", "rs", "c"]) || depth > 0 && inside()
}

/// A crate's pins are the link's, whatever the Verilog designs beside it call theirs.
fn names_a_pin(option: &str) -> bool {
    let key = option.split('=').next().unwrap_or_default().trim().to_lowercase();
    DESIGN_OPTIONS.contains(&key.as_str())
}

/// A crate with no program may be only the testbench of a Verilog design.
fn is_crate(folder: &Path) -> bool {
    ["Cargo.toml", "src/main.rs"].iter().all(|file| folder.join(file).is_file())
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let ending = path.extension().filter(|_| !path.is_dir()).unwrap_or_default();
    endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted))
}

/// A name that any file can play under, however its author called it, and that `is_free`.
fn name(path: &Path, is_free: impl Fn(&str) -> bool) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let name = name.unwrap_or_default().to_string_lossy().replace(char::is_control, "_");
    let name = String::from_iter(name.trim().chars().take(LONGEST_NAME - " (200)".len()));
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut names = [name.clone()].into_iter().filter(|it| !it.is_empty()).chain(numbered);
    names.find(|name| is_free(name)).expect("the numbers do not end")
}
