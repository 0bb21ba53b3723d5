//! How hard a threat search tries.

use serde::Deserialize;

/// The size of one threat search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effort {
    /// First stones tried in each attacking turn.
    pub first: u8,
    /// Second stones tried after each.
    pub second: u8,
    /// Attacking turns allowed at first; one more is allowed each time that was too few.
    pub turns: u8,
    /// The most turns, from the first, whose defences may be tried one by one. Those of the other
    /// turns are laid all at once. It starts at none, and takes one more each time that it fails.
    pub exact: u8,
    /// The most scans that it may use.
    pub scans: u32,
}

impl Effort {
    /// It looks for the rare wins too.
    pub fn is_thorough(&self) -> bool {
        self.exact > 0
    }
}
