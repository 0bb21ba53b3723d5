//! The whole Hex design.

use std::fmt;

use sixfold_rules::hex::Size;

use super::Weights;
use super::network::{MOST_LANES, pass_clocks};
use super::search::Engine;
use super::search::limits::{BOARD_BUDGET, CLOCKS_A_SCAN, MOST_NODES, WALK_CLOCKS};
use crate::link::{LinkConfig, LinkGame};
use crate::top::emit_design;
use crate::verilog::Error;
use crate::{Form, Gateware, ProfileName, Timing};

/// A size of Hex engine. At the same number of visits, all play alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    name: ProfileName,
    /// The channels that the network works out at once.
    pub(crate) lanes: usize,
    /// The room in the tree. A visit makes at most one node, and a search makes no more visits.
    pub nodes: usize,
}

impl Profile {
    /// It fits an xc7a35t on any board.
    pub const SMALL: Profile = Profile { name: ProfileName::Small, lanes: 2, nodes: 2720 };
    /// It fills an xc7s50.
    pub const FULL: Profile =
        Profile { name: ProfileName::Full, lanes: MOST_LANES, nodes: MOST_NODES };
}

impl From<ProfileName> for Profile {
    fn from(name: ProfileName) -> Profile {
        match name {
            ProfileName::Small | ProfileName::Medium => Profile::SMALL,
            ProfileName::Full => Profile::FULL,
        }
    }
}

/// All that a Hex player is built from.
#[derive(Clone, Debug)]
pub struct Design {
    /// The size of its engine.
    pub profile: Profile,
    /// What it has learnt.
    pub weights: Weights,
    /// The one board that it plays on.
    pub size: Size,
    /// Its clock and line.
    pub timing: Timing,
}

impl Design {
    /// The `full` design with the built-in weights, on the contest's line.
    pub fn new(size: Size) -> Design {
        Design {
            profile: Profile::FULL,
            weights: Weights::default(),
            size,
            timing: Timing::CONTEST,
        }
    }

    /// The clocks that one position takes through the network.
    pub fn pass_clocks(&self) -> usize {
        pass_clocks(self.size, &self.weights, self.profile.lanes)
    }

    /// What a visit takes from the budget.
    pub fn visit_scans(&self) -> u32 {
        ((self.pass_clocks() + WALK_CLOCKS) as u32).div_ceil(CLOCKS_A_SCAN)
    }
}

impl Default for Design {
    fn default() -> Design {
        Design::new(Size::CONTEST)
    }
}

impl Gateware for Design {
    fn link(&self) -> LinkConfig {
        let Design { profile, weights, size, timing } = self;
        let game = LinkGame::Hex(size.get() as u8);
        timing.link(game, BOARD_BUDGET, env!("HEX_LOGIC"), (profile, weights, size))
    }

    fn timing_mut(&mut self) -> &mut Timing {
        &mut self.timing
    }

    fn verilog(&self, form: Form) -> Result<String, Error> {
        emit_design(form, &self.link(), || Engine::new(self))
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {0} {1}×{1} Hex design", self.profile.name, self.size)
    }
}
