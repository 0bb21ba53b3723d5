//! The bytes that the twin's board has yet to send. Times are in cycles.

use std::collections::VecDeque;

pub(super) struct Outbox {
    cycles_a_byte: u64,
    bytes: VecDeque<Queued>,
}

struct Queued {
    byte: u8,
    /// When its stop bit ends.
    arrives: u64,
    from_engine: bool,
}

impl Outbox {
    pub(super) fn new(cycles_a_byte: u64) -> Self {
        Outbox { cycles_a_byte, bytes: VecDeque::new() }
    }

    /// Sends the bytes from `earliest`, or when those before have gone, and tells when the last
    /// begins. `from_engine` marks bytes that the gateware reads from the engine as it sends them.
    pub(super) fn push(&mut self, bytes: &[u8], earliest: u64, from_engine: bool) -> u64 {
        let mut arrives = self.bytes.back().map_or(earliest, |last| last.arrives.max(earliest));
        for &byte in bytes {
            arrives += self.cycles_a_byte;
            self.bytes.push_back(Queued { byte, arrives, from_engine });
        }
        arrives - self.cycles_a_byte
    }

    pub(super) fn next_arrival(&self) -> Option<u64> {
        self.bytes.front().map(|first| first.arrives)
    }

    pub(super) fn pop(&mut self) -> Option<u8> {
        self.bytes.pop_front().map(|first| first.byte)
    }

    /// Drops the engine's bytes that have not begun by `now`.
    pub(super) fn cancel_engine(&mut self, now: u64) {
        self.bytes.retain(|byte| !byte.from_engine || byte.arrives <= now + self.cycles_a_byte);
    }

    /// Drops every byte that has not arrived by `now`.
    pub(super) fn cut_off(&mut self, now: u64) {
        self.bytes.retain(|byte| byte.arrives <= now);
    }
}
