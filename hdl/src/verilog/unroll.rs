//! Unrolls loops and gives every signal its Verilog name.
//!
//! rust-hdl would do both as it prints, but it compiles a regular expression for each use of an
//! array, which takes minutes on a large design, and the checks need the names too.

use rust_hdl::core::ast::{
    VerilogBlock, VerilogBlockOrConditional as Otherwise, VerilogExpression as Expression,
    VerilogLink, VerilogStatement as Statement,
};

use super::index;
use super::trap::{Fault, Trap};

/// Each of the `constants` is written in, as the index of a loop is.
pub fn unroll(block: &VerilogBlock, constants: &[(String, usize)]) -> Result<VerilogBlock, Fault> {
    let outermost = constants.iter().map(|(name, value)| (name.as_str(), *value));
    unroll_within(block, &Vec::from_iter(outermost))
}

/// The names of the indices of all the loops in a block.
pub fn loop_indices(block: &[Statement]) -> Vec<String> {
    let within = |statement: &Statement| match statement {
        Statement::Loop(each) => [vec![each.index.clone()], loop_indices(&each.block)].concat(),
        Statement::If(choice) => {
            let otherwise = match &choice.otherwise {
                Otherwise::Block(block) => loop_indices(block),
                Otherwise::Conditional(next) => loop_indices(std::slice::from_ref(next)),
                Otherwise::None => Vec::new(),
            };
            [loop_indices(&choice.then), otherwise].concat()
        }
        Statement::Match(choice) => {
            choice.cases.iter().flat_map(|case| loop_indices(&case.block)).collect()
        }
        _ => Vec::new(),
    };
    block.iter().flat_map(within).collect()
}

/// The index and present value of each enclosing loop, outermost first.
type Loops<'a> = [(&'a str, usize)];

fn unroll_within(block: &VerilogBlock, loops: &Loops) -> Result<VerilogBlock, Fault> {
    let mut flat = Vec::new();
    for statement in block {
        if let Statement::Loop(each) = statement {
            for value in each.from.as_usize()..each.to.as_usize() {
                let loops = [loops, &[(each.index.as_str(), value)]].concat();
                flat.extend(unroll_within(&each.block, &loops)?);
            }
        } else {
            let mut statement = statement.clone();
            resolve_statement(&mut statement, loops)?;
            flat.push(statement);
        }
    }
    Ok(flat)
}

fn resolve_statement(statement: &mut Statement, loops: &Loops) -> Result<(), Fault> {
    match statement {
        Statement::Assignment(target, value) => {
            resolve(target, loops)?;
            resolve(value, loops)?;
        }
        Statement::SliceAssignment { base, offset, replacement, .. } => {
            for part in [base, offset, replacement] {
                resolve(part, loops)?;
            }
        }
        Statement::If(choice) => {
            resolve(&mut choice.test, loops)?;
            choice.then = unroll_within(&choice.then, loops)?;
            match &mut choice.otherwise {
                Otherwise::Block(block) => *block = unroll_within(block, loops)?,
                Otherwise::Conditional(next) => resolve_statement(next, loops)?,
                Otherwise::None => {}
            }
        }
        Statement::Match(choice) => {
            resolve(&mut choice.test, loops)?;
            for case in &mut choice.cases {
                case.block = unroll_within(&case.block, loops)?;
            }
        }
        Statement::Link(links) => {
            for link in links {
                let (VerilogLink::Forward(ends)
                | VerilogLink::Backward(ends)
                | VerilogLink::Bidirectional(ends)) = link;
                resolve_name(&mut ends.owner_name, loops)?;
                resolve_name(&mut ends.other_name, loops)?;
            }
        }
        Statement::Macro(block) => *block = unroll_within(block, loops)?,
        Statement::Loop(_) | Statement::Comment(_) => {}
    }
    Ok(())
}

fn resolve(expression: &mut Expression, loops: &Loops) -> Result<(), Fault> {
    match expression {
        Expression::Signal(name) => resolve_name(name, loops),
        Expression::Literal(_) => Ok(()),
        Expression::Cast(inner, _)
        | Expression::Signed(inner)
        | Expression::Unsigned(inner)
        | Expression::Paren(inner)
        | Expression::Unary(_, inner) => resolve(inner, loops),
        Expression::Binary(left, _, right)
        | Expression::Index(left, right)
        | Expression::Slice(left, _, right) => resolve(left, loops).and(resolve(right, loops)),
        Expression::IndexReplace(word, index, bit) => {
            [word, index, bit].into_iter().try_for_each(|part| resolve(part, loops))
        }
    }
}

/// `rows[i+1]$d$next` becomes `rows$3$d`, and a loop's index becomes its value.
fn resolve_name(name: &mut String, loops: &Loops) -> Result<(), Fault> {
    // A long name comes with a line break in it.
    name.retain(|letter| !letter.is_whitespace());
    if let Some((_, value)) = loops.iter().rfind(|(index, _)| index == name) {
        *name = value.to_string();
    }
    if let Some(signal) = name.strip_suffix("$next") {
        name.truncate(signal.len());
    }
    while let Some((array, rest)) = name.split_once('[') {
        let (index, field) = rest.split_once(']').unwrap_or((rest, ""));
        let index = index::evaluate(index, loops).ok_or_else(|| Trap::ArrayIndex.named(name))?;
        *name = format!("{array}${index}{field}");
    }
    Ok(())
}
