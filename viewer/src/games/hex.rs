//! How Hex is drawn and studied.

use sixfold_rules::{Colour, Game, hex};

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
        cell.map(|cell| index(cell, self.size())).into_iter().collect()
    }

    fn winning_cells(&self) -> Vec<usize> {
        let chain = Colour::BOTH.into_iter().find_map(|colour| self.board().chain(colour));
        chain.into_iter().flatten().rev().map(|cell| index(cell, self.size())).collect()
    }
}

fn index(cell: hex::Cell, size: hex::Size) -> usize {
    cell.row() * size.get() + cell.column()
}

impl Study for hex::Position {
    const QUICK_BUDGET: u32 = 200_000;
}
