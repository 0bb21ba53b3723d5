//! The routes for files of records.
//!
//! A large file takes seconds to read, so the last few are kept, each under a hash of what was
//! sent. The page keeps its own copy, and sends it again when it is told that one has gone.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use sixfold_rules::hex::Size;
use sixfold_rules::record::{Record, RecordFile, Tree};
use sixfold_rules::{Setting, with_start};

use super::call::{Answered, Call, Failure};
use super::position::Position;
use crate::collection::{Collection, Listing};

const MOST_KEPT: usize = 4;

/// The collections that were used last, the latest first.
#[derive(Default)]
pub(super) struct Library(Mutex<Vec<(String, Arc<Collection>)>>);

#[derive(Deserialize, Hash)]
pub(super) struct Upload {
    /// Stands for the file in messages.
    name: String,
    /// Says that move lists are Hex on this board.
    hex: Option<Size>,
}

#[derive(Serialize)]
struct Uploaded<'a> {
    id: &'a str,
    #[serde(flatten)]
    listing: &'a Listing,
}

#[derive(Deserialize)]
pub(super) struct Numbered {
    collection: String,
    number: usize,
}

#[derive(Deserialize)]
pub(super) struct Explored {
    #[serde(flatten)]
    position: Position,
    collection: String,
    /// The turns that the study has from this position already.
    #[serde(default)]
    known: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    #[serde(flatten)]
    position: Position,
    names: [String; 2],
}

#[derive(Deserialize)]
pub(super) struct Studied {
    setting: Setting,
    tree: Tree,
}

/// Reads a file, and replies with its list.
pub(super) fn upload(call: &Call, upload: Upload, bytes: &[u8]) -> Answered {
    let mut hasher = DefaultHasher::new();
    (&upload, bytes).hash(&mut hasher);
    let id = format!("{:x}", hasher.finish());
    let collection = call.site.library.find(&id).or_else(|_| {
        let file = RecordFile::from_bytes(&upload.name, bytes.to_vec());
        let file = file.map_err(Failure::bad_request)?.with_hex_move_lists(upload.hex);
        let collection = Arc::new(Collection::read(file));
        let mut kept = call.site.library.kept();
        kept.insert(0, (id.clone(), Arc::clone(&collection)));
        kept.truncate(MOST_KEPT);
        Ok(collection)
    })?;
    call.reply(&Uploaded { id: &id, listing: &collection.listing })
}

/// Replies with one game of a file.
pub(super) fn open(call: &Call, Numbered { collection, number }: Numbered) -> Answered {
    call.reply(&call.site.library.find(&collection)?.open(number).map_err(Failure::bad_request)?)
}

/// Replies with the turns that a file's games played from a position.
pub(super) fn explore(call: &Call, Explored { position, collection, known }: Explored) -> Answered {
    let explorer = &call.site.library.find(&collection)?.explorer;
    with_start!(position.setting, start => {
        let known: Vec<_> = known.iter().filter_map(|turn| turn.parse().ok()).collect();
        call.reply(&explorer.played_from(&position.replay(&start)?, &known))
    })
}

pub(super) fn game_to_sgf(call: &Call, Named { position, names }: Named) -> Answered {
    with_start!(position.setting, start => {
        call.reply(&Record { names, ..position.replay(&start)? }.to_sgf())
    })
}

pub(super) fn tree_to_sgf(call: &Call, Studied { setting, tree }: Studied) -> Answered {
    call.reply(&with_start!(setting, start => tree.to_sgf(&start)).map_err(Failure::bad_request)?)
}

impl Library {
    fn find(&self, id: &str) -> Result<Arc<Collection>, Failure> {
        let mut kept = self.kept();
        let place = kept.iter().position(|(kept, _)| kept == id).ok_or_else(|| {
            Failure(StatusCode::GONE, "The server no longer has that file.".to_owned())
        })?;
        kept[..=place].rotate_right(1);
        Ok(Arc::clone(&kept[0].1))
    }

    fn kept(&self) -> MutexGuard<'_, Vec<(String, Arc<Collection>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
