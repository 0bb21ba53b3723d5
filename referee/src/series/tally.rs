use std::fmt;

use serde::Serialize;

/// Standard deviations on either side that hold 95% of a normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// The matches in which the first player took 0, ½, 1, 1½ and 2 points.
///
/// A match's two games share an opening, so the match is the independent trial, not the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally(pub [u32; 5]);

/// A difference in strength, with its 95% interval. A clean sweep makes the estimate and one end
/// infinite, which JSON gives as `null`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The most likely value.
    pub(crate) estimate: f64,
    /// The interval's lower end.
    pub(crate) low: f64,
    /// The interval's upper end.
    pub(crate) high: f64,
}

impl Tally {
    /// The share of the points that each kind of match gives.
    pub(super) const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

    /// The number of matches.
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The first player's share of the points; a half before any match.
    pub fn score(self) -> f64 {
        if self.pairs() == 0 { 0.5 } else { self.mean(|share| share) }
    }

    /// The 95% interval of the score: Wilson's, for the number of coin tosses that would vary as
    /// little as these matches do. Unlike the normal interval it holds up near a clean sweep.
    /// Each match counts for `worth` of a trial.
    pub(crate) fn score_interval(self, worth: f64) -> [f64; 2] {
        if self.pairs() == 0 {
            return [0.0, 1.0];
        }
        let (pairs, score) = (f64::from(self.pairs()), self.score());
        let (trials, worst) = (pairs * worth, score * (1.0 - score));
        let seen = self.mean(|share| (share - score).powi(2));
        // A few matches played over and over may agree by chance, so as far as they are repeats,
        // one trial that varies as much as any can is mixed in.
        let variance = (trials * seen + (1.0 - worth) * worst) / (trials + 1.0 - worth);
        // Matches that all ended alike do not show how they vary, so assume the worst.
        let tosses = if seen > 0.0 { trials * worst / variance } else { trials };
        let pull = Z_95 * Z_95 / tosses;
        let reach = (pull * worst + pull * pull / 4.0).sqrt();
        let end = |reach: f64| (score + pull / 2.0 + reach) / (1.0 + pull);
        [if score == 0.0 { 0.0 } else { end(-reach) }, if score == 1.0 { 1.0 } else { end(reach) }]
    }

    /// The score and its interval on Elo's scale, if no match repeats another.
    pub fn elo(self) -> Elo {
        Elo::of(self.score(), self.score_interval(1.0))
    }

    fn mean(self, of: impl Fn(f64) -> f64) -> f64 {
        let terms = self.0.iter().zip(Self::SHARES).map(|(&count, x)| f64::from(count) * of(x));
        terms.sum::<f64>() / f64::from(self.pairs())
    }
}

impl Elo {
    pub(super) fn of(score: f64, interval: [f64; 2]) -> Elo {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let [low, high] = interval.map(elo);
        Elo { estimate: elo(score), low, high }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns a rounded -0 into 0.
        let [estimate, low, high] =
            [self.estimate, self.low, self.high].map(|elo| elo.round() + 0.0);
        match estimate {
            f64::INFINITY => write!(f, "at least {low:+.0}"),
            f64::NEG_INFINITY => write!(f, "at most {high:+.0}"),
            _ => write!(f, "{estimate:+.0} ({low:+.0} to {high:+.0})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_that_are_coin_tosses_have_wilsons_interval() {
        // Newcombe, Statistics in Medicine 17 (1998): 81 of 263, 15 of 148, 0 of 20, 1 of 29.
        for (won, of, ends) in [
            (81, 263, [0.2553, 0.3662]),
            (15, 148, [0.0624, 0.1605]),
            (0, 20, [0.0, 0.1611]),
            (1, 29, [0.0061, 0.1718]),
        ] {
            let interval = Tally([of - won, 0, 0, 0, won]).score_interval(1.0);
            assert_eq!(interval.map(|end| (end * 1e4).round() / 1e4), ends);
        }
    }

    #[test]
    fn split_matches_narrow_the_interval() {
        // Both score 75%. The variances are 3/16 and 1/16, so the second is as sure as 300 tosses.
        assert_eq!(Tally([25, 0, 0, 0, 75]).elo().to_string(), "+191 (+113 to +269)");
        assert_eq!(Tally([0, 0, 50, 0, 50]).elo().to_string(), "+191 (+146 to +236)");
    }

    #[test]
    fn a_clean_sweep_has_one_bound() {
        assert_eq!(Tally([0, 0, 0, 0, 20]).elo().to_string(), "at least +287");
        assert_eq!(Tally([20, 0, 0, 0, 0]).elo().to_string(), "at most -287");
        assert_eq!(Tally([0, 0, 20, 0, 0]).elo().to_string(), "+0 (-148 to +148)");
    }
}
