//! The probe of a Connect6 board.

use anyhow::Result;
use sixfold_hdl::connect6::{Profile, Weights, weighted_link_config};
use sixfold_referee::probe::{self, Check};
use sixfold_rules::connect6::Position;
use sixfold_rules::wire::Identity;

use crate::probing::{Subject, Twin};
use crate::weights_file;

pub fn run(subject: &Subject, report: &mut dyn FnMut(Check)) -> Result<()> {
    let weights = weights_file::read(subject.weights.as_deref())?;
    let (board, limit) = subject.connect::<Position>()?;
    let profile = subject.profile.or_else(|| profile_of(board.identity()?, &weights));
    let mut twin =
        subject.twin(&board, &Position::default(), profile.unwrap_or_default(), "house")?;
    Ok(probe::connect6(board, limit, twin.as_mut().map(Twin::comparison), report)?)
}

/// `None`, with a warning, for a board that was built from another version or other weights.
fn profile_of(identity: Identity, weights: &Weights) -> Option<Profile> {
    let hash = identity.design_hash;
    let has_hash = |&profile: &Profile| weighted_link_config(profile, weights).design_hash == hash;
    let profile = Profile::ALL.into_iter().find(has_hash);
    if profile.is_none() {
        log::warn!(
            "design {hash:08x} is of another version or other weights, so its twin may differ; \
             --weights names its weights"
        );
    }
    profile
}
