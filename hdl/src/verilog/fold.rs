//! rust-hdl prints a module for every instance; this keeps one of each kind.

use std::collections::HashMap;

/// `text` with each set of identical modules folded into one, which keeps the shortest name.
pub fn identical_modules(text: &str) -> String {
    let (mut modules, rest) = split(text);
    // A module's name is its instance's path, so this puts each before the one that holds it.
    modules.sort_by(|a, b| b.name.cmp(a.name));

    let mut kind_of_name = HashMap::new();
    let mut kind_of_shape = HashMap::new();
    let mut kept: Vec<&Module> = Vec::new();
    for module in &modules {
        let shape = module.body_with(|name| kind_of_name.get(name).map(usize::to_string));
        let kind = *kind_of_shape.entry(shape).or_insert_with(|| {
            kept.push(module);
            kept.len() - 1
        });
        if module.name.len() <= kept[kind].name.len() {
            kept[kind] = module;
        }
        kind_of_name.insert(module.name, kind);
    }

    let kept_name = |name: &str| kind_of_name.get(name).map(|&kind| kept[kind].name.to_owned());
    let print = |module: &&Module| {
        format!("module {}{}endmodule\n\n", module.name, module.body_with(kept_name))
    };
    kept.iter().rev().map(print).chain([rest.trim_start().to_owned()]).collect()
}

struct Module<'a> {
    name: &'a str,
    /// From the list of ports to just before `endmodule`.
    body: &'a str,
}

impl Module<'_> {
    /// The body, with the module of each instance renamed.
    fn body_with(&self, rename: impl Fn(&str) -> Option<String>) -> String {
        let mut body = String::with_capacity(self.body.len());
        for line in self.body.lines().map(str::trim_end) {
            let instance = line.strip_prefix("    ").and_then(|line| line.split_once(' '));
            match instance.and_then(|(module, rest)| Some((rename(module)?, rest))) {
                Some((module, rest)) => body += &format!("    {module} {rest}"),
                None => body += line,
            }
            body.push('\n');
        }
        body
    }
}

/// The generated modules, and what follows them: the declarations of vendor primitives.
fn split(mut text: &str) -> (Vec<Module<'_>>, &str) {
    let mut modules = Vec::new();
    while let Some((module, rest)) = next_module(text) {
        modules.push(module);
        text = rest;
    }
    (modules, text)
}

fn next_module(text: &str) -> Option<(Module<'_>, &str)> {
    let text = &text[text.find("\nmodule top")? + "\nmodule ".len()..];
    let (name, text) = text.split_at(text.find('(')?);
    let (body, rest) = text.split_once(&format!("endmodule // {name}\n"))?;
    Some((Module { name, body }, rest))
}
