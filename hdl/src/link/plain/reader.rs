use rust_hdl::prelude::*;
use sixfold_rules::wire::plain::{DARK, LIGHT};

use super::DIGIT_BITS;
use crate::job::COORDINATE_BITS;
use crate::link::{Byte, Coordinate, constant};

const STONE_DIGITS: usize = 4;

/// Reads colour bytes and stones from ASCII, whose bytes must come at least three clocks apart.
///
/// A colour byte gives the pulse `new_game` on the next clock, and any digit the pulse `digit`. Two
/// clocks after a fourth digit comes `stone`, with `row` and `column` from 0, or else `off_board`.
///
/// Spaces mean nothing. Any other byte drops the digits of a half-sent stone, as does a low
/// `listen`: with too few digits the board stays silent, but with wrong ones it might cheat.
#[derive(LogicBlock)]
pub struct StoneReader {
    pub clock: Signal<In, Clock>,
    pub data: Signal<In, Byte>,
    pub valid: Signal<In, Bit>,
    pub listen: Signal<In, Bit>,

    pub new_game: Signal<Out, Bit>,
    /// The colour that the last `new_game` gave the board.
    pub light: Signal<Out, Bit>,
    pub digit: Signal<Out, Bit>,
    pub stone: Signal<Out, Bit>,
    pub off_board: Signal<Out, Bit>,
    pub row: Signal<Out, Coordinate>,
    pub column: Signal<Out, Coordinate>,

    got_colour: DFF<Bit>,
    got_light: DFF<Bit>,
    got_digit: DFF<Bit>,
    digits_taken: DFF<Bits<{ clog2(STONE_DIGITS) }>>,
    tens: DFF<Bits<DIGIT_BITS>>,
    ones: DFF<Bits<DIGIT_BITS>>,
    /// The number that the last two digits make, less one, and whether it is from 1 to 19.
    number: Signal<Local, Coordinate>,
    number_fits: Signal<Local, Bit>,
    its_row: DFF<Coordinate>,
    its_column: DFF<Coordinate>,
    row_fits: DFF<Bit>,
    got_stone: DFF<Bit>,
    got_off_board: DFF<Bit>,
    dark_byte: Constant<Byte>,
    light_byte: Constant<Byte>,
    space: Constant<Byte>,
}

impl Default for StoneReader {
    fn default() -> Self {
        with_defaults!(StoneReader {
            dark_byte: constant(DARK),
            light_byte: constant(LIGHT),
            space: constant(b' ');
            clock, data, valid, listen, new_game, light, digit, stone, off_board, row, column,
            got_colour, got_light, got_digit, digits_taken, tens, ones, number, number_fits,
            its_row, its_column, row_fits, got_stone, got_off_board
        })
    }
}

impl Logic for StoneReader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, got_colour, got_light, got_digit, digits_taken, tens, ones);
        dff_setup!(self, clock, its_row, its_column, row_fits, got_stone, got_off_board);
        self.new_game.next = self.got_colour.q.val();
        self.light.next = self.got_light.q.val();
        self.digit.next = self.got_digit.q.val();
        self.stone.next = self.got_stone.q.val();
        self.off_board.next = self.got_off_board.q.val();
        self.row.next = self.its_row.q.val();
        self.column.next = self.its_column.q.val();

        self.got_colour.d.next = false;
        self.got_digit.d.next = false;
        if self.valid.val() {
            self.tens.d.next = self.ones.q.val();
            if self.data.val().get_bits::<DIGIT_BITS>(4) == 3
                && self.data.val().get_bits::<DIGIT_BITS>(0) < 10
            {
                self.got_digit.d.next = true;
                self.ones.d.next = self.data.val().get_bits::<DIGIT_BITS>(0);
            } else if self.data.val() != self.space.val() {
                self.digits_taken.d.next = 0.into();
            }
            if self.data.val() == self.dark_byte.val() || self.data.val() == self.light_byte.val() {
                self.got_colour.d.next = true;
                self.got_light.d.next = self.data.val() == self.light_byte.val();
            }
        }

        self.number.next = bit_cast::<COORDINATE_BITS, DIGIT_BITS>(self.ones.q.val()) - 1;
        if self.tens.q.val().get_bit(0) {
            self.number.next = bit_cast::<COORDINATE_BITS, DIGIT_BITS>(self.ones.q.val()) + 9;
        }
        self.number_fits.next =
            self.tens.q.val() == 1 || (self.tens.q.val() == 0 && self.ones.q.val().any());

        self.got_stone.d.next = false;
        self.got_off_board.d.next = false;
        if self.got_digit.q.val() {
            self.digits_taken.d.next = self.digits_taken.q.val() + 1;
            if self.digits_taken.q.val() == 1 {
                self.its_row.d.next = self.number.val();
                self.row_fits.d.next = self.number_fits.val();
            }
            if self.digits_taken.q.val() == 3 {
                self.its_column.d.next = self.number.val();
                self.got_stone.d.next = self.row_fits.q.val() && self.number_fits.val();
                self.got_off_board.d.next = !(self.row_fits.q.val() && self.number_fits.val());
            }
        }
        if !self.listen.val() {
            self.digits_taken.d.next = 0.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::bench::{on_bench, pulse};

    fn read(text: &str) -> String {
        let mut reader = on_bench!(StoneReader::default());
        reader.listen.next = true;
        let mut events = Vec::new();
        for byte in text.bytes() {
            reader.data.next = byte.to_bits();
            pulse!(reader.valid);
            events.extend(reader.watch(2, |reader| {
                let (row, column) = (reader.row.val().index(), reader.column.val().index());
                let colour = if reader.light.val() { "light" } else { "dark" };
                (reader.stone.val().then(|| format!("{row},{column}")))
                    .or(reader.off_board.val().then(|| "off".into()))
                    .or(reader.new_game.val().then(|| colour.into()))
            }));
        }
        events.join(" ")
    }

    #[test]
    fn reads_stones_as_a_person_types_them() {
        assert_eq!(read("L0119\r\n10 09 1 9 0 1\nD"), "light 0,18 9,8 18,0 dark");
    }

    #[test]
    fn knows_the_edges_of_the_board() {
        assert_eq!(read("00010100200101203101"), "off off off off off");
    }

    #[test]
    fn any_other_byte_drops_half_a_stone() {
        assert_eq!(read("10\r0203101:0405123D0607"), "1,2 3,4 dark 5,6");
    }
}
