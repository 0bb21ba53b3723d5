//! The best few turns of a position, read from the twin's tree after a search.

use std::cmp::Reverse;
use std::iter::successors;

use sixfold_rules::Game;
use sixfold_rules::hex::{Cell, Position, Turn};
use sixfold_rules::wire::FramedGame;

use super::GuidedTwin;
use super::evaluator::opposite;
use super::tree::{Node, ROOT, Tree};
use super::twin::{Searched, value_of};
use crate::Candidate;
use crate::hex::analysis::{LINE_TURNS, insert_swap, tried};
use crate::hex::board::Place;

impl GuidedTwin {
    /// Up to `count` turns, the best first, and among them a swap where one is allowed. There are
    /// none if the game is over. The search ends early if `stop` says so.
    ///
    /// # Panics
    ///
    /// If the game is not of this twin's size.
    pub fn candidates(
        &mut self,
        game: &Position,
        budget: u32,
        count: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Vec<Candidate<Turn>> {
        assert_eq!(game.size(), self.size, "the game is on another board");
        if game.outcome().is_some() {
            return Vec::new();
        }
        let search = game.to_swap_search(0, budget).filter(|_| !game.may_swap());
        let searched = self.grow(&search.unwrap_or(game.to_search(0, budget)).into(), stop);
        let mut found = visited(&searched);
        let room = if searched.proof.is_none() && search.is_none() { count } else { 0 };
        let untried = searched.likeliest.iter().take(room).skip(found.len());
        for turn in untried.filter_map(|&place| stone(place)) {
            found.extend(tried(game, turn, budget, |after, budget| {
                visited(&self.grow(&after.to_search(0, budget).into(), stop))
            }));
        }
        if game.may_swap() {
            insert_swap(&mut found, value_of(opposite(searched.leader.mean), None));
        }
        found.truncate(count);
        found
    }
}

/// The turns that a search visited, its choice first.
fn visited(Searched { tree, leader, proof, .. }: &Searched) -> Vec<Candidate<Turn>> {
    let mut children = by_visits(tree, &tree.nodes[ROOT]);
    children.sort_by_key(|child| child.stone.place != leader.place);
    let candidate = |child: &Node| {
        let line = successors(Some(child), |node| by_visits(tree, node).first().copied());
        let line = line.take(LINE_TURNS).filter_map(|node| stone(node.stone.place)).collect();
        Candidate { line, value: value_of(tree.worth(child.mean), None), proof: None }
    };
    if children.is_empty() {
        let (line, value) = (Vec::from_iter(stone(leader.place)), value_of(leader.mean, *proof));
        return vec![Candidate { line, value, proof: *proof }];
    }
    children.into_iter().map(candidate).collect()
}

fn by_visits<'a>(tree: &'a Tree, node: &Node) -> Vec<&'a Node> {
    let mut children: Vec<_> = node.children.iter().map(|&child| &tree.nodes[child]).collect();
    children.sort_by_key(|child| Reverse(child.visits));
    children
}

fn stone((row, column): Place) -> Option<Turn> {
    Cell::new(row.into(), column.into()).map(Turn::Stone)
}
