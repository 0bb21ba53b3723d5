//! A delay, which depends on the chip, its voltage and its temperature.

use std::ops::{Add, Sub};

/// The two extremes of process, voltage and temperature that a maker guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    Fast,
    Slow,
}

/// In picoseconds. Even at one corner a delay varies across a chip, so each has a least and a most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Delay {
    pub fast: [i32; 2],
    pub slow: [i32; 2],
}

impl Delay {
    /// The same at every corner.
    pub fn of(time_ps: i32) -> Delay {
        Delay { fast: [time_ps; 2], slow: [time_ps; 2] }
    }

    /// From the fast corner's least and most, and then the slow one's.
    pub fn from_ns(times: [f32; 4]) -> Delay {
        let [a, b, c, d] = times.map(|time| (time * 1000.0).round() as i32);
        Delay { fast: [a, b], slow: [c, d] }
    }

    fn at(self, corner: Corner) -> [i32; 2] {
        if corner == Corner::Fast { self.fast } else { self.slow }
    }

    pub fn least(self, corner: Corner) -> i32 {
        self.at(corner)[0]
    }

    pub fn most(self, corner: Corner) -> i32 {
        self.at(corner)[1]
    }

    pub fn spread(self, corner: Corner) -> i32 {
        self.most(corner) - self.least(corner)
    }
}

impl Add for Delay {
    type Output = Delay;

    fn add(self, other: Delay) -> Delay {
        let sum = |corner| [0, 1].map(|end| self.at(corner)[end] + other.at(corner)[end]);
        Delay { fast: sum(Corner::Fast), slow: sum(Corner::Slow) }
    }
}

impl Sub for Delay {
    type Output = Delay;

    fn sub(self, other: Delay) -> Delay {
        let less = |one: [i32; 2], other: [i32; 2]| [one[0] - other[0], one[1] - other[1]];
        Delay { fast: less(self.fast, other.fast), slow: less(self.slow, other.slow) }
    }
}
