use sixfold_rules::hex::Size;

use super::Engine;
use super::constants::BOARD_BUDGET;
use crate::Form;
use crate::link::{LinkConfig, LinkGame};
use crate::verilog::Error;

/// The link of the Hex design for a board of `size`: the contest's line, and the board's budget.
pub fn link_config(size: Size) -> LinkConfig {
    LinkConfig::new(LinkGame::Hex(size.get() as u8), BOARD_BUDGET)
        .with_hash_of(env!("HEX_SOURCES"), size)
}

/// The Verilog of the whole Hex design, for the board size of `config`.
///
/// # Panics
///
/// If [`LinkConfig::check`] finds fault with the configuration.
pub fn verilog(config: &LinkConfig) -> Result<String, Error> {
    verilog_as(Form::Board, config)
}

/// The same in any form.
pub fn verilog_as(form: Form, config: &LinkConfig) -> Result<String, Error> {
    let size = Size::new(config.board_size()).expect("the link has checked it");
    emit_design(form, config, Engine::new(size))
}

design_top!(Engine);
