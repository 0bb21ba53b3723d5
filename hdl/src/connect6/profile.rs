use super::Weights;
use super::network::NetworkWeights;
use crate::ProfileName;

/// A size of engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub(super) name: ProfileName,
    /// Searches in flight at once, from 1 to 16.
    pub lanes: usize,
    /// Room in the tree, from 256 to 32,768. Ten RAMB18s hold 2,048.
    pub nodes: usize,
    /// Without a network.
    budget: u32,
    has_room_for_network: bool,
}

/// The budget of a design that has a network: what its scanner makes alone in 0.9 s, since a search may
/// be all threats.
const NETWORK_BUDGET: u32 = 4_700_000;

impl Profile {
    /// The least tree.
    pub const SMALL: Profile = Profile {
        name: ProfileName::Small,
        lanes: 8,
        nodes: 2048,
        budget: 3_400_000,
        has_room_for_network: false,
    };
    /// A tree that fits an xc7a35t.
    pub const MEDIUM: Profile =
        Profile { name: ProfileName::Medium, nodes: 16_384, budget: 3_600_000, ..Profile::SMALL };
    /// The network, if the weights have one, and the lanes to keep it busy.
    pub const FULL: Profile = Profile {
        name: ProfileName::Full,
        lanes: 16,
        nodes: 24_576,
        budget: 3_600_000,
        has_room_for_network: true,
    };

    /// Scans that the slowest benchmark position completes within 0.9 s at 100 MHz.
    pub fn budget(&self, weights: &Weights) -> u32 {
        self.network(weights).map_or(self.budget, |_| NETWORK_BUDGET)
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
