//! The whole Connect6 design.

use std::{panic, thread};

use super::{Engine, Profile, Weights};
use crate::Form;
use crate::link::{LinkConfig, LinkGame};
use crate::verilog::Error;

/// rust-hdl's blocks are values, and a unit with its network takes half a megabyte. An unoptimised
/// build copies it more often than a thread's usual stack allows.
const STACK_BYTES: usize = 32 << 20;

/// The link of a profile's design: the contest's line, and the profile's budget.
pub fn link_config(profile: Profile) -> LinkConfig {
    weighted_link_config(profile, &Weights::default())
}

/// The same for a design with other weights, which has another hash.
pub fn weighted_link_config(profile: Profile, weights: &Weights) -> LinkConfig {
    LinkConfig::new(LinkGame::Connect6, profile.budget_with(weights))
        .with_hash_of(env!("CONNECT6_SOURCES"), (profile, weights))
}

/// The Verilog of the whole Connect6 design, for a board.
///
/// # Panics
///
/// If [`LinkConfig::check`] finds fault with the configuration.
pub fn verilog(profile: Profile, weights: &Weights, config: &LinkConfig) -> Result<String, Error> {
    verilog_as(Form::Board, profile, weights, config)
}

/// The same in any form.
pub fn verilog_as(
    form: Form,
    profile: Profile,
    weights: &Weights,
    config: &LinkConfig,
) -> Result<String, Error> {
    let mut config = *config;
    // A design must not claim the built-in weights unless it has them.
    if config.design_hash == link_config(profile).design_hash {
        config.design_hash = weighted_link_config(profile, weights).design_hash;
    }
    let emit = || emit_design(form, &config, Engine::new(&profile, weights));
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, emit);
        thread.expect("a thread can start").join().unwrap_or_else(|why| panic::resume_unwind(why))
    })
}

design_top!(Engine);
