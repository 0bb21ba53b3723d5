//! What the designs of all games have in common.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};
use sixfold_rules::wire::{BAUD, layout};

use crate::Form;
use crate::link::{LinkConfig, LinkGame};
use crate::verilog::Error;

/// The clock for which a profile's budget is given.
pub(crate) const USUAL_CLOCK_HZ: u64 = 150_000_000;
/// The clocks at that rate in which the budget is to be spent: 0.935 s.
pub const BUDGET_CLOCKS: u64 = USUAL_CLOCK_HZ / 1000 * 935;

/// An engine behind its link: [`connect6::Design`](crate::connect6::Design) or
/// [`hex::Design`](crate::hex::Design). It is shown as, say, `the full Connect6 design`.
pub trait Gateware: fmt::Display + Send + Sync {
    /// Its link, which knows the board's budget and the design's hash.
    fn link(&self) -> LinkConfig;

    /// To move it to another clock, line or budget.
    fn timing_mut(&mut self) -> &mut Timing;

    /// Its Verilog.
    fn verilog(&self, form: Form) -> Result<String, Error>;
}

/// A design's clock and line. They do not change what it plays at a given budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// The clock's frequency.
    pub clock_hz: u64,
    /// The line's bits a second.
    pub baud: u32,
    /// The board's budget. `None` is the profile's, which is a time and so follows the clock. A
    /// slow line takes some of that time.
    pub budget: Option<u32>,
    /// See [`LinkConfig::deadline_cycles`].
    pub deadline_cycles: Option<u32>,
}

impl Timing {
    /// The contest's line, on the Arty S7-50's 150 MHz clock.
    pub const CONTEST: Timing =
        Timing { clock_hz: USUAL_CLOCK_HZ, baud: BAUD, budget: None, deadline_cycles: None };
    /// The fastest line that the link can have on that clock, which shortens simulations.
    pub const FAST: Timing = Timing {
        baud: (USUAL_CLOCK_HZ / LinkConfig::FEWEST_CLOCKS_A_BIT) as u32,
        ..Timing::CONTEST
    };

    /// The link of an engine that completes `budget` in a turn at the usual clock. Its hash is of
    /// this crate's version, `build.rs`'s digest of the game's `logic`, and the engine's `parameters`.
    pub(crate) fn link(
        self,
        game: LinkGame,
        budget: u32,
        logic: &str,
        parameters: impl fmt::Debug,
    ) -> LinkConfig {
        let Timing { clock_hz, baud, deadline_cycles, .. } = self;
        let budget = self.budget.unwrap_or_else(|| self.fitted(game, budget));
        let digest =
            Sha256::digest(format!("{} {logic} {parameters:?}", env!("CARGO_PKG_VERSION")));
        let design_hash =
            u32::from_le_bytes(std::array::from_fn(|byte| digest[byte])) & layout::MAX_COUNT;
        LinkConfig { clock_hz, baud, game, budget, deadline_cycles, design_hash }
    }

    /// The share of a `budget` at [`Timing::CONTEST`] that ends as safely before the deadline here.
    fn fitted(self, game: LinkGame, budget: u32) -> u32 {
        let deadline = |Timing { clock_hz, baud, .. }| {
            u64::from(LinkConfig { clock_hz, baud, ..LinkConfig::new(game, budget) }.deadline())
        };
        let by_clock = u64::from(budget) * self.clock_hz / USUAL_CLOCK_HZ;
        let by_line = u64::from(budget) * deadline(self) / deadline(Timing::CONTEST);
        by_clock.min(by_line).max(1) as u32
    }
}

/// The name of a size of engine. Each game has its own `Profile` for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProfileName {
    /// The least.
    Small,
    /// For an xc7a35t.
    Medium,
    /// For an xc7s50.
    #[default]
    Full,
}

impl ProfileName {
    /// The smallest first.
    pub const ALL: [ProfileName; 3] = [ProfileName::Small, ProfileName::Medium, ProfileName::Full];
}

impl fmt::Display for ProfileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["small", "medium", "full"][*self as usize])
    }
}

impl FromStr for ProfileName {
    type Err = String;

    fn from_str(text: &str) -> Result<ProfileName, String> {
        let known = Self::ALL.into_iter().find(|name| name.to_string().eq_ignore_ascii_case(text));
        known.ok_or_else(|| format!("there is no profile {text:?}: choose small, medium or full"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use sixfold_rules::hex::Size;

    use super::*;
    use crate::{connect6, hex};

    #[test]
    fn the_hash_follows_all_that_changes_the_play_and_nothing_else() {
        let mut others = connect6::Design::default();
        others.weights.attack.filling ^= 1;
        let hex = |profile, size| hex::Design { profile, ..hex::Design::new(size) }.link();
        let links = (ProfileName::ALL.map(|name| connect6::Design::new(name.into()).link()))
            .into_iter()
            .chain([others.link(), hex(hex::Profile::FULL, Size::CONTEST)])
            .chain([Size::CONTEST, Size::LARGEST].map(|size| hex(hex::Profile::SMALL, size)))
            .chain(["old", "new"].map(|logic| Timing::FAST.link(LinkGame::Connect6, 1, logic, ())));
        assert_eq!(HashSet::<u32>::from_iter(links.map(|link| link.design_hash)).len(), 9);

        let before = others.link();
        others.timing = Timing { clock_hz: USUAL_CLOCK_HZ / 2, ..Timing::FAST };
        let after = others.link();
        assert_eq!((after.design_hash, after.budget), (before.design_hash, before.budget / 2));
    }

    #[test]
    fn a_slow_line_or_clock_leaves_the_budget_its_share_of_the_deadline() {
        let scans_a_cycle = |clock_hz, baud| {
            let timing = Timing { clock_hz, baud, ..Timing::CONTEST };
            let link = connect6::Design { timing, ..connect6::Design::default() }.link();
            f64::from(link.budget) / f64::from(link.deadline())
        };
        let usual = scans_a_cycle(USUAL_CLOCK_HZ, BAUD);
        for (clock_hz, baud) in [(USUAL_CLOCK_HZ, 9600), (100_000_000, 38_400), (12_000_000, BAUD)]
        {
            assert!((0.9999..=1.0).contains(&(scans_a_cycle(clock_hz, baud) / usual)), "{baud}");
        }
    }

    #[test]
    fn a_line_that_the_clock_cannot_carry_has_no_verilog() {
        for baud in [BAUD, 0] {
            let timing = Timing { clock_hz: 1000, baud, ..Timing::CONTEST };
            let refusal = hex::Design { timing, ..hex::Design::default() }.verilog(Form::Board);
            let refusal = refusal.unwrap_err().to_string();
            assert!(refusal.contains(&format!("at 1000 Hz and {baud} baud")), "{refusal}");
        }
    }
}
