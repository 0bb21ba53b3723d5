//! A folder of C entries as an AI Wars tournament.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sixfold_referee::event::Format;

use super::{Entry, Tournament};
use crate::events::Terms;
use crate::options::GameName;
use crate::players::Spec;

/// Only Hex has such a contest, so the game need not be named.
pub fn read(folder: &Path, _game: GameName) -> Result<Tournament> {
    let unreadable = || format!("cannot read {}", folder.display());
    let mut files = Vec::new();
    for file in fs::read_dir(folder).with_context(unreadable)? {
        let name = file.with_context(unreadable)?.file_name().to_string_lossy().into_owned();
        // Hidden files include the `._team.c` that macOS leaves beside `team.c`.
        if name.to_lowercase().ends_with(".c") && !name.starts_with('.') {
            files.push(name);
        }
    }
    ensure!(!files.is_empty(), "{} holds no .c file; give a tournament file", folder.display());
    files.sort();

    let entry = |file: &String| {
        let spec: Spec = format!("c:{}", file.replace(',', "\\,")).parse()?;
        Ok(Entry {
            origin: folder.join(file).display().to_string(),
            spec: spec.relative_to(folder),
            name: None,
            rank: None,
            time: None,
            examiner: false,
        })
    };
    Ok(Tournament {
        title: "AI Wars".to_owned(),
        game: GameName::Hex,
        format: Format::AiWars,
        seed: None,
        terms: Terms::default(),
        entries: files.iter().map(entry).collect::<Result<_>>()?,
    })
}
