use std::fmt;

use serde::{Deserialize, Serialize};

/// A side. Dark lays the first stone in both games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The side that begins; black in SGF and GTP.
    Dark,
    /// The side that follows; white in SGF and GTP.
    Light,
}

impl Colour {
    /// Both colours, in the order of [`Colour::index`].
    pub const BOTH: [Colour; 2] = [Colour::Dark, Colour::Light];

    /// The opposing side.
    pub const fn other(self) -> Colour {
        match self {
            Colour::Dark => Colour::Light,
            Colour::Light => Colour::Dark,
        }
    }

    /// 0 for dark and 1 for light, for arrays that hold one thing a side.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Colour::Dark => "dark",
            Colour::Light => "light",
        })
    }
}
