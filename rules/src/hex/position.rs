use std::fmt;

use super::{Board, Size, Turn};
use crate::{Colour, Game, IllegalTurn, MoveListError, Outcome, SetUp, Setup};

/// A legal game of Hex so far. It prints as a move list. The default is the contest's empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    board: Board,
    swap_rule: bool,
    setup: Option<Box<Setup>>,
    turns: Vec<Turn>,
    winner: Option<Colour>,
}

impl Position {
    /// An empty board, without the swap rule.
    pub fn new(size: Size) -> Position {
        Position { board: Board::new(size), ..Position::default() }
    }

    /// An empty board on which the second turn may be a swap of either kind.
    pub fn with_swap_rule(size: Size) -> Position {
        Position { swap_rule: true, ..Position::new(size) }
    }

    /// This game after the turns of a move list, such as `c3 swap-pieces b2`.
    pub fn after(self, moves: &str) -> Result<Position, MoveListError> {
        self.play_all(moves.split_whitespace())
    }

    /// The stones as they now lie.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells along each edge.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether light may answer the first stone with a swap.
    pub fn has_swap_rule(&self) -> bool {
        self.swap_rule
    }

    /// Whether the coming turn may be a swap.
    pub fn may_swap(&self) -> bool {
        self.swap_rule && self.setup.is_none() && matches!(self.turns[..], [Turn::Stone(_)])
    }

    /// Clears the board but for the first stone, as it lay or as [`Turn::SwapPieces`] leaves it.
    fn lay_first_stone(&mut self, colour: Colour) {
        self.board = Board::new(self.size());
        if let Some(&Turn::Stone(cell)) = self.turns.first() {
            let cell = if colour == Colour::Dark { cell } else { cell.mirrored() };
            self.board.set(cell, Some(colour));
        }
    }
}

impl Game for Position {
    type Turn = Turn;

    const NAME: &'static str = "hex";

    const PASS: Option<Turn> = Some(Turn::Pass);

    fn to_move(&self) -> Colour {
        let first = self.setup.as_ref().map_or(Colour::Dark, |setup| setup.to_move);
        Colour::BOTH[(first.index() + self.turns.len() + usize::from(self.sides_swapped())) % 2]
    }

    fn sides_swapped(&self) -> bool {
        self.turns.get(1) == Some(&Turn::SwapSides)
    }

    fn turns(&self) -> &[Turn] {
        &self.turns
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }

    fn play(&mut self, turn: Turn) -> Result<(), IllegalTurn> {
        match turn {
            _ if self.winner.is_some() => return Err(IllegalTurn::GameOver),
            Turn::Stone(cell) if !self.size().contains(cell) => {
                return Err(IllegalTurn::OffBoard(cell.to_string()));
            }
            Turn::Stone(cell) if self.board.stone(cell).is_some() => {
                return Err(IllegalTurn::Occupied(cell.to_string()));
            }
            Turn::Stone(cell) => self.board.set(cell, Some(self.to_move())),
            Turn::Pass => {}
            _ if !self.may_swap() => return Err(IllegalTurn::Swap),
            Turn::SwapSides => {}
            Turn::SwapPieces => self.lay_first_stone(Colour::Light),
        }
        self.turns.push(turn);
        self.winner = self.board.winner();
        Ok(())
    }

    fn take_back(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        match turn {
            Turn::Stone(cell) => self.board.set(cell, None),
            Turn::SwapSides | Turn::Pass => {}
            Turn::SwapPieces => self.lay_first_stone(Colour::Dark),
        }
        self.winner = None;
        Some(turn)
    }
}

impl SetUp for Position {
    fn set_up(&self, setup: &Setup) -> Result<Position, IllegalTurn> {
        let mut board = Board::new(self.size());
        for (colour, point) in setup.stones() {
            if !self.size().contains(point.into()) {
                return Err(IllegalTurn::OffBoard(point.to_string()));
            } else if board.stone(point.into()).is_some() {
                return Err(IllegalTurn::Occupied(point.to_string()));
            }
            board.set(point.into(), Some(colour));
        }
        let setup = Setup::of(|point| board.stone(point.into()), setup.to_move).unless_usual();
        let (swap_rule, winner) = (self.swap_rule, board.winner());
        Ok(Position { board, swap_rule, setup, turns: Vec::new(), winner })
    }

    fn setup(&self) -> Option<&Setup> {
        self.setup.as_deref()
    }

    fn snapshot(&self) -> Setup {
        Setup::of(|point| self.board.stone(point.into()), self.to_move())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.move_list())
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::hex::Cell;

    fn game(moves: &str) -> Result<Position, MoveListError> {
        Position::with_swap_rule(Size::new(3).unwrap()).after(moves)
    }

    #[test]
    fn dark_joins_top_and_bottom_and_light_left_and_right() {
        for (moves, winner) in [
            ("a1 b1 a2 b2 a3", Some(Colour::Dark)),
            ("a1 a2 b1 b2 c1", None),
            ("a1 a2 b1 b2 c1 c2", Some(Colour::Light)),
            ("c1 a1 b2 b1 a3", Some(Colour::Dark)),
            ("a1 b1 b2 c1 c3", None),
        ] {
            assert_eq!(game(moves).unwrap().outcome(), winner.map(Outcome::Win), "{moves}");
        }
    }

    #[test]
    fn sideways_the_first_player_joins_left_and_right() {
        let mut board = Board::new(Size::new(3).unwrap());
        (0..3).for_each(|x| board.set(Cell::from_sideways(0, x).unwrap(), Some(Colour::Dark)));
        assert_eq!(board.winner(), Some(Colour::Dark));
        assert_eq!("a3".parse::<Cell>().unwrap().sideways(), (0, 2));
    }

    #[test]
    fn each_swap_leaves_its_board_and_is_taken_back() {
        for (swap, picture, to_move) in [
            ("swap-sides", "   a b c\n  1 + B +\n   2 + + +\n    3 + + +", Colour::Light),
            ("SWAP-PIECES", "   a b c\n  1 + + +\n   2 W + +\n    3 + + +", Colour::Dark),
        ] {
            let mut swapped = game(&format!("b1 {swap}")).unwrap();
            assert_eq!(swapped.board().to_string(), picture);
            assert_eq!(swapped.to_move(), to_move);
            swapped.take_back();
            assert_eq!(swapped, game("b1").unwrap());
        }
    }

    #[test]
    fn illegal_turns_are_refused_with_their_reason() {
        for (moves, turn, why) in [
            ("a1 a1", 2, IllegalTurn::Occupied("a1".into())),
            ("d1", 1, IllegalTurn::OffBoard("d1".into())),
            ("swap-sides", 1, IllegalTurn::Swap),
            ("a1 b1 swap-pieces", 3, IllegalTurn::Swap),
            ("a1 b1 a2 b2 a3 c3", 6, IllegalTurn::GameOver),
        ] {
            assert_eq!(game(moves), Err(MoveListError::Illegal(turn, why)));
        }
        assert!(Position::default().after("a1 swap-sides").is_err());
    }

    #[test]
    fn a_full_board_has_exactly_one_winner() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let size = Size::new(random.random_range(Size::MIN..=Size::MAX)).unwrap();
            let (mut board, mut mirror) = (Board::new(size), Board::new(size));
            for cell in size.cells() {
                let mut colours = Colour::BOTH;
                colours.shuffle(&mut random);
                board.set(cell, Some(colours[0]));
                mirror.set(cell.mirrored(), Some(colours[1]));
            }
            assert_eq!(board.winner().unwrap().other(), mirror.winner().unwrap());
        }
    }
}
