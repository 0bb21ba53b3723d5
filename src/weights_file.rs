//! Reads the weights that a user names, and makes the design that has them.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use sixfold_hdl::connect6::{Profile, Weights, WeightsError};
use sixfold_rules::hex::Size;
use sixfold_sim::Gateware;

use crate::text_file;

/// The weights in a file, or with none the built-in ones.
pub fn read<W: Default + FromStr<Err = WeightsError>>(path: Option<&Path>) -> Result<W> {
    let Some(path) = path else { return Ok(W::default()) };
    let weights = text_file::read(path).and_then(|text| Ok(text.parse()?));
    weights.with_context(|| format!("cannot read weights from {}", path.display()))
}

/// The Connect6 design with those weights.
pub fn design(profile: Profile, path: Option<&Path>) -> Result<Gateware> {
    let weights: Weights = read(path)?;
    if weights.network.is_some() && profile.layout(&weights).network.is_none() {
        warn_of_no_room(profile, path);
    }
    Ok(Gateware::connect6_with(profile, weights))
}

/// The Hex design with those weights. Only `full` has the network; the others play by playouts.
pub fn hex_design(size: Size, profile: Profile, path: Option<&Path>) -> Result<Gateware> {
    let weights = read(path)?;
    if profile == Profile::FULL {
        return Ok(Gateware::hex_with(size, weights));
    }
    warn_of_no_room(profile, path);
    Ok(Gateware::hex(size))
}

fn warn_of_no_room(profile: Profile, path: Option<&Path>) {
    if let Some(file) = path.map(Path::display) {
        log::warn!("the {profile} design has no room for the network in {file}; only full uses it");
    }
}
