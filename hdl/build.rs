//! Digests the sources of each game's gateware, so that a design's hash follows its logic and yet
//! costs nothing when a twin starts.

use std::path::Path;
use std::{fs, io};

use sha2::{Digest, Sha256};

const GAMES: [&str; 2] = ["connect6", "hex"];
/// The frames' layout is built into the link. In a published crate, the version stands for it.
const WIRE_FORMAT: &str = "../rules/src/wire";

fn main() -> io::Result<()> {
    let roots = ["src", WIRE_FORMAT].map(Path::new).into_iter().filter(|root| root.is_dir());
    for game in GAMES {
        let mut digest = Sha256::new();
        for root in roots.clone() {
            println!("cargo::rerun-if-changed={}", root.display());
            add_folder(root, game, &mut digest)?;
        }
        println!("cargo::rustc-env={}_SOURCES={:x}", game.to_uppercase(), digest.finalize());
    }
    Ok(())
}

/// Leaves out the other game, files of tests, lines of comment, and layout.
fn add_folder(folder: &Path, game: &str, digest: &mut Sha256) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || name == "tests.rs" || (GAMES.contains(&&*name) && name != game)
        {
            continue;
        } else if path.is_dir() {
            add_folder(&path, game, digest)?;
        } else if name.ends_with(".rs") {
            let source = fs::read_to_string(&path)?;
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            code.flat_map(str::split_whitespace).for_each(|word| digest.update(word));
        }
    }
    Ok(())
}
