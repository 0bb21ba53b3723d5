use rust_hdl::prelude::*;

use super::DIGIT_BITS;
use crate::link::{BYTE_BITS, Byte, Coordinate};

/// A turn is four numbers, of two digits each.
const NUMBER_BITS: usize = 2;
const SENT_BITS: usize = NUMBER_BITS + 1;

/// Spells out a turn as digits.
///
/// The stones must be steady from two clocks before the pulse `start`. While `valid` the writer
/// offers `data`, and moves on at `taken`; it then needs three clocks to work out the next digit.
/// `done` is high with the last `taken`.
#[derive(LogicBlock, Default)]
pub struct StoneWriter {
    pub clock: Signal<In, Clock>,
    pub stop: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,

    pub one_stone: Signal<In, Bit>,
    pub first_row: Signal<In, Coordinate>,
    pub first_column: Signal<In, Coordinate>,
    pub second_row: Signal<In, Coordinate>,
    pub second_column: Signal<In, Coordinate>,

    pub data: Signal<Out, Byte>,
    pub valid: Signal<Out, Bit>,
    pub taken: Signal<In, Bit>,

    writing: DFF<Bit>,
    digits_sent: DFF<Bits<SENT_BITS>>,
    coordinate: DFF<Coordinate>,
    digit: DFF<Bits<DIGIT_BITS>>,
    finished: Signal<Local, Bit>,
}

impl Logic for StoneWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, writing, digits_sent, coordinate, digit);
        self.valid.next = self.writing.q.val();
        self.data.next = bit_cast::<BYTE_BITS, DIGIT_BITS>(self.digit.q.val()) | 48;

        match self.digits_sent.q.val().get_bits::<NUMBER_BITS>(1).index() {
            0 => self.coordinate.d.next = self.first_row.val(),
            1 => self.coordinate.d.next = self.first_column.val(),
            2 => self.coordinate.d.next = self.second_row.val(),
            _ => self.coordinate.d.next = self.second_column.val(),
        }
        // The wire counts from 1, so coordinate 9 is the first with a tens digit.
        if self.coordinate.q.val() < 9 {
            self.digit.d.next = 0.into();
            if self.digits_sent.q.val().get_bit(0) {
                self.digit.d.next = self.coordinate.q.val().get_bits::<DIGIT_BITS>(0) + 1;
            }
        } else {
            self.digit.d.next = 1.into();
            if self.digits_sent.q.val().get_bit(0) {
                self.digit.d.next = self.coordinate.q.val().get_bits::<DIGIT_BITS>(0) - 9;
            }
        }

        self.finished.next = self.taken.val()
            && (self.digits_sent.q.val() == 7
                || (self.digits_sent.q.val() == 3 && self.one_stone.val()));
        self.done.next = self.finished.val();
        if self.taken.val() {
            self.digits_sent.d.next = self.digits_sent.q.val() + 1;
        }
        if self.start.val() {
            self.writing.d.next = true;
        }
        if self.finished.val() || self.stop.val() {
            self.writing.d.next = false;
            self.digits_sent.d.next = 0.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{on_bench, pulse};

    #[test]
    fn writes_one_stone_or_two_counted_from_one() {
        let mut writer = on_bench!(StoneWriter::default());
        (writer.first_row.next, writer.first_column.next) = (0.into(), 18.into());
        (writer.second_row.next, writer.second_column.next) = (8.into(), 9.into());
        for (one_stone, expected) in [(true, "0119"), (false, "01190910")] {
            writer.one_stone.next = one_stone;
            writer.run(2);
            pulse!(writer.start);
            let mut text = String::new();
            while writer.valid.val() && text.len() < 10 {
                text.push(writer.data.val().to_u8().into());
                pulse!(writer.taken);
                writer.run(2);
            }
            assert_eq!(text, expected);
        }
    }
}
