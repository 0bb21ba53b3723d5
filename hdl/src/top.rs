//! The ports of a whole design, which are the same for both games.

use std::{panic, thread};

/// rust-hdl's blocks are values, and a network takes half a megabyte. An unoptimised build copies
/// it more often than a thread's usual stack allows.
pub fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(32 << 20).spawn_scoped(scope, work);
        thread.expect("a thread can start").join().unwrap_or_else(|why| panic::resume_unwind(why))
    })
}

/// Defines `emit_design`, which gives an engine of the given type one of its [`crate::Form`]s. It is
/// a macro because rust-hdl's logic can reach a port only as a field, which a type parameter does
/// not have.
macro_rules! design_top {
    ($engine:ty) => {
        use rust_hdl::prelude::*;

        use crate::job::JobSource;
        use crate::link::{LEDS, Link, ParallelLink, ParallelPort, SWITCHES};

        fn emit_design(
            form: Form,
            config: &LinkConfig,
            engine: impl FnOnce() -> $engine + Send,
        ) -> Result<String, Error> {
            config.check().map_err(Error::of)?;
            crate::top::on_a_deep_stack(|| emit_around(form, config, engine()))
        }

        fn emit_around(form: Form, config: &LinkConfig, engine: $engine) -> Result<String, Error> {
            let reset_level = Constant::new(form.resets_when_high());
            let verilog = if let Form::Core(_) = form {
                crate::verilog::emit(with_defaults!(Core {
                    link: ParallelLink::new(config),
                    engine: engine,
                    reset_level: reset_level;
                    clock, reset_pin, port
                }))
            } else {
                crate::verilog::emit(with_defaults!(Top {
                    link: Link::new(config),
                    engine: engine,
                    reset_level: reset_level;
                    clock, reset_pin, uart_rx, uart_tx, switches, leds
                }))
            };
            Ok(form.rename(&verilog?))
        }

        /// The engine behind the serial link, with no register between them.
        #[derive(LogicBlock)]
        struct Top {
            pub clock: Signal<In, Clock>,
            pub reset_pin: Signal<In, Bit>,
            pub uart_rx: Signal<In, Bit>,
            pub uart_tx: Signal<Out, Bit>,
            pub switches: Signal<In, Bits<SWITCHES>>,
            pub leds: Signal<Out, Bits<LEDS>>,

            link: Link,
            engine: $engine,
            reset_level: Constant<Bit>,
        }

        impl Logic for Top {
            #[hdl_gen]
            fn update(&mut self) {
                clock!(self, clock, link, engine);
                self.link.reset_n.next = self.reset_pin.val() != self.reset_level.val();
                self.link.uart_rx.next = self.uart_rx.val();
                self.link.switches.next = self.switches.val();
                self.uart_tx.next = self.link.uart_tx.val();
                self.leds.next = self.link.leds.val();
                JobSource::join(&mut self.link.job, &mut self.engine.job);
            }
        }

        /// The same behind the parallel port.
        #[derive(LogicBlock)]
        struct Core {
            pub clock: Signal<In, Clock>,
            pub reset_pin: Signal<In, Bit>,
            pub port: ParallelPort,

            link: ParallelLink,
            engine: $engine,
            reset_level: Constant<Bit>,
        }

        impl Logic for Core {
            #[hdl_gen]
            fn update(&mut self) {
                clock!(self, clock, link, engine);
                self.link.reset.next = self.reset_pin.val() == self.reset_level.val();
                ParallelPort::link(&mut self.port, &mut self.link.port);
                JobSource::join(&mut self.link.job, &mut self.engine.job);
            }
        }
    };
}
