//! Walks a design, checking each module and handing it on to rust-hdl's printer.

use std::collections::HashSet;

use rust_hdl::prelude::*;

use super::meaning::Names;
use super::trap::{Fault, Trap, is_keyword};
use super::unroll::{loop_indices, unroll};

/// The Verilog, a module an instance, or else a line for each fault.
pub fn translate(block: &dyn Block) -> Result<String, Vec<String>> {
    let mut walk = Walk::default();
    block.accept("top", &mut walk);
    if walk.faults.is_empty() { Ok(walk.printer.defines()) } else { Err(walk.faults) }
}

#[derive(Default)]
struct Walk {
    printer: ModuleDefines,
    /// The modules that have been entered and not yet left, outermost first.
    modules: Vec<Module>,
    /// The interfaces that have been entered, within the innermost module.
    interfaces: Vec<String>,
    faults: Vec<String>,
    reported: HashSet<(Trap, String)>,
}

struct Module {
    instance: String,
    code: Code,
    names: Names,
    indices: Vec<String>,
}

impl Walk {
    /// Notes a fault, but only once for all passes of a loop and all copies of a block.
    fn report(&mut self, Fault { trap, text }: Fault) {
        if self.reported.insert((trap, text.replace(|c: char| c.is_ascii_digit(), ""))) {
            let path: Vec<_> = self.modules.iter().map(|module| &*module.instance).collect();
            self.faults.push(format!("{}: `{text}`: {trap}", path.join(".")));
        }
    }
}

impl Probe for Walk {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let code = node.hdl();
        let indices = match &code {
            Verilog::Combinatorial(block) => loop_indices(block),
            _ => Vec::new(),
        };
        let (code, fault) = match code {
            Verilog::Combinatorial(block) => match unroll(&block) {
                Ok(block) => (Verilog::Combinatorial(block), None),
                Err(fault) => (Verilog::Empty, Some(fault)),
            },
            other => (other, None),
        };
        let code = Code(code);
        self.printer.visit_start_scope(name, &code);
        self.modules.push(Module {
            instance: name.to_owned(),
            code,
            names: Names::default(),
            indices,
        });
        if let Some(fault) = fault.or_else(|| is_keyword(name).then(|| Trap::Keyword.named(name))) {
            self.report(fault);
        }
    }

    fn visit_start_namespace(&mut self, name: &str, node: &dyn Block) {
        self.printer.visit_start_namespace(name, node);
        self.interfaces.push(format!("{name}$"));
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        self.printer.visit_atom(name, signal);
        let name = self.interfaces.concat() + name;
        if is_keyword(&name) {
            self.report(Trap::Keyword.named(&name));
        }
        if self.modules.last().is_some_and(|module| module.indices.contains(&name)) {
            self.report(Trap::Shadowed.named(&name));
        }
        if let [.., parent, module] = &mut self.modules[..]
            && signal.kind().is_parameter()
        {
            parent.names.declare(format!("{}${name}", module.instance), signal);
        }
        if let Some(module) = self.modules.last_mut() {
            module.names.declare(name, signal);
        }
    }

    fn visit_end_namespace(&mut self, name: &str, node: &dyn Block) {
        self.printer.visit_end_namespace(name, node);
        self.interfaces.pop();
    }

    fn visit_end_scope(&mut self, name: &str, node: &dyn Block) {
        self.printer.visit_end_scope(name, node);
        let mut faults = Vec::new();
        if let Some(Module { code: Code(Verilog::Combinatorial(block)), names, .. }) =
            self.modules.last()
        {
            names.check_block(block, &mut faults);
        }
        faults.into_iter().for_each(|fault| self.report(fault));
        self.modules.pop();
    }
}

/// A module's unrolled code, dressed as the block that the printer asks it of.
struct Code(Verilog);

impl Logic for Code {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        self.0.clone()
    }
}

impl Block for Code {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, _name: &str, _probe: &mut dyn Probe) {}
}
