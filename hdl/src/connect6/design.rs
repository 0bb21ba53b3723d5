//! The whole Connect6 design.

use std::fmt;

use super::{Engine, Profile, Weights};
use crate::link::{LinkConfig, LinkGame};
use crate::top::emit_design;
use crate::verilog::Error;
use crate::{Form, Gateware, Timing};

/// All that a Connect6 player is built from.
#[derive(Clone, Debug)]
pub struct Design {
    /// The size of its engine.
    pub profile: Profile,
    /// What it has learnt.
    pub weights: Weights,
    /// Its clock and line.
    pub timing: Timing,
}

impl Design {
    /// With the built-in weights, on the contest's line.
    pub fn new(profile: Profile) -> Design {
        Design { profile, weights: Weights::default(), timing: Timing::CONTEST }
    }
}

impl Default for Design {
    fn default() -> Design {
        Design::new(Profile::FULL)
    }
}

impl Gateware for Design {
    fn link(&self) -> LinkConfig {
        let Design { profile, weights, timing } = self;
        let budget = profile.budget(weights);
        timing.link(LinkGame::Connect6, budget, env!("CONNECT6_LOGIC"), (profile, weights))
    }

    fn timing_mut(&mut self) -> &mut Timing {
        &mut self.timing
    }

    fn verilog(&self, form: Form) -> Result<String, Error> {
        emit_design(form, &self.link(), || Engine::new(&self.profile, &self.weights))
    }
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} Connect6 design", self.profile.name)
    }
}
