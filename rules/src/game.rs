use std::fmt::{Debug, Display};
use std::str::FromStr;

use crate::Colour;

/// A game in progress: the turns so far and the board that they make.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// One side's go. It prints as a word of a move list and parses from one.
    type Turn: Copy + Eq + Debug + Display + FromStr<Err = ParseError> + Send + Sync;

    /// The game's name on the command line and in stored files.
    const NAME: &'static str;

    /// The turn that lays nothing, in a game whose contest lets an illegal turn be passed over.
    const PASS: Option<Self::Turn> = None;

    /// The side whose turn it is.
    fn to_move(&self) -> Colour;

    /// Whether the players have exchanged colours, so that the one who started is now light.
    fn sides_swapped(&self) -> bool {
        false
    }

    /// The turns so far, the first played first.
    fn turns(&self) -> &[Self::Turn];

    /// `None` while the game goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Plays a turn for the side to move. An illegal turn changes nothing.
    fn play(&mut self, turn: Self::Turn) -> Result<(), IllegalTurn>;

    /// Takes back the last turn and returns it.
    fn take_back(&mut self) -> Option<Self::Turn>;

    /// The turns so far, as in `j10 i9k9`.
    fn move_list(&self) -> String {
        self.turns().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }

    /// This game after the words of a move list.
    fn play_all<'a>(mut self, words: impl Iterator<Item = &'a str>) -> Result<Self, MoveListError> {
        for (number, word) in (1..).zip(words) {
            let turn = word.parse().map_err(|why| MoveListError::Unreadable(number, why))?;
            self.play(turn).map_err(|why| MoveListError::Illegal(number, why))?;
        }
        Ok(self)
    }
}

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side with these stones won.
    Win(Colour),
    /// The board is full, and nobody has won.
    Draw,
}

impl Outcome {
    /// The same outcome by the other name of each side, if the players have exchanged colours.
    pub(crate) fn swapped_if(self, swapped: bool) -> Outcome {
        match self {
            Outcome::Win(colour) if swapped => Outcome::Win(colour.other()),
            _ => self,
        }
    }
}

/// Why the rules refuse a turn. Points are given as the game spells them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalTurn {
    /// The point has a stone on it.
    #[error("{0} is already taken")]
    Occupied(String),
    /// The board is too small to have the point.
    #[error("{0} is off the board")]
    OffBoard(String),
    /// A Connect6 turn has too many stones, or too few.
    #[error("this turn takes {}", if *.expected == 1 { "one stone" } else { "two stones" })]
    StoneCount {
        /// The stones that it should have.
        expected: usize,
    },
    /// A Hex swap comes where none is allowed.
    #[error("a swap is allowed only as the second turn of a game with the swap rule")]
    Swap,
    /// The game has ended before this turn.
    #[error("the game is over")]
    GameOver,
}

/// Why a move list is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveListError {
    /// The turn of this number, from 1, is misspelt.
    #[error("turn {0}: {1}")]
    Unreadable(usize, ParseError),
    /// The turn of this number, from 1, is against the rules.
    #[error("turn {0}: {1}")]
    Illegal(usize, IllegalTurn),
}

/// Text that is not the point or turn that was wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    /// Enough to recognise the text by, however long it was.
    const QUOTED_CHARS: usize = 40;

    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        let text = text.chars().take(Self::QUOTED_CHARS).collect();
        ParseError { text, expected }
    }
}
