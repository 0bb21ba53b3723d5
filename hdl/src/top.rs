//! The pins of a whole design, which are the same for both games.

use sha2::{Digest, Sha256};

pub(crate) fn hash(verilog: &str) -> u32 {
    let digest = Sha256::digest(verilog);
    u32::from_le_bytes([digest[0], digest[1], digest[2], digest[3]])
}

/// Defines `emit_top` and `Top`: the link, with an engine of the given type behind it. It is a macro because
/// rust-hdl's logic can reach a port only as a field, which a type parameter does not have.
macro_rules! design_top {
    ($engine:ty) => {
        use rust_hdl::prelude::*;

        use crate::job::JobSource;
        use crate::link::Link;

        #[derive(LogicBlock)]
        struct Top {
            pub clock: Signal<In, Clock>,
            pub reset_n: Signal<In, Bit>,
            pub uart_rx: Signal<In, Bit>,
            pub uart_tx: Signal<Out, Bit>,
            pub switches: Signal<In, Bits<3>>,
            pub leds: Signal<Out, Bits<4>>,

            link: Link,
            engine: $engine,
        }

        impl Top {
            fn new(config: &crate::link::LinkConfig, engine: $engine) -> Self {
                with_defaults!(Top {
                    link: Link::new(config),
                    engine: engine;
                    clock, reset_n, uart_rx, uart_tx, switches, leds
                })
            }
        }

        /// Emits the design twice: the hash of the first text is built into the second, for the
        /// Identity reply.
        fn emit_top(
            config: &crate::link::LinkConfig,
            engine: impl Fn() -> $engine,
        ) -> Result<String, crate::verilog::Error> {
            let design_hash = crate::top::hash(&crate::verilog::emit(Top::new(config, engine()))?);
            let config = crate::link::LinkConfig { design_hash, ..*config };
            crate::verilog::emit(Top::new(&config, engine()))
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
    };
}
