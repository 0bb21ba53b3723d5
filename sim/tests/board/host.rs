//! A host that says exactly what a test tells it to.

use sixfold_rules::Colour;
use sixfold_rules::wire::frame::{Decoder, IDLE_BYTE_TIMES};
use sixfold_rules::wire::{Reply, Request, Search};
use sixfold_sim::board::SimulatedBoard;

use crate::stand_in;

/// More than any test's search takes.
const MOST_BYTE_TIMES: u32 = 100_000;

pub trait Host: SimulatedBoard {
    /// What the board sends within so many byte times.
    fn wait(&mut self, byte_times: u32) -> Vec<u8> {
        let deadline = self.clock().now() + byte_times * self.byte_time();
        std::iter::from_fn(|| self.receive(deadline).unwrap()).collect()
    }

    /// Leaves the line idle for long enough to end any muting.
    fn gap(&mut self) -> Vec<u8> {
        self.wait(IDLE_BYTE_TIMES + 1)
    }

    /// Sends the bytes, and returns all that the board sends until it has nothing more to do.
    fn exchange(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.send(bytes).unwrap();
        let mut heard = Vec::new();
        for _ in 0..MOST_BYTE_TIMES {
            heard.extend(self.wait(1));
            if !self.is_busy() {
                return heard;
            }
        }
        panic!("the board is still busy, after sending {}", heard.escape_ascii());
    }

    fn say(&mut self, text: &str) -> String {
        self.exchange(text.as_bytes()).escape_ascii().to_string()
    }

    /// The replies to a request, which must all bear its sequence number.
    fn ask(&mut self, sequence: u16, request: Request) -> Vec<Reply> {
        let replies = replies(&self.exchange(&request.frame(sequence).encode()));
        assert!(replies.iter().all(|reply| reply.0 == sequence), "{replies:?}");
        replies.into_iter().map(|reply| reply.1).collect()
    }
}

impl<B: SimulatedBoard + ?Sized> Host for B {}

/// The whole replies among the bytes, with their sequence numbers.
pub fn replies(bytes: &[u8]) -> Vec<(u16, Reply)> {
    let mut decoder = Decoder::default();
    let frames = bytes.iter().filter_map(|&byte| decoder.push(byte));
    frames.map(|frame| (frame.sequence(), Reply::read(&frame).expect("a reply"))).collect()
}

/// Runs a test on the link's gateware and on its twin, each with the stand-in engine.
pub fn on_both(test: impl Fn(&mut dyn SimulatedBoard)) {
    println!("on the gateware");
    test(&mut stand_in::rtl());
    println!("on the twin");
    test(&mut stand_in::twin());
}

/// Light to move, with one dark stone in the first corner.
pub fn search(budget: u32) -> Search {
    let mut stones = [[0; 19]; 2];
    stones[Colour::Dark.index()][0] = 1;
    Search { stones, to_move: Colour::Light, one_stone: false, seed: 7, budget }
}

/// The Result that the stand-in engine gives for a search that it is granted in full.
pub fn result_of(search: Search) -> Reply {
    use sixfold_sim::Twin;
    Reply::Result(stand_in::StandIn.search(&search.into(), &mut || false))
}
