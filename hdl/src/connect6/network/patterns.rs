//! The network's input: what each side has on each of the four lines through a cell.

use rust_hdl::prelude::*;
use sixfold_rules::connect6::WINDOW;

use super::shape::{FIRST_LIVE_PATTERN, PATTERNS_BY_LEVEL, STEPS, pattern};
use super::stream::{FIRST_LIVE_KIND, LINES, Pattern, Place, REACH, Stone, StonesIn, WindowKind};
use crate::parts::{Delay, DelayLine, constant, rom};

/// The levels that an open window can have; see [`pattern`].
const LEVELS: usize = PATTERNS_BY_LEVEL.len() - 1;
const COUNT_BITS: usize = 3;
const TWO_COUNTS_BITS: usize = 2 * COUNT_BITS;
type Count = Bits<COUNT_BITS>;

constants!(COUNT_BITS);

fn ones() -> ROM<Count, WINDOW> {
    rom(|set| set.count_ones().to_bits())
}

/// The last six things along a line: `taps[k]` is what `newest` was `k` steps ago.
#[derive(LogicBlock)]
struct Taps<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub newest: Signal<In, T>,
    pub taps: [Signal<Out, T>; WINDOW],
    line: DelayLine<T>,
}

impl<T: Synth> Taps<T> {
    fn new(step: usize) -> Self {
        with_defaults!(Self { line: DelayLine::new(WINDOW - 1, step); clock, newest, taps })
    }
}

impl<T: Synth> Logic for Taps<T> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, line);
        self.taps[0].next = self.newest.val();
        self.line.now[0].next = self.newest.val();
        for tap in 1..self.taps.len() {
            self.taps[tap].next = self.line.late[tap - 1].val();
        }
        for tap in 1..self.line.now.len() {
            self.line.now[tap].next = self.line.late[tap - 1].val();
        }
    }
}

/// One side's pattern, two clocks after the kinds of the six windows through a cell.
#[derive(LogicBlock)]
struct SidePattern {
    pub clock: Signal<In, Clock>,
    pub kinds: [Signal<In, WindowKind>; WINDOW],
    pub pattern: Signal<Out, Pattern>,

    /// For each level: its kind of window, and how many of the six are of it.
    wanted: [Constant<WindowKind>; LEVELS],
    alike: Signal<Local, Bits<WINDOW>>,
    ones: [ROM<Count, WINDOW>; LEVELS],
    counts: [DFF<Count>; LEVELS],
    /// The pattern if this level is the top, from its count above that of the level below.
    if_top: [ROM<Pattern, TWO_COUNTS_BITS>; LEVELS],
    count: Signal<Local, Count>,
    below: Signal<Local, Count>,
    held: DFF<Pattern>,
    constants: Constants,
}

impl SidePattern {
    fn new(side: usize) -> Self {
        let kind = |level: usize| if level == 0 { 1 } else { level + 1 + side * (LEVELS - 1) };
        let if_top = |level: usize| {
            rom(move |counts| {
                let (best, next) = (counts >> COUNT_BITS, counts % (1 << COUNT_BITS));
                pattern(level as u8 + 1, best.max(1) as u8, next as u8).to_bits()
            })
        };
        with_defaults!(Self {
            wanted: std::array::from_fn(|level| constant(kind(level))),
            ones: std::array::from_fn(|_| ones()),
            if_top: std::array::from_fn(if_top);
            clock, kinds, pattern, alike, counts, count, below, held, constants
        })
    }
}

impl Logic for SidePattern {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.held.d.next = 0.into();
        self.below.next = 0.into();
        self.alike.next = 0.into();
        for level in 0..self.counts.len() {
            for window in 0..self.kinds.len() {
                self.alike.next = self.alike.val() << 1;
                if self.kinds[window].val() == self.wanted[level].val() {
                    self.alike.next = self.alike.val() | 1;
                }
            }
            self.ones[level].address.next = self.alike.val();
            self.counts[level].clock.next = self.clock.val();
            self.counts[level].d.next = self.ones[level].data.val();

            self.count.next = self.counts[level].q.val();
            self.if_top[level].address.next =
                (bit_cast::<TWO_COUNTS_BITS, COUNT_BITS>(self.count.val()) << COUNT_BITS.val())
                    | bit_cast::<TWO_COUNTS_BITS, COUNT_BITS>(self.below.val());
            self.below.next = self.counts[level].q.val();
            if self.counts[level].q.val().any() {
                self.held.d.next = self.if_top[level].data.val();
            }
        }
        self.pattern.next = self.held.q.val();
    }
}

/// The clocks from a cell's stone to its patterns, whatever the direction.
const LINE_LATENCY: usize = REACH + 4;

/// One direction. It classes each window as its last stone comes in, and then waits for the
/// directions that reach further. The outputs come [`LINE_LATENCY`] clocks after `stone`.
#[derive(LogicBlock)]
struct Line {
    pub clock: Signal<In, Clock>,
    pub stone: Signal<In, Stone>,
    /// The mover's, then the other side's.
    pub patterns: [Signal<Out, Pattern>; 2],
    /// Of the window that ends at the same cell.
    pub kind: Signal<Out, WindowKind>,

