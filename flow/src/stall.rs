//! nextpnr sets no limit on its placer or its router, and either can go round for ever.

use crate::folder::Heard;

/// Rounds for which the logic may lie settled while the static placer goes on. That happens when
/// two block RAMs start on the very same spot: nothing pushes them apart.
const SETTLED_ROUNDS: u32 = 150;
/// The overlap, in per cent, below which the placer takes logic to be settled.
const SETTLED_OVERLAP: f64 = 10.0;
const PLACER_ROUNDS: u32 = 5000;
/// The static placer's last step, legalising, takes seconds. If no site is left for a cell, it looks
/// for one for ever and prints nothing.
const LEGALISING_MINUTES: u32 = 10;
/// Rounds for which the router may fail to better its count of wires that are used twice.
const FRUITLESS_ROUNDS: u32 = 300;

#[derive(Debug, PartialEq)]
pub enum Stall {
    Placer,
    Router,
}

/// Follows nextpnr's log. Where there are rounds it counts them and not seconds, so that a build is
/// the same on any machine.
#[derive(Default)]
pub struct Watch {
    placer_rounds: u32,
    settled_rounds: u32,
    /// Minutes of silence since legalising began.
    legalising: Option<u32>,
    least_overused: Option<f64>,
    fruitless_rounds: u32,
}

impl Watch {
    pub fn hear(&mut self, heard: Heard) -> Option<Stall> {
        match heard {
            Heard::Line(line) => self.read(line),
            Heard::SilentMinute => {
                let minutes = self.legalising.as_mut()?;
                *minutes += 1;
                (*minutes >= LEGALISING_MINUTES).then_some(Stall::Placer)
            }
        }
    }

    fn read(&mut self, line: &str) -> Option<Stall> {
        self.legalising = line.contains("Strict legalising").then_some(0);
        if let Some(overlap) = figure(line, "overlap: COMB=") {
            self.placer_rounds += 1;
            self.settled_rounds += u32::from(overlap < SETTLED_OVERLAP);
            let stalled =
                self.settled_rounds > SETTLED_ROUNDS || self.placer_rounds > PLACER_ROUNDS;
            return stalled.then_some(Stall::Placer);
        }
        // The static placer gives up on some small designs, which the next placer takes.
        if line.contains("Assertion failure") && line.contains("placer_static") {
            return Some(Stall::Placer);
        }
        let overused = figure(line, " overused=")?;
        if self.least_overused.is_none_or(|least| overused < least) {
            (self.least_overused, self.fruitless_rounds) = (Some(overused), 0);
        }
        self.fruitless_rounds += 1;
        (self.fruitless_rounds > FRUITLESS_ROUNDS).then_some(Stall::Router)
    }
}

fn figure(line: &str, label: &str) -> Option<f64> {
    line.split_once(label)?.1.split([' ', '%']).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_stall(line: impl Fn(u32) -> String) -> Option<Stall> {
        let mut watch = Watch::default();
        (0..1000).find_map(|round| watch.read(&line(round)))
    }

    #[test]
    fn a_placer_stalls_once_only_the_memories_overlap() {
        let line =
            |logic: u32| format!("Info: overlap: COMB={logic}.0%, FF=0.0%, RAM=50.0%, DSP=0.0%");
        assert_eq!(first_stall(|round| line(105 - round / 10)), None);
        assert_eq!(first_stall(|_| line(0)), Some(Stall::Placer));
    }

    #[test]
    fn silence_is_a_stall_only_while_legalising() {
        let after = |last: &str| {
            let mut watch = Watch::default();
            watch.hear(Heard::Line("Info: Strict legalising 31000 cells..."));
            watch.hear(Heard::Line(last));
            (0..100).find_map(|_| watch.hear(Heard::SilentMinute))
        };
        assert_eq!(after("Info: Strict legalising 9 cells..."), Some(Stall::Placer));
        assert_eq!(after("Info: HPWL after legalise: 9"), None);
    }

    #[test]
    fn a_router_stalls_once_it_gains_nothing() {
        let line = |wires: u32| format!("Info:     iter=2 wires=2042 overused={wires} overuse=9");
        assert_eq!(first_stall(|round| line(20 - round / 100)), None);
        assert_eq!(first_stall(|round| line(3 + round % 2)), Some(Stall::Router));
    }
}
