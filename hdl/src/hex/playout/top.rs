use sixfold_rules::hex::Size;

use super::Engine;
use crate::Form;
use crate::link::LinkConfig;
use crate::verilog::Error;

pub fn verilog_as(form: Form, size: Size, config: &LinkConfig) -> Result<String, Error> {
    emit_design(form, config, Engine::new(size))
}

design_top!(Engine);
