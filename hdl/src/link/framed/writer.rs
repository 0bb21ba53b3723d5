use rust_hdl::prelude::*;
use sixfold_rules::wire::Identity;
use sixfold_rules::wire::frame::{START, SYMBOL_BITS, SYMBOL_MARK};

use super::crc::Crc;
use super::reply_table::ReplyTable;
use super::{PLACE_BITS, Place, Reply, Sequence, Symbol};
use crate::link::{BYTE_BITS, Byte, constant};

#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    Idle,
    Start,
    Header,
    Payload,
    Trailer,
}

/// Spells out a reply as a frame.
///
/// `reply` and `sequence_number` are taken on a clock in which `wanted` and `idle` are both high.
/// Until it is idle again the writer offers `data`, and moves on at `taken`; it then needs six
/// clocks to fetch the next byte, far less than a UART needs to send one. A Result is not copied:
/// `result_symbol` must follow `place` by one clock, and `result_lost` cuts that frame short.
#[derive(LogicBlock)]
pub struct FrameWriter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub wanted: Signal<In, Bit>,
    pub reply: Signal<In, Reply>,
    pub sequence_number: Signal<In, Sequence>,
    pub idle: Signal<Out, Bit>,

    pub place: Signal<Out, Place>,
    pub result_symbol: Signal<In, Symbol>,
    pub result_lost: Signal<In, Bit>,

    pub data: Signal<Out, Byte>,
    pub taken: Signal<In, Bit>,

    state: DFF<State>,
    /// Symbols so far in the present part of the frame.
    count: DFF<Place>,
    its_reply: DFF<Reply>,
    its_sequence: DFF<Sequence>,
    offered: DFF<Byte>,
    contents: ReplyTable,
    crc: Crc,
    symbol: Signal<Local, Symbol>,
    start_byte: Constant<Byte>,
    symbol_mark: Constant<Byte>,
}

impl FrameWriter {
    pub fn new(identity: Identity) -> Self {
        with_defaults!(FrameWriter {
            contents: ReplyTable::new(identity),
            start_byte: constant(START),
            symbol_mark: constant(SYMBOL_MARK);
            clock, reset, wanted, reply, sequence_number, idle, place, result_symbol, result_lost,
            data, taken, state, count, its_reply, its_sequence, offered, crc, symbol
        })
    }
}

impl Logic for FrameWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, count, its_reply, its_sequence, offered);
        clock!(self, clock, contents, crc);
        self.idle.next = self.state.q.val() == State::Idle;
        self.place.next = self.count.q.val();
        self.data.next = self.offered.q.val();
        self.contents.reply.next = self.its_reply.q.val();
        self.contents.place.next = self.count.q.val();
        self.contents.result_symbol.next = self.result_symbol.val();
        self.crc.data.next = self.offered.q.val();
        self.crc.clear.next = self.state.q.val() == State::Start;
        self.crc.add.next = self.taken.val() && self.state.q.val() != State::Trailer;

        if self.taken.val() {
            self.count.d.next = self.count.q.val() + 1;
        }
        self.symbol.next = self.contents.symbol.val();
        match self.state.q.val() {
            State::Start => {
                self.count.d.next = 0.into();
                if self.taken.val() {
                    self.state.d.next = State::Header;
                }
            }
            State::Header => match self.count.q.val().index() {
                0 => self.symbol.next = self.its_sequence.q.val().get_bits::<SYMBOL_BITS>(0),
                1 => self.symbol.next = self.its_sequence.q.val().get_bits::<SYMBOL_BITS>(6),
                2 => self.symbol.next = self.contents.kind.val(),
                3 => {
                    self.symbol.next =
                        bit_cast::<SYMBOL_BITS, PLACE_BITS>(self.contents.length.val())
                }
                4 => self.symbol.next = 0.into(),
                _ => {
                    self.count.d.next = 0.into();
                    self.state.d.next = State::Payload;
                }
            },
            State::Payload => {
                if self.count.q.val() == self.contents.length.val() {
                    self.count.d.next = 0.into();
                    self.state.d.next = State::Trailer;
                }
            }
            State::Trailer => match self.count.q.val().index() {
                0 => self.symbol.next = self.crc.value.val().get_bits::<SYMBOL_BITS>(0),
                1 => self.symbol.next = self.crc.value.val().get_bits::<SYMBOL_BITS>(6),
                2 => self.symbol.next = self.crc.value.val().get_bits::<SYMBOL_BITS>(12),
                3 => self.symbol.next = self.crc.value.val().get_bits::<SYMBOL_BITS>(18),
                _ => self.state.d.next = State::Idle,
            },
            _ => {
                self.its_reply.d.next = self.reply.val();
                self.its_sequence.d.next = self.sequence_number.val();
                if self.wanted.val() {
                    self.state.d.next = State::Start;
                }
            }
        }

        self.offered.d.next =
            bit_cast::<BYTE_BITS, SYMBOL_BITS>(self.symbol.val()) | self.symbol_mark.val();
        if self.state.q.val() == State::Idle || self.state.q.val() == State::Start {
            self.offered.d.next = self.start_byte.val();
        }
        if self.reset.val()
            || (self.result_lost.val()
                && self.state.q.val() != State::Idle
                && self.its_reply.q.val() == Reply::Outcome)
        {
            self.state.d.next = State::Idle;
        }
    }
}

#[cfg(test)]
mod tests {
    use sixfold_rules::wire::{self, Refusal};

    use super::*;
    use crate::link::bench::{Bench, on_bench, pulse};
    use crate::link::{LinkConfig, LinkGame};

    const CONFIG: LinkConfig =
        LinkConfig { design_hash: 0x2345_6789, ..LinkConfig::new(LinkGame::Hex(11), 7_654_321) };

    fn begin(reply: Reply) -> Bench<FrameWriter> {
        let mut writer = on_bench!(FrameWriter::new(CONFIG.identity()));
        (writer.reply.next, writer.sequence_number.next) = (reply, 2750.into());
        pulse!(writer.wanted);
        writer
    }

    fn rest(writer: &mut Bench<FrameWriter>) -> Vec<u8> {
        let mut bytes = Vec::new();
        while !writer.idle.val() && bytes.len() < 50 {
            bytes.push(writer.data.val().to_u8());
            pulse!(writer.taken);
            writer.run(5);
        }
        bytes
    }

    #[test]
    fn writes_what_the_host_s_codec_writes() {
        for (reply, expected) in [
            (Reply::Ack, wire::Reply::Ack),
            (Reply::Identity, wire::Reply::Identity(CONFIG.identity())),
            (Reply::UnknownType, wire::Reply::Refusal(Refusal::UnknownType)),
            (Reply::WrongLength, wire::Reply::Refusal(Refusal::WrongLength)),
            (Reply::ImpossiblePosition, wire::Reply::Refusal(Refusal::ImpossiblePosition)),
        ] {
            assert_eq!(rest(&mut begin(reply)), expected.frame(2750).encode());
        }
    }

    #[test]
    fn only_a_result_is_cut_short_when_the_engine_is_taken() {
        for (reply, bytes) in [(Reply::Outcome, 0), (Reply::Ack, 10)] {
            let mut writer = begin(reply);
            pulse!(writer.result_lost);
            assert_eq!(rest(&mut writer).len(), bytes);
        }
    }
}
