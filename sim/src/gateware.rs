//! One of our own designs: its twin and its Verilog.

use std::fmt;

use sixfold_hdl::connect6::{Profile, Weights};
use sixfold_hdl::link::{ConfigError, LinkConfig};
use sixfold_hdl::{Form, hex};
use sixfold_rules::hex::Size;

use crate::Twin;
use crate::board::{BoardError, Design};
use crate::connect6::Connect6Twin;
use crate::hex::{GuidedTwin, HexTwin};

/// An engine behind its link.
#[derive(Clone, Debug)]
pub struct Gateware {
    pub(crate) engine: Engine,
    /// The link's clock, baud rate and budget, and what it tells the host of the design.
    pub config: LinkConfig,
}

#[derive(Clone, Debug)]
pub(crate) enum Engine {
    Connect6(Profile, Box<Weights>),
    Hex(Size),
    GuidedHex(Size, Box<hex::Weights>),
}

impl Gateware {
    /// With the built-in weights.
    pub fn connect6(profile: Profile) -> Gateware {
        Gateware::connect6_with(profile, Weights::default())
    }

    /// With weights of one's own.
    pub fn connect6_with(profile: Profile, weights: Weights) -> Gateware {
        let config = sixfold_hdl::connect6::weighted_link_config(profile, &weights);
        Gateware { engine: Engine::Connect6(profile, Box::new(weights)), config }
    }

    /// The small Hex engine, which plays by playouts, for a board of that size.
    pub fn hex(size: Size) -> Gateware {
        Gateware { engine: Engine::Hex(size), config: hex::link_config(size) }
    }

    /// The `full` Hex engine, whose search a network with these weights guides.
    pub fn hex_with(size: Size, weights: hex::Weights) -> Gateware {
        let config = hex::weighted_link_config(size, &weights);
        Gateware { engine: Engine::GuidedHex(size, Box::new(weights)), config }
    }

    /// The same on another clock or line. The board's budget is a time, so it follows the clock.
    pub fn timed(self, clock_hz: Option<u64>, baud: u32) -> Result<Gateware, ConfigError> {
        let clock_hz = clock_hz.unwrap_or(self.config.clock_hz);
        let budget = (u64::from(self.config.budget) * clock_hz / self.config.clock_hz) as u32;
        let config = LinkConfig { clock_hz, baud, budget, ..self.config };
        config.check()?;
        Ok(Gateware { config, ..self })
    }

    /// Software that plays as this design does.
    pub fn twin(&self) -> Box<dyn Twin> {
        match self.engine {
            Engine::Connect6(profile, ref weights) => {
                Box::new(Connect6Twin::with_weights(profile, (**weights).clone()))
            }
            Engine::Hex(size) => Box::new(HexTwin::new(size)),
            Engine::GuidedHex(size, ref weights) => {
                Box::new(GuidedTwin::with_weights(size, (**weights).clone()))
            }
        }
    }

    /// The Verilog for a board, whose top module is `top`.
    pub fn verilog(&self) -> Result<String, BoardError> {
        self.verilog_as(Form::Board)
    }

    /// The Verilog in another [`Form`], such as the engine alone.
    pub fn verilog_as(&self, form: Form) -> Result<String, BoardError> {
        let verilog = match self.engine {
            Engine::Connect6(profile, ref weights) => {
                sixfold_hdl::connect6::verilog_as(form, profile, weights, &self.config)
            }
            Engine::Hex(_) => hex::verilog_as(form, &self.config),
            Engine::GuidedHex(_, ref weights) => {
                hex::weighted_verilog_as(form, weights, &self.config)
            }
        };
        verilog.map_err(|why| BoardError::Design(why.to_string()))
    }

    /// The Verilog with its pins, ready for a simulated board.
    pub fn design(&self) -> Result<Design, BoardError> {
        Ok(Design::new(self.verilog()?, &self.config))
    }
}

impl fmt::Display for Gateware {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.engine {
            Engine::Connect6(profile, _) => write!(f, "the {profile} Connect6 design"),
            Engine::Hex(size) => write!(f, "the small {size}×{size} Hex design"),
            Engine::GuidedHex(size, _) => write!(f, "the full {size}×{size} Hex design"),
        }
    }
}
