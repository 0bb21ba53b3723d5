//! The stages of the FPT 2012 competition. Each gives `None` while it is unfinished.

use super::league::lot;
use super::{League, Match, Standings};
use crate::event::{Results, Stage};

/// Each of two leagues needs a third place, for the play-offs.
pub const FEWEST_FOR_TWO_LEAGUES: usize = 6;

impl Standings {
    /// Fills in the stages that have been reached, and returns the winners.
    pub(super) fn follow_fpt(
        &mut self,
        results: &Results,
        two_leagues: bool,
        verification: bool,
    ) -> Option<Vec<usize>> {
        let players = results.plan().players.len();
        let field = if verification { self.verify(results)? } else { (0..players).collect() };
        let finalists = match field.len() {
            0 | 1 => return Some(field),
            FEWEST_FOR_TWO_LEAGUES.. if two_leagues => self.through_two_leagues(field, results)?,
            _ => self.through_one_league(&field, results)?,
        };
        for number in 1..=2 {
            let played = Match::new(Stage::Final, number, finalists, results);
            self.finals.push(played.clone());
            if let Some(side) = played.settled?.winner() {
                return Some(vec![finalists[side]]);
            }
        }
        Some(finalists.to_vec())
    }

    /// Those who beat the examiner in both games.
    fn verify(&mut self, results: &Results) -> Option<Vec<usize>> {
        let examiner = results.plan().players.len() - 1;
        let test =
            |player| Match::new(Stage::Verification, player + 1, [player, examiner], results);
        self.verification = (0..examiner).map(test).collect();
        let failed = |test: &&Match| test.settled.is_some() && test.wins[0] < 2;
        let failures = self.verification.iter().filter(failed);
        self.failed_verification = failures.map(|test| test.names[0].clone()).collect();
        let passed = (0..examiner).filter(|&player| self.verification[player].wins[0] == 2);
        self.verification.iter().all(|test| test.settled.is_some()).then(|| passed.collect())
    }

    fn through_one_league(&mut self, field: &[usize], results: &Results) -> Option<[usize; 2]> {
        self.leagues.push(League::new("League", field, 0, results));
        match self.leagues[0].order()?[..] {
            [first, second, third, fourth, ..] => {
                let ties = [[first, fourth], [second, third]];
                knock_out(&mut self.semi_finals, Stage::SemiFinal, ties, results)
            }
            ref order => order.first_chunk().copied(),
        }
    }

    fn through_two_leagues(
        &mut self,
        mut field: Vec<usize>,
        results: &Results,
    ) -> Option<[usize; 2]> {
        field.sort_by_key(|&player| lot(results.plan().seed, DRAW, player));
        let (a, b) = field.split_at(field.len().div_ceil(2));
        let a = League::new("League A", a, 0, results);
        let b = League::new("League B", b, a.matches.len(), results);
        self.leagues = vec![a, b];

        let (a, b) = (self.leagues[0].order()?, self.leagues[1].order()?);
        let ties = [[a[1], b[2]], [b[1], a[2]]];
        let [a2, b2] = knock_out(&mut self.play_offs, Stage::PlayOff, ties, results)?;
        knock_out(&mut self.semi_finals, Stage::SemiFinal, [[a[0], b2], [b[0], a2]], results)
    }
}

/// The lot that deals players into leagues.
const DRAW: u64 = 100;

fn knock_out(
    round: &mut Vec<Match>,
    stage: Stage,
    ties: [[usize; 2]; 2],
    results: &Results,
) -> Option<[usize; 2]> {
    *round = (1..).zip(ties).map(|(number, tie)| Match::new(stage, number, tie, results)).collect();
    Some([round[0].winner()?, round[1].winner()?])
}
