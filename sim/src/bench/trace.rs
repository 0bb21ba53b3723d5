//! What each unit did in one search, in the Trace Event format that Perfetto opens.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

/// A row of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Track {
    /// Goes up and down the tree.
    Walker,
    /// Looks for threats.
    Scanner,
    /// Gives values and priors.
    Network,
    /// One of the searches that share those.
    Lane(usize),
}

impl Track {
    fn label(self) -> (usize, String) {
        match self {
            Track::Walker => (1, "walker".into()),
            Track::Scanner => (2, "scanner".into()),
            Track::Network => (3, "network".into()),
            Track::Lane(lane) => (10 + lane, format!("lane {lane}")),
        }
    }
}

/// One piece of work.
#[derive(Clone, Debug)]
pub struct Span {
    /// Who did it.
    pub track: Track,
    /// What it was, in plain letters.
    pub name: &'static str,
    /// When, from the start of the search.
    pub cycles: Range<u64>,
}

/// The work of one search.
pub struct Trace {
    /// In no particular order.
    pub spans: Vec<Span>,
    /// For turning cycles into time.
    pub clock_hz: u64,
}

impl Trace {
    /// What its file starts with.
    pub const OPENING: &str = r#"{"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"sixfold, by its timing model"}}"#;

    /// Writes the JSON.
    pub fn write(&self, mut file: impl Write) -> io::Result<()> {
        write!(file, "{}", Trace::OPENING)?;
        for track in BTreeSet::from_iter(self.spans.iter().map(|span| span.track)) {
            let (id, name) = track.label();
            writeln!(
                file,
                r#",{{"ph":"M","pid":1,"tid":{id},"name":"thread_name","args":{{"name":"{name}"}}}}"#
            )?;
        }
        // Whole nanoseconds, which Perfetto keeps, so that spans which touch do not overlap.
        let nanoseconds = |cycle: u64| cycle * 1_000_000_000 / self.clock_hz;
        for Span { track, name, cycles } in &self.spans {
            let (id, start) = (track.label().0, nanoseconds(cycles.start));
            let [time, length] = [start, nanoseconds(cycles.end) - start].map(|it| it as f64 / 1e3);
            writeln!(
                file,
                r#",{{"ph":"X","pid":1,"tid":{id},"name":"{name}","ts":{time},"dur":{length}}}"#
            )?;
        }
        writeln!(file, "]}}")?;
        file.flush()
    }
}
