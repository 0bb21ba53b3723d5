//! Walks a design, checking each module and printing its statements. rust-hdl prints the rest.

use std::collections::HashSet;

use regex::{Captures, Regex};
use rust_hdl::core::ast::{VerilogBlock, VerilogStatement as Statement};
use rust_hdl::core::verilog_gen::verilog_link_extraction;
use rust_hdl::prelude::*;

use super::constants::{constants_of, is_constant};
use super::meaning::Names;
use super::sized;
use super::trap::{Fault, Trap, is_keyword};
use super::unroll::{loop_indices, unroll};

/// The Verilog, a module an instance, or else a line for each fault.
pub fn translate(block: &dyn Block) -> Result<String, Vec<String>> {
    let mut walk = Walk::default();
    block.accept("top", &mut walk);
    if walk.faults.is_empty() {
        Ok(fill_in(&walk.printer.defines(), &walk.blocks))
    } else {
        Err(walk.faults)
    }
}

/// Starts the comment that rust-hdl is given to print in place of a module's statements.
const PLACEHOLDER: &str = "statements of module ";

/// Replaces each `always` block that holds only a placeholder.
fn fill_in(text: &str, blocks: &[String]) -> String {
    let pattern = format!(r" *always @\(\*\) begin\s*// {PLACEHOLDER}(\d+)\s*end\n");
    let placeholder = Regex::new(&pattern).expect("the pattern is fixed");
    let block = |found: &Captures| &blocks[found[1].parse::<usize>().expect("we wrote the number")];
    placeholder.replace_all(text, block).into_owned()
}

#[derive(Default)]
struct Walk {
    printer: ModuleDefines,
    /// The modules that have been entered and not yet left, outermost first.
    modules: Vec<Module>,
    /// The interfaces that have been entered, within the innermost module.
    interfaces: Vec<String>,
    /// Each module's printed statements, in the order in which the modules were entered.
    blocks: Vec<String>,
    faults: Vec<String>,
    reported: HashSet<(Trap, String)>,
}

struct Module {
    instance: String,
    /// Its place in [`Walk::blocks`].
    number: usize,
    statements: Option<VerilogBlock>,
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
        let number = self.blocks.len();
        self.blocks.push(String::new());
        let (code, statements, fault) = match code {
            Verilog::Combinatorial(block) => match unroll(&block, &constants_of(node)) {
                Ok(block) => {
                    let links = Statement::Link(verilog_link_extraction(&block));
                    let placeholder = Statement::Comment(format!("{PLACEHOLDER}{number}"));
                    (Verilog::Combinatorial(vec![links, placeholder]), Some(block), None)
                }
                Err(fault) => (Verilog::Empty, None, Some(fault)),
            },
            Verilog::Custom(text) => (Verilog::Custom(sized::template(&text)), None, None),
            other => (other, None, None),
        };
        self.printer.visit_start_scope(name, &Code(code));
        self.modules.push(Module {
            instance: name.to_owned(),
            number,
            statements,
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
        if is_constant(name) {
            return;
        }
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
        if let Some(Module { number, statements: Some(block), names, .. }) = self.modules.last() {
            names.check_block(block, &mut faults);
            if faults.is_empty() {
                self.blocks[*number] = sized::print(block, names);
            }
        }
        faults.into_iter().for_each(|fault| self.report(fault));
        self.modules.pop();
    }
}

/// A module's code, dressed as the block that the printer asks it of.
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
