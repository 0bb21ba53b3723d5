use super::Weights;
use super::charges::SCAN_CLOCKS;
use super::network::NetworkWeights;
use crate::{BUDGET_CLOCKS, ProfileName};

/// A size of engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub(super) name: ProfileName,
    /// Searches in flight at once, from 1 to 16.
    pub lanes: usize,
    /// Room in the tree, from 256 to 32,768. Ten RAMB18s hold 2,048.
    pub nodes: usize,
    has_room_for_network: bool,
}

impl Profile {
    /// The least tree.
    pub const SMALL: Profile =
        Profile { name: ProfileName::Small, lanes: 8, nodes: 2048, has_room_for_network: false };
    /// A tree that fits an xc7a35t.
    pub const MEDIUM: Profile =
        Profile { name: ProfileName::Medium, nodes: 16_384, ..Profile::SMALL };
    /// The network, if the weights have one, and the lanes to keep it busy.
    pub const FULL: Profile =
        Profile { name: ProfileName::Full, lanes: 16, nodes: 24_576, has_room_for_network: true };

    /// The board's budget, at the usual clock. In the slowest positions a scan takes a little more
    /// than its charge, and with few lanes the scanner idles the more.
    pub fn budget(&self, weights: &Weights) -> u32 {
        let percent = if self.network(weights).is_some() { 103 } else { 108 };
        (BUDGET_CLOCKS * 100 / percent) as u32 / SCAN_CLOCKS
    }

    /// The weights' network, if there is room for it. The scanner then serves only the threat search.
    pub fn network<'a>(&self, weights: &'a Weights) -> Option<&'a NetworkWeights> {
        weights.network.as_ref().filter(|_| self.has_room_for_network)
    }
}

impl From<ProfileName> for Profile {
    fn from(name: ProfileName) -> Profile {
        [Profile::SMALL, Profile::MEDIUM, Profile::FULL][name as usize]
    }
}
