//! `engine:COMMAND`: a program that plays over standard input and output.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use sixfold_referee::engine::{Launch, Program};

use super::{Limit, Spec};

const STARTUP: Duration = Duration::from_secs(10);

/// The command and the options that engines of both games have.
pub fn launch(spec: &mut Spec) -> Result<Launch> {
    let mut program = Program::parse(&spec.argument("COMMAND")?, &spec.path(""))?;
    let folder = spec.option::<PathBuf>("dir")?.unwrap_or_default();
    program.folder = Some(spec.path(folder)).filter(|folder| !folder.as_os_str().is_empty());
    let startup = spec.option("startup")?.map_or(Some(STARTUP), |Limit(startup)| startup);
    Ok(Launch { program, setup: spec.repeated("setup"), startup })
}
