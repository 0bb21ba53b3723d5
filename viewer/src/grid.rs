//! A game as a drawing needs it: a square of cells, whichever the game.

use std::collections::VecDeque;

use sixfold_referee::event::Setting;
use sixfold_rules::connect6::{self, DIRECTIONS, Point, WINDOW};
use sixfold_rules::record::Notation;
use sixfold_rules::{Colour, Game, Outcome, hex};

/// How the rows of a board lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each row lies straight under the one above.
    Square,
    /// Each row starts half a cell to the right of the one above.
    Rhombus,
}

/// A game that can be drawn. Cells are numbered row by row, from `a1`.
pub trait Grid: Notation {
    /// How its rows lie.
    const SHAPE: Shape;

    /// The game and its board.
    fn setting(&self) -> Setting;

    /// Rows, and columns, on the board.
    fn size(&self) -> usize;

    /// The stone in every cell.
    fn cells(&self) -> Vec<Option<Colour>>;

    /// The cells on which the last turn laid a stone.
    fn last_cells(&self) -> Vec<usize>;

    /// The stones that won the game, if it is won.
    fn winning_cells(&self) -> Vec<usize>;
}

impl Grid for connect6::Position {
    const SHAPE: Shape = Shape::Square;

    fn setting(&self) -> Setting {
        Setting::Connect6
    }

    fn size(&self) -> usize {
        connect6::SIZE
    }

    fn cells(&self) -> Vec<Option<Colour>> {
        Point::all().map(|point| self.board().stone(point)).collect()
    }

    fn last_cells(&self) -> Vec<usize> {
        self.turns().last().into_iter().flat_map(|turn| turn.stones()).map(Point::index).collect()
    }

    fn winning_cells(&self) -> Vec<usize> {
        let Some(Outcome::Win(colour)) = self.outcome() else { return Vec::new() };
        // A six that was set up has no last turn to be found by.
        let is_in_six = |&point: &Point| {
            self.board().stone(point) == Some(colour) && self.board().makes_six(point, colour)
        };
        let Some(stone) = Point::all().find(is_in_six) else { return Vec::new() };
        let line = |direction| {
            let run = (0..).map_while(move |count| stone.step(direction, count));
            let run = run.take_while(|&point| self.board().stone(point) == Some(colour));
            run.map(Point::index).collect::<Vec<_>>()
        };
        DIRECTIONS.into_iter().map(line).find(|line| line.len() >= WINDOW).unwrap_or_default()
    }
}

impl Grid for hex::Position {
    const SHAPE: Shape = Shape::Rhombus;

    fn setting(&self) -> Setting {
        Setting::Hex { size: self.size(), swap: self.has_swap_rule() }
    }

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
