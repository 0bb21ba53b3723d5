//! The value of a quiet position where there is no room for the network: each of its channels is a scan.

use sixfold_hdl::connect6::ValueWeights;
use sixfold_hdl::connect6::sizes::{
    ACTIVATION_MAX, FEATURE_SHIFT, FEATURES, ODDS_BITS, ODDS_SHIFT,
};

use super::survey::Survey;

/// The biased log-odds that the surveying side wins.
pub(super) fn odds(survey: &Survey, weights: &ValueWeights, tension: usize) -> u8 {
    let ceiling = i32::from(ACTIVATION_MAX);
    let mut sums: [i32; FEATURES] =
        weights.biases[tension].map(|bias| i32::from(bias) << FEATURE_SHIFT);
    for channel in &weights.channels {
        let input = (survey.value(channel.windows()) as i32).min(ceiling);
        for (sum, link) in sums.iter_mut().zip(channel.links) {
            *sum += input * i32::from(link);
        }
    }
    let features = sums.map(|sum| (sum >> FEATURE_SHIFT).clamp(0, ceiling));
    let shares = features.into_iter().zip(weights.gains);
    let total: i32 = shares.map(|(feature, gain)| feature * i32::from(gain)).sum();
    let odds = (total >> ODDS_SHIFT) + i32::from(weights.bias);
    (odds + (1 << (ODDS_BITS - 1))).clamp(0, (1 << ODDS_BITS) - 1) as u8
}