    stones: Taps<Stone>,
    tapped: Signal<Local, Stone>,
    sets: [Signal<Local, Bits<WINDOW>>; 2],
    ones: [ROM<Count, WINDOW>; 2],
    counts: [DFF<Count>; 2],
    /// From the other side's count above the mover's.
    kind_of: ROM<WindowKind, TWO_COUNTS_BITS>,
    lag: DelayLine<WindowKind>,
    kinds: Taps<WindowKind>,
    sides: [SidePattern; 2],
    ending: Delay<WindowKind>,
    constants: Constants,
}

impl Line {
    fn new(step: usize) -> Self {
        let most = LEVELS - 1;
        let kind_of = |counts: usize| match (counts % (1 << COUNT_BITS), counts >> COUNT_BITS) {
            (own, 0) => FIRST_LIVE_KIND - 1 + own.min(most),
            (0, other) => FIRST_LIVE_KIND - 1 + most + other.min(most),
            _ => 0,
        };
        with_defaults!(Self {
            stones: Taps::new(step),
            ones: [ones(), ones()],
            kind_of: rom(|counts| kind_of(counts).to_bits()),
            lag: DelayLine::new(1, 1 + REACH - (WINDOW - 1) * step),
            kinds: Taps::new(step),
            sides: [0, 1].map(SidePattern::new),
            ending: Delay::new(2);
            clock, stone, patterns, kind, tapped, sets, counts, constants
        })
    }
}

impl Logic for Line {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stones, lag, kinds, ending);
        self.stones.newest.next = self.stone.val();
        self.sets[0].next = 0.into();
        self.sets[1].next = 0.into();
        for tap in 0..self.stones.taps.len() {
            self.tapped.next = self.stones.taps[tap].val();
            self.sets[0].next = self.sets[0].val().replace_bit(tap, self.tapped.val().own);
            self.sets[1].next = self.sets[1].val().replace_bit(tap, self.tapped.val().other);
            self.ending.now.next = self.kinds.taps[tap].val();
        }
        for side in 0..2 {
            self.ones[side].address.next = self.sets[side].val();
            self.counts[side].clock.next = self.clock.val();
            self.counts[side].d.next = self.ones[side].data.val();
            self.sides[side].clock.next = self.clock.val();
            for tap in 0..self.kinds.taps.len() {
                self.sides[side].kinds[tap].next = self.kinds.taps[tap].val();
            }
            self.patterns[side].next = self.sides[side].pattern.val();
        }
        self.kind_of.address.next =
            (bit_cast::<TWO_COUNTS_BITS, COUNT_BITS>(self.counts[1].q.val()) << COUNT_BITS.val())
                | bit_cast::<TWO_COUNTS_BITS, COUNT_BITS>(self.counts[0].q.val());
        self.lag.now[0].next = self.kind_of.data.val();
        self.kinds.newest.next = self.lag.late[0].val();
        self.kind.next = self.ending.late.val();
    }
}

/// Takes a stone a clock. A cell's outputs come five clocks after the last stone that they depend on
/// could have: [`REACH`] places later. While `clear` is high, no cell is active and no window live.
#[derive(LogicBlock)]
pub(super) struct Patterns {
    pub clock: Signal<In, Clock>,
    pub clear: Signal<In, Bit>,
    pub stones: StonesIn,

    pub place: Signal<Out, Place>,
    /// The mover's in each direction, then the other side's.
    pub patterns: [Signal<Out, Pattern>; 2 * LINES],
    /// Of the window that ends at the cell, in each direction.
    pub kinds: [Signal<Out, WindowKind>; LINES],

    lines: [Line; LINES],
    places: DelayLine<Place>,
    place_held: DFF<Place>,
    patterns_held: [DFF<Pattern>; 2 * LINES],
    kinds_held: [DFF<WindowKind>; LINES],
    first_live: Constant<Pattern>,
}

impl Default for Patterns {
    fn default() -> Self {
        with_defaults!(Self {
            lines: STEPS.map(Line::new),
            places: DelayLine::new(1, LINE_LATENCY),
            first_live: constant(FIRST_LIVE_PATTERN);
            clock, clear, stones, place, patterns, kinds, place_held, patterns_held, kinds_held
        })
    }
}

impl Logic for Patterns {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, places, place_held);
        self.places.now[0].next = self.stones.place.val();
        self.place_held.d.next = self.places.late[0].val();
        for line in 0..self.lines.len() {
            self.lines[line].clock.next = self.clock.val();
            self.lines[line].stone.next = self.stones.stone.val();
            for side in 0..2 {
                self.patterns_held[self.lines.len() * side + line].clock.next = self.clock.val();
                self.patterns_held[self.lines.len() * side + line].d.next =
                    self.lines[line].patterns[side].val();
                self.patterns[self.lines.len() * side + line].next =
                    self.patterns_held[self.lines.len() * side + line].q.val();
                if self.lines[line].patterns[side].val() >= self.first_live.val() {
                    self.place_held.d.next.active = self.places.late[0].val().empty;
                }
            }
            self.kinds_held[line].clock.next = self.clock.val();
            self.kinds_held[line].d.next = self.lines[line].kind.val();
            if self.clear.val() {
                self.kinds_held[line].d.next = 0.into();
            }
            self.kinds[line].next = self.kinds_held[line].q.val();
        }
        if self.clear.val() {
            self.place_held.d.next.first = false;
            self.place_held.d.next.last = false;
            self.place_held.d.next.active = false;
        }
        self.place.next = self.place_held.q.val();
    }
}
