//! Reads the Connect6 weights that a user names.

use std::path::Path;

use anyhow::{Context, Result};
use sixfold_hdl::connect6::Weights;

use crate::text_file;

/// The weights in a file, or with none the built-in ones.
pub fn read(path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::default()) };
    let weights = text_file::read(path).and_then(|text| Ok(text.parse()?));
    weights.with_context(|| format!("cannot read weights from {}", path.display()))
}
