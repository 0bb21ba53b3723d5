//! One of our own designs: its twin and its Verilog.

use std::fmt;

use anyhow::Result;
use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_hdl::link::LinkConfig;
use sixfold_rules::hex::Size;
use sixfold_sim::Twin;
use sixfold_sim::board::Design;

use crate::players::Spec;

#[derive(Clone)]
pub struct Gateware {
    engine: Engine,
    pub(super) config: LinkConfig,
}

#[derive(Clone, Copy)]
enum Engine {
    Connect6(Profile),
    Hex(Size),
}

impl Gateware {
    /// The Connect6 design that a player's option `profile` names.
    pub fn profiled(spec: &mut Spec) -> Result<Gateware> {
        Ok(Gateware::connect6(spec.option("profile")?.unwrap_or_default()))
    }

    pub fn connect6(profile: Profile) -> Gateware {
        let config = sixfold_hdl::connect6::link_config(profile);
        Gateware { engine: Engine::Connect6(profile), config }
    }

    pub fn hex(size: Size) -> Gateware {
        Gateware { engine: Engine::Hex(size), config: sixfold_hdl::hex::link_config(size) }
    }

    /// The same on another clock or line. The board's budget is a time, so it follows the clock.
    pub fn timed(self, clock_hz: Option<u64>, baud: u32) -> Result<Gateware> {
        let clock_hz = clock_hz.unwrap_or(self.config.clock_hz);
        let budget = (u64::from(self.config.budget) * clock_hz / self.config.clock_hz) as u32;
        let config = LinkConfig { clock_hz, baud, budget, ..self.config };
        config.check()?;
        Ok(Gateware { config, ..self })
    }

    pub(super) fn twin(&self) -> Box<dyn Twin> {
        match self.engine {
            Engine::Connect6(profile) => Box::new(sixfold_sim::connect6::Engine::new(profile)),
            Engine::Hex(size) => Box::new(sixfold_sim::hex::HexTwin::new(size)),
        }
    }

    pub fn verilog(&self) -> Result<String> {
        Ok(match self.engine {
            Engine::Connect6(profile) => {
                sixfold_hdl::connect6::verilog(profile, &Weights::default(), &self.config)?
            }
            Engine::Hex(_) => sixfold_hdl::hex::verilog(&self.config)?,
        })
    }

    pub(super) fn design(&self) -> Result<Design> {
        Ok(Design::new(self.verilog()?, &self.config))
    }
}

impl fmt::Display for Gateware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.engine {
            Engine::Connect6(profile) => write!(f, "the {profile} Connect6 design"),
            Engine::Hex(size) => write!(f, "the {size}×{size} Hex design"),
        }
    }
}
