//! Prints a module's statements with both sides of every operator and assignment equally wide.
//!
//! rust-hdl's own printer leaves it to Verilog to widen and cut operands, and a linter warns of each
//! case. This one means just the same, which is what [`super::meaning`] has checked, but says it.

mod expression;
#[cfg(test)]
mod tests;
mod widths;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use rust_hdl::core::ast::{
    VerilogBlock, VerilogBlockOrConditional as Otherwise, VerilogConditional,
    VerilogExpression as Expression, VerilogMatch, VerilogStatement as Statement,
};

use super::meaning::Names;

const INDENT: &str = "    ";

/// An `always` block for the statements of an unrolled block, after any functions that it calls.
pub fn print(block: &VerilogBlock, names: &Names) -> String {
    let mut printer = Printer { names, functions: BTreeSet::new(), text: String::new(), depth: 1 };
    printer.block("always @(*)", block);
    let functions = printer.functions.iter().map(|function| format!("{INDENT}{function}\n"));
    functions.chain([printer.text]).collect()
}

/// The Verilog of a flip-flop or a memory, in which rust-hdl gives an enum's value 64 bits.
pub fn template(text: &str) -> String {
    static VARIANT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"= 64('h[0-9a-f]{1,4};)").expect("the pattern is fixed"));
    VARIANT.replace_all(text, "= $1").into_owned()
}

struct Printer<'a> {
    names: &'a Names,
    functions: BTreeSet<String>,
    text: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }

    fn block(&mut self, head: &str, block: &[Statement]) {
        self.line(&format!("{head} begin"));
        self.depth += 1;
        block.iter().for_each(|statement| self.statement(statement));
        self.depth -= 1;
        self.line("end");
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Assignment(target, value) => self.assignment(target, value),
            Statement::SliceAssignment { base, width, offset, replacement } => {
                let slice = Expression::Slice(base.clone().into(), *width, offset.clone().into());
                self.assignment(&slice, replacement);
            }
            Statement::If(choice) => self.conditional("if", choice),
            Statement::Match(choice) => self.case(choice),
            Statement::Macro(block) => block.iter().for_each(|inner| self.statement(inner)),
            Statement::Comment(text) => self.line(&format!("// {text}")),
            // rust-hdl prints the links, and the loops have been unrolled.
            Statement::Link(_) | Statement::Loop(_) => {}
        }
    }

    fn assignment(&mut self, target: &Expression, value: &Expression) {
        let width = self.names.size(target);
        let (target, value) = (self.target(target), self.assigned(value, width));
        self.line(&format!("{target} = {value};"));
    }

    fn conditional(&mut self, keyword: &str, choice: &VerilogConditional) {
        let test = self.truth(&choice.test).text;
        self.block(&format!("{keyword} ({test})"), &choice.then);
        match &choice.otherwise {
            Otherwise::Conditional(next) => match &**next {
                Statement::If(next) => self.conditional("else if", next),
                other => self.block("else", std::slice::from_ref(other)),
            },
            Otherwise::Block(block) => self.block("else", block),
            Otherwise::None => {}
        }
    }

    fn case(&mut self, choice: &VerilogMatch) {
        let labels = choice.cases.iter().map(|case| case.condition.as_str());
        let subject = self.case_subject(&choice.test, labels.clone());
        self.line(&format!("case ({subject})"));
        self.depth += 1;
        for case in &choice.cases {
            self.block(&format!("{}:", case.condition), &case.block);
        }
        // A match that names every variant of an enum may not name every pattern of its bits.
        if labels.into_iter().all(|label| label != "default") {
            self.line("default: ;");
        }
        self.depth -= 1;
        self.line("endcase");
    }
}
