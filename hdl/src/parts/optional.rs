use rust_hdl::core::ast::{VerilogExpression, VerilogLink, VerilogStatement};
use rust_hdl::core::verilog_gen::verilog_link_extraction;
use rust_hdl::prelude::*;

/// Finds a block's clock and its port, which are the fields `clock` and `port`.
type Ends<B, Port> = fn(&mut B) -> (&mut Signal<In, Clock>, &mut Port);

/// A block that only some designs have. Without it, every output of the port is zero.
pub struct Optional<B, Port> {
    pub clock: Signal<In, Clock>,
    pub port: Port,
    block: Option<Box<B>>,
    ends: Ends<B, Port>,
}

impl<B, Port: Default> Optional<B, Port> {
    pub fn new(block: Option<B>, ends: Ends<B, Port>) -> Self {
        with_defaults!(Self { block: block.map(Box::new), ends: ends; clock, port })
    }
}

impl<B, Port: LogicLink> Logic for Optional<B, Port> {
    fn update(&mut self) {
        if let Some(block) = &mut self.block {
            let (clock, port) = (self.ends)(block);
            self.clock.link(clock);
            self.port.link(port);
        }
    }

    fn connect(&mut self) {
        self.port.link_connect_source();
        if let Some(block) = &mut self.block {
            let (clock, port) = (self.ends)(block);
            clock.connect();
            port.link_connect_dest();
        }
    }

    fn hdl(&self) -> Verilog {
        let signal = |name: &str| VerilogExpression::Signal(name.to_owned());
        let links = vec![
            VerilogStatement::Assignment(signal("block$clock"), signal("clock")),
            VerilogStatement::Link(Port::link_hdl("", "port", "block$port")),
        ];
        if self.block.is_some() {
            return Verilog::Combinatorial(links);
        }
        let zeros = verilog_link_extraction(&links).into_iter().filter_map(|link| match link {
            VerilogLink::Backward(output) => Some(format!("assign port${} = 0;\n", output.my_name)),
            _ => None,
        });
        Verilog::Wrapper(Wrapper { code: zeros.collect(), cores: String::new() })
    }
}

impl<B: Block, Port: Block + LogicLink> Block for Optional<B, Port> {
    fn connect_all(&mut self) {
        self.connect();
        self.block.iter_mut().for_each(|block| block.connect_all());
    }

    fn update_all(&mut self) {
        self.update();
        self.clock.update_all();
        self.port.update_all();
        self.block.iter_mut().for_each(|block| block.update_all());
    }

    fn has_changed(&self) -> bool {
        self.clock.has_changed()
            || self.port.has_changed()
            || self.block.as_ref().is_some_and(|block| block.has_changed())
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        probe.visit_start_scope(name, self);
        self.clock.accept("clock", probe);
        self.port.accept("port", probe);
        self.block.iter().for_each(|block| block.accept("block", probe));
        probe.visit_end_scope(name, self);
    }
}
