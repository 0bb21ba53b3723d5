//! Reads the weights that a user names.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use sixfold_hdl::WeightsError;
use sixfold_rules::text;

/// Several times the file of the widest network.
const MOST_MIB: u64 = 8;

/// The weights in a file, or with none the built-in ones.
pub fn read<W: Default + FromStr<Err = WeightsError>>(path: Option<&Path>) -> Result<W> {
    let Some(path) = path else { return Ok(W::default()) };
    let weights = || anyhow::Ok(text::read_settings(path, MOST_MIB)?.parse()?);
    weights().with_context(|| format!("cannot read weights from {}", path.display()))
}
