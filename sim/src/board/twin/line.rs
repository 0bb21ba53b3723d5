//! The twin of the link. Times are in cycles.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use sixfold_hdl::job::CANCEL_CYCLES;
use sixfold_hdl::job::SEED_BITS;
use sixfold_hdl::link::{LinkConfig, LinkGame, switch};
use sixfold_rules::wire::frame::{Decoder, Frame, IDLE_BYTE_TIMES};
use sixfold_rules::wire::layout::{ROWS, SEARCH_LENGTH, kind};
use sixfold_rules::wire::plain::colour_byte;
use sixfold_rules::wire::{Choice, Refusal, Reply, Request, Search};
use sixfold_rules::{Clock, Colour, Line, SimulatedClock};

use super::outbox::Outbox;
use super::plain::PlainGame;
use crate::board::{SimulatedBoard, cycles_in, time_of};
use crate::{Job, Twin};

/// From a request's last byte to the start of its search.
const LOADING_CYCLES: u64 = CANCEL_CYCLES + ROWS as u64;

/// A twin behind both of the link's protocols, with the link's rules of recovery. Its time is a
/// model: the bytes' time on the line, and the cycles that the twin reports.
pub struct TwinBoard {
    twin: Box<dyn Twin>,
    config: LinkConfig,
    switches: u8,
    /// Each has the count of those before it for its seed. A reset leaves it alone.
    plain_games: u16,
    now: u64,
    clock: SimulatedClock,
    outbox: Outbox,
    link: LinkState,
}

/// All that a reset forgets.
#[derive(Default)]
struct LinkState {
    decoder: Decoder,
    last_heard: u64,
    muted: bool,
    plain_budget: u32,
    owner: Owner,
    thinking: Option<Thinking>,
}

/// The protocol that asked for the engine last.
#[derive(Default)]
enum Owner {
    #[default]
    Nobody,
    Framed {
        sequence: u16,
        crc: u32,
        kept: Option<Choice>,
    },
    Plain {
        game: PlainGame,
        listens_from: u64,
        turn_fresh: bool,
    },
}

/// The twin is run only once its choice matters, so that an Ack need not wait for it.
struct Thinking {
    job: Job,
    began: u64,
    choice: Option<Choice>,
}

impl TwinBoard {
    /// A board on which `twin` answers, behind a link with that clock, baud rate and budget.
    pub fn new(twin: Box<dyn Twin>, config: LinkConfig) -> Self {
        // The transmitter rests for a clock between bytes.
        let (outbox, clock) = (Outbox::new(config.clocks_a_byte() + 1), SimulatedClock::default());
        TwinBoard {
            twin,
            config,
            switches: 0,
            plain_games: 0,
            now: 0,
            clock,
            outbox,
            link: LinkState::default(),
        }
    }

    fn move_to(&mut self, cycle: u64) {
        self.now = self.now.max(cycle);
        self.clock.advance(time_of(self.now, self.config.clock_hz) - self.clock.now());
    }

    /// Sends the answer to the search in progress, if that ends by `cycle`.
    fn think_until(&mut self, cycle: u64) {
        let Some(Thinking { job, began, choice }) = &mut self.link.thinking else { return };
        if cycle <= *began {
            return;
        }
        let choice = *choice.get_or_insert_with(|| self.twin.search(job, &mut || false));
        let choice = Choice {
            second: choice.second.filter(|_| self.config.game == LinkGame::Connect6),
            ..choice
        };
        let ends = *began + u64::from(choice.report.cycles);
        if ends > cycle {
            return;
        }
        self.link.thinking = None;
        match &mut self.link.owner {
            Owner::Framed { sequence, kept, .. } => {
                *kept = Some(choice);
                let frame = Reply::Result(choice).frame(*sequence);
                self.outbox.push(&frame.encode(), ends, true);
            }
            Owner::Plain { game, listens_from, .. } => {
                *listens_from = self.outbox.push(&game.play(&choice), ends, true);
            }
            Owner::Nobody => {}
        }
    }

    fn give_engine_to(&mut self, owner: Owner) {
        self.link.owner = owner;
        self.link.thinking = None;
        self.outbox.cancel_engine(self.now);
    }

    fn start(&mut self, job: Job) {
        self.link.thinking = Some(Thinking { job, began: self.now + LOADING_CYCLES, choice: None });
    }

    fn hear(&mut self, byte: u8) {
        let idle = self.now - self.link.last_heard - self.config.clocks_a_byte();
        let after_gap = idle >= u64::from(IDLE_BYTE_TIMES) * self.config.clocks_a_byte();
        self.link.last_heard = self.now;
        if after_gap {
            (self.link.decoder, self.link.muted) = (Decoder::default(), false);
        }
        self.link.muted |= !byte.is_ascii();
        if let Owner::Plain { game, turn_fresh, .. } = &mut self.link.owner {
            *turn_fresh &= !after_gap;
            if self.link.muted {
                game.drop_digits();
            }
        }

        if let Some(frame) = self.link.decoder.push(byte) {
            self.link.muted = false;
            let reply = self.serve(&frame);
            let is_result = matches!(reply, Reply::Result(_));
            self.outbox.push(&reply.frame(frame.sequence()).encode(), self.now, is_result);
        } else if !self.link.muted && self.config.game == LinkGame::Connect6 {
            self.hear_ascii(byte);
        }
    }

