//! Prints an expression at an exact width.

use rust_hdl::core::ast::VerilogExpression::{self as Expression, *};
use rust_hdl::core::ast::VerilogOp::{self, *};
use rust_hdl::core::ast::VerilogOpUnary::{self, All, Any, Neg, Not, Xor};

use super::Printer;
use super::widths::{Context, bits_in, is_inverted_reduction};
use crate::verilog::meaning::INTEGER_BITS;

/// Some Verilog, and whether it has an operator outside all brackets.
pub struct Term {
    pub text: String,
    open: bool,
}

impl Term {
    fn closed(text: String) -> Term {
        Term { text, open: false }
    }

    fn operand(self) -> String {
        if self.open { format!("({})", self.text) } else { self.text }
    }

    fn after(self, operator: &VerilogOpUnary) -> Term {
        let symbol = match operator {
            Not => '~',
            Neg => '-',
            All => '&',
            Any => '|',
            Xor => '^',
        };
        Term { text: format!("{symbol}{}", self.operand()), open: true }
    }

    fn with(self, operator: &VerilogOp, right: Term) -> Term {
        let symbol = match operator {
            Add => "+",
            Sub => "-",
            Mul => "*",
            LogicalAnd => "&&",
            LogicalOr => "||",
            BitXor => "^",
            BitAnd => "&",
            BitOr => "|",
            Shl => "<<",
            Shr => ">>",
            Eq => "==",
            Lt => "<",
            Le => "<=",
            Ne => "!=",
            Ge => ">=",
            Gt => ">",
        };
        Term { text: format!("{} {symbol} {}", self.operand(), right.operand()), open: true }
    }

    fn signed_if(self, signed: bool) -> Term {
        if signed { Term::closed(format!("$signed({})", self.text)) } else { self }
    }
}

