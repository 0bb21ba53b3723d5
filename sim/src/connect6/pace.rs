//! A timing model of the gateware, which follows the twin's search and tells how long it would take.
//!
//! Verilator needs twenty minutes for a whole turn, and this needs seconds. The stepper, the scanner
//! and the network are each a queue, and the scheduler waits for them as the gateware's does. Nothing
//! that is played depends on it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use sixfold_hdl::connect6::charges::SCAN_CLOCKS;
use sixfold_hdl::connect6::network::shape::Shape;
use sixfold_hdl::connect6::sizes::QUANTUM;

use super::counter::Walk;
use crate::bench::{Cycles, Span, Track};

// All in clocks. Those that vary are means, which are fitted to Verilator's counts.
/// To copy the position to one lane's board.
const LOADING: u64 = 430;
/// The scheduler at a lane, and what it takes more at the first.
const PEEKING: u64 = 6;
const CLOSING: u64 = 5;
/// From one block to another that lies far off.
const CROSSING: u64 = 4;
/// The stepper, with a new task and with a scan's result.
const STEPPING: [u64; 2] = [5, 11];
/// From the start of a scan to its result, and from the end of a pass to its answer.
const SCAN_LATENCY: u64 = 45;
const PASS_LATENCY: u64 = 470;
/// A walk, each of its levels, and each child below the root. One at the root takes a clock.
const WALKING: u64 = 29;
const A_LEVEL: u64 = 6;
const A_CHILD: u64 = 3;
/// A sweep, for each node and for each that it frees.
const SWEEPING: [u64; 2] = [5, 9];

#[derive(Clone, Default)]
struct Lane {
    /// Its task's scans, of which a pass is the last, and those that it has asked for.
    scans: u32,
    asked: u32,
    rows: Option<u8>,
    issued: u64,
    /// When it got past each quantum that has not been counted, and when it was done.
    quanta: VecDeque<u64>,
    done: Option<u64>,
}

/// The time at which a unit is next free, and how long it has worked.
#[derive(Clone, Copy, Default)]
struct Unit {
    free: u64,
    busy: u64,
    jobs: u64,
}

impl Unit {
    /// Gives the time at which it has finished a job that is `ready` then.
    fn serve(&mut self, ready: u64, clocks: u64) -> u64 {
        self.free = self.free.max(ready) + clocks;
        self.busy += clocks;
        self.jobs += 1;
        self.free
    }
}

#[derive(Default)]
pub(super) struct Pace {
    /// The scheduler's time.
    now: u64,
    lanes: Vec<Lane>,
    /// The lanes that will want the stepper, the soonest first.
    ready: BinaryHeap<Reverse<(u64, usize)>>,
    stepper: Unit,
    scanner: Unit,
    network: Unit,
    walker: Unit,
    /// All that was done, if that is wanted.
    pub spans: Option<Vec<Span>>,
}

impl Pace {
    pub fn new(lanes: usize) -> Pace {
        let now = LOADING * lanes as u64;
        Pace { now, lanes: vec![Lane::default(); lanes], ..Pace::default() }
    }

    pub fn cycles(&self) -> Cycles {
        Cycles {
            cycles: self.now,
            passes: self.network.jobs,
            network_cycles: self.network.busy,
            scanner_cycles: self.scanner.busy,
            walker_cycles: self.walker.busy,
        }
    }

    pub fn peek(&mut self, lane: usize) {
        self.now += PEEKING + if lane == 0 { CLOSING } else { 0 };
    }

    pub fn issue(&mut self, lane: usize, scans: u32, rows: Option<u8>) {
        self.lanes[lane] = Lane { scans, rows, issued: self.now, ..Lane::default() };
        self.ready.push(Reverse((self.now + CROSSING, lane)));
    }

    /// Until the lane `is_done`, or else has got past its next quantum.
    pub fn wait_for(&mut self, lane: usize, is_done: bool) {
        loop {
            let Lane { quanta, done, .. } = &mut self.lanes[lane];
            match if is_done { *done } else { quanta.pop_front() } {
                Some(time) => return self.now = self.now.max(time + CROSSING),
                None => self.step(),
            }
        }
    }

    /// The stepper takes the lane that has waited longest.
    fn step(&mut self) {
        let Reverse((ready, number)) = self.ready.pop().expect("a lane that is awaited has work");
        let lane = &mut self.lanes[number];
        let time = self.stepper.serve(ready, STEPPING[usize::from(lane.asked > 0)]);
        if lane.asked == lane.scans {
            return self.finish(number, "threat search", time);
        }
        if lane.asked > 0 && lane.asked.is_multiple_of(QUANTUM) {
            lane.quanta.push_back(time);
        }
        lane.asked += 1;
        if let Some(rows) = lane.rows.filter(|_| lane.asked == lane.scans) {
            let clocks = Shape::pass_clocks(rows.into()) as u64;
            let end = self.network.serve(time + CROSSING, clocks);
            self.note(Track::Network, "pass", end - clocks..end);
            self.finish(number, "evaluation", end + PASS_LATENCY);
        } else {
            let clocks = SCAN_CLOCKS.into();
            let start = self.scanner.serve(time + CROSSING, clocks) - clocks;
            self.note(Track::Scanner, "scan", start..start + clocks);
            self.ready.push(Reverse((start + SCAN_LATENCY, number)));
        }
    }

    fn finish(&mut self, lane: usize, task: &'static str, time: u64) {
        self.lanes[lane].done = Some(time);
        self.note(Track::Lane(lane), task, self.lanes[lane].issued..time);
    }

    fn note(&mut self, track: Track, name: &'static str, cycles: Range<u64>) {
        if let Some(spans) = &mut self.spans {
            spans.push(Span { track, name, cycles });
        }
    }

    pub fn walk(&mut self, Walk { levels, children, at_root }: Walk) {
        let [levels, below, at_root] = [levels, children - at_root, at_root].map(u64::from);
        let began = self.now;
        self.now = self.walker.serve(began, WALKING + A_LEVEL * levels + A_CHILD * below + at_root);
        self.note(Track::Walker, "walk", began..self.now);
    }

    pub fn sweep(&mut self, nodes: usize, freed: usize) {
        let began = self.now;
        self.now += SWEEPING[0] * nodes as u64 + SWEEPING[1] * freed as u64;
        self.note(Track::Walker, "recycling", began..self.now);
    }
}
