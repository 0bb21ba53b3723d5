use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Tally;

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;

/// Stands in for a count of zero, so that no kind of match is taken to be impossible.
const UNSEEN: f64 = 1e-3;

/// A generalised sequential probability ratio test between two differences in Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The difference under [`Hypothesis::H0`].
    pub(crate) elo0: f64,
    /// The difference under [`Hypothesis::H1`].
    pub(crate) elo1: f64,
}

/// That the first player is stronger by `elo0`, or by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// It is stronger by `elo0`.
    H0,
    /// It is stronger by `elo1`.
    H1,
}

/// How a sequential test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Test {
    /// Its hypotheses.
    #[serde(flatten)]
    pub(crate) between: Sprt,
    /// The log-likelihood ratio. Above 0, it favours `elo1`.
    pub llr: f64,
    /// `None` while it is undecided.
    pub accepted: Option<Hypothesis>,
}

impl Sprt {
    /// The test stops when the log-likelihood ratio is this far from zero.
    pub(crate) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The test on these matches, each of which counts for `worth` of a trial.
    pub(crate) fn on(self, tally: Tally, worth: f64) -> Test {
        let counts = tally.0.map(|count| (f64::from(count) * worth).max(UNSEEN));
        let llr = log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0);
        let likelier = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        Test { between: self, llr, accepted: (llr.abs() >= Sprt::bound()).then_some(likelier) }
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution of matches that has the
/// mean score of `elo`. That has weights `count / (1 + slope * (share - mean))`, for some slope.
fn log_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let terms = || counts.into_iter().zip(Tally::SHARES.map(|share| share - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    let mut slope = 0.0;
    for _ in 0..50 {
        slope = f64::midpoint(low, high);
        let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + slope * gap)).sum();
        if excess > 0.0 { low = slope } else { high = slope }
    }
    -terms().map(|(count, gap)| count * (1.0 + slope * gap).ln()).sum::<f64>()
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1 } = self.between;
        write!(f, "LLR {:+.2} of ±{:.2}: ", self.llr, Sprt::bound())?;
        match self.accepted {
            Some(Hypothesis::H0) => write!(f, "{elo0:+} accepted, {elo1:+} rejected"),
            Some(Hypothesis::H1) => write!(f, "{elo1:+} accepted, {elo0:+} rejected"),
            None => write!(f, "undecided"),
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, Self::Err> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let pair = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let test = pair.filter(|(elo0, elo1)| elo0 < elo1).map(|(elo0, elo1)| Sprt { elo0, elo1 });
        test.ok_or("expected two Elo differences within ±1000, the lesser first, such as 0,20")
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Scores of a half and of two thirds.
    const TEST: Sprt = Sprt { elo0: 0.0, elo1: 120.412 };

    #[test]
    fn coin_tosses_give_walds_ratio() {
        for (lost, won) in [(40, 60), (55, 45), (0, 12), (9, 0)] {
            let wald =
                f64::from(won) * (4.0_f64 / 3.0).ln() + f64::from(lost) * (2.0_f64 / 3.0).ln();
            let ratio = TEST.on(Tally([lost, 0, 0, 0, won]), 1.0).llr;
            assert!((ratio - wald).abs() < 0.01, "{ratio} for {wald}");
        }
    }

    #[test]
    fn each_error_is_as_rare_as_stated() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (chance, truth) in [(0.5, Hypothesis::H0), (2.0 / 3.0, Hypothesis::H1)] {
            let mut run = || {
                let mut tally = Tally::default();
                loop {
                    tally.0[2 * (0..2).filter(|_| rng.random_bool(chance)).count()] += 1;
                    if let Some(accepted) = TEST.on(tally, 1.0).accepted {
                        return accepted;
                    }
                }
            };
            let errors = (0..400).filter(|_| run() != truth).count();
            assert!((5..=30).contains(&errors), "{errors} errors in 400");
        }
    }

    #[test]
    fn bounds_must_be_in_order() {
        assert_eq!("-5, 20".parse(), Ok(Sprt { elo0: -5.0, elo1: 20.0 }));
        for text in ["20,0", "5", "0,nan", "0,1e9"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
