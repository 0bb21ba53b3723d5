//! A worst path, as `critical-path.txt` shows it.

use std::fmt;

use super::Corner;
use super::analysis::Limit;

/// From one register or memory to another, on the same clock.
#[derive(Clone, Debug)]
pub struct Path {
    pub(super) limit: Limit,
    pub(super) corner: Corner,
    /// The shortest period that it allows, or the time by which it misses its hold.
    pub(super) need_ps: i32,
    /// How many times that goes into a period of the design's clock.
    pub(super) times: f64,
    /// The setup time with the clock's jitter, or the hold time.
    pub(super) margin_ps: i32,
    /// Each cell's output and then the last one's input, with the time since the clock reached the first.
    pub(super) steps: Vec<(i32, String)>,
}

impl Path {
    /// What it needs, in terms of the design's clock.
    pub(super) fn worth_ps(&self) -> i32 {
        (f64::from(self.need_ps) * self.times).round() as i32
    }

    /// Where it ends, without the numbers that tell the bits and the copies of a register apart.
    pub(super) fn register(&self) -> String {
        let end = self.steps.last().and_then(|(_, name)| name.split([',', '[', ' ']).next());
        end.unwrap_or_default().replace(|letter: char| letter == '$' || letter.is_ascii_digit(), "")
    }
}

/// The alternate form has no title.
impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let ns = |time_ps: i32| f64::from(time_ps) / 1000.0;
        let corner = if self.corner == Corner::Fast { "fast" } else { "slow" };
        let (title, sign, margin, total) = match self.limit {
            Limit::Setup => ("slowest path", 1, "setup time and jitter", "the shortest period"),
            Limit::Hold => ("path with the least hold slack", -1, "hold time", "the slack"),
        };
        if !formatter.alternate() {
            writeln!(formatter, "The {title}, at the {corner} corner:")?;
        }
        let (margin_ps, total_ps) = (sign * self.margin_ps, sign * self.need_ps);
        let arrival_ps = self.steps.last().map_or(0, |&(time_ps, _)| time_ps);
        let skew = format!("clock skew, which gives {total}");
        let sums = [(arrival_ps + margin_ps, margin.to_owned()), (total_ps, skew)];
        let mut before_ps = 0;
        for (time_ps, name) in self.steps.iter().chain(&sums) {
            writeln!(
                formatter,
                "{:7.3} ns  {:+.3}  {name}",
                ns(*time_ps),
                ns(time_ps - before_ps)
            )?;
            before_ps = *time_ps;
        }
        if self.times != 1.0 {
            writeln!(
                formatter,
                "It has {:.2} of a period of the design's clock.",
                1.0 / self.times
            )?;
        }
        Ok(())
    }
}
