//! The probe of a Connect6 board.

use anyhow::Result;
use sixfold_hdl::connect6::Design;
use sixfold_hdl::{Gateware, ProfileName};
use sixfold_referee::probe::{self, Check, Comparison};
use sixfold_rules::connect6::Position;

use crate::probing::Subject;
use crate::weights_file;

pub fn run(subject: &Subject, report: &mut dyn FnMut(Check)) -> Result<()> {
    let design =
        Design { weights: weights_file::read(subject.weights.as_deref())?, ..Design::default() };
    let (board, limit) = subject.connect::<Position>()?;
    let start = Position::default();
    let link_of = |name: ProfileName| Design { profile: name.into(), ..design.clone() }.link();
    let twin_of = &|identity, budget| subject.twin(&start, identity, link_of, budget);
    let positions = &subject.positions(&start, "house")?;
    Ok(probe::connect6(board, limit, Comparison { positions, twin_of }, report)?)
}
