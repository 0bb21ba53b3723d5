//! Finds the Rust constants that a block has declared with `constants!`, and the lengths of its arrays.

use std::collections::BTreeMap;

use rust_hdl::prelude::*;

/// No field's name starts with a capital.
pub fn is_constant(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}

/// The name and value of each of the block's own. A length has the name that it has in an index:
/// `sums$len()`.
pub fn constants_of(block: &dyn Block) -> Vec<(String, usize)> {
    let mut finder = Finder { depth: 0, found: BTreeMap::new() };
    block.accept("", &mut finder);
    Vec::from_iter(finder.found)
}

struct Finder {
    depth: usize,
    found: BTreeMap<String, usize>,
}

impl Finder {
    fn count(&mut self, name: &str) {
        if self.depth == 1
            && let Some((array, _)) = name.rsplit_once('$')
        {
            *self.found.entry(format!("{array}$len()")).or_default() += 1;
        }
    }
}

impl Probe for Finder {
    fn visit_start_scope(&mut self, name: &str, _node: &dyn Block) {
        self.count(name);
        self.depth += 1;
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        self.count(name);
        if self.depth == 1 && is_constant(name) {
            self.found.insert(name.to_owned(), signal.verilog().as_usize());
        }
    }

    fn visit_end_scope(&mut self, _name: &str, _node: &dyn Block) {
        self.depth -= 1;
    }
}
