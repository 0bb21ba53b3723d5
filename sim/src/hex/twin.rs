use sixfold_hdl::hex::Design;
use sixfold_hdl::hex::search::limits::{CLOCKS_A_SCAN, CONVINCING_MEAN, CONVINCING_VISITS};
use sixfold_hdl::job::SEED_BITS;
use sixfold_hdl::search::tables::MEAN_EVEN;
use sixfold_rules::hex::Size;
use sixfold_rules::wire::Choice;
use sixfold_rules::{Proof, Report};

use super::board::{Board, Place};
use super::evaluator::{Evaluation, evaluate, opposite};
use super::network::{Maps, Network};
use super::tree::Tree;
use crate::{Job, Simulable, Twin};

/// Gives the stone, value, proof and scans that one Hex design gives.
pub struct HexTwin {
    size: Size,
    network: Network,
    maps: Maps,
    visit_scans: u32,
    nodes: usize,
}

/// The root's most visited stone; of equals, the one that got there first.
#[derive(Clone, Copy)]
pub(super) struct Leader {
    pub place: Place,
    pub visits: u64,
    /// What it is worth to the side to move.
    pub mean: u16,
}

pub(super) struct Searched {
    pub tree: Tree,
    pub leader: Leader,
    pub proof: Option<Proof>,
    pub scans: u32,
    hurried: bool,
}

impl Simulable for Design {
    fn twin(&self) -> Box<dyn Twin> {
        Box::new(HexTwin::new(self))
    }
}

impl HexTwin {
    pub fn new(design: &Design) -> HexTwin {
        let (size, network) = (design.size, Network::new(design.weights.clone()));
        let (visit_scans, nodes) = (design.visit_scans(), design.profile.nodes);
        HexTwin { size, maps: network.maps(size.get()), network, visit_scans, nodes }
    }

    pub(super) fn evaluate(&mut self, board: &Board, rotated: bool, fair: bool) -> Evaluation {
        evaluate(&self.network, &mut self.maps, &board.view(rotated), fair)
    }

    pub(super) fn grow(&mut self, job: &Job, hurry: &mut dyn FnMut() -> bool) -> Searched {
        let (root, cost) = (Board::new(self.size, job), self.visit_scans);
        let fair = opens(job);
        let rotated = |visit: usize| job.seed >> (visit % SEED_BITS) & 1 == 1;
        let first = self.evaluate(&root, rotated(0), fair);
        let (proof, mean, is_forced) =
            (first.proof, first.mean, first.proof.is_some() || first.must_block);
        let place = first.ranked.first().map(|&(_, place)| place).unwrap_or_default();
        let mut tree = Tree::new(first, self.network.weights().tree(), fair);
        let mut leader = Leader { place, visits: 0, mean: tree.worth(mean) };

        let mut visits = 1;
        let hurried = loop {
            let is_spent = (visits as u32 + 1) * cost > job.budget || visits == self.nodes;
            let is_safe = 2 * leader.visits * u64::from(cost) > u64::from(job.budget);
            let is_convinced =
                leader.mean >= CONVINCING_MEAN && leader.visits >= u64::from(CONVINCING_VISITS);
            if is_forced || is_spent || is_safe || is_convinced {
                break false;
            } else if hurry() {
                break true;
            }
            let mut board = root.clone();
            let leaf = tree.descend(&mut board).expect("there is no other lane");
            let is_new = tree.nodes[leaf].visits == 0;
            let child =
                tree.back_up(leaf, is_new.then(|| self.evaluate(&board, rotated(visits), false)));
            let child = &tree.nodes[child];
            if child.visits > leader.visits {
                leader = Leader {
                    place: child.stone.place,
                    visits: child.visits,
                    mean: tree.worth(child.mean),
                };
            }
            visits += 1;
        };
        Searched { tree, leader, proof, scans: visits as u32 * cost, hurried }
    }
}

/// Whether the job is for a first stone that the other side may swap.
pub(super) fn opens(job: &Job) -> bool {
    !job.one_stone && job.other.iter().all(|&stones| stones == 0)
}

/// The last of the other side's stones, which under the swap rule is its only one.
fn other_stone(job: &Job) -> Option<Place> {
    let row = job.other.iter().rposition(|&stones| stones != 0)?;
    Some((row as u8, job.other[row].ilog2() as u8))
}

/// What is reported for a mean, unless there is a proof.
pub(super) fn value_of(mean: u16, proof: Option<Proof>) -> i16 {
    match proof {
        Some(Proof::Win(_)) => Report::CERTAIN,
        Some(Proof::Loss(_)) => -Report::CERTAIN,
        None => (mean as i16 - MEAN_EVEN as i16) >> 2,
    }
}

impl Twin for HexTwin {
    fn search(&mut self, job: &Job, hurry: &mut dyn FnMut() -> bool) -> Choice {
        let Searched { leader, proof, scans, hurried, .. } = self.grow(job, hurry);
        let (first, mean, proof) = match other_stone(job) {
            Some(stone) if !job.one_stone && leader.mean < MEAN_EVEN => {
                (stone, opposite(leader.mean), None)
            }
            _ => (leader.place, leader.mean, proof),
        };
        let report = Report {
            value: value_of(mean, proof),
            proof,
            scans,
            cycles: scans * CLOCKS_A_SCAN,
            deadline_fired: hurried,
        };
        Choice { first, second: None, report }
    }
}
