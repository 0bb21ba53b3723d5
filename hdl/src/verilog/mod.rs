//! From a block to checked Verilog text.
//!
//! rust-hdl translates some Rust into Verilog that means something else, without a word. [`emit`]
//! refuses those forms, so that a block does in Verilator and on the chip what it does in Rust.

mod constants;
mod fold;
mod index;
mod meaning;
mod sized;
#[cfg(test)]
mod tests;
mod trap;
mod unroll;
mod walk;

use rust_hdl::core::check_error::{CheckError, PathedName};
use rust_hdl::prelude::{Block, check_all};

/// Why a block has no faithful Verilog.
#[derive(Debug, thiserror::Error)]
#[error("the design cannot be translated to Verilog:{}", list(.faults))]
pub struct Error {
    faults: Vec<String>,
}

impl Error {
    pub(crate) fn of(fault: impl ToString) -> Error {
        Error { faults: vec![fault.to_string()] }
    }
}

/// The Verilog of `block` and of all within it, with `block` as the module `top`.
pub fn emit(mut block: impl Block) -> Result<String, Error> {
    block.connect_all();
    check_all(&block).map_err(|error| Error { faults: wiring_faults(error) })?;
    let text = walk::translate(&block).map_err(|faults| Error { faults })?;
    Ok(fold::identical_modules(&text))
}

fn wiring_faults(error: CheckError) -> Vec<String> {
    let (signals, fault): (Vec<PathedName>, _) = match error {
        CheckError::OpenSignal(open) => (open.into_values().collect(), "is never driven"),
        CheckError::LogicLoops(signals) => (signals, "is read before it is written"),
        CheckError::WritesToInputs(signals) => (signals, "is an input, but is written"),
    };
    let mut faults: Vec<_> = signals
        .iter()
        .map(|signal| format!("{}: `{}` {fault}", signal.path, signal.name))
        .collect();
    faults.sort();
    faults
}

fn list(faults: &[String]) -> String {
    const SHOWN: usize = 20;
    let mut text: String = faults.iter().take(SHOWN).map(|fault| format!("\n  {fault}")).collect();
    if faults.len() > SHOWN {
        text += &format!("\n  and {} more", faults.len() - SHOWN);
    }
    text
}
