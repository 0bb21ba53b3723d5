//! The registers that hold the result of a search.

use rust_hdl::prelude::*;
use sixfold_rules::Report;

use super::control::Step;
use crate::hex::playout::words::{Candidate, Coordinate, Count, Mean, Node};
use crate::job::VALUE_BITS;
use crate::parts::constant;

/// A mean counts wins in a batch. Halved, and without its fraction, it is a value above the least.
const HALVED_BITS: usize = VALUE_BITS - 1;

/// Keeps the cell to play and its value: the best of each batch, and at last the tree's pick.
/// The outputs follow the inputs by a clock, and hold while the engine is idle.
#[derive(LogicBlock)]
pub(super) struct Answer {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub start: Signal<In, Bit>,
    pub wins: Signal<In, Bit>,
    pub loses: Signal<In, Bit>,
    pub batch_done: Signal<In, Bit>,
    pub best: Signal<In, Candidate>,
    pub own_wins: Signal<In, Count>,
    pub tree_done: Signal<In, Bit>,
    pub picked: Signal<In, Node>,

    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,
    pub value: Signal<Out, Bits<VALUE_BITS>>,
    pub won: Signal<Out, Bit>,
    pub lost: Signal<Out, Bit>,

    row_held: DFF<Coordinate>,
    column_held: DFF<Coordinate>,
    value_held: DFF<Bits<VALUE_BITS>>,
    won_held: DFF<Bit>,
    lost_held: DFF<Bit>,
    mean: Signal<Local, Mean>,
    certain: Constant<Bits<VALUE_BITS>>,
}

impl Default for Answer {
    fn default() -> Self {
        with_defaults!(Self {
            certain: constant(Report::CERTAIN.unsigned_abs());
            clock, step, start, wins, loses, batch_done, best, own_wins, tree_done, picked, row,
            column, value, won, lost, row_held, column_held, value_held, won_held, lost_held, mean
        })
    }
}

impl Logic for Answer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, row_held, column_held, value_held, won_held, lost_held);
        self.mean.next = self.picked.val().mean;
        if self.batch_done.val() {
            self.row_held.d.next = self.best.val().row;
            self.column_held.d.next = self.best.val().column;
        }
        match self.step.val() {
            Step::Idle => {
                if self.start.val() {
                    self.won_held.d.next = false;
                    self.lost_held.d.next = false;
                }
            }
            Step::SeekingWin => {
                if self.wins.val() {
                    self.won_held.d.next = true;
                    self.value_held.d.next = self.certain.val();
                }
            }
            Step::SeekingThreat => {
                if self.loses.val() {
                    self.lost_held.d.next = true;
                    self.value_held.d.next = !self.certain.val() + 1;
                }
            }
            Step::Playing => {
                if self.batch_done.val() {
                    self.value_held.d.next = (self.own_wins.val() >> 1) - self.certain.val();
                }
            }
            Step::Picking => {
                if self.tree_done.val() {
                    self.row_held.d.next = self.picked.val().row;
                    self.column_held.d.next = self.picked.val().column;
                    self.value_held.d.next = bit_cast::<VALUE_BITS, HALVED_BITS>(
                        self.mean.val().get_bits::<HALVED_BITS>(4),
                    ) - self.certain.val();
                }
            }
            _ => {}
        }
        self.row.next = self.row_held.q.val();
        self.column.next = self.column_held.q.val();
        self.value.next = self.value_held.q.val();
        self.won.next = self.won_held.q.val();
        self.lost.next = self.lost_held.q.val();
    }
}
