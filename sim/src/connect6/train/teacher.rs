//! A network's second opinion on lessons. A search gives a value for its root alone, and visits for
//! a few stones. A teacher has both for every position, so a smaller network learns more from each.

use sixfold_hdl::connect6::{Weights, tables};

use super::lessons::{Lesson, Lessons, Verdict};
use super::model::Model;
use crate::connect6::cell::{Cell, Side};
use crate::connect6::grid::Grid;
use crate::connect6::threat::prove;
use crate::train::{logistic, softmax};

/// The teacher's share of a label that the search has too.
const TRUST: f32 = 0.6;
/// The visits that stand for a stone which is certain to be chosen.
const CERTAIN: f32 = 4096.0;
/// A stone with less of a chance than this is left out.
const LEAST_SHARE: f32 = 0.001;

impl Lessons {
    /// Blends the priors and values of the `teacher`'s network, if it has one, into the labels.
    pub fn revise(&mut self, teacher: &Weights) {
        let Some(network) = &teacher.network else { return };
        let mut model = Model::new(network);
        for lesson in &mut self.0 {
            model.forward(&lesson.board(), lesson.second);
            lesson.choices = choices(&mut model, lesson);
            lesson.verdict = (!lesson.second).then(|| verdict(&mut model, lesson, teacher));
        }
    }
}

/// Each stone's visits are the root of its share, since a fit squares them.
fn choices(model: &mut Model, lesson: &Lesson) -> Box<[(u16, u16)]> {
    softmax(&mut model.logits);
    let squared = |&(_, visits): &(u16, u16)| f32::from(visits).powi(2);
    let total: f32 = lesson.choices.iter().map(squared).sum();
    let cells = model.patterns.active.iter().map(|place| model.patterns.cell(place).0);
    let shares = cells.zip(&model.logits).map(|(cell, &prior)| {
        let searched = lesson.choices.iter().find(|choice| choice.0 == cell).map_or(0.0, squared);
        (cell, if total > 0.0 { blend(prior, searched / total) } else { prior })
    });
    (shares.filter(|&(_, share)| share >= LEAST_SHARE))
        .map(|(cell, share)| (cell, (share.sqrt() * CERTAIN) as u16))
        .collect()
}

fn verdict(model: &mut Model, lesson: &Lesson, search: &Weights) -> Verdict {
    let tension = lesson.verdict.map_or_else(|| tension(lesson, search), |own| own.tension);
    let foreseen = logistic(model.odds(tension.into()));
    Verdict { tension, chance: lesson.verdict.map_or(foreseen, |own| blend(foreseen, own.chance)) }
}

fn tension(lesson: &Lesson, search: &Weights) -> u8 {
    let mut grid = Grid::default();
    for (cells, side) in lesson.stones.iter().zip([Side::Us, Side::Them]) {
        for &cell in cells {
            grid.lay(Cell(cell), side);
        }
    }
    let (_, scans) = prove(&mut grid, Side::Us, &search.attack, search.tree.efforts[0]);
    tables::tension(scans) as u8
}

fn blend(foreseen: f32, searched: f32) -> f32 {
    TRUST * foreseen + (1.0 - TRUST) * searched
}
