//! Strengths from a table of results, by the Bradley-Terry model on Elo's scale: a player that is
//! `d` Elo stronger expects `1 / (1 + 10^(-d/400))` of the points.

use std::f64::consts::LN_10;

use crate::series::{Elo, Z_95};

/// Elo in one unit of log-odds.
const ELO: f64 = 400.0 / LN_10;

/// Drawn games that each player is credited with, spread over all its opponents. Without them, a
/// player that won or lost every game would have no finite rating.
const PRIOR_DRAWS: f64 = 1.0;

/// Newton's method takes about ten steps. A step is shortened to one unit, lest it overshoot.
const MOST_STEPS: usize = 100;
const CLOSE_ENOUGH: f64 = 1e-9;

type Matrix = Vec<Vec<f64>>;

/// Each player's most likely Elo and its 95% interval, where `points[a][b]` is what `a` took from
/// `b`. Both are of the difference from `anchor`, or else from the mean of all.
pub(super) fn fit(points: &Matrix, anchor: Option<usize>) -> Vec<Elo> {
    let players = points.len();
    let mut strengths = vec![0.0; players];
    let mut covariance = Matrix::new();
    for _ in 0..MOST_STEPS {
        let (gradient, information) = derivatives(points, &strengths);
        covariance = inverse(information);
        let step: Vec<f64> = covariance.iter().map(|row| dot(row, &gradient)).collect();
        let length = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        strengths.iter_mut().zip(step).for_each(|(it, part)| *it += part / length.max(1.0));
        if length < CLOSE_ENOUGH {
            break;
        }
    }

    let in_zero = |player| anchor.map_or(1.0 / players as f64, |it| f64::from(it == player));
    let rating = |player| {
        let contrast = Vec::from_iter((0..players).map(|it| f64::from(it == player) - in_zero(it)));
        let spread: Vec<f64> = covariance.iter().map(|row| dot(row, &contrast)).collect();
        let estimate = ELO * dot(&contrast, &strengths);
        let reach = ELO * Z_95 * dot(&contrast, &spread).sqrt();
        Elo { estimate, low: estimate - reach, high: estimate + reach }
    };
    (0..players).map(rating).collect()
}

/// The gradient of the log-likelihood, and Fisher's information.
fn derivatives(points: &Matrix, strengths: &[f64]) -> (Vec<f64>, Matrix) {
    let players = points.len();
    let draws = PRIOR_DRAWS / (players - 1) as f64;
    let mut gradient = vec![0.0; players];
    // Only differences are known. A constant in every cell fixes the mean, and changes no difference.
    let mut information = vec![vec![1.0; players]; players];
    for a in 0..players {
        for b in (0..players).filter(|&b| b != a) {
            let games = points[a][b] + points[b][a] + draws;
            let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            gradient[a] += points[a][b] + draws / 2.0 - games * expected;
            let variance = games * expected * (1.0 - expected);
            information[a][a] += variance;
            information[a][b] -= variance;
        }
    }
    (gradient, information)
}

/// By Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_fixed_table_is_rated_as_statsmodels_rates_it() {
        // Four games a pair, with draws, and a player that lost them all.
        let points = vec![
            vec![0.0, 3.0, 2.5, 4.0, 4.0],
            vec![1.0, 0.0, 2.0, 3.0, 4.0],
            vec![1.5, 2.0, 0.0, 2.5, 4.0],
            vec![0.0, 1.0, 1.5, 0.0, 4.0],
            vec![0.0, 0.0, 0.0, 0.0, 0.0],
        ];
        // From statsmodels 0.15's `GLM(points, pairs, family=Binomial()).fit(tol=1e-14)`, with a row
        // for each two players. `points` has what each took from the other, plus its eighth of the
        // credited draw. `pairs` has +1 for the first and -1 for the second, and omits the anchor.
        let reference = [
            [163.5185, -99.0491, 426.086],
            [0.0, -242.2279, 242.2279],
            [0.0, 0.0, 0.0],
            [-159.2837, -417.3791, 98.8118],
            [-640.2849, -1160.1897, -120.3801],
        ];
        for (elo, [estimate, low, high]) in fit(&points, Some(2)).into_iter().zip(reference) {
            let errors: [f64; 3] = [elo.estimate - estimate, elo.low - low, elo.high - high];
            assert!(errors.iter().all(|error| error.abs() < 0.001), "{elo:?}");
        }
    }

    /// The share of intervals that hold the truth, in round robins of players evenly spread.
    fn coverage(players: usize, games: usize, spread: f64, anchor: Option<usize>) -> f64 {
        const EVENTS: usize = 300;
        let truth = |player: usize| spread * (player as f64 / (players - 1) as f64 - 0.5);
        let mut rng = ChaCha8Rng::seed_from_u64(14);
        let mut covered = Vec::new();
        for _ in 0..EVENTS {
            let mut points = vec![vec![0.0; players]; players];
            for [a, b] in super::super::league::round_robin(players).repeat(games) {
                let a_wins =
                    rng.random_bool(1.0 / (1.0 + 10f64.powf((truth(b) - truth(a)) / 400.0)));
                let (winner, loser) = if a_wins { (a, b) } else { (b, a) };
                points[winner][loser] += 1.0;
            }
            let rated = fit(&points, anchor).into_iter().enumerate();
            covered.extend(rated.filter(|&(player, _)| Some(player) != anchor).map(
                |(player, elo)| {
                    (elo.low..=elo.high).contains(&(truth(player) - anchor.map_or(0.0, truth)))
                },
            ));
        }
        covered.iter().filter(|&&it| it).count() as f64 / covered.len() as f64
    }

    #[test]
    fn the_intervals_cover_the_true_ratings_19_times_in_20() {
        for (players, games, spread, anchor) in
            [(20, 2, 800.0, None), (20, 2, 800.0, Some(19)), (5, 20, 400.0, Some(0))]
        {
            let share = coverage(players, games, spread, anchor);
            println!("{players} players, {games} games a pair, anchor {anchor:?}: {share:.3}");
            assert!((0.93..0.98).contains(&share), "{share}");
        }
    }
}
