//! The pins of a whole design, which are the same for both games.

/// Defines `Top`: the link, with an engine of the given type behind it. It is a macro because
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
