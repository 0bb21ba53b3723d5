//! The fault injector.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::{Clock, Line};

use super::Settings;

/// The longest delay: at the contest's baud rate 22 ms, which outlasts both the board's patience
/// with a frame and the margin of a USB adapter.
const MAX_DELAY_BYTE_TIMES: usize = 256;

/// Presses the reset button of the board on a line.
type Reset<L> = fn(&mut L) -> io::Result<()>;

/// The bytes that a [`Noise`] has carried, and what it did to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hits {
    /// All that were carried, in both directions.
    pub bytes: u64,
    /// Bytes that never arrived.
    pub dropped: u64,
    /// Bytes that arrived changed.
    pub flipped: u64,
    /// Bytes that arrived twice.
    pub repeated: u64,
    /// Bytes that were held back.
    pub delayed: u64,
    /// Times that the board was reset.
    pub resets: u64,
}

/// A bad line, the same for the same seed. Each byte in either direction may be hit: it is lost,
/// has a bit flipped, comes twice or comes late, or, for one hit in 21, the board is reset.
pub struct Noise<L> {
    line: L,
    reset: Reset<L>,
    one_in: u32,
    max_delay: Duration,
    random: ChaCha8Rng,
    /// Bytes from the board, each with the time from which the host may have it.
    arriving: VecDeque<(Duration, u8)>,
    hits: Arc<Mutex<Hits>>,
}

/// What becomes of one byte.
struct Fate {
    delay: Duration,
    bytes: Vec<u8>,
}

impl<L: Line> Noise<L> {
    /// Hits one byte in `one_in`, on average. `reset` resets the board.
    pub fn new(line: L, settings: &Settings, one_in: u32, seed: u64, reset: Reset<L>) -> Self {
        Noise {
            line,
            reset,
            one_in: one_in.max(1),
            max_delay: settings.byte_times(MAX_DELAY_BYTE_TIMES),
            random: ChaCha8Rng::seed_from_u64(seed),
            arriving: VecDeque::new(),
            hits: Arc::default(),
        }
    }

    /// The running count, which stays readable once the line has been given to a player.
    pub fn hits(&self) -> Arc<Mutex<Hits>> {
        Arc::clone(&self.hits)
    }

    fn fate(&mut self, byte: u8) -> io::Result<Fate> {
        let mut hits = self.hits.lock().unwrap_or_else(PoisonError::into_inner);
        let mut fate = Fate { delay: Duration::ZERO, bytes: vec![byte] };
        hits.bytes += 1;
        if !self.random.random_ratio(1, self.one_in) {
            return Ok(fate);
        }
        match self.random.random_range(0..21) {
            0..5 => {
                hits.dropped += 1;
                fate.bytes.clear();
            }
            5..10 => {
                hits.flipped += 1;
                fate.bytes[0] ^= 1 << self.random.random_range(0..u8::BITS);
            }
            10..15 => {
                hits.repeated += 1;
                fate.bytes.push(byte);
            }
            15..20 => {
                hits.delayed += 1;
                fate.delay = self.max_delay.mul_f64(self.random.random());
            }
            _ => {
                hits.resets += 1;
                (self.reset)(&mut self.line)?;
            }
        }
        Ok(fate)
    }

    /// Takes one byte from the board, if it sends one by the deadline.
    fn listen(&mut self, deadline: Duration) -> io::Result<bool> {
        let Some(byte) = self.line.receive(deadline)? else { return Ok(false) };
        let Fate { delay, bytes } = self.fate(byte)?;
        let due = self.clock().now() + delay;
        self.arriving.extend(bytes.into_iter().map(|byte| (due, byte)));
        Ok(true)
    }
}

impl<L: Line> Line for Noise<L> {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            let Fate { delay, bytes } = self.fate(byte)?;
            let due = self.clock().now() + delay;
            while self.clock().now() < due && self.listen(due)? {}
            self.line.send(&bytes)?;
        }
        Ok(())
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        loop {
            let next_due = self.arriving.front().map(|&(due, _)| due);
            if next_due.is_some_and(|due| due <= self.clock().now()) {
                return Ok(self.arriving.pop_front().map(|(_, byte)| byte));
            }
            let until = next_due.map_or(deadline, |due| due.min(deadline));
            if !self.listen(until)? && next_due.is_none_or(|due| due > deadline) {
                return Ok(None);
            }
        }
    }

    fn clock(&self) -> Arc<dyn Clock> {
        self.line.clock()
    }
}