impl Printer<'_> {
    pub(super) fn target(&mut self, target: &Expression) -> String {
        match target {
            Signal(name) => name.clone(),
            _ => self.alone(target).text,
        }
    }

    pub(super) fn assigned(&mut self, value: &Expression, width: usize) -> String {
        match self.variant(value) {
            Some(name) => name.text,
            None => self.low_bits(value, width, self.context(&[value], width)).text,
        }
    }

    /// One bit, which is set unless the expression is zero.
    pub(super) fn truth(&mut self, test: &Expression) -> Term {
        let context = self.context(&[test], 0);
        let width = self.significant(test, context);
        let term = self.low_bits(test, width, context);
        if width == 1 { term } else { term.after(&Any) }
    }

    pub(super) fn case_subject<'a>(
        &mut self,
        subject: &Expression,
        labels: impl Iterator<Item = &'a str>,
    ) -> String {
        let context = self.context(&[subject], INTEGER_BITS);
        let labels = labels.filter_map(|label| self.names.look_up(label).ok());
        let widths = labels.map(|label| bits_in(label.most));
        let width = widths.fold(self.significant(subject, context), usize::max);
        // The labels are integers. Braces keep them from widening the subject's arithmetic.
        let term = self.low_bits(subject, width, context);
        if term.open { format!("{{{}}}", term.text) } else { term.text }
    }

    /// An enum's variant has no width of its own, so it can keep its name where it stands alone.
    fn variant(&self, expression: &Expression) -> Option<Term> {
        let Signal(name) = expression else { return None };
        (name.contains('$') && self.integer(name).is_some()).then(|| Term::closed(name.clone()))
    }

    /// An expression that takes no width from its surroundings, without its leading zeros.
    fn alone(&mut self, expression: &Expression) -> Term {
        let context = self.context(&[expression], 0);
        self.low_bits(expression, self.significant(expression, context), context)
    }

    /// How far a word is shifted. Verilator 5.048 joins two shifts by adding their distances at the
    /// distances' own width, so that `(a << 1'd1) << 1'd1` becomes `a`. These leave room for the sum.
    fn distance(&mut self, expression: &Expression) -> Term {
        const ROOMY: usize = 16;
        let context = self.context(&[expression], 0);
        self.low_bits(expression, self.significant(expression, context).max(ROOMY), context)
    }

    /// A term of exactly `width` bits: the lowest of the value that the expression has in `context`.
    fn low_bits(&mut self, expression: &Expression, width: usize, context: Context) -> Term {
        if let Some(number) = self.number(expression) {
            let kept = if width < 128 { number % (1 << width) } else { number };
            return Term::closed(format!(
                "{width}'{}d{kept}",
                if context.signed { "s" } else { "" }
            ));
        }
        let significant = self.significant(expression, context);
        if significant < width {
            let term = self.low_bits(expression, significant, context);
            return Term::closed(format!("{{{}'d0, {}}}", width - significant, term.text));
        }
        let mut low = |operand| self.low_bits(operand, width, context);
        match expression {
            // What is left of a cast's mask would keep every bit.
            Paren(inner) | Cast(inner, _) => low(inner),
            Unary(operator @ (Not | Neg), inner) if !is_inverted_reduction(expression) => {
                low(inner).after(operator)
            }
            Binary(left, operator @ (Add | Sub | Mul | BitAnd | BitOr | BitXor), right) => {
                low(left).with(operator, low(right))
            }
            Binary(word, Shl, distance) => low(word).with(&Shl, self.distance(distance)),
            Binary(word, Shr, distance) => {
                let shifted =
                    self.low_bits(word, significant, context).with(&Shr, self.distance(distance));
                self.resized(shifted, significant, width).signed_if(context.signed)
            }
            IndexReplace(word, index, bit) => {
                let (word, bit) = (low(word), low(bit));
                let place = Term::closed(format!("{width}'d1")).with(&Shl, self.distance(index));
                let bit = bit.with(&Shl, self.distance(index));
                word.with(&BitAnd, place.after(&Not)).with(&BitOr, bit)
            }
            _ => self.leaf(expression, width, context),
        }
    }

    /// An operand with a width of its own. Only a signed one is ever asked for more bits than it has.
    fn leaf(&mut self, expression: &Expression, width: usize, context: Context) -> Term {
        let size = self.names.size(expression);
        match expression {
            Signal(name) => {
                let is_signed = self.context(&[expression], 0).signed;
                let text = if width > size {
                    let sign = self.select(name, size - 1, 1);
                    format!("{{{{{}{{{sign}}}}}, {name}}}", width - size)
                } else if width == size && is_signed && !context.signed {
                    format!("$unsigned({name})")
                } else {
                    self.select(name, 0, width)
                };
                Term::closed(text).signed_if(context.signed && width != size)
            }
            Signed(inner) | Unsigned(inner) => {
                let (own, kept) = (self.context(&[inner], 0), width.min(size));
                let term = self.low_bits(inner, kept, own);
                let text = self.resized(term, kept, width).text;
                Term::closed(format!("${}signed({text})", if context.signed { "" } else { "un" }))
            }
            Index(word, offset) | Slice(word, _, offset) => {
                let name = self.target(word);
                Term::closed(match self.number(offset) {
                    Some(offset) => self.select(&name, offset as usize, width),
                    None if width == 1 => format!("{name}[{}]", self.offset(word, offset)),
                    None => format!("{name}[{} +: {width}]", self.offset(word, offset)),
                })
            }
            Unary(Not, reduction) => self.alone(reduction).after(&Not),
            Unary(reduction, inner) => {
                let own = self.context(&[inner], 0);
                let bits =
                    if let All = reduction { own.width } else { self.significant(inner, own) };
                self.low_bits(inner, bits, own).after(reduction)
            }
            Binary(left, operator @ (LogicalAnd | LogicalOr), right) => {
                self.truth(left).with(operator, self.truth(right))
            }
            Binary(left, comparison, right) => self.comparison(left, comparison, right),
            _ => unreachable!("`low_bits` prints every other form"),
        }
    }

    fn comparison(&mut self, left: &Expression, operator: &VerilogOp, right: &Expression) -> Term {
        let context = self.context(&[left, right], 0);
        if let Some(outcome) = self.foregone(left, operator, right, context) {
            return Term::closed(format!("1'd{}", u8::from(outcome)));
        }
        let width = self.significant(left, context).max(self.significant(right, context));
        let left = self.low_bits(left, width, context);
        let right = self
            .variant(right)
            .filter(|_| !left.open)
            .unwrap_or_else(|| self.low_bits(right, width, context));
        left.with(operator, right)
    }

    fn select(&self, name: &str, offset: usize, width: usize) -> String {
        if offset == 0 && self.names.look_up(name).is_ok_and(|whole| whole.size == width) {
            name.to_owned()
        } else if width == 1 {
            format!("{name}[{offset}]")
        } else {
            format!("{name}[{}:{offset}]", offset + width - 1)
        }
    }

    /// An offset into a word: just as wide as the word needs or, if it can reach further, an integer.
    fn offset(&mut self, word: &Expression, offset: &Expression) -> String {
        let (needed, context) =
            (bits_in(self.names.size(word) as u128 - 1), self.context(&[offset], 0));
        let width = if self.significant(offset, context) <= needed { needed } else { INTEGER_BITS };
        self.low_bits(offset, width, context).text
    }

    /// Cuts a term, or extends its sign. Verilog selects only from a name, so that takes a function.
    fn resized(&mut self, term: Term, from: usize, to: usize) -> Term {
        let (name, result) = match to.checked_sub(from) {
            Some(0) => return term,
            Some(more) => (
                format!("extend${from}${to}"),
                format!("{{{{{more}{{word$[{}]}}}}, word$}}", from - 1),
            ),
            None => (format!("cut${from}${to}"), format!("word$[{}:0]", to - 1)),
        };
        self.functions.insert(format!(
            "function [{}:0] {name}(input [{}:0] word$); {name} = {result}; endfunction",
            to - 1,
            from - 1
        ));
        Term::closed(format!("{name}({})", term.text))
    }
}
