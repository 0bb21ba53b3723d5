//! The contest's plain protocol, for which the link keeps the game itself.

mod board;
mod game;
mod reader;
mod writer;

use rust_hdl::prelude::*;

use board::PlainBoard;
use game::PlainGame;
use reader::StoneReader;
use writer::StoneWriter;

use super::board_memory::Row;
use super::{Byte, Coordinate};
use crate::job::SEED_BITS;

/// A decimal digit, which is the lower half of its byte in ASCII.
const DIGIT_BITS: usize = 4;

/// Plays plain games. Its parts' comments give the timing of each port.
///
/// From the pulse `search` until `search_ended`, the job's rows can be read. The engine's stones
/// are then laid on the link's own board, and sent.
#[derive(LogicBlock, Default)]
pub struct PlainProtocol {
    pub clock: Signal<In, Clock>,
    /// Ends the game: a reset, or a framed Search.
    pub stop: Signal<In, Bit>,
    pub opening_2011: Signal<In, Bit>,

    pub received: Signal<In, Byte>,
    pub received_valid: Signal<In, Bit>,
    pub muted: Signal<In, Bit>,
    pub gap: Signal<In, Bit>,
    pub new_game: Signal<Out, Bit>,
    /// A pulse for a stone that is off the board or on another, or a turn with too many digits.
    pub bad_stone: Signal<Out, Bit>,
    pub playing: Signal<Out, Bit>,
    /// The host waits for the board.
    pub to_move: Signal<Out, Bit>,

    pub search: Signal<Out, Bit>,
    pub cancel: Signal<Out, Bit>,
    pub light: Signal<Out, Bit>,
    pub one_stone: Signal<Out, Bit>,
    /// It counts the games before this one, so that a game which was lost is not played again.
    pub seed: Signal<Out, Bits<SEED_BITS>>,
    pub read_row: Signal<In, Coordinate>,
    pub own: Signal<Out, Row>,
    pub other: Signal<Out, Row>,

    pub search_ended: Signal<In, Bit>,
    pub first_row: Signal<In, Coordinate>,
    pub first_column: Signal<In, Coordinate>,
    pub second_row: Signal<In, Coordinate>,
    pub second_column: Signal<In, Coordinate>,

    pub sent: Signal<Out, Byte>,
    pub sent_valid: Signal<Out, Bit>,
    pub sent_taken: Signal<In, Bit>,

    reader: StoneReader,
    game: PlainGame,
    board: PlainBoard,
    writer: StoneWriter,
    games: DFF<Bits<SEED_BITS>>,
    earlier_games: DFF<Bits<SEED_BITS>>,
}

impl Logic for PlainProtocol {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, reader, game, board, writer);
        dff_setup!(self, clock, games, earlier_games);
        if self.reader.new_game.val() {
            self.games.d.next = self.games.q.val() + 1;
            self.earlier_games.d.next = self.games.q.val();
        }
        self.seed.next = self.earlier_games.q.val();

        self.reader.data.next = self.received.val();
        self.reader.valid.next = self.received_valid.val();
        self.reader.listen.next = self.game.listening.val() && !self.muted.val();
        self.new_game.next = self.reader.new_game.val();
        self.light.next = self.reader.light.val();
        self.bad_stone.next =
            self.reader.off_board.val() || self.board.occupied.val() || self.game.overrun.val();

        self.game.stop.next = self.stop.val();
        self.game.new_game.next = self.reader.new_game.val();
        self.game.light.next = self.reader.light.val();
        self.game.opening_2011.next = self.opening_2011.val();
        self.game.digit.next = self.reader.digit.val();
        self.game.stone.next = self.reader.stone.val();
        self.game.gap.next = self.gap.val();
        self.game.board_idle.next = self.board.idle.val();
        self.game.board_full.next = self.board.full.val();
        self.game.laid.next = self.board.laid.val();
        self.game.occupied.next = self.board.occupied.val();
        self.game.search_ended.next = self.search_ended.val();
        self.game.answered.next = self.writer.done.val();
        self.playing.next = self.game.playing.val();
        self.to_move.next = self.game.playing.val() && !self.game.listening.val();
        self.search.next = self.game.search.val();
        self.cancel.next = self.reader.new_game.val() || self.game.overrun.val();
        self.one_stone.next = self.game.one_stone.val();

        self.board.clear.next = self.reader.new_game.val();
        self.board.lay.next = self.game.lay.val();
        self.board.is_own.next = self.game.is_own.val();
        self.board.row.next = self.reader.row.val();
        self.board.column.next = self.reader.column.val();
        if self.game.lay_first.val() {
            self.board.row.next = self.first_row.val();
            self.board.column.next = self.first_column.val();
        } else if self.game.lay_second.val() {
            self.board.row.next = self.second_row.val();
            self.board.column.next = self.second_column.val();
        }
        self.board.read_row.next = self.read_row.val();
        self.own.next = self.board.own.val();
        self.other.next = self.board.other.val();

        self.writer.stop.next = self.stop.val() || self.reader.new_game.val();
        self.writer.start.next = self.game.answer.val();
        self.writer.one_stone.next = self.game.one_stone.val();
        self.writer.first_row.next = self.first_row.val();
        self.writer.first_column.next = self.first_column.val();
        self.writer.second_row.next = self.second_row.val();
        self.writer.second_column.next = self.second_column.val();
        self.writer.taken.next = self.sent_taken.val();
        self.sent.next = self.writer.data.val();
        self.sent_valid.next = self.writer.valid.val();
    }
}
