use std::fmt;
use std::str::FromStr;

use super::Weights;
use super::network::NetworkWeights;

/// A size of engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    name: &'static str,
    /// Room for so many scanners, from 1 to 4; see [`Profile::layout`].
    pub scanners: usize,
    /// Searches in flight on each scanner, from 1 to 8.
    pub lanes_per_scanner: usize,
    /// Room in the tree, from 256 to 32,768. Ten RAMB18s hold 2,048.
    pub nodes: usize,
    /// Without a network.
    budget: u32,
}

/// The budget of a unit that has a network: what its scanner makes alone in 0.9 s, since a search may
/// be all threats.
const NETWORK_BUDGET: u32 = 4_700_000;

/// How a profile's room is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout<'a> {
    /// Each has a scanner.
    pub units: usize,
    /// The lanes of each unit.
    pub slots: usize,
    /// Each unit has this network, and its scanner serves only the threat search.
    pub network: Option<&'a NetworkWeights>,
}

impl Profile {
    /// One scanner, and the least tree.
    pub const SMALL: Profile = Profile {
        name: "small",
        scanners: 1,
        lanes_per_scanner: 8,
        nodes: 2048,
        budget: 3_400_000,
    };
    /// One scanner, and a tree that fits an xc7a35t.
    pub const MEDIUM: Profile = Profile {
        name: "medium",
        scanners: 1,
        lanes_per_scanner: 8,
        nodes: 16_384,
        budget: 3_600_000,
    };
    /// A scanner and the network; or two scanners, with weights that have no network.
    pub const FULL: Profile = Profile {
        name: "full",
        scanners: 2,
        lanes_per_scanner: 8,
        nodes: 24_576,
        budget: 6_000_000,
    };
    /// The profiles that have names, the smallest first.
    pub const ALL: [Profile; 3] = [Profile::SMALL, Profile::MEDIUM, Profile::FULL];

    /// Scans that the slowest benchmark position completes within 0.9 s at 100 MHz, with the
    /// built-in weights.
    pub fn budget(&self) -> u32 {
        self.budget_with(&Weights::default())
    }

    /// The same with other weights.
    pub fn budget_with(&self, weights: &Weights) -> u32 {
        self.layout(weights).network.map_or(self.budget, |_| self.budget.min(NETWORK_BUDGET))
    }

    /// The searches that are in flight at once.
    pub fn lanes(&self) -> usize {
        self.scanners * self.lanes_per_scanner
    }

    /// A network is about as large as a scanner. So if the weights have one, and the scanners can
    /// be paired, the second of each pair gives its room to a network and its lanes to the first.
    pub fn layout<'a>(&self, weights: &'a Weights) -> Layout<'a> {
        let network = weights.network.as_ref().filter(|_| self.scanners.is_multiple_of(2));
        let units = if network.is_some() { self.scanners / 2 } else { self.scanners };
        Layout { units, slots: self.lanes() / units, network }
    }
}

impl Default for Profile {
    fn default() -> Self {
        Profile::FULL
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Profile {
    type Err = String;

    fn from_str(name: &str) -> Result<Profile, String> {
        let known =
            Profile::ALL.into_iter().find(|profile| profile.name.eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("there is no profile {name:?}: choose small, medium or full"))
    }
}
