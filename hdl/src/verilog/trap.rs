//! The forms that rust-hdl 0.46 mistranslates, and what to write instead.

use rust_hdl::core::ast::{VerilogExpression, VerilogStatement};
use rust_hdl::core::verilog_gen::verilog_combinatorial;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Trap {
    #[error("Yosys misreads a select of a select; put the inner one in a local signal")]
    SelectOfSelect,
    #[error("Verilog selects only from a signal; put the expression in a local signal")]
    SelectOfExpression,
    #[error("Verilog works this out in more bits than Rust; put it in a local signal")]
    TooWide,
    #[error("Verilog works this out in fewer bits than Rust; put it in a local signal")]
    TooNarrow,
    #[error("Verilog compares before it does `&`, `|` or `^`; add parentheses")]
    Precedence,
    #[error("a literal makes a signed value unsigned in Verilog; use a Constant<Signed>")]
    SignLost,
    #[error("Verilog does not know this name; make a Rust constant a Constant field")]
    UnknownName,
    #[error(
        "an array index may hold only numbers, loop indices, the block's own arrays' len() and + - * / %"
    )]
    ArrayIndex,
    #[error("a match pattern must be a decimal number, an enum's variant or `_`")]
    Pattern,
    #[error("this is a keyword of Verilog or SystemVerilog; rename it")]
    Keyword,
    #[error("a loop's index has this name too, and would stand in for the signal; rename one")]
    Shadowed,
}

/// A trap, and the Verilog that fell into it.
#[derive(Debug)]
pub struct Fault {
    pub trap: Trap,
    pub text: String,
}

impl Trap {
    pub fn named(self, text: &str) -> Fault {
        Fault { trap: self, text: text.to_owned() }
    }

    pub fn at(self, expression: &VerilogExpression) -> Fault {
        // rust-hdl prints only whole blocks.
        let target = VerilogExpression::Signal("_".to_owned());
        let block =
            verilog_combinatorial(&vec![VerilogStatement::Assignment(target, expression.clone())]);
        let text = block.split_once("_ = ").and_then(|(_, rest)| rest.split_once(';'));
        self.named(text.map_or(&block, |(text, _)| text))
    }
}

/// Whether `name` is one of the keywords that Rust allows, and a designer might choose, for a field.
pub fn is_keyword(name: &str) -> bool {
    const KEYWORDS: &str = "alias always and assert assign assume automatic before begin bind bins \
        bit buf byte case cell checker class clocking config constraint context cover cross default \
        design disable dist edge end event expect export extends force fork function generate global \
        import include initial inout input inside instance int integer interface intersect join \
        large library local logic longint matches medium module nand new nor not null or output \
        package packed parameter primitive priority program property protected pure rand real reg \
        release repeat restrict scalared sequence shortint signed small soft solve specify string \
        strong table tagged task this time tri union unique unsigned until var void wait weak \
        wildcard wire with within wor xnor xor";
    !name.contains('$') && KEYWORDS.split(' ').any(|keyword| keyword == name)
}
