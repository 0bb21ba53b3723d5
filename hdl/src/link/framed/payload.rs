use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::SYMBOL_BITS;
use sixfold_rules::wire::layout::{CELLS_PER_SYMBOL, ROW_SYMBOLS, SEARCH_ROWS_AT};

use super::collector::Collector;
use super::position_check::PositionCheck;
use super::{Length, STONE_BITS, Symbol};
use crate::job::{BUDGET_BITS, ROW_BITS, SEED_BITS};
use crate::link::board_memory::{BoardMemory, Row};
use crate::link::{Coordinate, Count, LinkConfig, constant};

/// Cells in a row on the wire, the spare ones included.
const ROW_CELLS: usize = ROW_SYMBOLS * CELLS_PER_SYMBOL;

/// Takes a request's payload apart as it arrives, and keeps it until the next one.
///
/// Symbols must come at least five clocks apart, for each is unpacked a cell a clock. The outputs
/// are steady five clocks after the last. A Search and a SetBudget both end their fields with the
/// budget, so `budget` serves for either. `own` and `other` follow `read_row` by one clock.
#[derive(LogicBlock)]
pub struct PayloadStore {
    pub clock: Signal<In, Clock>,
    pub valid: Signal<In, Bit>,
    pub symbol: Signal<In, Symbol>,
    pub index: Signal<In, Length>,

    pub light: Signal<Out, Bit>,
    pub one_stone: Signal<Out, Bit>,
    pub seed: Signal<Out, Bits<SEED_BITS>>,
    pub budget: Signal<Out, Count>,
    /// The engine can search the position.
    pub possible: Signal<Out, Bit>,

    pub read_row: Signal<In, Coordinate>,
    pub own: Signal<Out, Row>,
    pub other: Signal<Out, Row>,

    fields: Collector<{ SEARCH_ROWS_AT * SYMBOL_BITS }>,
    in_fields: DFF<Bit>,
    /// The cells of the last symbol that are still to be taken, and a bit for each of them.
    cells: DFF<Symbol>,
    cells_left: DFF<Bits<CELLS_PER_SYMBOL>>,
    row: DFF<Coordinate>,
    column: DFF<Coordinate>,
    own_cells: DFF<Bits<ROW_CELLS>>,
    other_cells: DFF<Bits<ROW_CELLS>>,
    row_complete: DFF<Bit>,
    board: BoardMemory,
    check: PositionCheck,
    is_own: Signal<Local, Bit>,
    is_other: Signal<Local, Bit>,
    rows_at: Constant<Length>,
    last_column: Constant<Coordinate>,
    last_cell: Constant<Bits<ROW_CELLS>>,
}

impl PayloadStore {
    pub fn new(config: &LinkConfig) -> Self {
        with_defaults!(PayloadStore {
            check: PositionCheck::new(config),
            rows_at: constant(SEARCH_ROWS_AT),
            last_column: constant(ROW_CELLS - 1),
            last_cell: constant(1_u32 << (ROW_CELLS - 1));
            clock, valid, symbol, index, light, one_stone, seed, budget, possible,
            read_row, own, other, fields, in_fields, cells, cells_left, row, column,
            own_cells, other_cells, row_complete, board, is_own, is_other
        })
    }
}

