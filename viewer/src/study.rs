//! What the twin of each game says about a position.

use serde::Serialize;
use sixfold_rules::wire::FramedGame;
use sixfold_rules::{Colour, Game, Proof, Report, connect6, hex};
use sixfold_sim::Twin;
use sixfold_sim::connect6::analysis;
use sixfold_sim::hex::HexTwin;

use crate::Grid;

/// A game whose positions the twin can search.
pub trait Study: Grid {
    /// A budget that takes about a tenth of a second: scans, or in Hex playouts.
    const QUICK_BUDGET: u32;

    /// `None` if the game is over.
    fn search(&self, budget: u32) -> Option<Finding<Self::Turn>>;
}

/// The result of one search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(bound = "T: ToString")]
pub struct Finding<T> {
    #[serde(serialize_with = "spelt")]
    pub turn: T,
    /// For dark, whoever is to move: from `-Report::CERTAIN` to `Report::CERTAIN`.
    pub value: i16,
    pub proof: Option<Proven>,
    /// `turn` and, after a proven win, turns of both sides that lead to it.
    #[serde(serialize_with = "each_spelt")]
    pub line: Vec<T>,
}

/// A side that wins by force within so many of its own turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Proven {
    pub winner: Colour,
    pub within: u8,
}

pub(crate) fn spelt<S: serde::Serializer>(turn: &impl ToString, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&turn.to_string())
}

fn each_spelt<S: serde::Serializer>(turns: &[impl ToString], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(turns.iter().map(ToString::to_string))
}

/// A report's value, which is for the side that searched, as dark sees it.
pub(crate) fn for_dark(report: Report, searched: Colour) -> i16 {
    if searched == Colour::Dark { report.value } else { report.value.saturating_neg() }
}

impl<T: Copy> Finding<T> {
    fn new(turn: T, report: Report, line: Vec<T>, searched: Colour) -> Self {
        let proof = report.proof.map(|proof| match proof {
            Proof::Win(within) => Proven { winner: searched, within },
            Proof::Loss(within) => Proven { winner: searched.other(), within },
        });
        let line = if line.is_empty() { vec![turn] } else { line };
        Finding { turn, value: for_dark(report, searched), proof, line }
    }
}

/// The scanner's view of a Connect6 position, for the page's overlays.
#[derive(Default, Serialize)]
pub(crate) struct Scan {
    threats: Vec<Threat>,
    scores: Vec<u8>,
}

#[derive(Serialize)]
struct Threat {
    colour: Colour,
    cells: Vec<usize>,
}

impl Scan {
    pub(crate) fn of(game: &connect6::Position) -> Scan {
        let index = |point: connect6::Point| point.row() * connect6::SIZE + point.column();
        let threats = [Colour::Dark, Colour::Light].into_iter().flat_map(|colour| {
            let windows = analysis::threats(game, colour).into_iter();
            windows.map(move |window| Threat { colour, cells: window.map(index).into() })
        });
        Scan { threats: threats.collect(), scores: analysis::scores(game).into() }
    }
}

impl Study for connect6::Position {
    const QUICK_BUDGET: u32 = 200_000;

    fn search(&self, budget: u32) -> Option<Finding<connect6::Turn>> {
        let (line, report) = analysis::best_line(self, budget)?;
        Some(Finding::new(*line.first()?, report, line, self.to_move()))
    }
}

impl Study for hex::Position {
    const QUICK_BUDGET: u32 = 200_000;

    fn search(&self, budget: u32) -> Option<Finding<hex::Turn>> {
        if self.outcome().is_some() {
            return None;
        }
        let job = self.to_search(0, budget).into();
        let choice = HexTwin::new(self.size()).search(&job, &mut || false);
        let turn = self.turn_from(&choice).ok()?;
        Some(Finding::new(turn, choice.report, Vec::new(), self.to_move()))
    }
}
