use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::{CRC_SYMBOLS, HEADER_SYMBOLS, START, SYMBOL_BITS, SYMBOL_MARK};

use super::collector::Collector;
use super::crc::{Checksum, Crc};
use super::{LENGTH_BITS, Length, SEQUENCE_BITS, Sequence, Symbol};
use crate::link::{BYTE_BITS, Byte, constant};

const MARK_BITS: usize = BYTE_BITS - SYMBOL_BITS;

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Idle,
    Header,
    Payload,
    Trailer,
    Check,
}

/// Finds frames in the received bytes, which must come at least four clocks apart.
///
/// Each payload symbol is passed on as it comes, before anyone can know that the frame is sound:
/// `payload` is a pulse in the clock of `valid`, with `symbol` and its `index`. Three clocks after
/// the last byte comes the pulse `whole`, if the CRC is right. `sequence_number`, `kind`, `length` and
/// `checksum` are steady from the last payload symbol until the next frame begins.
///
/// A frame that ends in any other way gives the pulse `damaged`.
#[derive(LogicBlock)]
pub struct Parser {
    pub clock: Signal<In, Clock>,
    /// Gives up the frame in progress.
    pub abandon: Signal<In, Bit>,
    pub data: Signal<In, Byte>,
    pub valid: Signal<In, Bit>,

    pub payload: Signal<Out, Bit>,
    pub symbol: Signal<Out, Symbol>,
    pub index: Signal<Out, Length>,

    pub whole: Signal<Out, Bit>,
    pub damaged: Signal<Out, Bit>,
    pub sequence_number: Signal<Out, Sequence>,
    pub kind: Signal<Out, Symbol>,
    pub length: Signal<Out, Length>,
    pub checksum: Signal<Out, Checksum>,

    state: DFF<State>,
    /// Symbols so far in the present part of the frame.
    count: DFF<Length>,
    header: Collector<{ HEADER_SYMBOLS * SYMBOL_BITS }>,
    trailer: Collector<{ CRC_SYMBOLS * SYMBOL_BITS }>,
    crc: Crc,
    crc_agrees: DFF<Bit>,
    ended_whole: DFF<Bit>,
    ended_damaged: DFF<Bit>,
    is_start: Signal<Local, Bit>,
    is_symbol: Signal<Local, Bit>,
    start_byte: Constant<Byte>,
    symbol_mark: Constant<Bits<MARK_BITS>>,
    header_symbols: Constant<Length>,
    trailer_symbols: Constant<Length>,
}

impl Default for Parser {
    fn default() -> Self {
        with_defaults!(Parser {
            start_byte: constant(START),
            symbol_mark: constant(SYMBOL_MARK >> SYMBOL_BITS),
            header_symbols: constant(HEADER_SYMBOLS),
            trailer_symbols: constant(CRC_SYMBOLS);
            clock, abandon, data, valid, payload, symbol, index,
            whole, damaged, sequence_number, kind, length, checksum,
            state, count, header, trailer, crc, crc_agrees, ended_whole, ended_damaged,
            is_start, is_symbol
        })
    }
}

