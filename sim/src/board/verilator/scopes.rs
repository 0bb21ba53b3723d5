//! Limits a waveform to some blocks, which Verilator calls scopes.

use std::collections::HashMap;

use super::wrapper;
use crate::board::BoardError;

/// The most names in a block's path.
const DEEPEST: usize = 10;

/// Verilator's configuration file, which leaves out all other blocks.
pub(super) fn configuration(blocks: &[String]) -> Result<String, BoardError> {
    let mut text = String::from("`verilator_config\n");
    if !blocks.is_empty() {
        text += "tracing_off -scope \"*\"\n";
    }
    for block in blocks {
        let mut scopes = vec![format!("{}.board", wrapper::MODULE)];
        for (depth, name) in block.split('.').enumerate() {
            let name = wrapper::identifier(name)?;
            if depth == DEEPEST {
                let why = format!("{block} has over {DEEPEST} names; give a block around it");
                return Err(BoardError::Design(why));
            }
            // An array's name stands for all its copies, which rust-hdl calls `lanes$0` and so on.
            let within = |outer| [format!("{outer}.{name}"), format!("{outer}.{name}$*")];
            scopes = scopes.iter().flat_map(within).collect();
        }
        text.extend(scopes.iter().map(|scope| format!("tracing_on -scope \"{scope}.*\"\n")));
    }
    Ok(text)
}

/// Refuses a block that is not in `declarations`, the C++ in which Verilator lists what it traces.
/// Verilator itself says nothing of a scope that matches none.
pub(super) fn check(blocks: &[String], declarations: &str) -> Result<(), BoardError> {
    let functions = (declarations.split("VL_ATTR_COLD void "))
        .filter_map(|text| Some((text.split_once('(')?.0, text.split_once(" {\n")?.1)))
        .collect();
    let mut traced = Vec::new();
    follow(&functions, "Vboard___024root__trace_init_top", &mut Vec::new(), &mut traced);
    let is_traced = |block: &str| {
        let names = [wrapper::MODULE, "board"].into_iter().chain(block.split('.'));
        traced.iter().any(|path| {
            path.len() == names.clone().count()
                && (path.iter().zip(names.clone()))
                    .all(|(it, name)| *it == name || it.starts_with(&format!("{name}$")))
        })
    };
    match blocks.iter().find(|block| !is_traced(block)) {
        Some(block) => Err(BoardError::Design(format!(
            "the design has no block {block}; name one by its path, such as engine or \
             link.receiver. A block's signals include its ports"
        ))),
        None => Ok(()),
    }
}

/// Adds the path of each scope that `function`, or one that it calls, opens below `path`.
fn follow<'a>(
    functions: &HashMap<&str, &'a str>,
    function: &str,
    path: &mut Vec<&'a str>,
    traced: &mut Vec<Vec<&'a str>>,
) {
    let body = functions.get(function).copied().unwrap_or_default();
    for (called, arguments) in body.lines().filter_map(|line| line.trim().split_once('(')) {
        match called {
            "VL_TRACE_PUSH_PREFIX" => {
                path.extend(arguments.split('"').nth(1));
                traced.push(path.clone());
            }
            "VL_TRACE_POP_PREFIX" => drop(path.pop()),
            _ => follow(functions, called, path, traced),
        }
    }
}
