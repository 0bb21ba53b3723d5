//! A line as the protocols use it: logged, with its errors as faults, and with no endless read.

use std::sync::Arc;
use std::time::Duration;

use sixfold_rules::{Clock, Fault, Line};

use super::wire_log::{Direction, WireLog};

/// Bytes that are still read once a deadline is past, since they may have come in time and waited
/// for the host. A board that never stops talking is cut off here.
const OVERDUE_BYTES: usize = 512;
/// The most that is thrown away in one go.
const STALE_BYTES: usize = 8192;
/// Stands for no deadline, and is small enough for any clock's arithmetic.
const FOR_EVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub(super) struct Wire {
    line: Box<dyn Line>,
    pub(super) clock: Arc<dyn Clock>,
    pub(super) log: WireLog,
    /// Bytes in a row that were read after their deadline.
    overdue: usize,
}

impl Wire {
    pub(super) fn new(line: Box<dyn Line>, log: WireLog) -> Wire {
        Wire { clock: line.clock(), line, log, overdue: 0 }
    }

    pub(super) fn now(&self) -> Duration {
        self.clock.now()
    }

    /// The moment at which a time limit that starts now runs out.
    pub(super) fn deadline(&self, limit: Option<Duration>) -> Duration {
        self.now() + limit.unwrap_or(FOR_EVER).min(FOR_EVER)
    }

    pub(super) fn send(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let now = self.now();
        bytes.iter().for_each(|&byte| self.log.record(now, Direction::ToBoard, byte));
        self.log.end_burst();
        self.line.send(bytes).map_err(gone)
    }

    pub(super) fn receive(&mut self, deadline: Duration) -> Result<Option<u8>, Fault> {
        self.overdue = if self.now() >= deadline { self.overdue + 1 } else { 0 };
        let byte = match self.overdue {
            ..=OVERDUE_BYTES => self.line.receive(deadline).map_err(gone)?,
            _ => None,
        };
        match byte {
            Some(byte) => self.log.record(self.now(), Direction::FromBoard, byte),
            None => {
                self.overdue = 0;
                self.log.end_burst();
            }
        }
        Ok(byte)
    }

    /// Reads until the line has been silent for `quiet`, and returns what came.
    pub(super) fn drain(&mut self, quiet: Duration) -> Result<Vec<u8>, Fault> {
        let mut stale = Vec::new();
        while stale.len() < STALE_BYTES
            && let Some(byte) = self.receive(self.now() + quiet)?
        {
            stale.push(byte);
        }
        Ok(stale)
    }
}

fn gone(error: std::io::Error) -> Fault {
    Fault::Gone(error.to_string())
}
