//! An engine behind a link, as a whole design.

use std::{panic, thread};

use rust_hdl::prelude::*;

use crate::Form;
use crate::job::{Engine, JobSink, JobSource};
use crate::link::{LEDS, Link, LinkConfig, ParallelLink, ParallelPort, SWITCHES};
use crate::verilog::{Error, emit};

/// The Verilog of an engine in one of its forms.
pub(crate) fn emit_design<E: Engine + 'static>(
    form: Form,
    config: &LinkConfig,
    engine: impl FnOnce() -> E + Send,
) -> Result<String, Error> {
    config.check().map_err(Error::of)?;
    let verilog = on_a_deep_stack(|| emit_around(form, config, Socket::new(engine())))?;
    let ports = [".clock(engine$clock)", ".job$start(engine$job$start)"];
    if !ports.iter().all(|port| verilog.contains(port)) {
        return Err(Error::of("the engine's two ports must be fields named `clock` and `job`"));
    }
    Ok(form.rename(&verilog))
}

fn emit_around(form: Form, config: &LinkConfig, engine: Socket) -> Result<String, Error> {
    let reset_level = Constant::new(form.resets_when_high());
    if let Form::Core(_) = form {
        emit(with_defaults!(Core {
            link: ParallelLink::new(config),
            engine: engine,
            reset_level: reset_level;
            clock, reset_pin, port
        }))
    } else {
        emit(with_defaults!(Top {
            link: Link::new(config),
            engine: engine,
            reset_level: reset_level;
            clock, reset_pin, uart_rx, uart_tx, switches, leds
        }))
    }
}

/// rust-hdl's blocks are values, and a network takes half a megabyte. An unoptimised build copies
/// it more often than a thread's usual stack allows.
fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(32 << 20).spawn_scoped(scope, work);
        thread.expect("a thread can start").join().unwrap_or_else(|why| panic::resume_unwind(why))
    })
}

/// Stands in for any engine, since rust-hdl's logic can reach a port only as a field. The engine
/// takes its place in the Verilog, and it is never simulated.
struct Socket {
    clock: Signal<In, Clock>,
    job: JobSink,
    engine: Box<dyn Engine>,
}

impl Socket {
    fn new(engine: impl Engine + 'static) -> Socket {
        with_defaults!(Socket { engine: Box::new(engine); clock, job })
    }
}

impl Logic for Socket {
    fn update(&mut self) {}
}

impl Block for Socket {
    fn connect_all(&mut self) {
        let (clock, job) = self.engine.ports();
        clock.connect();
        job.link_connect_dest();
        self.engine.connect_all();
    }

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.engine.accept(name, probe);
    }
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
    engine: Socket,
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
    engine: Socket,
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
