//! How Connect6 is drawn and studied.

use sixfold_rules::connect6::{self, DIRECTIONS, Point, WINDOW};
use sixfold_rules::record::Record;
use sixfold_rules::{Colour, Game, Outcome, SetUp};
use sixfold_sim::connect6::analysis;

use crate::study::Threat;
use crate::{Description, Grid, Scan, Shape, Study};

impl Grid for connect6::Position {
    const DESCRIPTION: Description = Description {
        name: Self::NAME,
        title: "Connect6",
        shape: Shape::Square,
        size: connect6::SIZE,
        sizes: None,
        stones_a_turn: 2,
        swaps: false,
        scans: true,
        goals: None,
        rules: &[
            "Dark begins with one stone. After that the sides take turns of two stones, on any \
             empty points.",
            "Six or more of your stones in a row, a column or a diagonal win. A full board is a \
             draw.",
            "Four in a line that can still grow to six are a threat: block it, or it wins on the \
             next turn.",
        ],
    };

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

impl Study for connect6::Position {
    const QUICK_BUDGET: u32 = 200_000;

    fn scan(record: &Record<Self>) -> Scan {
        // The scanner knows no turns, so a half turn's stone is simply on its board.
        let Ok(board) = record.game.set_up(&record.snapshot()) else { return Scan::default() };
        let threats = Colour::BOTH.into_iter().flat_map(|colour| {
            let windows = analysis::threats(&board, colour).into_iter();
            windows.map(move |window| Threat { colour, cells: window.map(Point::index).into() })
        });
        let mut priors = Vec::new();
        if record.game.outcome().is_none() && record.game.stones_to_lay() == 2 {
            priors = analysis::priors(&record.game, record.half_turn.map(connect6::Turn::first));
        }
        let priors = priors.into_iter().map(|(point, share)| (point.index(), share)).collect();
        Scan { threats: threats.collect(), priors }
    }
}
