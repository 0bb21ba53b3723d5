//! What nextpnr reports of a routed design.

use std::collections::HashMap;
use std::fmt::Write;

use serde::Deserialize;

use crate::timing;

/// nextpnr's report on the routed design.
#[derive(Deserialize)]
pub struct Routed {
    fmax: HashMap<String, Clock>,
    utilization: HashMap<String, Sites>,
    critical_paths: Vec<Path>,
    /// The slowest path, if it is one of those that nextpnr leaves out.
    #[serde(skip)]
    pub slower: Option<timing::Path>,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct Sites {
    used: u32,
}

#[derive(Deserialize)]
struct Path {
    from: String,
    to: String,
    path: Vec<Hop>,
}

#[derive(Deserialize)]
struct Hop {
    delay: f64,
    net: Option<String>,
    to: Pin,
}

#[derive(Deserialize)]
struct Pin {
    cell: String,
    port: String,
}

impl Routed {
    /// Of the slowest clock, rounded down to a hundredth.
    pub fn fmax_mhz(&self) -> f64 {
        (self.unrounded_fmax_mhz() * 100.0).floor() / 100.0
    }

    pub fn unrounded_fmax_mhz(&self) -> f64 {
        let slower = self.slower.as_ref().map(|path| 1e6 / f64::from(path.period_ps));
        self.fmax.values().map(|clock| clock.achieved).chain(slower).fold(f64::INFINITY, f64::min)
    }

    /// Whether it has a path from one register to another.
    pub fn is_timed(&self) -> bool {
        !self.fmax.is_empty()
    }

    pub fn sites_used(&self, kind: &str) -> u32 {
        self.utilization.get(kind).map_or(0, |sites| sites.used)
    }

    /// The slowest path of each clock: a line a net, with the time at which it arrives.
    pub fn critical_path(&self) -> String {
        let mut text = self.slower.as_ref().map_or_else(String::new, |path| {
            format!("With the arcs that nextpnr leaves out:\n{path}\nWithout them:\n")
        });
        for path in
            self.critical_paths.iter().filter(|path| path.from == path.to && path.from != "<async>")
        {
            let mut time = 0.0;
            for (index, Hop { delay, net, to }) in path.path.iter().enumerate() {
                time += delay;
                let _ = match net {
                    Some(net) => writeln!(text, "{time:6.2} ns  {net}  (wire {delay:.2} ns)"),
                    None if index == 0 || index + 1 == path.path.len() => {
                        writeln!(text, "{time:6.2} ns  pin {} of {}", to.port, to.cell)
                    }
                    None => Ok(()),
                };
            }
        }
        text
    }
}
