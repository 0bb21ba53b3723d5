//! The arcs that nextpnr's models lack. The delays are from Project X-Ray's `slicem.sdf`, and
//! from Project Trellis's figures for the slowest ECP5.

use super::sdf::{Arc, Delays, Setup};

/// An output, and the picoseconds to it.
type Output = (&'static str, i32);

/// A cell's type, an input, and the outputs that it reaches.
const ARCS: [(&str, &str, &[Output]); 6] = [
    // What a stage of a carry chain sends on when it does not pass its carry.
    (
        "CARRY4",
        "DI0",
        &[
            ("O1", 325),
            ("O2", 488),
            ("O3", 550),
            ("CO0", 327),
            ("CO1", 403),
            ("CO2", 482),
            ("CO3", 445),
        ],
    ),
    ("CARRY4", "DI1", &[("O2", 470), ("O3", 532), ("CO1", 382), ("CO2", 463), ("CO3", 427)]),
    ("CARRY4", "DI2", &[("O3", 367), ("CO2", 292), ("CO3", 299)]),
    ("CARRY4", "DI3", &[("CO3", 305)]),
    // A write to the word that a LUT RAM is reading changes its output.
    ("SLICE_LUTX", "CLK", &[("O5", 1190), ("O6", 1163)]),
    ("TRELLIS_COMB", "WCK", &[("F", 929)]),
];

/// For the data of a RAM32M's odd bits.
const DI2_SETUP_PS: i32 = 384;

pub fn add(delays: &mut Delays) {
    for from in 0..delays.pins.len() {
        let port = delays.pins[from].port;
        let here = ARCS.iter().filter(|arcs| arcs.1 == port && arcs.0 == delays.kind(from));
        let arcs = here.flat_map(|arcs| arcs.2).filter_map(|&(output, delay_ps)| {
            Some(Arc { from, to: delays.beside(from, output)?, delay_ps })
        });
        delays.cell_arcs.extend(Vec::from_iter(arcs));
    }
    let write_enables = delays.setups.iter().filter(|setup| delays.pins[setup.data].port == "WE");
    let odd_bits = write_enables.filter_map(|enable| {
        Some(Setup { data: delays.beside(enable.data, "DI2")?, time_ps: DI2_SETUP_PS, ..*enable })
    });
    delays.setups.extend(Vec::from_iter(odd_bits));
}
