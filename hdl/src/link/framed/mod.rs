//! The framed protocol: requests in, replies out.

mod collector;
mod crc;
mod parser;
mod payload;
mod position_check;
mod reply_table;
mod result;
mod session;
mod writer;

use rust_hdl::prelude::*;
use sixfold_rules::wire::frame::{LENGTH_SYMBOLS, SEQUENCE_SYMBOLS, SYMBOL_BITS};
use sixfold_rules::wire::layout::RESULT_LENGTH;

use parser::Parser;
use payload::PayloadStore;
pub use result::ResultPayload;
use session::Session;
use writer::FrameWriter;

use super::board_memory::Row;
use super::{Byte, Coordinate, Count, LinkConfig};
use crate::job::SEED_BITS;

const SEQUENCE_BITS: usize = SEQUENCE_SYMBOLS * SYMBOL_BITS;
const LENGTH_BITS: usize = LENGTH_SYMBOLS * SYMBOL_BITS;
/// No reply is longer than a Result.
const PLACE_BITS: usize = clog2(RESULT_LENGTH + 1);
/// A cell on the wire has a bit for each colour.
const STONE_BITS: usize = 2;

type Symbol = Bits<SYMBOL_BITS>;
type Sequence = Bits<SEQUENCE_BITS>;
/// A length, or a place, in a request's payload.
type Length = Bits<LENGTH_BITS>;
/// The same in a reply, which is short.
type Place = Bits<PLACE_BITS>;

/// A frame that the board can send. The last three are Refusals.
#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Ack,
    Identity,
    /// A Result.
    Outcome,
    UnknownType,
    WrongLength,
    ImpossiblePosition,
}

/// Serves framed requests. Its parts' comments give the timing of each port.
///
/// With the pulse `search` come the job's settings and rows, which hold for at least six byte
/// times. With `set_budget` comes `budget`.
#[derive(LogicBlock)]
pub struct FramedProtocol {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub received: Signal<In, Byte>,
    pub received_valid: Signal<In, Bit>,
    /// A broken byte or an idle gap: the frame in progress will never end.
    pub interrupted: Signal<In, Bit>,
    pub whole: Signal<Out, Bit>,
    pub damaged: Signal<Out, Bit>,

    pub search: Signal<Out, Bit>,
    pub cancel: Signal<Out, Bit>,
    pub set_budget: Signal<Out, Bit>,
    pub light: Signal<Out, Bit>,
    pub one_stone: Signal<Out, Bit>,
    pub seed: Signal<Out, Bits<SEED_BITS>>,
    pub budget: Signal<Out, Count>,
    pub read_row: Signal<In, Coordinate>,
    pub own: Signal<Out, Row>,
    pub other: Signal<Out, Row>,

    pub search_ended: Signal<In, Bit>,
    pub plain_game_begun: Signal<In, Bit>,
    /// The engine is being cancelled, so its ports no longer hold the kept Result.
    pub engine_taken: Signal<In, Bit>,
    pub result_place: Signal<Out, Place>,
    pub result_symbol: Signal<In, Symbol>,

    pub sent: Signal<Out, Byte>,
    pub sent_valid: Signal<Out, Bit>,
    pub sent_taken: Signal<In, Bit>,
    /// A reply is waiting or being sent.
    pub busy: Signal<Out, Bit>,

    parser: Parser,
    store: PayloadStore,
    session: Session,
    writer: FrameWriter,
}

impl FramedProtocol {
    pub fn new(config: &LinkConfig) -> Self {
        with_defaults!(FramedProtocol {
            store: PayloadStore::new(config),
            writer: FrameWriter::new(config.identity());
            clock, reset, received, received_valid, interrupted, whole, damaged,
            search, cancel, set_budget, light, one_stone, seed, budget, read_row, own, other,
            search_ended, plain_game_begun, engine_taken, result_place, result_symbol,
            sent, sent_valid, sent_taken, busy, parser, session
        })
    }
}

impl Logic for FramedProtocol {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, parser, store, session, writer);

        self.parser.abandon.next = self.reset.val() || self.interrupted.val();
        self.parser.data.next = self.received.val();
        self.parser.valid.next = self.received_valid.val();
        self.whole.next = self.parser.whole.val();
        self.damaged.next = self.parser.damaged.val();

        self.store.valid.next = self.parser.payload.val();
        self.store.symbol.next = self.parser.symbol.val();
        self.store.index.next = self.parser.index.val();
        self.store.read_row.next = self.read_row.val();
        self.light.next = self.store.light.val();
        self.one_stone.next = self.store.one_stone.val();
        self.seed.next = self.store.seed.val();
        self.budget.next = self.store.budget.val();
        self.own.next = self.store.own.val();
        self.other.next = self.store.other.val();

        self.session.reset.next = self.reset.val();
        self.session.whole.next = self.parser.whole.val();
        self.session.sequence_number.next = self.parser.sequence_number.val();
        self.session.kind.next = self.parser.kind.val();
        self.session.length.next = self.parser.length.val();
        self.session.checksum.next = self.parser.checksum.val();
        self.session.possible.next = self.store.possible.val();
        self.session.search_ended.next = self.search_ended.val();
        self.session.forget.next = self.plain_game_begun.val();
        self.session.reply_taken.next = self.writer.idle.val();
        self.search.next = self.session.search.val();
        self.cancel.next = self.session.cancel.val();
        self.set_budget.next = self.session.set_budget.val();

        self.writer.reset.next = self.reset.val();
        self.writer.wanted.next = self.session.reply_wanted.val();
        self.writer.reply.next = self.session.reply.val();
        self.writer.sequence_number.next = self.session.reply_sequence.val();
        self.writer.result_symbol.next = self.result_symbol.val();
        self.writer.result_lost.next = self.engine_taken.val();
        self.writer.taken.next = self.sent_taken.val();
        self.result_place.next = self.writer.place.val();
        self.sent.next = self.writer.data.val();
        self.sent_valid.next = !self.writer.idle.val();
        self.busy.next = self.session.reply_wanted.val() || !self.writer.idle.val();
    }
}
