//! Reads the Connect6 weights that a user names.

use std::path::Path;

use anyhow::{Context, Result};
use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_sim::Gateware;

use crate::text_file;

/// The weights in a file, or with none the built-in ones.
pub fn read(path: Option<&Path>) -> Result<Weights> {
    let Some(path) = path else { return Ok(Weights::default()) };
    let weights = text_file::read(path).and_then(|text| Ok(text.parse()?));
    weights.with_context(|| format!("cannot read weights from {}", path.display()))
}

/// The design with those weights. It warns if the profile has no room for the file's network.
pub fn design(profile: Profile, path: Option<&Path>) -> Result<Gateware> {
    let weights = read(path)?;
    let is_left_out = weights.network.is_some() && profile.layout(&weights).network.is_none();
    if let Some(path) = path.filter(|_| is_left_out) {
        let file = path.display();
        log::warn!("the {profile} design has no room for the network in {file}; only full uses it");
    }
    Ok(Gateware::connect6_with(profile, weights))
}
