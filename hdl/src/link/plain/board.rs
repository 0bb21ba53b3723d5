use rust_hdl::prelude::*;
use sixfold_rules::connect6::SIZE;

use crate::link::board_memory::{BoardMemory, Row};
use crate::link::{Coordinate, constant};

const POINT_COUNT_BITS: usize = clog2(SIZE * SIZE + 1);

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Idle,
    Clearing,
    Reading,
    Checking,
    Writing,
}

/// The stones of a plain game.
///
/// The pulse `clear` empties the board in 20 clocks, whatever it was doing. The pulse `lay`, given
/// while `idle`, is answered four clocks later by the pulse `laid`, or by `occupied` if the point
/// was taken; `is_own` must hold until then. While `idle`, `own` and `other` follow `read_row` by
/// one clock.
#[derive(LogicBlock)]
pub struct PlainBoard {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub idle: Signal<Out, Bit>,
    pub full: Signal<Out, Bit>,

    pub lay: Signal<In, Bit>,
    pub row: Signal<In, Coordinate>,
    pub column: Signal<In, Coordinate>,
    pub is_own: Signal<In, Bit>,
    pub laid: Signal<Out, Bit>,
    pub occupied: Signal<Out, Bit>,

    pub read_row: Signal<In, Coordinate>,
    pub own: Signal<Out, Row>,
    pub other: Signal<Out, Row>,

    state: DFF<State>,
    address: DFF<Coordinate>,
    its_column: DFF<Coordinate>,
    /// The stone's bit in its row, and that row as it was.
    point: DFF<Row>,
    own_row: DFF<Row>,
    other_row: DFF<Row>,
    taken: DFF<Bit>,
    empty_points: DFF<Bits<POINT_COUNT_BITS>>,
    was_laid: DFF<Bit>,
    was_occupied: DFF<Bit>,
    rows: BoardMemory,
    first_column: Constant<Row>,
    last_row: Constant<Coordinate>,
    all_points: Constant<Bits<POINT_COUNT_BITS>>,
}

impl Default for PlainBoard {
    fn default() -> Self {
        with_defaults!(PlainBoard {
            first_column: constant(1_u8),
            last_row: constant(SIZE - 1),
            all_points: constant(SIZE * SIZE);
            clock, clear, idle, full, lay, row, column, is_own, laid, occupied, read_row, own, other,
            state, address, its_column, point, own_row, other_row, taken, empty_points,
            was_laid, was_occupied, rows
        })
    }
}

impl Logic for PlainBoard {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, address, its_column, point, own_row, other_row, taken);
        dff_setup!(self, clock, empty_points, was_laid, was_occupied);
        clock!(self, clock, rows);
        self.idle.next = self.state.q.val() == State::Idle;
        self.full.next = self.empty_points.q.val() == 0;
        self.laid.next = self.was_laid.q.val();
        self.occupied.next = self.was_occupied.q.val();
        self.own.next = self.rows.own.val();
        self.other.next = self.rows.other.val();

        self.point.d.next = self.first_column.val() << self.its_column.q.val();
        self.own_row.d.next = self.rows.own.val();
        self.other_row.d.next = self.rows.other.val();
        self.taken.d.next =
            ((self.own_row.q.val() | self.other_row.q.val()) & self.point.q.val()).any();

        self.rows.write.next = false;
        self.was_laid.d.next = false;
        self.was_occupied.d.next = false;
        match self.state.q.val() {
            State::Clearing => {
                self.rows.write.next = true;
                self.address.d.next = self.address.q.val() + 1;
                if self.address.q.val() == self.last_row.val() {
                    self.state.d.next = State::Idle;
                }
            }
            State::Reading => self.state.d.next = State::Checking,
            State::Checking => self.state.d.next = State::Writing,
            State::Writing => {
                self.rows.write.next = !self.taken.q.val();
                self.was_laid.d.next = !self.taken.q.val();
                self.was_occupied.d.next = self.taken.q.val();
                if !self.taken.q.val() {
                    self.empty_points.d.next = self.empty_points.q.val() - 1;
                }
                self.state.d.next = State::Idle;
            }
            _ => {
                self.address.d.next = self.read_row.val();
                self.its_column.d.next = self.column.val();
                if self.lay.val() {
                    self.address.d.next = self.row.val();
                    self.state.d.next = State::Reading;
                }
            }
        }
        if self.clear.val() {
            self.address.d.next = 0.into();
            self.empty_points.d.next = self.all_points.val();
            self.was_laid.d.next = false;
            self.state.d.next = State::Clearing;
        }

        self.rows.write_row.next = self.address.q.val();
        self.rows.read_row.next = self.address.d.val();
        self.rows.write_own.next = self.own_row.q.val();
        self.rows.write_other.next = self.other_row.q.val();
        if self.state.q.val() == State::Clearing {
            self.rows.write_own.next = 0.into();
            self.rows.write_other.next = 0.into();
        } else if self.is_own.val() {
            self.rows.write_own.next = self.own_row.q.val() | self.point.q.val();
        } else {
            self.rows.write_other.next = self.other_row.q.val() | self.point.q.val();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};

    fn lay(board: &mut Bench<PlainBoard>, row: usize, column: usize, is_own: bool) -> bool {
        (board.row.next, board.column.next) = (row.to_bits(), column.to_bits());
        board.is_own.next = is_own;
        pulse!(board.lay);
        board.run(3);
        assert_ne!(board.laid.val(), board.occupied.val());
        board.laid.val()
    }

    fn clear(board: &mut Bench<PlainBoard>) {
        pulse!(board.clear);
        board.run(19);
        assert!(board.idle.val());
    }

    #[test]
    fn keeps_each_side_s_stones_and_refuses_a_taken_point() {
        let mut board = on_bench!(PlainBoard::default());
        clear(&mut board);
        assert!(lay(&mut board, 18, 18, true) && lay(&mut board, 18, 0, false));
        assert!(!lay(&mut board, 18, 18, false) && !lay(&mut board, 18, 0, true));
        board.read_row.next = 18.into();
        board.tick();
        assert_eq!((board.own.val().to_u32(), board.other.val().to_u32()), (1 << 18, 1));
        clear(&mut board);
        assert!(lay(&mut board, 18, 18, false));
    }

    #[test]
    fn is_full_after_the_last_point() {
        let mut board = on_bench!(PlainBoard::default());
        clear(&mut board);
        for point in 0..SIZE * SIZE {
            assert!(!board.full.val());
            assert!(lay(&mut board, point / SIZE, point % SIZE, point % 3 == 0));
        }
        assert!(board.full.val());
    }
}
