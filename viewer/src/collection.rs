//! A file of games that the page has open: its list, each game's place in it, and its openings.

use serde::Serialize;
use sixfold_rules::record::{Bookmark, Explorer, Record, RecordFile};
use sixfold_rules::{Colour, with_record};

use crate::Grid;
use crate::view::{GameView, label_of};

/// The games of a file that are listed.
const MAX_GAMES: usize = 500_000;
const MAX_REMARKS: usize = 20;

pub(crate) struct Collection {
    file: RecordFile,
    /// Of the refused games too, so that a game's number gives its place here.
    bookmarks: Vec<Bookmark>,
    pub listing: Listing,
    pub explorer: Explorer,
}

#[derive(Default, Serialize)]
pub(crate) struct Listing {
    games: Vec<Row>,
    refusals: Vec<String>,
    caveats: Vec<String>,
}

/// `page/game-list.js` has the same shape.
#[derive(Serialize)]
struct Row {
    number: usize,
    label: String,
    names: [String; 2],
    length: usize,
    result: String,
}

/// One game with all its variations.
#[derive(Serialize)]
pub(crate) struct Opened {
    game: GameView,
    caveat: Option<String>,
}

impl Collection {
    pub fn read(file: RecordFile) -> Collection {
        let (mut listing, mut explorer) = (Listing::default(), Explorer::default());
        let mut bookmarks = Vec::new();
        let mut readings = file.bookmarked_games();
        for (number, (bookmark, reading)) in (1..=MAX_GAMES).zip(readings.by_ref()) {
            bookmarks.push(bookmark);
            reading.iter().for_each(|record| explorer.add(number, record));
            match reading {
                Ok(record) => with_record!(record, record => listing.add(number, &record)),
                Err(refusal) => listing.refusals.push(refusal.to_string()),
            }
        }
        for remarks in [&mut listing.refusals, &mut listing.caveats] {
            if let more @ 1.. = remarks.len().saturating_sub(MAX_REMARKS) {
                remarks.truncate(MAX_REMARKS);
                remarks
                    .push(format!("{more} more are like these; sixfold records check lists them."));
            }
        }
        if readings.count() > 0 {
            listing.refusals.push(format!("Only the first {MAX_GAMES} games are shown."));
        }
        Collection { file, bookmarks, listing, explorer }
    }

    /// The game of this number, from 1.
    pub fn open(&self, number: usize) -> Result<Opened, String> {
        let bookmark = self.bookmarks.get(number.wrapping_sub(1));
        let bookmark = bookmark.ok_or_else(|| format!("The file has no game {number}."))?;
        let (record, tree) = self.file.tree_at(*bookmark).map_err(|why| why.to_string())?;
        let (game, caveat) =
            with_record!(record, record => (GameView::of(&record), caveat(number, &record)));
        Ok(Opened { game: game.with_tree(tree), caveat })
    }
}

impl Listing {
    fn add<G: Grid>(&mut self, number: usize, record: &Record<G>) {
        self.caveats.extend(caveat(number, record));
        self.games.push(Row {
            number,
            label: label_of(record),
            names: Colour::BOTH.map(|colour| record.name(colour).to_owned()),
            length: record.game.turns().len() + usize::from(record.half_turn.is_some()),
            result: record.verdict(),
        });
    }
}

fn caveat<G: Grid>(number: usize, record: &Record<G>) -> Option<String> {
    // The page has a list to choose from where the command line has options.
    let caveat = record.caveat.as_ref()?;
    let caveat = caveat.replace("--game hex and --size", "its board under “Move lists”");
    Some(format!("Game {number}: {caveat}."))
}
