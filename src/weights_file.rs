//! Reads the weights that a user names.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use sixfold_hdl::WeightsError;

use crate::text_file;

/// The weights in a file, or with none the built-in ones.
pub fn read<W: Default + FromStr<Err = WeightsError>>(path: Option<&Path>) -> Result<W> {
    let Some(path) = path else { return Ok(W::default()) };
    let weights = text_file::read(path).and_then(|text| Ok(text.parse()?));
    weights.with_context(|| format!("cannot read weights from {}", path.display()))
}
