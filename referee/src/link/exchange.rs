//! One framed request, sent as often as it takes, and its reply.

use std::time::Duration;

use sixfold_rules::Fault;
use sixfold_rules::wire::frame::{Decoder, SEQUENCES};
use sixfold_rules::wire::{Reply, Request};

use super::Settings;
use super::wire::Wire;

/// A board answers at once and sends a frame without a pause, so a silence of this many byte
/// times, and the margin, means that something was lost.
const SILENCE_BYTE_TIMES: usize = 16;
/// How often an acknowledged search is asked for again, in case the board was reset or its whole
/// reply was lost: every 87 ms at the contest's baud rate.
const POLL_BYTE_TIMES: usize = 1000;

/// A request that has its sequence number, and may be waited for more than once.
pub(super) struct Exchange {
    request: Request,
    sequence: u16,
    /// The sequence number of a search that this one replaces, whose result would do as well.
    replaces: Option<u16>,
    decoder: Decoder,
    send_at: Duration,
    /// Times that the request has been sent since the board last acknowledged it.
    unanswered: usize,
}

impl Exchange {
    /// Takes the `next` sequence number.
    pub(super) fn new(next: &mut u16, request: Request) -> Exchange {
        let sequence = *next % SEQUENCES;
        *next = sequence + 1;
        let (decoder, send_at) = (Decoder::default(), Duration::ZERO);
        Exchange { request, sequence, replaces: None, decoder, send_at, unanswered: 0 }
    }

    /// Asks for something else instead, without losing a reply that is already on its way.
    pub(super) fn replace(self, next: &mut u16, request: Request) -> Exchange {
        let (replaces, decoder) = (Some(self.sequence), self.decoder);
        Exchange { replaces, decoder, ..Exchange::new(next, request) }
    }

    /// Sends and listens until the final reply comes, or gives `None` at the deadline or after
    /// `tries` sendings in a row that go unanswered.
    pub(super) fn run(
        &mut self,
        wire: &mut Wire,
        settings: &Settings,
        deadline: Duration,
        tries: usize,
    ) -> Result<Option<Reply>, Fault> {
        let silence = settings.byte_times(SILENCE_BYTE_TIMES) + settings.margin;
        let poll = settings.byte_times(POLL_BYTE_TIMES) + settings.margin;
        // However much the board says, the request goes out again by this time.
        let mut send_by = self.send_at;
        loop {
            let Some(byte) = wire.receive(self.send_at.min(send_by).min(deadline))? else {
                if wire.now() >= deadline || self.unanswered >= tries {
                    return Ok(None);
                }
                if self.unanswered > 0 {
                    log::debug!("no answer to frame {}; sending it again", self.sequence);
                }
                wire.send(&self.request.frame(self.sequence).encode())?;
                self.unanswered += 1;
                (self.send_at, send_by) = (wire.now() + silence, wire.now() + 2 * poll);
                continue;
            };
            self.send_at = wire.now() + silence;
            match self.hear(byte) {
                Some(Reply::Ack) if matches!(self.request, Request::Search(_)) => {
                    self.unanswered = 0;
                    self.send_at = wire.now() + poll;
                }
                Some(reply) => {
                    wire.log.end_burst();
                    return Ok(Some(reply));
                }
                None => {}
            }
        }
    }

    /// Listens for a reply until the deadline, and sends nothing.
    pub(super) fn listen(
        &mut self,
        wire: &mut Wire,
        deadline: Duration,
    ) -> Result<Option<Reply>, Fault> {
        while let Some(byte) = wire.receive(deadline)? {
            if let Some(reply) = self.hear(byte) {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// The reply that this byte ends, unless it is a stale one or a duplicate of an earlier one.
    fn hear(&mut self, byte: u8) -> Option<Reply> {
        let frame = self.decoder.push(byte)?;
        let reply = Reply::read(&frame)?;
        let replaced = Some(frame.sequence()) == self.replaces && matches!(reply, Reply::Result(_));
        (frame.sequence() == self.sequence || replaced).then_some(reply)
    }
}
