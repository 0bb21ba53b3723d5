use std::fmt;
use std::str::FromStr;

use super::{Board, Point, SIZE, Turn};
use crate::{Colour, Game, IllegalTurn, MoveListError, Outcome, SetUp, Setup};

/// A legal game of Connect6 so far. It prints as a move list and parses from one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    board: Board,
    setup: Option<Box<Setup>>,
    turns: Vec<Turn>,
    outcome: Option<Outcome>,
}

impl Position {
    /// The stones as they now lie.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of stones in the coming turn.
    pub fn stones_to_lay(&self) -> usize {
        if self.turns.is_empty() && self.board.stone_count() == 0 { 1 } else { 2 }
    }

    /// A set-up position may leave one point over, which is too few for a turn.
    fn is_full(&self) -> bool {
        let may_be_full = self.setup.is_some() || 2 * self.turns.len() >= SIZE * SIZE;
        may_be_full && self.board.stone_count() + 2 > SIZE * SIZE
    }

    /// The turn as it counts: the game stops at the first six, so a stone after that is dropped.
    fn judge(&self, turn: Turn) -> Result<Turn, IllegalTurn> {
        let occupied = |point: Point| Err(IllegalTurn::Occupied(point.to_string()));
        let first = turn.first();
        if self.outcome.is_some() {
            return Err(IllegalTurn::GameOver);
        }
        if self.board.stone(first).is_some() {
            return occupied(first);
        }
        if self.board.makes_six(first, self.to_move()) {
            return Ok(Turn::One(first));
        }
        let expected = self.stones_to_lay();
        if turn.stones().count() != expected {
            return Err(IllegalTurn::StoneCount { expected });
        }
        match turn.second() {
            Some(second) if second == first || self.board.stone(second).is_some() => {
                occupied(second)
            }
            _ => Ok(turn),
        }
    }
}

impl Game for Position {
    type Turn = Turn;

    const NAME: &'static str = "connect6";

    fn to_move(&self) -> Colour {
        let first = self.setup.as_ref().map_or(Colour::Dark, |setup| setup.to_move);
        Colour::BOTH[(first.index() + self.turns.len()) % 2]
    }

    fn turns(&self) -> &[Turn] {
        &self.turns
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn play(&mut self, turn: Turn) -> Result<(), IllegalTurn> {
        let turn = self.judge(turn)?;
        let colour = self.to_move();
        turn.stones().for_each(|stone| self.board.set(stone, Some(colour)));
        self.turns.push(turn);
        if self.board.makes_six(turn.second().unwrap_or(turn.first()), colour) {
            self.outcome = Some(Outcome::Win(colour));
        } else if self.is_full() {
            self.outcome = Some(Outcome::Draw);
        }
        Ok(())
    }

    fn take_back(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        turn.stones().for_each(|stone| self.board.set(stone, None));
        self.outcome = None;
        Some(turn)
    }
}

impl SetUp for Position {
    fn set_up(&self, setup: &Setup) -> Result<Position, IllegalTurn> {
        let mut board = Board::default();
        for (colour, point) in setup.stones() {
            if board.stone(point).is_some() {
                return Err(IllegalTurn::Occupied(point.to_string()));
            }
            board.set(point, Some(colour));
        }
        let six = setup.stones().find(|&(colour, point)| board.makes_six(point, colour));
        let setup = Setup::of(|point| board.stone(point), setup.to_move).unless_usual();
        let mut game = Position { board, setup, ..Position::default() };
        let full = game.is_full().then_some(Outcome::Draw);
        game.outcome = six.map(|(colour, _)| Outcome::Win(colour)).or(full);
        Ok(game)
    }

    fn setup(&self) -> Option<&Setup> {
        self.setup.as_deref()
    }

    fn snapshot(&self) -> Setup {
        Setup::of(|point| self.board.stone(point), self.to_move())
    }
}

impl FromStr for Position {
    type Err = MoveListError;

    fn from_str(text: &str) -> Result<Position, MoveListError> {
        Position::default().play_all(text.split_whitespace())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.move_list())
    }
}
