use rust_hdl::prelude::*;

use super::STONE_BITS;
use crate::link::{Coordinate, LinkConfig, constant};

/// Tells whether a position, shown at most a cell a clock, is one that the engine may be given.
///
/// No cell may hold both colours, and none outside the board may hold either. A turn of Connect6
/// needs two empty cells, or is one stone on an empty board. A turn of Hex needs one; if it is not
/// `one_stone`, it is under the swap rule, and at most one stone has been laid.
/// `possible` is right two clocks after the last cell.
#[derive(LogicBlock)]
pub struct PositionCheck {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub valid: Signal<In, Bit>,
    pub row: Signal<In, Coordinate>,
    pub column: Signal<In, Coordinate>,
    /// A bit for each colour.
    pub stones: Signal<In, Bits<STONE_BITS>>,
    pub one_stone: Signal<In, Bit>,
    pub possible: Signal<Out, Bit>,

    malformed: DFF<Bit>,
    any_stone: DFF<Bit>,
    two_stones: DFF<Bit>,
    one_empty: DFF<Bit>,
    two_empty: DFF<Bit>,
    verdict: DFF<Bit>,
    on_board: Signal<Local, Bit>,
    has_room: Signal<Local, Bit>,
    size: Constant<Coordinate>,
    lays_one: Constant<Bit>,
}

impl PositionCheck {
    pub fn new(config: &LinkConfig) -> Self {
        with_defaults!(PositionCheck {
            size: constant(config.board_size()),
            lays_one: Constant::new(!config.game.lays_pairs());
            clock, clear, valid, row, column, stones, one_stone, possible,
            malformed, any_stone, two_stones, one_empty, two_empty, verdict, on_board, has_room
        })
    }
}

impl Logic for PositionCheck {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, malformed, any_stone, two_stones, one_empty, two_empty, verdict);
        self.on_board.next =
            self.row.val() < self.size.val() && self.column.val() < self.size.val();
        if self.valid.val() && self.stones.val().any() {
            self.any_stone.d.next = true;
            self.two_stones.d.next = self.any_stone.q.val();
            if self.stones.val().all() || !self.on_board.val() {
                self.malformed.d.next = true;
            }
        } else if self.valid.val() && self.on_board.val() {
            self.one_empty.d.next = true;
            self.two_empty.d.next = self.one_empty.q.val();
        }
        if self.clear.val() {
            self.malformed.d.next = false;
            self.any_stone.d.next = false;
            self.two_stones.d.next = false;
            self.one_empty.d.next = false;
            self.two_empty.d.next = false;
        }

        if self.lays_one.val() {
            self.has_room.next =
                self.one_empty.q.val() && (self.one_stone.val() || !self.two_stones.q.val());
        } else if self.one_stone.val() {
            self.has_room.next = !self.any_stone.q.val();
        } else {
            self.has_room.next = self.two_empty.q.val();
        }
        self.verdict.d.next = self.has_room.val() && !self.malformed.q.val();
        self.possible.next = self.verdict.q.val();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::LinkGame;
    use crate::link::bench::{on_bench, pulse};

    /// The cells are (row, column, stones).
    fn possible(game: LinkGame, one_stone: bool, cells: &[(u64, u64, u64)]) -> bool {
        let mut check = on_bench!(PositionCheck::new(&LinkConfig::new(game, 1)));
        check.one_stone.next = one_stone;
        check.stones.next = 3.into();
        pulse!(check.valid);
        pulse!(check.clear);
        for &(row, column, stones) in cells {
            (check.row.next, check.column.next) = (row.into(), column.into());
            check.stones.next = stones.into();
            pulse!(check.valid);
        }
        check.tick();
        check.possible.val()
    }

    #[test]
    fn connect6_needs_two_empty_cells_or_an_empty_board() {
        let possible = |one_stone, cells| possible(LinkGame::Connect6, one_stone, cells);
        assert!(possible(false, &[(0, 0, 0), (0, 1, 2), (18, 18, 0)]));
        assert!(!possible(false, &[(0, 0, 0), (0, 1, 2), (18, 19, 0)]));
        assert!(!possible(false, &[(0, 0, 0), (0, 1, 3), (18, 18, 0)]));
        assert!(!possible(false, &[(0, 0, 0), (0, 1, 0), (0, 19, 1)]));
        assert!(possible(true, &[(0, 0, 0)]));
        assert!(!possible(true, &[(0, 0, 0), (0, 1, 1)]));
    }

    #[test]
    fn hex_needs_one_empty_cell_in_its_corner() {
        let possible = |one_stone, cells| possible(LinkGame::Hex(5), one_stone, cells);
        assert!(possible(true, &[(0, 0, 1), (4, 4, 0)]));
        assert!(possible(false, &[(0, 0, 1), (4, 4, 0)]));
        assert!(!possible(false, &[(0, 0, 1), (0, 1, 2), (4, 4, 0)]));
        assert!(!possible(true, &[(0, 0, 1), (5, 4, 0)]));
        assert!(!possible(true, &[(0, 0, 0), (5, 0, 2)]));
    }
}
