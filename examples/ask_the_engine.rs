//! Asks the gateware, in Verilator, for one turn.
//!
//! Run it with `cargo run --example ask_the_engine`.

use sixfold_hdl::connect6::Design;
use sixfold_rules::connect6::Position;
use sixfold_sim::board::Testbench;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game: Position = "j10 i9i11".parse()?;
    let (turn, report) = Testbench::new(Design::default())?.search(&game, 5000)?;
    println!("{turn} is worth {}, after {} cycles", report.value, report.cycles);
    Ok(())
}
