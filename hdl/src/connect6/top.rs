//! The whole Connect6 design.

use super::{Engine, Profile, Weights};
use crate::link::{LinkConfig, LinkGame};
use crate::verilog::{Error, emit};

/// The link of a profile's design: the contest's line, and the profile's budget.
pub fn link_config(profile: Profile) -> LinkConfig {
    LinkConfig::new(LinkGame::Connect6, profile.budget())
        .with_hash_of((profile, Weights::default()))
}

/// The Verilog of the whole Connect6 design.
///
/// # Panics
///
/// If [`LinkConfig::check`] finds fault with the configuration.
pub fn verilog(profile: Profile, weights: &Weights, config: &LinkConfig) -> Result<String, Error> {
    emit(Top::new(config, Engine::new(&profile, weights)))
}

design_top!(Engine);
