//! A student's design and an organiser's folder of them, from `sixfold starter` to a table.

mod boards;
mod confinement;
mod faults;
mod layouts;
mod organiser;
mod rust;
mod sources;
mod student;
#[path = "../../examples/testbench/tests/player.rs"]
mod testbench;

use serde_json::Value;

use crate::Desk;

impl Desk {
    /// The starter, for a clock of 10 MHz. That takes a tenth of the cycles to send a byte.
    fn quick_starter(&self, folder: &str) {
        self.exits(0, &format!("starter {folder}"));
        self.edit(&format!("{folder}/connect6.vh"), "100_000_000", "10_000_000");
    }

    /// The same, but it takes the first byte after a reset for its colour, and no later one.
    fn one_game_starter(&self, folder: &str) {
        self.quick_starter(folder);
        let file = format!("{folder}/protocol.v");
        self.edit(&file, r#"(heard == "D" || heard == "L")"#, "state == IDLE");
    }
}

/// The names of a probe's checks that ended so.
fn checks<'a>(report: &'a Value, verdict: &str) -> Vec<&'a str> {
    let checks = report["checks"].as_array().unwrap().iter();
    checks.filter(|it| it["verdict"] == verdict).map(|it| it["name"].as_str().unwrap()).collect()
}
