//! A timestamped record of the bytes on a line.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Write as _};
use std::path::Path;
use std::time::Duration;

use sixfold_rules::wire::frame::{Decoder, Frame, START};
use sixfold_rules::wire::{Reply, Request};

/// Entries kept in memory, to show with a failure.
const RECENT_ENTRIES: usize = 8;
/// A longer run of bytes is split. The longest frame is shorter.
const BURST_BYTES: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    ToBoard,
    FromBoard,
}

/// Bytes that went one way together.
struct Burst {
    began: Duration,
    direction: Direction,
    bytes: Vec<u8>,
}

/// One entry a line: seconds, `>` to the board or `<` from it, the bytes, and what they mean.
pub(super) struct WireLog {
    file: Option<File>,
    open: Option<Burst>,
    recent: VecDeque<Burst>,
}

impl WireLog {
    /// Adds to the file if it exists, so that one file can hold a whole series.
    pub(super) fn new(path: Option<&Path>) -> io::Result<WireLog> {
        let open = |path| File::options().create(true).append(true).open(path);
        Ok(WireLog { file: path.map(open).transpose()?, open: None, recent: VecDeque::new() })
    }

    pub(super) fn record(&mut self, now: Duration, direction: Direction, byte: u8) {
        let belongs = |burst: &Burst| {
            burst.direction == direction && burst.bytes.len() < BURST_BYTES && byte != START
        };
        if !self.open.as_ref().is_some_and(belongs) {
            self.end_burst();
        }
        let fresh = Burst { began: now, direction, bytes: Vec::new() };
        self.open.get_or_insert(fresh).bytes.push(byte);
    }

    pub(super) fn end_burst(&mut self) {
        let Some(burst) = self.open.take() else { return };
        log::trace!("{}", burst.entry());
        // A full disk must not cost the game.
        if let Some(file) = &mut self.file
            && let Err(error) = file.write_all((burst.entry() + "\n").as_bytes())
        {
            log::warn!("the wire log stops here: {error}");
            self.file = None;
        }
        if self.recent.len() == RECENT_ENTRIES {
            self.recent.pop_front();
        }
        self.recent.push_back(burst);
    }

    pub(super) fn recent(&mut self) -> Vec<String> {
        self.end_burst();
        self.recent.iter().map(Burst::entry).collect()
    }

    pub(super) fn forget_recent(&mut self) {
        self.recent.clear();
    }
}

impl Drop for WireLog {
    fn drop(&mut self) {
        self.end_burst();
    }
}

impl Burst {
    fn entry(&self) -> String {
        let arrow = if self.direction == Direction::ToBoard { '>' } else { '<' };
        let mut entry = format!("{:11.6} {arrow}", self.began.as_secs_f64());
        for byte in &self.bytes {
            let _ = write!(entry, " {byte:02x}");
        }
        entry + "  " + &self.meaning()
    }

    fn meaning(&self) -> String {
        let mut decoder = Decoder::default();
        match self.bytes.iter().find_map(|&byte| decoder.push(byte)) {
            Some(frame) => format!("#{} {}", frame.sequence(), describe(&frame)),
            None if self.bytes.is_ascii() => quote(&self.bytes),
            None => "(no whole frame)".into(),
        }
    }
}

fn describe(frame: &Frame) -> String {
    match (Request::read(frame), Reply::read(frame)) {
        (Ok(Request::Identify), _) => "Identify".into(),
        (Ok(Request::SetBudget(budget)), _) => format!("SetBudget {budget}"),
        (Ok(Request::Search(search)), _) => {
            format!("Search for {}, seed {}, budget {}", search.to_move, search.seed, search.budget)
        }
        (_, Some(Reply::Identity(identity))) => format!("Identity {:08x}", identity.design_hash),
        (_, Some(Reply::Ack)) => "Ack".into(),
        (_, Some(Reply::Result(choice))) => {
            format!("Result, value {}, {} scans", choice.report.value, choice.report.scans)
        }
        (_, Some(Reply::Refusal(reason))) => format!("Refusal: {reason}"),
        (Err(_), None) => format!("type {}, not understood", frame.kind()),
    }
}

/// Bytes as a quoted string that is safe to print.
pub(super) fn quote(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}
