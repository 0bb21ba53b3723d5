//! The link's parts, joined.

use rust_hdl::prelude::*;

use super::arbiter::Arbiter;
use super::budget::QUICKNESS_BITS;
use super::framed::{FramedProtocol, ResultPayload};
use super::panel::Panel;
use super::plain::PlainProtocol;
use super::uart::{AsciiGuard, Receiver, Transmitter};
use super::{LEDS, LinkConfig, LinkGame, SWITCHES};
use crate::job::JobSource;

/// Everything between a board's pins and its engine. A game's top is this, with `job` joined to
/// the engine's [`crate::job::JobSink`].
///
/// The inputs may change at any time. Every output of `job` comes straight from a flip-flop. An
/// answer ends within [`LinkConfig::worst_case_cycles`] of the last byte of its request.
#[derive(LogicBlock)]
pub struct Link {
    /// It must have the frequency of the configuration.
    pub clock: Signal<In, Clock>,
    /// Low to reset.
    pub reset_n: Signal<In, Bit>,
    /// The line from the host.
    pub uart_rx: Signal<In, Bit>,
    /// The line to the host.
    pub uart_tx: Signal<Out, Bit>,
    /// See [`super::switch`].
    pub switches: Signal<In, Bits<SWITCHES>>,
    /// See [`super::led`].
    pub leds: Signal<Out, Bits<LEDS>>,
    /// To the engine.
    pub job: JobSource,

    panel: Panel,
    receiver: Receiver,
    guard: AsciiGuard,
    framed: FramedProtocol,
    plain: PlainProtocol,
    arbiter: Arbiter,
    result: ResultPayload,
    transmitter: Transmitter,

    speaks_plain: Constant<Bit>,
    lays_pairs: Constant<Bit>,
}

impl Link {
    /// The link that `config` describes.
    ///
    /// # Panics
    ///
    /// If [`LinkConfig::check`] finds fault with the configuration.
    pub fn new(config: &LinkConfig) -> Self {
        config.check().unwrap_or_else(|error| panic!("{error}"));
        with_defaults!(Link {
            receiver: Receiver::new(config.clocks_a_bit()),
            transmitter: Transmitter::new(config.clocks_a_bit()),
            framed: FramedProtocol::new(config),
            arbiter: Arbiter::new(config),
            speaks_plain: Constant::new(config.game == LinkGame::Connect6),
            lays_pairs: Constant::new(config.game.lays_pairs());
            clock, reset_n, uart_rx, uart_tx, switches, leds, job, panel, guard, plain, result
        })
    }
}

