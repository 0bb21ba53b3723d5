//! The fault injector.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sixfold_rules::wire::BITS_PER_BYTE;
use sixfold_rules::{Clock, Line};
use sixfold_sim::board::SimulatedBoard;

/// The longest delay: at the contest's baud rate 22 ms, which outlasts both the board's patience
/// with a frame and the margin of a USB adapter.
const MAX_DELAY_BYTE_TIMES: u64 = 256;

/// How many bytes a [`BadLine`] has dropped, flipped, repeated and delayed, and how many resets.
pub type Hits = Arc<Mutex<[u64; 5]>>;

/// A bad line, the same every time. Each byte in either direction may be hit: it is lost,
/// has a bit flipped, comes twice or comes late, or, for one hit in 21, the board is reset.
pub struct BadLine<L> {
    line: L,
    one_in: u32,
    max_delay: Duration,
    random: ChaCha8Rng,
    /// Bytes from the board, each with the time from which the host may have it.
    arriving: VecDeque<(Duration, u8)>,
    hits: Hits,
}

/// What becomes of one byte.
struct Fate {
    delay: Duration,
    bytes: Vec<u8>,
}

impl<L: SimulatedBoard> BadLine<L> {
    /// Hits one byte in `one_in`, on average.
    pub fn new(line: L, baud: u32, one_in: u32, hits: Hits) -> Self {
        let max_delay = Duration::from_secs(MAX_DELAY_BYTE_TIMES) * BITS_PER_BYTE / baud;
        let (random, arriving) = (ChaCha8Rng::seed_from_u64(1), VecDeque::new());
        BadLine { line, one_in, max_delay, random, arriving, hits }
    }

    fn fate(&mut self, byte: u8) -> io::Result<Fate> {
        let mut fate = Fate { delay: Duration::ZERO, bytes: vec![byte] };
        if self.random.random_ratio(1, self.one_in) {
            let harm = self.random.random_range(0..21u32) / 5;
            self.hits.lock().unwrap()[harm as usize] += 1;
            match harm {
                0 => fate.bytes.clear(),
                1 => fate.bytes[0] ^= 1 << self.random.random_range(0..u8::BITS),
                2 => fate.bytes.push(byte),
                3 => fate.delay = self.max_delay.mul_f64(self.random.random()),
                _ => self.line.reset()?,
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

impl<L: SimulatedBoard> Line for BadLine<L> {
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
