//! A game as the page and the report take it; `page/game.js` has the same shape.

use serde::Serialize;
use sixfold_referee::contest::{Ending, Seating};
use sixfold_referee::event::{Bout, Entry, LiveGame};
use sixfold_rules::record::{Header, Node, Record, Tree};
use sixfold_rules::{Colour, Outcome, Setting, Setup, with_start};

use crate::Grid;
use crate::study::for_dark;

#[derive(Debug, Serialize)]
pub(crate) struct GameView {
    setting: Setting,
    label: String,
    names: [String; 2],
    header: Header,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<Setup>,
    turns: Vec<String>,
    half_turn: bool,
    to_move: Option<Colour>,
    winner: Option<Colour>,
    result: String,
    winning: Vec<usize>,
    values: Vec<Option<i16>>,
    /// Only for a game from a file, which may have more to it than its turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<Node>>,
    /// The players have exchanged colours.
    #[serde(skip)]
    pub sides_swapped: bool,
}

impl GameView {
    pub fn of<G: Grid>(record: &Record<G>) -> GameView {
        GameView {
            setting: record.game.setting(),
            label: label_of(record),
            header: Header::of(record),
            setup: record.game.setup().cloned(),
            names: Colour::BOTH.map(|colour| record.name(colour).to_owned()),
            turns: record.turns().map(|(_, turn)| turn.to_string()).collect(),
            half_turn: record.half_turn.is_some(),
            to_move: record.result.is_none().then(|| record.game.to_move()),
            winner: Colour::BOTH
                .into_iter()
                .find(|&side| record.result == Some(Outcome::Win(side))),
            result: record.verdict(),
            winning: record.game.winning_cells(),
            values: Vec::new(),
            nodes: None,
            sides_swapped: record.game.sides_swapped(),
        }
    }

    /// The same with the record's variations and comments.
    pub fn with_tree(self, Tree { header, nodes }: Tree) -> GameView {
        GameView { header, nodes: Some(nodes), ..self }
    }

    /// A game of an event, with the values that its players reported. `None` if it is not legal.
    pub fn finished(setting: Setting, entry: &Entry) -> Option<GameView> {
        with_start!(setting, start => GameView::finished_on(&start, entry))
    }

    fn finished_on<G: Grid>(start: &G, entry: &Entry) -> Option<GameView> {
        let played = entry.replay(start)?;
        let opening = played.opening_turns();
        let reports: Vec<_> = played.thoughts.iter().map(|thought| thought.report).collect();
        let record = played.record();
        let value = |(index, (colour, _)): (usize, (Colour, G::Turn))| {
            Some(for_dark(reports[index.checked_sub(opening)?]?.value, colour))
        };
        let mut view = GameView::of(&record);
        view.label = label(entry.bout, entry.seating);
        view.values = record.turns().enumerate().map(value).collect();
        view.result = match &entry.ending {
            Ending::Draw => view.result,
            Ending::Win { winner } => {
                format!(
                    "{} won in {} of its turns",
                    entry.names[winner.index()],
                    entry.score().length()
                )
            }
            Ending::Forfeit { winner, reason } => {
                format!("{} forfeited: {reason}", entry.names[winner.other().index()])
            }
        };
        Some(view)
    }

    /// A game in progress. `None` if it is not legal.
    pub fn live(setting: Setting, live: &LiveGame) -> Option<GameView> {
        let turns: Vec<_> = live.moves.split_whitespace().collect();
        let mut view = with_start!(setting, start => {
            let mut record = replay(start, &turns).ok()?;
            record.names = live.names.clone();
            GameView::of(&record)
        });
        view.label = label(live.bout, live.seating);
        Some(view)
    }
}

/// A record's event and round.
pub(crate) fn label_of<G: Grid>(record: &Record<G>) -> String {
    let parts = [record.event.as_str(), &record.round].into_iter().filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join(", round ")
}

fn label(bout: Bout, seating: Seating) -> String {
    format!("{bout}, game {}", if seating == Seating::BOTH[0] { 1 } else { 2 })
}

/// The game of these turns, the last of which may lack its second stone.
pub(crate) fn replay<G: Grid>(start: G, turns: &[impl AsRef<str>]) -> Result<Record<G>, String> {
    let mut record = Record::new(start);
    for word in turns {
        let turn = word.as_ref().parse().map_err(|why| format!("{why}"))?;
        record.play(turn).map_err(|why| why.to_string())?;
    }
    Ok(record)
}
