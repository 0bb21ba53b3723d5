//! How Hex is drawn and studied.

use std::collections::VecDeque;

use sixfold_rules::{Colour, Game, Outcome, hex};

use crate::{Description, Grid, Shape, Study};

impl Grid for hex::Position {
    const DESCRIPTION: Description = Description {
        name: Self::NAME,
        title: "Hex",
        shape: Shape::Rhombus,
        size: hex::Size::CONTEST.get(),
        sizes: Some([hex::Size::MIN, hex::Size::MAX]),
        stones_a_turn: 1,
        swaps: true,
        sized_lists: true,
        scans: false,
        goals: Some(["join top and bottom", "join left and right"]),
        rules: &[
            "Dark begins. The sides take turns of one stone, on any empty cell.",
            "Dark wins by joining top and bottom with a chain of stones, and light by joining left \
             and right.",
            "With the swap rule, light may answer the first stone with Swap: it is mirrored and \
             becomes light's, and dark plays again. So dark should not open too well.",
        ],
    };

    fn size(&self) -> usize {
        self.board().size().get()
    }

    fn cells(&self) -> Vec<Option<Colour>> {
        self.size().cells().map(|cell| self.board().stone(cell)).collect()
    }

    fn last_cells(&self) -> Vec<usize> {
        let cell = match self.turns() {
            [first, hex::Turn::SwapPieces] => first.cell().map(hex::Cell::mirrored),
            turns => turns.last().and_then(|turn| turn.cell()),
        };
        cell.map(|cell| cell.row() * self.size().get() + cell.column()).into_iter().collect()
    }

    /// A shortest chain between the winner's edges.
    fn winning_cells(&self) -> Vec<usize> {
        let Some(Outcome::Win(colour)) = self.outcome() else { return Vec::new() };
        let size = self.size();
        let index = |cell: hex::Cell| cell.row() * size.get() + cell.column();
        let depth = |cell: hex::Cell| [cell.row(), cell.column()][colour.index()];
        let mut unvisited = *self.board();
        let edge = size.cells().filter(|&cell| depth(cell) == 0);
        let mut frontier: VecDeque<_> = edge.map(|cell| (cell, Vec::new())).collect();
        while let Some((cell, mut chain)) = frontier.pop_front() {
            if unvisited.stone(cell) == Some(colour) {
                unvisited.set(cell, None);
                chain.push(index(cell));
                if depth(cell) + 1 == size.get() {
                    return chain;
                }
                frontier.extend(cell.neighbours(size).map(|next| (next, chain.clone())));
            }
        }
        Vec::new()
    }
}

impl Study for hex::Position {
    const QUICK_BUDGET: u32 = 200_000;
}
