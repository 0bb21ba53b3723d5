//! The best few turns of a position, as the twin ranks them.

use std::cmp::Reverse;
use std::iter::successors;

use sixfold_hdl::hex::Design;
use sixfold_rules::hex::{Cell, Position, Turn};
use sixfold_rules::record::Record;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Game, Proof};

use super::board::{Board, Place};
use super::evaluator::Evaluation;
use super::shared;
use super::tree::{Node, ROOT, Tree};
use super::twin::{HexTwin, Searched, opens, value_of};
use crate::Job;
use crate::analysis::{Analysed, Analyser, Analysis, Candidate, Room};

/// The most turns of a line. The tree is thin beyond them.
const LINE_TURNS: usize = 8;
/// A search often visits only one turn. Each other then gets a search with this part of the budget.
const OTHERS_DIVISOR: u32 = 8;

impl Analysed for Position {
    type Design = Design;

    fn analyser(design: &Design) -> Box<dyn Analyser<Position>> {
        Box::new(HexAnalyser(design.clone()))
    }
}

/// It makes a twin for each search, since a twin has the room for only one pass. The twin values
/// each stone as if nobody could swap, but where the job [`opens`], it looks for the most even.
struct HexAnalyser(Design);

impl Analyser<Position> for HexAnalyser {
    fn search(
        &self,
        Record { game, .. }: &Record<Position>,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis<Turn> {
        let job = job(game, budget);
        let (mut found, first) = (self.visited(&job, stop), self.first_look(&job));
        let (stones, priors) = (&mut found.candidates, first.priors());
        if stones[0].proof.is_none() {
            let is_new = |turn: &Turn| stones.iter().all(|known| known.line[0] != *turn);
            let others = priors.iter().filter_map(|&(place, _)| stone(place)).filter(is_new);
            let mut others: Vec<_> = (others.take(count.saturating_sub(stones.len())))
                .filter_map(|turn| self.tried(game, turn, budget / OTHERS_DIVISOR, stop))
                .collect();
            others.sort_by_key(|other| Reverse(under_swap_rule(game, other.clone()).value));
            stones.extend(others);
        }
        completed(found, game, &priors, count)
    }

    fn go_on(
        &self,
        Record { game, .. }: &Record<Position>,
        room: Room,
        count: usize,
        watch: &mut dyn FnMut(Analysis<Turn>) -> bool,
    ) -> Analysis<Turn> {
        let (design, job) = (&self.0, job(game, 0));
        let first = self.first_look(&job);
        let priors = first.priors();
        let complete = |found| completed(found, game, &priors, count);
        if first.proof.is_some() {
            return complete(Analysis { is_gatewares: false, ..self.visited(&job, &mut || false) });
        }
        let tree = Tree::new(first, design.weights.tree(), opens(&job)).widened(count);
        let root = Board::new(design.size, &job);
        complete(shared::search(design, tree, root, room, &mut |so_far| watch(complete(so_far))))
    }
}

impl HexAnalyser {
    fn first_look(&self, job: &Job) -> Evaluation {
        HexTwin::new(&self.0).evaluate(&Board::new(self.0.size, job), false, opens(job))
    }

    /// The stones that the design's own search visits, its choice first.
    fn visited(&self, job: &Job, stop: &mut dyn FnMut() -> bool) -> Analysis<Turn> {
        let Searched { tree, leader, proof, scans, .. } = HexTwin::new(&self.0).grow(job, stop);
        let (mut found, choice) = (read(&tree), stone(leader.place));
        found.sort_by_key(|candidate| Some(candidate.line[0]) != choice);
        if found.is_empty() {
            found.push(Candidate::new(Vec::from_iter(choice), value_of(leader.mean, proof), proof));
        }
        let is_full = tree.nodes[ROOT].visits == self.0.profile.nodes as u64;
        Analysis { is_gatewares: true, ..Analysis::new(scans.into(), found).full_if(is_full) }
    }

    /// Values a turn by a search for the replies to it.
    fn tried(
        &self,
        game: &Position,
        turn: Turn,
        budget: u32,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<Candidate<Turn>> {
        let mut after = game.clone();
        after.play(turn).ok()?;
        let reply = self.visited(&job(&after, budget), stop).candidates.swap_remove(0);
        let line = [turn].into_iter().chain(reply.line.iter().copied()).take(LINE_TURNS).collect();
        Some(handed_over(&reply, line))
    }
}

/// The root's stones, the most visited first.
pub(super) fn read(tree: &Tree) -> Vec<Candidate<Turn>> {
    let candidate = |child: &Node| {
        let line = successors(Some(child), |node| by_visits(tree, node).first().copied());
        let line = line.take(LINE_TURNS).filter_map(|node| stone(node.stone.place)).collect();
        Candidate { visits: child.visits, ..Candidate::new(line, value_of(child.mean, None), None) }
    };
    by_visits(tree, &tree.nodes[ROOT]).into_iter().map(candidate).collect()
}

fn by_visits<'a>(tree: &'a Tree, node: &Node) -> Vec<&'a Node> {
    let children = node.children.iter().map(|&child| &tree.nodes[child]);
    let mut visited: Vec<_> = children.filter(|child| child.visits > 0).collect();
    visited.sort_by_key(|child| Reverse(child.visits));
    visited
}

fn stone((row, column): Place) -> Option<Turn> {
    Cell::new(row.into(), column.into()).map(Turn::Stone)
}

/// A swap is weighed afterwards, so the job asks only for the best stone in answer.
fn job(game: &Position, budget: u32) -> Job {
    let job = Job::from(game.to_search(0, budget));
    Job { one_stone: job.one_stone || game.may_swap(), ..job }
}

/// A `line` whose first turn leaves the other side to play `theirs`.
fn handed_over(theirs: &Candidate<Turn>, line: Vec<Turn>) -> Candidate<Turn> {
    let proof = theirs.proof.map(|proof| match proof {
        Proof::Win(turns) => Proof::Loss(turns),
        Proof::Loss(turns) => Proof::Win(turns + 1),
    });
    Candidate::new(line, -theirs.value, proof)
}

/// A first stone that is worth having is the other side's to take.
fn under_swap_rule(game: &Position, stone: Candidate<Turn>) -> Candidate<Turn> {
    if stone.value <= 0 || !opens(&job(game, 0)) {
        return stone;
    }
    let taken = handed_over(&stone, vec![stone.line[0], Turn::SwapPieces]);
    Candidate { visits: stone.visits, ..taken }
}

/// The first `count` turns, with their priors and with all that the swap rule changes.
fn completed(
    found: Analysis<Turn>,
    game: &Position,
    priors: &[(Place, f32)],
    count: usize,
) -> Analysis<Turn> {
    // Under the swap rule the first stones all weigh alike, whatever the network says.
    let priors = if opens(&job(game, 0)) { &[] } else { priors };
    let complete = |found: Candidate<Turn>| {
        let prior = priors.iter().find(|&&(place, _)| stone(place) == Some(found.line[0]));
        Candidate { prior: prior.map(|&(_, prior)| prior), ..under_swap_rule(game, found) }
    };
    let mut candidates: Vec<_> = found.candidates.into_iter().map(complete).collect();
    if game.may_swap() {
        // Whoever swaps hands over the very position that they had.
        let swap = handed_over(&candidates[0], vec![Turn::SwapPieces]);
        let place = candidates.iter().position(|stone| stone.value < swap.value);
        candidates.insert(place.unwrap_or(candidates.len()), swap);
    }
    candidates.truncate(count);
    Analysis { candidates, ..found }
}
