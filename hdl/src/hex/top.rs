use sixfold_rules::hex::Size;

use super::{Weights, guided, playout};
use crate::Form;
use crate::link::{LinkConfig, LinkGame};
use crate::verilog::Error;

/// The link of the playout design for a board of `size`: the contest's line, and the board's budget.
pub fn link_config(size: Size) -> LinkConfig {
    LinkConfig::new(LinkGame::Hex(size.get() as u8), playout::constants::BOARD_BUDGET)
        .with_hash_of(env!("HEX_SOURCES"), size)
}

/// The same for the design that has a network, with these weights.
pub fn weighted_link_config(size: Size, weights: &Weights) -> LinkConfig {
    LinkConfig::new(LinkGame::Hex(size.get() as u8), guided::limits::BOARD_BUDGET)
        .with_hash_of(env!("HEX_SOURCES"), (size, weights))
}

/// The Verilog of the whole playout design, for the board size of `config`.
///
/// # Panics
///
/// If [`LinkConfig::check`] finds fault with the configuration.
pub fn verilog(config: &LinkConfig) -> Result<String, Error> {
    verilog_as(Form::Board, config)
}

/// The same in any form.
pub fn verilog_as(form: Form, config: &LinkConfig) -> Result<String, Error> {
    playout::verilog_as(form, size_of(config), config)
}

/// The Verilog of the design that has a network, in any form.
///
/// # Panics
///
/// If [`LinkConfig::check`] finds fault with the configuration.
pub fn weighted_verilog_as(
    form: Form,
    weights: &Weights,
    config: &LinkConfig,
) -> Result<String, Error> {
    guided::verilog_as(form, size_of(config), weights, config)
}

fn size_of(config: &LinkConfig) -> Size {
    Size::new(config.board_size()).expect("the link has checked it")
}
