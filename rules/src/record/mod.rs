//! Game records: SGF, the Chinese competitions' C6 form, and move lists.

mod c6;
mod explorer;
mod moves;
mod properties;
mod read;
mod sgf;
mod tree;

pub use explorer::{Continuation, Explorer};
pub use properties::Properties;
pub use read::{Bookmark, FileError, RecordFile, Refusal};
pub use sgf::{Header, Notation};
pub use tree::{MAX_DEPTH, Node, Tree, TreeError};

pub use crate::games::AnyRecord;
use crate::{Colour, Game, IllegalTurn, Outcome};

/// A legal game, finished or not, and what is known about it. Unknown text is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record<G: Game> {
    /// Its whole turns.
    pub game: G,
    /// The first stone of a turn that the record breaks off in.
    pub half_turn: Option<G::Turn>,
    /// The player who began as dark, then the one who began as light.
    pub names: [String; 2],
    /// The tournament or match.
    pub event: String,
    /// The part of that event.
    pub round: String,
    /// In any form.
    pub date: String,
    /// A remark on the whole game.
    pub comment: String,
    /// Which stones won, on the board or otherwise.
    pub result: Option<Outcome>,
    /// How the game was won, if not on the board.
    pub ending: Option<Ending>,
    /// What the reader had to guess or to leave out, for the user to be told.
    pub caveat: Option<String>,
}

/// A way to lose other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The loser gave up.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// The loser broke a rule, or failed to play.
    Forfeit,
}

impl Ending {
    /// The ending that a word in place of a turn stands for.
    fn named(word: &str) -> Option<Ending> {
        let endings = [("resign", Ending::Resignation), ("forfeit", Ending::Forfeit)];
        endings
            .into_iter()
            .find_map(|(name, ending)| word.eq_ignore_ascii_case(name).then_some(ending))
    }
}

impl<G: Game> Record<G> {
    /// A record with no names, and the result that the board shows.
    pub fn new(game: G) -> Self {
        Record {
            result: game.outcome(),
            game,
            half_turn: None,
            names: Default::default(),
            event: String::new(),
            round: String::new(),
            date: String::new(),
            comment: String::new(),
            ending: None,
            caveat: None,
        }
    }

    /// Plays a turn, or only its first stone, after which the record takes no more.
    pub fn play(&mut self, turn: G::Turn) -> Result<(), IllegalTurn> {
        let half = IllegalTurn::StoneCount { expected: 2 };
        if self.half_turn.is_some() {
            return Err(half);
        }
        match self.game.play(turn) {
            Err(why) if why == half => self.half_turn = Some(turn),
            played => played?,
        }
        (self.result, self.ending) = (self.game.outcome(), None);
        Ok(())
    }

    /// Every turn with the side that played it, the half turn included.
    pub fn turns(&self) -> impl Iterator<Item = (Colour, G::Turn)> {
        let turns = self.game.turns().iter().copied().chain(self.half_turn);
        // Counted back from the side to move, since light may begin in a position that was set up.
        let last = self.game.to_move().index() + self.game.turns().len();
        turns.enumerate().map(move |(index, turn)| {
            let before_swap = index <= 1 && self.game.sides_swapped();
            (Colour::BOTH[(last + index + usize::from(before_swap)) % 2], turn)
        })
    }

    /// The result in words, as in `dark won by resignation`.
    pub fn verdict(&self) -> String {
        let how = self.ending.map_or("", |ending| match ending {
            Ending::Resignation => " by resignation",
            Ending::Time => " on time",
            Ending::Forfeit => " by forfeit",
        });
        match self.result {
            Some(Outcome::Win(colour)) => format!("{colour} won{how}"),
            Some(Outcome::Draw) => "drawn".into(),
            None => "unfinished".into(),
        }
    }

    /// The name of the player who has `colour` at the end of the game.
    pub fn name(&self, colour: Colour) -> &str {
        &self.names[colour.index() ^ usize::from(self.game.sides_swapped())]
    }
}