impl Logic for Link {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, panel, receiver, guard, framed, plain);
        clock!(self, clock, arbiter, result, transmitter);

        // The pins.
        self.panel.reset_pin.next = self.reset_n.val();
        self.panel.switch_pins.next = self.switches.val();
        self.leds.next = self.panel.led_pins.val();
        self.receiver.reset.next = self.panel.reset.val();
        self.receiver.rx.next = self.uart_rx.val();
        self.uart_tx.next = self.transmitter.tx.val();

        // Bytes in: the framed protocol sees all, and the plain one what the guard lets by.
        self.guard.reset.next = self.panel.reset.val();
        self.guard.data.next = self.receiver.data.val();
        self.guard.valid.next = self.receiver.valid.val();
        self.guard.broken.next = self.receiver.broken.val();
        self.guard.idle_bit.next = self.receiver.idle_bit.val();
        self.guard.whole_frame.next = self.framed.whole.val();
        self.framed.reset.next = self.panel.reset.val();
        self.framed.received.next = self.receiver.data.val();
        self.framed.received_valid.next = self.receiver.valid.val();
        self.framed.interrupted.next = self.receiver.broken.val() || self.guard.gap.val();
        self.plain.received.next = self.receiver.data.val();
        self.plain.received_valid.next = self.guard.ascii.val() && self.speaks_plain.val();
        self.plain.muted.next = self.guard.muted.val();
        self.plain.gap.next = self.guard.gap.val();
        self.plain.opening_2011.next = self.panel.switches.val().get_bit(0);

        // There is one engine, and it belongs to the protocol that asked last.
        self.framed.plain_game_begun.next = self.plain.new_game.val();
        self.plain.stop.next =
            self.panel.reset.val() || self.framed.search.val() || self.framed.cancel.val();
        self.arbiter.reset.next = self.panel.reset.val();
        self.arbiter.quickness.next = self.panel.switches.val().get_bits::<QUICKNESS_BITS>(1);
        self.arbiter.framed_search.next = self.framed.search.val();
        self.arbiter.framed_cancel.next = self.framed.cancel.val();
        self.arbiter.framed_set_budget.next = self.framed.set_budget.val();
        self.arbiter.framed_budget.next = self.framed.budget.val();
        self.arbiter.framed_light.next = self.framed.light.val();
        self.arbiter.framed_one_stone.next = self.framed.one_stone.val();
        self.arbiter.framed_seed.next = self.framed.seed.val();
        self.arbiter.framed_own.next = self.framed.own.val();
        self.arbiter.framed_other.next = self.framed.other.val();
        self.arbiter.plain_search.next = self.plain.search.val();
        self.arbiter.plain_cancel.next = self.plain.cancel.val();
        self.arbiter.plain_light.next = self.plain.light.val();
        self.arbiter.plain_one_stone.next = self.plain.one_stone.val();
        self.arbiter.plain_seed.next = self.plain.seed.val();
        self.arbiter.plain_own.next = self.plain.own.val();
        self.arbiter.plain_other.next = self.plain.other.val();
        self.framed.read_row.next = self.arbiter.read_row.val();
        self.plain.read_row.next = self.arbiter.read_row.val();
        JobSource::link(&mut self.job, &mut self.arbiter.job);

        // Its outcome.
        self.plain.search_ended.next = self.arbiter.ended.val();
        self.plain.first_row.next = self.job.first_row.val();
        self.plain.first_column.next = self.job.first_column.val();
        self.plain.second_row.next = self.job.second_row.val();
        self.plain.second_column.next = self.job.second_column.val();
        self.framed.search_ended.next = self.arbiter.ended.val();
        self.framed.engine_taken.next = self.arbiter.cancelling.val();
        self.framed.result_symbol.next = self.result.symbol.val();
        self.result.place.next = self.framed.result_place.val();
        self.result.one_stone.next = self.arbiter.one_stone.val() || !self.lays_pairs.val();
        self.result.won.next = self.job.won.val();
        self.result.lost.next = self.job.lost.val();
        self.result.deadline_fired.next = self.arbiter.deadline_fired.val();
        self.result.first_row.next = self.job.first_row.val();
        self.result.first_column.next = self.job.first_column.val();
        self.result.second_row.next = self.job.second_row.val();
        self.result.second_column.next = self.job.second_column.val();
        self.result.value.next = self.job.value.val();
        self.result.distance.next = self.job.distance.val();
        self.result.scans.next = self.job.scans.val();
        self.result.cycles.next = self.arbiter.cycles.val();

        // Bytes out: digits never break into a frame.
        self.transmitter.reset.next = self.panel.reset.val();
        self.transmitter.valid.next = self.framed.sent_valid.val() || self.plain.sent_valid.val();
        self.transmitter.data.next = self.plain.sent.val();
        if self.framed.sent_valid.val() {
            self.transmitter.data.next = self.framed.sent.val();
        }
        self.framed.sent_taken.next = self.transmitter.ready.val() && self.framed.sent_valid.val();
        self.plain.sent_taken.next = self.transmitter.ready.val()
            && self.plain.sent_valid.val()
            && !self.framed.sent_valid.val();

        // The LEDs.
        self.panel.busy.next = self.arbiter.busy.val()
            || self.plain.to_move.val()
            || self.framed.busy.val()
            || !self.transmitter.ready.val();
        self.panel.playing.next = self.plain.playing.val();
        self.panel.trouble.next =
            self.receiver.broken.val() || self.framed.damaged.val() || self.plain.bad_stone.val();
        self.panel.recovered.next = self.framed.whole.val() || self.plain.new_game.val();
    }
}
