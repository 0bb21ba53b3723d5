use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::constants::{DICE, UNITS};
use super::die::{DIE_COLUMNS, Die};
use super::tally::Tally;
use super::unit::Unit;
use super::words::{Coordinate, Count, Plan, Row};
use crate::job::{ROW_BITS, SEED_BITS};
use crate::parts::several;

/// The units, in step, with their dice and the all-moves-as-first statistics of their playouts.
///
/// A round is one `fill` for each `row`, with its `plan`, and then a wait while `busy`, which rises
/// one clock after the first `fill`. Each round counts the playouts of the round before, or with
/// `clear` starts the counts afresh. Between rounds, `agreement` follows `row` and `column` by
/// [`Self::READ_LATENCY`] clocks, and `dark_wins` settles as soon.
#[derive(LogicBlock)]
pub struct Playouts {
    pub clock: Signal<In, Clock>,
    pub reseed: Signal<In, Bit>,
    pub seed: Signal<In, Bits<SEED_BITS>>,

    pub fill: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub plan: Signal<In, Plan>,
    pub busy: Signal<Out, Bit>,

    pub row: Signal<In, Coordinate>,
    pub column: Signal<In, Coordinate>,
    /// The playouts in which the cell had the winner's colour.
    pub agreement: Signal<Out, Count>,
    pub dark_wins: Signal<Out, Count>,

    dice: [Die; 3],
    units: [Unit; UNITS],
    columns: Vec<Tally>,
    winners: Tally,

    // Three stages: the units shift; the tallies take the rows that left; the tallies answer.
    shift_plan: DFF<Plan>,
    fills: [DFF<Bit>; 2],
    clears: [DFF<Bit>; 2],
    rows: [DFF<Coordinate>; 2],
    asked_columns: [DFF<Coordinate>; 3],
    answer: DFF<Count>,
    flooding: Signal<Local, Bit>,
    votes: Signal<Local, Bits<UNITS>>,
    colours: Signal<Local, Bits<DIE_COLUMNS>>,
    random: Signal<Local, Row>,
}

impl Playouts {
    pub const READ_LATENCY: usize = 4;

    pub fn new(size: Size) -> Self {
        with_defaults!(Self {
            dice: DICE.map(Die::new),
            units: std::array::from_fn(|_| Unit::new(size)),
            columns: several(size.get());
            clock, reseed, seed, fill, clear, plan, busy, row, column, agreement, dark_wins,
            winners, shift_plan, fills, clears, rows, asked_columns, answer, flooding, votes,
            colours, random
        })
    }
}

impl Logic for Playouts {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shift_plan, answer);
        for stage in 0..2 {
            self.fills[stage].clock.next = self.clock.val();
            self.clears[stage].clock.next = self.clock.val();
            self.rows[stage].clock.next = self.clock.val();
        }
        for stage in 0..3 {
            self.asked_columns[stage].clock.next = self.clock.val();
        }
        self.shift_plan.d.next = self.plan.val();
        self.fills[0].d.next = self.fill.val();
        self.fills[1].d.next = self.fills[0].q.val();
        self.clears[0].d.next = self.clear.val();
        self.clears[1].d.next = self.clears[0].q.val();
        self.rows[0].d.next = self.row.val();
        self.rows[1].d.next = self.rows[0].q.val();
        self.asked_columns[0].d.next = self.column.val();
        self.asked_columns[1].d.next = self.asked_columns[0].q.val();
        self.asked_columns[2].d.next = self.asked_columns[1].q.val();

        for die in 0..3 {
            self.dice[die].clock.next = self.clock.val();
            self.dice[die].reseed.next = self.reseed.val();
            self.dice[die].seed.next = self.seed.val();
            self.dice[die].roll.next = self.fills[0].q.val();
        }

        self.flooding.next = self.fills[0].q.val();
        self.votes.next = 0.into();
        for unit in 0..UNITS {
            self.random.next = 0.into();
            for die in 0..3 {
                self.colours.next =
                    self.dice[2 - die].colours.val().get_bits::<DIE_COLUMNS>(unit * 8);
                self.random.next = (self.random.val() << 8)
                    | bit_cast::<ROW_BITS, DIE_COLUMNS>(self.colours.val());
            }
            self.units[unit].clock.next = self.clock.val();
            self.units[unit].shift.next = self.fills[0].q.val();
            self.units[unit].plan.next = self.shift_plan.q.val();
            self.units[unit].random.next = self.random.val();
            self.flooding.next = self.flooding.val() || self.units[unit].busy.val();
            self.votes.next = self.votes.val().replace_bit(unit, self.units[unit].dark_won.val());
        }
        self.busy.next = self.flooding.val();

        // Every row of this tally counts the same thing, so it does not matter which is read.
        self.winners.clock.next = self.clock.val();
        self.winners.row.next = self.rows[1].q.val();
        self.winners.add.next = self.fills[1].q.val();
        self.winners.clear.next = self.clears[1].q.val();
        self.winners.votes.next = self.votes.val();
        self.dark_wins.next = self.winners.count.val();

        self.answer.d.next = 0.into();
        for index in 0..self.columns.len() {
            for unit in 0..UNITS {
                self.votes.next = self
                    .votes
                    .val()
                    .replace_bit(unit, self.units[unit].agrees.val().get_bit(index));
            }
            self.columns[index].clock.next = self.clock.val();
            self.columns[index].row.next = self.rows[1].q.val();
            self.columns[index].add.next = self.fills[1].q.val();
            self.columns[index].clear.next = self.clears[1].q.val();
            self.columns[index].votes.next = self.votes.val();
            if self.asked_columns[2].q.val().index() == index {
                self.answer.d.next = self.columns[index].count.val();
            }
        }
        self.agreement.next = self.answer.q.val();
    }
}
