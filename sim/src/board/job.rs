//! A twin's jobs, as they travel in frames.

use std::io::{self, ErrorKind};
use std::time::Duration;

use sixfold_rules::wire::frame::Decoder;
use sixfold_rules::wire::{Choice, Reply, Request, Search};
use sixfold_rules::{Colour, Line};

use crate::Job;

/// Longer than any board may think.
const PATIENCE: Duration = Duration::from_secs(2);

impl From<Search> for Job {
    fn from(search: Search) -> Job {
        let Search { stones, to_move, one_stone, seed, budget } = search;
        let (own, other) = (stones[to_move.index()], stones[to_move.other().index()]);
        Job { own, other, to_move, one_stone, seed, budget }
    }
}

impl From<Job> for Search {
    fn from(job: Job) -> Search {
        let Job { own, other, to_move, one_stone, seed, budget } = job;
        let stones = Colour::BOTH.map(|colour| if colour == to_move { own } else { other });
        Search { stones, to_move, one_stone, seed, budget }
    }
}

/// Runs one job on the board behind `line`, by a single framed request with no retries.
pub fn run_job(line: &mut (impl Line + ?Sized), job: &Job) -> io::Result<Choice> {
    // The board answers a request that equals the last from memory, which is just as good.
    line.send(&Request::Search((*job).into()).frame(0).encode())?;
    let deadline = line.clock().now() + PATIENCE;
    let mut decoder = Decoder::default();
    while let Some(byte) = line.receive(deadline)? {
        match decoder.push(byte).as_ref().and_then(Reply::read) {
            Some(Reply::Result(choice)) => return Ok(choice),
            Some(Reply::Refusal(why)) => return Err(io::Error::new(ErrorKind::InvalidInput, why)),
            _ => {}
        }
    }
    Err(io::Error::new(ErrorKind::TimedOut, "the board gave no result"))
}
