use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::SYMBOL_BITS;
use sixfold_rules::wire::layout::result_flag;

use super::{Place, Symbol};
use crate::job::{COORDINATE_BITS, DISTANCE_BITS, VALUE_BITS};
use crate::link::{Coordinate, Count, constant};

/// The payload of a Result, read straight from the engine's ports. `symbol` follows `place` by one
/// clock. A turn of one stone has zeros for its second.
#[derive(LogicBlock)]
pub struct ResultPayload {
    pub clock: Signal<In, Clock>,
    pub place: Signal<In, Place>,
    pub symbol: Signal<Out, Symbol>,

    pub one_stone: Signal<In, Bit>,
    pub won: Signal<In, Bit>,
    pub lost: Signal<In, Bit>,
    pub deadline_fired: Signal<In, Bit>,
    pub first_row: Signal<In, Coordinate>,
    pub first_column: Signal<In, Coordinate>,
    pub second_row: Signal<In, Coordinate>,
    pub second_column: Signal<In, Coordinate>,
    pub value: Signal<In, Bits<VALUE_BITS>>,
    pub distance: Signal<In, Bits<DISTANCE_BITS>>,
    pub scans: Signal<In, Count>,
    pub cycles: Signal<In, Count>,

    chosen: DFF<Symbol>,
    flags: Signal<Local, Symbol>,
    one_stone_flag: Constant<Symbol>,
    won_flag: Constant<Symbol>,
    lost_flag: Constant<Symbol>,
    deadline_flag: Constant<Symbol>,
}

impl Default for ResultPayload {
    fn default() -> Self {
        with_defaults!(ResultPayload {
            one_stone_flag: constant(result_flag::ONE_STONE),
            won_flag: constant(result_flag::WON),
            lost_flag: constant(result_flag::LOST),
            deadline_flag: constant(result_flag::DEADLINE_FIRED);
            clock, place, symbol, one_stone, won, lost, deadline_fired,
            first_row, first_column, second_row, second_column, value, distance, scans, cycles,
            chosen, flags
        })
    }
}

impl Logic for ResultPayload {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, chosen);
        self.symbol.next = self.chosen.q.val();

        self.flags.next = 0.into();
        if self.one_stone.val() {
            self.flags.next = self.flags.val() | self.one_stone_flag.val();
        }
        if self.won.val() {
            self.flags.next = self.flags.val() | self.won_flag.val();
        }
        if self.lost.val() {
            self.flags.next = self.flags.val() | self.lost_flag.val();
        }
        if self.deadline_fired.val() {
            self.flags.next = self.flags.val() | self.deadline_flag.val();
        }

        match self.place.val().index() {
            0 => self.chosen.d.next = self.flags.val(),
            1 => {
                self.chosen.d.next = bit_cast::<SYMBOL_BITS, COORDINATE_BITS>(self.first_row.val())
            }
            2 => {
                self.chosen.d.next =
                    bit_cast::<SYMBOL_BITS, COORDINATE_BITS>(self.first_column.val())
            }
            3 => {
                self.chosen.d.next = bit_cast::<SYMBOL_BITS, COORDINATE_BITS>(self.second_row.val())
            }
            4 => {
                self.chosen.d.next =
                    bit_cast::<SYMBOL_BITS, COORDINATE_BITS>(self.second_column.val())
            }
            5 => self.chosen.d.next = self.value.val().get_bits::<SYMBOL_BITS>(0),
            6 => self.chosen.d.next = self.value.val().get_bits::<SYMBOL_BITS>(6),
            7 => self.chosen.d.next = self.distance.val(),
            8 => self.chosen.d.next = self.scans.val().get_bits::<SYMBOL_BITS>(0),
            9 => self.chosen.d.next = self.scans.val().get_bits::<SYMBOL_BITS>(6),
            10 => self.chosen.d.next = self.scans.val().get_bits::<SYMBOL_BITS>(12),
            11 => self.chosen.d.next = self.scans.val().get_bits::<SYMBOL_BITS>(18),
            12 => self.chosen.d.next = self.scans.val().get_bits::<SYMBOL_BITS>(24),
            13 => self.chosen.d.next = self.cycles.val().get_bits::<SYMBOL_BITS>(0),
            14 => self.chosen.d.next = self.cycles.val().get_bits::<SYMBOL_BITS>(6),
            15 => self.chosen.d.next = self.cycles.val().get_bits::<SYMBOL_BITS>(12),
            16 => self.chosen.d.next = self.cycles.val().get_bits::<SYMBOL_BITS>(18),
            _ => self.chosen.d.next = self.cycles.val().get_bits::<SYMBOL_BITS>(24),
        }
        if self.one_stone.val() && (self.place.val() == 3 || self.place.val() == 4) {
            self.chosen.d.next = 0.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use sixfold_rules::wire::layout::RESULT_LENGTH;
    use sixfold_rules::wire::{Choice, Reply};
    use sixfold_rules::{Proof, Report};

    use super::*;
    use crate::link::bench::on_bench;

    #[test]
    fn lays_out_a_result_as_the_host_s_codec_does() {
        let mut result = on_bench!(ResultPayload::default());
        (result.first_row.next, result.first_column.next) = (18.into(), 1.into());
        (result.second_row.next, result.second_column.next) = (2.into(), 17.into());
        (result.value.next, result.distance.next) = ((4096 - 1000).into(), 33.into());
        (result.scans.next, result.cycles.next) = (987_654_321.into(), 123_456_789.into());
        for (second, proof) in [(Some((2, 17)), Proof::Loss(33)), (None, Proof::Win(33))] {
            let deadline_fired = second.is_some();
            (result.one_stone.next, result.won.next) = (!deadline_fired, !deadline_fired);
            (result.deadline_fired.next, result.lost.next) = (deadline_fired, deadline_fired);
            let symbols: [u8; RESULT_LENGTH] = std::array::from_fn(|place| {
                result.place.next = place.to_bits();
                result.tick();
                result.symbol.val().to_u8()
            });
            let (proof, scans, cycles) = (Some(proof), 987_654_321, 123_456_789);
            let report = Report { value: -1000, proof, scans, cycles, deadline_fired };
            let choice = Choice { first: (18, 1), second, report };
            assert_eq!(symbols, Reply::Result(choice).frame(0).payload());
        }
    }
}