impl Logic for PayloadStore {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, in_fields, cells, cells_left, row, column);
        dff_setup!(self, clock, own_cells, other_cells, row_complete);
        clock!(self, clock, fields, board, check);

        self.in_fields.d.next = self.index.val() < self.rows_at.val();
        self.fields.symbol.next = self.symbol.val();
        self.fields.shift.next = self.valid.val() && self.in_fields.q.val();
        self.light.next = self.fields.value.val().get_bit(0);
        self.one_stone.next = self.fields.value.val().get_bit(1);
        self.seed.next = self.fields.value.val().get_bits::<SEED_BITS>(6);
        self.budget.next = self.fields.value.val().get_bits::<BUDGET_BITS>(18);

        // The wire has dark and light; the engine wants the side to move and the other.
        self.is_own.next = self.cells.q.val().get_bit(0);
        self.is_other.next = self.cells.q.val().get_bit(1);
        if self.fields.value.val().get_bit(0) {
            self.is_own.next = self.cells.q.val().get_bit(1);
            self.is_other.next = self.cells.q.val().get_bit(0);
        }

        self.cells.d.next = self.cells.q.val() >> 2;
        self.cells_left.d.next = self.cells_left.q.val() >> 1;
        self.row_complete.d.next = false;
        if self.cells_left.q.val().get_bit(0) {
            self.own_cells.d.next = self.own_cells.q.val() >> 1;
            if self.is_own.val() {
                self.own_cells.d.next = (self.own_cells.q.val() >> 1) | self.last_cell.val();
            }
            self.other_cells.d.next = self.other_cells.q.val() >> 1;
            if self.is_other.val() {
                self.other_cells.d.next = (self.other_cells.q.val() >> 1) | self.last_cell.val();
            }
            self.column.d.next = self.column.q.val() + 1;
            if self.column.q.val() == self.last_column.val() {
                self.column.d.next = 0.into();
                self.row_complete.d.next = true;
            }
        }
        if self.row_complete.q.val() {
            self.row.d.next = self.row.q.val() + 1;
        }
        if self.valid.val() && self.in_fields.q.val() {
            self.row.d.next = 0.into();
            self.column.d.next = 0.into();
        } else if self.valid.val() {
            self.cells.d.next = self.symbol.val();
            self.cells_left.d.next = 7.into();
        }

        self.check.clear.next = self.valid.val() && self.in_fields.q.val();
        self.check.valid.next = self.cells_left.q.val().get_bit(0);
        self.check.row.next = self.row.q.val();
        self.check.column.next = self.column.q.val();
        self.check.stones.next = self.cells.q.val().get_bits::<STONE_BITS>(0);
        self.check.one_stone.next = self.fields.value.val().get_bit(1);
        self.possible.next = self.check.possible.val();

        self.board.write.next = self.row_complete.q.val();
        self.board.write_row.next = self.row.q.val();
        self.board.write_own.next = self.own_cells.q.val().get_bits::<ROW_BITS>(0);
        self.board.write_other.next = self.other_cells.q.val().get_bits::<ROW_BITS>(0);
        self.board.read_row.next = self.read_row.val();
        self.own.next = self.board.own.val();
        self.other.next = self.board.other.val();
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use sixfold_rules::Colour;
    use sixfold_rules::wire::{Request, Search};

    use super::*;
    use crate::link::LinkGame;
    use crate::link::bench::{Bench, on_bench, pulse};

    fn stored(request: Request) -> Bench<PayloadStore> {
        let mut store = on_bench!(PayloadStore::new(&LinkConfig::new(LinkGame::Connect6, 1)));
        for (index, symbol) in request.frame(0).payload().iter().enumerate() {
            store.index.next = index.to_bits();
            store.symbol.next = symbol.to_bits();
            store.tick();
            pulse!(store.valid);
            store.run(3);
        }
        store.run(2);
        store
    }

    #[test]
    fn a_search_comes_out_as_the_side_to_move_sees_it() {
        let stones = [array::from_fn(|row| 1 << row), array::from_fn(|row| 0x55555 & !(1 << row))];
        for to_move in Colour::BOTH {
            let search =
                Search { stones, to_move, one_stone: false, seed: 0xABC, budget: 1 << 29 | 5 };
            let mut store = stored(Request::Search(search));
            assert!(store.possible.val() && !store.one_stone.val());
            assert_eq!(store.light.val(), to_move == Colour::Light);
            assert_eq!(
                (store.seed.val().to_u16(), store.budget.val().to_u32()),
                (0xABC, 1 << 29 | 5)
            );
            let rows: [_; 19] = array::from_fn(|row| {
                store.read_row.next = row.to_bits();
                store.tick();
                (store.own.val().to_u32(), store.other.val().to_u32())
            });
            assert_eq!(rows.map(|row| row.0), stones[to_move.index()]);
            assert_eq!(rows.map(|row| row.1), stones[to_move.other().index()]);
        }
    }

    #[test]
    fn a_set_budget_lands_in_the_same_place() {
        assert_eq!(stored(Request::SetBudget(123_456_789)).budget.val(), 123_456_789);
    }
}
