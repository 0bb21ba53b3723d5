//! A window is six cells in a line. A side wins by filling one.

use rust_hdl::prelude::*;

pub const SCORE_BITS: usize = 20;
pub type Score = Bits<SCORE_BITS>;

/// A cell lies in up to 24 windows, so each of these is over 24 times what comes below it.
pub const WIN: u32 = 1 << 15;
pub const BLOCK: u32 = 1 << 10;

/// What it is worth to add a stone to a window that has so many of ours, and none of theirs.
fn building(stones: u32, is_second_stone: bool) -> u32 {
    match stones {
        4 if is_second_stone => 40,
        4.. => WIN,
        _ => [1, 4, 12, 40][stones as usize],
    }
}

/// What it is worth to spoil a window that has so many of theirs, and none of ours.
fn spoiling(stones: u32) -> u32 {
    match stones {
        4.. => BLOCK,
        _ => [0, 3, 10, 30][stones as usize],
    }
}

/// Holds the last six cells that were shifted in, and says what a stone among them is worth.
#[derive(LogicBlock)]
pub struct Window {
    pub clock: Signal<In, Clock>,
    /// Fills the window with border, which counts as a stone of both sides.
    pub clear: Signal<In, Bit>,
    /// Shifts in a cell, with `own` and `other` for its stones.
    pub shift: Signal<In, Bit>,
    pub own: Signal<In, Bit>,
    pub other: Signal<In, Bit>,
    /// The stone in question is the turn's last.
    pub is_second_stone: Signal<In, Bit>,
    pub worth: Signal<Out, Score>,

    owns: DFF<Bits<6>>,
    others: DFF<Bits<6>>,
    // Tables of the two functions above, which Rust works out when the design is built.
    first_stone: ROM<Score, 6>,
    second_stone: ROM<Score, 6>,
    spoilt: ROM<Score, 6>,
}

impl Default for Window {
    fn default() -> Self {
        let table = |worth: fn(u32) -> u32| {
            (0..1_u32 << 6).map(|cells| worth(cells.count_ones()).to_bits()).into()
        };
        Window {
            clock: Default::default(),
            clear: Default::default(),
            shift: Default::default(),
            own: Default::default(),
            other: Default::default(),
            is_second_stone: Default::default(),
            worth: Default::default(),
            owns: Default::default(),
            others: Default::default(),
            first_stone: table(|stones| building(stones, false)),
            second_stone: table(|stones| building(stones, true)),
            spoilt: table(spoiling),
        }
    }
}

impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, owns, others);
        if self.clear.val() {
            self.owns.d.next = 0b11_1111.into();
            self.others.d.next = 0b11_1111.into();
        } else if self.shift.val() {
            self.owns.d.next = (self.owns.q.val() << 1) | bit_cast::<6, 1>(self.own.val().into());
            self.others.d.next =
                (self.others.q.val() << 1) | bit_cast::<6, 1>(self.other.val().into());
        }

        self.first_stone.address.next = self.owns.q.val();
        self.second_stone.address.next = self.owns.q.val();
        self.spoilt.address.next = self.others.q.val();
        self.worth.next = 0.into();
        if !self.others.q.val().any() {
            self.worth.next = self.first_stone.data.val();
            if self.is_second_stone.val() {
                self.worth.next = self.second_stone.data.val();
            }
        } else if !self.owns.q.val().any() {
            self.worth.next = self.spoilt.data.val();
        }
    }
}