impl Logic for Parser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, count, crc_agrees, ended_whole, ended_damaged);
        clock!(self, clock, header, trailer, crc);
        self.is_start.next = self.valid.val() && self.data.val() == self.start_byte.val();
        self.is_symbol.next =
            self.valid.val() && self.data.val().get_bits::<MARK_BITS>(6) == self.symbol_mark.val();

        self.header.symbol.next = self.data.val().get_bits::<SYMBOL_BITS>(0);
        self.header.shift.next = self.is_symbol.val() && self.state.q.val() == State::Header;
        self.trailer.symbol.next = self.data.val().get_bits::<SYMBOL_BITS>(0);
        self.trailer.shift.next = self.is_symbol.val();
        self.crc.data.next = self.data.val();
        self.crc.clear.next = self.is_start.val();
        self.crc.add.next = self.is_symbol.val()
            && (self.state.q.val() == State::Header || self.state.q.val() == State::Payload);
        self.crc_agrees.d.next = self.trailer.value.val() == self.crc.value.val();

        self.payload.next = self.is_symbol.val() && self.state.q.val() == State::Payload;
        self.symbol.next = self.data.val().get_bits::<SYMBOL_BITS>(0);
        self.index.next = self.count.q.val();
        self.whole.next = self.ended_whole.q.val();
        self.damaged.next = self.ended_damaged.q.val();
        self.sequence_number.next = self.header.value.val().get_bits::<SEQUENCE_BITS>(0);
        self.kind.next = self.header.value.val().get_bits::<SYMBOL_BITS>(12);
        self.length.next = self.header.value.val().get_bits::<LENGTH_BITS>(18);
        self.checksum.next = self.crc.value.val();

        if self.is_symbol.val() {
            self.count.d.next = self.count.q.val() + 1;
        }
        self.ended_whole.d.next = false;
        self.ended_damaged.d.next = false;
        match self.state.q.val() {
            State::Header => {
                if self.count.q.val() == self.header_symbols.val() {
                    self.count.d.next = 0.into();
                    self.state.d.next = State::Payload;
                }
            }
            State::Payload => {
                if self.count.q.val() == self.header.value.val().get_bits::<LENGTH_BITS>(18) {
                    self.count.d.next = 0.into();
                    self.state.d.next = State::Trailer;
                }
            }
            State::Trailer => {
                if self.count.q.val() == self.trailer_symbols.val() {
                    self.state.d.next = State::Check;
                }
            }
            State::Check => {
                self.ended_whole.d.next = self.crc_agrees.q.val();
                self.ended_damaged.d.next = !self.crc_agrees.q.val();
                self.state.d.next = State::Idle;
            }
            _ => {}
        }
        if self.abandon.val() || (self.valid.val() && !self.is_symbol.val()) {
            self.ended_damaged.d.next = self.state.q.val() != State::Idle;
            self.state.d.next = State::Idle;
        }
        if self.is_start.val() && !self.abandon.val() {
            self.count.d.next = 0.into();
            self.state.d.next = State::Header;
        }
    }
}

#[cfg(test)]
mod tests {
    use sixfold_rules::wire::frame::Frame;

    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};
    use crate::link::proof::assert_proven;

    /// The whole frames among the bytes, and the number of damaged ones.
    fn parse(parser: &mut Bench<Parser>, bytes: &[u8]) -> (Vec<Frame>, usize) {
        let (mut frames, mut damaged, mut payload) = (Vec::new(), 0, Vec::new());
        for byte in bytes {
            parser.data.next = byte.to_bits();
            parser.valid.next = true;
            simulate(&mut **parser, 100);
            if parser.payload.val() {
                payload.truncate(parser.index.val().index());
                payload.push(parser.symbol.val().to_u8());
            }
            pulse!(parser.valid);
            for whole in
                parser.watch(3, |p| (p.whole.val() || p.damaged.val()).then(|| p.whole.val()))
            {
                if whole {
                    let payload = &payload[..parser.length.val().index()];
                    let (sequence, kind) = (parser.sequence_number.val(), parser.kind.val());
                    frames.push(Frame::new(sequence.to_u16(), kind.to_u8(), payload));
                } else {
                    damaged += 1;
                }
            }
        }
        (frames, damaged)
    }

    #[test]
    fn finds_frames_among_noise_and_after_half_a_frame() {
        let frames = vec![Frame::new(4095, 1, &[]), Frame::new(70, 63, &[0, 63, 5, 6, 7])];
        let [empty, full] = [&frames[0], &frames[1]].map(Frame::encode);
        let bytes = [b"D\x80\xFF", &empty[..], &full[..8], &full].concat();
        assert_eq!(parse(&mut on_bench!(Parser::default()), &bytes), (frames, 1));
    }

    #[test]
    fn no_frame_survives_a_flipped_bit() {
        let mut parser = on_bench!(Parser::default());
        let frame = Frame::new(9, 2, &[1, 2]).encode();
        for bit in 0..8 * frame.len() {
            let mut bytes = frame.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(parse(&mut parser, &bytes).0, []);
            pulse!(parser.abandon);
        }
    }

    #[test]
    fn proof_of_return_to_idle() {
        assert_proven(Parser::default(), &["state$q"], "parser.v");
    }
}
