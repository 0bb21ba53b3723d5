//! Records as programs and people write them.

mod explorer;
mod forms;
mod hex_sgf;
mod people;
mod properties;
mod refusals;
mod round_trips;
mod trees;

use std::path::Path;

use sixfold_rules::connect6;
use sixfold_rules::record::{AnyRecord, FileError, Notation, Record, RecordFile, Tree};

/// Dark wins with the first stone of its last turn.
const GAME: &str = "f6 a1b1 f7f8 a2b2 f9f10 a3b3 f11";

fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Result<AnyRecord, String>> {
    let file = RecordFile::from_bytes("f", bytes.as_ref().to_vec()).unwrap();
    file.games().map(|game| game.map_err(|refusal| refusal.to_string())).collect()
}

/// The only game in the bytes.
fn read<G: Notation>(bytes: impl AsRef<[u8]>) -> Record<G> {
    let [game] = read_all(bytes).try_into().unwrap();
    G::from_any(game.unwrap()).unwrap()
}

fn read_tree(text: &str) -> (AnyRecord, Tree) {
    RecordFile::from_bytes("f", text.into()).unwrap().trees().next().unwrap().unwrap()
}

/// The first game in the text, as `records convert --to sgf` writes it.
fn converted(text: &str) -> String {
    match read_tree(text) {
        (AnyRecord::Connect6(record), tree) => tree.to_sgf(&record.game).unwrap(),
        (AnyRecord::Hex(record), tree) => tree.to_sgf(&record.game).unwrap(),
    }
}

fn read_connect6(bytes: impl AsRef<[u8]>) -> Record<connect6::Position> {
    read(bytes)
}

fn openings<G: Notation>(path: &Path, start: &G) -> Result<Vec<Record<G>>, FileError> {
    RecordFile::open_openings(path)?.games_on(start).collect()
}
