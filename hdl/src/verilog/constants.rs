//! Finds the Rust constants that a block has declared with `constants!`.

use rust_hdl::prelude::*;

/// No field's name starts with a capital.
pub fn is_constant(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}

/// The name and value of each of the block's own.
pub fn constants_of(block: &dyn Block) -> Vec<(String, usize)> {
    let mut finder = Finder { depth: 0, found: Vec::new() };
    block.accept("", &mut finder);
    finder.found
}

struct Finder {
    depth: usize,
    found: Vec<(String, usize)>,
}

impl Probe for Finder {
    fn visit_start_scope(&mut self, _name: &str, _node: &dyn Block) {
        self.depth += 1;
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        if self.depth == 1 && is_constant(name) {
            self.found.push((name.to_owned(), signal.verilog().as_usize()));
        }
    }

    fn visit_end_scope(&mut self, _name: &str, _node: &dyn Block) {
        self.depth -= 1;
    }
}
