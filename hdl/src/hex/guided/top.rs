use sixfold_rules::hex::Size;

use super::engine::Engine;
use crate::Form;
use crate::hex::Weights;
use crate::link::LinkConfig;
use crate::verilog::Error;

pub fn verilog_as(
    form: Form,
    size: Size,
    weights: &Weights,
    config: &LinkConfig,
) -> Result<String, Error> {
    emit_design(form, config, Engine::new(size, weights))
}

design_top!(Engine);