    fn hear_ascii(&mut self, byte: u8) {
        if let Some(colour) = Colour::BOTH.into_iter().find(|&colour| colour_byte(colour) == byte) {
            let opening_2011 = self.switches & switch::OPENING_2011 != 0;
            let game = PlainGame::new(colour, opening_2011, self.plain_games);
            self.plain_games = (self.plain_games + 1) % (1 << SEED_BITS);
            self.give_engine_to(Owner::Plain { game, listens_from: 0, turn_fresh: false });
        } else if let Owner::Plain { game, listens_from, turn_fresh } = &mut self.link.owner {
            if !game.owes_stones() || self.now < *listens_from {
                if byte.is_ascii_digit() && *turn_fresh && self.link.thinking.is_some() {
                    self.give_engine_to(Owner::Nobody);
                }
                return;
            }
            game.hear(byte);
            *turn_fresh = true;
        }

        let budget = match self.link.plain_budget {
            0 => self.config.switched_budget(self.switches),
            set => self.config.granted(set),
        };
        if let Owner::Plain { game, .. } = &self.link.owner
            && let Some(job) = game.job(budget)
        {
            self.start(job);
        }
    }

    fn serve(&mut self, frame: &Frame) -> Reply {
        if let Owner::Framed { sequence, crc, kept } = self.link.owner
            && (frame.kind(), frame.payload().len()) == (kind::SEARCH, SEARCH_LENGTH)
            && (frame.sequence(), frame.crc()) == (sequence, crc)
        {
            return kept.map_or(Reply::Ack, Reply::Result);
        }
        match Request::read(frame) {
            Ok(Request::Identify) => Reply::Identity(self.config.identity()),
            Ok(Request::SetBudget(budget)) => {
                self.link.plain_budget = budget;
                Reply::Ack
            }
            Ok(Request::Search(search)) if self.is_possible(&search) => {
                let (sequence, crc) = (frame.sequence(), frame.crc());
                self.give_engine_to(Owner::Framed { sequence, crc, kept: None });
                self.start(Job { budget: self.config.granted(search.budget), ..search.into() });
                Reply::Ack
            }
            Ok(Request::Search(_)) | Err(Refusal::ImpossiblePosition) => {
                self.give_engine_to(Owner::Nobody);
                Reply::Refusal(Refusal::ImpossiblePosition)
            }
            Err(reason) => Reply::Refusal(reason),
        }
    }

    fn is_possible(&self, search: &Search) -> bool {
        let size = self.config.board_size();
        let [dark, light] = search.stones;
        let rows: [u32; ROWS] = std::array::from_fn(|row| dark[row] | light[row]);
        let fits = (0..ROWS).all(|row| rows[row] >> if row < size { size } else { 0 } == 0);
        let stones = rows.iter().map(|row| row.count_ones() as usize).sum::<usize>();
        fits && match (self.config.game, search.one_stone) {
            (LinkGame::Connect6, true) => stones == 0,
            (LinkGame::Connect6, false) => stones + 2 <= size * size,
            (LinkGame::Hex(_), one_stone) => stones < size * size && (one_stone || stones < 2),
        }
    }
}

impl Line for TwinBoard {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            self.move_to(self.now + self.config.clocks_a_byte());
            self.think_until(self.now);
            self.hear(byte);
        }
        Ok(())
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        let end = cycles_in(deadline, self.config.clock_hz).max(self.now);
        if self.outbox.next_arrival().is_none() {
            self.think_until(end);
        }
        let arrival = self.outbox.next_arrival().filter(|&arrival| arrival <= end);
        self.move_to(arrival.unwrap_or(end));
        Ok(arrival.and_then(|_| self.outbox.pop()))
    }

    fn clock(&self) -> Arc<dyn Clock> {
        Arc::new(self.clock.clone())
    }
}

impl SimulatedBoard for TwinBoard {
    fn reset(&mut self) -> io::Result<()> {
        self.think_until(self.now);
        self.outbox.cut_off(self.now);
        self.link = LinkState::default();
        Ok(())
    }

    fn set_switches(&mut self, switches: u8) {
        self.switches = switches;
    }

    fn is_busy(&self) -> bool {
        self.link.thinking.is_some() || self.outbox.next_arrival().is_some()
    }

    fn byte_time(&self) -> Duration {
        time_of(self.config.clocks_a_byte(), self.config.clock_hz)
    }
}
