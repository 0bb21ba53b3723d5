use rust_hdl::prelude::*;
use sixfold_rules::hex::Size;

use super::Engine;
use super::constants::BOARD_BUDGET;
use crate::job::JobSource;
use crate::link::{Link, LinkConfig, LinkGame};
use crate::verilog::{Error, emit};

/// The link of the Hex design for a board of `size`: the contest's line, and the board's budget.
pub const fn link_config(size: Size) -> LinkConfig {
    LinkConfig::new(LinkGame::Hex(size.get() as u8), BOARD_BUDGET)
}

/// The Verilog of the whole Hex design, for the board size of `config`.
///
/// # Panics
///
/// If [`LinkConfig::check`] finds fault with the configuration.
pub fn verilog(config: &LinkConfig) -> Result<String, Error> {
    emit(Top::new(config))
}

#[derive(LogicBlock)]
struct Top {
    pub clock: Signal<In, Clock>,
    pub reset_n: Signal<In, Bit>,
    pub uart_rx: Signal<In, Bit>,
    pub uart_tx: Signal<Out, Bit>,
    pub switches: Signal<In, Bits<3>>,
    pub leds: Signal<Out, Bits<4>>,

    link: Link,
    engine: Engine,
}

impl Top {
    fn new(config: &LinkConfig) -> Self {
        Top {
            clock: Signal::default(),
            reset_n: Signal::default(),
            uart_rx: Signal::default(),
            uart_tx: Signal::default(),
            switches: Signal::default(),
            leds: Signal::default(),
            link: Link::new(config),
            engine: Engine::new(Size::new(config.board_size()).expect("the link has checked it")),
        }
    }
}

impl Logic for Top {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, link, engine);
        self.link.reset_n.next = self.reset_n.val();
        self.link.uart_rx.next = self.uart_rx.val();
        self.link.switches.next = self.switches.val();
        self.uart_tx.next = self.link.uart_tx.val();
        self.leds.next = self.link.leds.val();
        JobSource::join(&mut self.link.job, &mut self.engine.job);
    }
}
