//! How Verilog works out an expression as rust-hdl wrote it (IEEE 1364-2005, 5.4 and 5.5).

use rust_hdl::core::ast::VerilogExpression::{self as Expression, *};
use rust_hdl::core::ast::VerilogOp::{self, *};
use rust_hdl::core::ast::VerilogOpUnary::{All, Any, Neg, Not, Xor};

use super::Printer;
use crate::verilog::meaning::{Value, largest};

/// The width and the signedness that an expression's operands are all brought to.
#[derive(Clone, Copy)]
pub struct Context {
    pub width: usize,
    pub signed: bool,
}

pub fn bits_in(number: u128) -> usize {
    (u128::BITS - number.leading_zeros()).max(1) as usize
}

/// `~|x` and its like are each one operator, with a result of one bit.
pub fn is_inverted_reduction(expression: &Expression) -> bool {
    matches!(expression, Unary(Not, inner) if matches!(**inner, Unary(All | Any | Xor, _)))
}

impl Printer<'_> {
    pub(super) fn context(&self, operands: &[&Expression], at_least: usize) -> Context {
        let sizes = operands.iter().map(|operand| self.names.size(operand));
        let signed = operands.iter().all(|operand| self.is_signed(operand));
        Context { width: sizes.fold(at_least, usize::max), signed }
    }

    fn is_signed(&self, expression: &Expression) -> bool {
        match expression {
            Signal(name) => {
                self.integer(name).is_some()
                    || self.names.look_up(name).is_ok_and(|it| !it.unsigned)
            }
            Signed(_) => true,
            Paren(inner) | Unary(Not | Neg, inner) | Binary(inner, Shl | Shr, _) => {
                self.is_signed(inner)
            }
            Binary(left, Add | Sub | Mul | BitAnd | BitOr | BitXor, right)
            | IndexReplace(left, _, right) => self.is_signed(left) && self.is_signed(right),
            _ => false,
        }
    }

    /// The value of a loop's index or of an enum's variant.
    pub(super) fn integer(&self, name: &str) -> Option<u128> {
        self.names.look_up(name).ok().filter(|value| value.width.is_none()).map(|value| value.most)
    }

    /// The value of a number, or of arithmetic on numbers that cannot have wrapped.
    pub(super) fn number(&self, expression: &Expression) -> Option<u128> {
        match expression {
            Literal(literal) => Some(Value::literal(literal).most),
            Signal(name) => self.integer(name),
            Paren(inner) => self.number(inner),
            Binary(left, operator, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                let result = match operator {
                    Add => left.checked_add(right),
                    Sub => left.checked_sub(right),
                    Mul => left.checked_mul(right),
                    _ => None,
                };
                result.filter(|&result| bits_in(result) < self.names.size(expression))
            }
            _ => None,
        }
    }

    /// The outcome of a comparison that has only one, such as `count >= 0`. A linter warns of those.
    pub(super) fn foregone(
        &self,
        left: &Expression,
        operator: &VerilogOp,
        right: &Expression,
        context: Context,
    ) -> Option<bool> {
        if context.signed || context.width >= 128 {
            return None;
        }
        let range = |side: &Expression| match (side, self.number(side)) {
            (_, Some(number)) => Some((number, number)),
            (Signal(name), _) => self.names.look_up(name).ok().map(|it| (it.least, it.most)),
            _ => Some((0, largest(self.significant(side, context)))),
        };
        let (low, high, if_less) = match operator {
            Lt | Ge => (range(left)?, range(right)?, matches!(operator, Lt)),
            Gt | Le => (range(right)?, range(left)?, matches!(operator, Gt)),
            _ => return None,
        };
        let (always_less, never_less) = (low.1 < high.0, low.0 >= high.1);
        (always_less || never_less).then_some(always_less == if_less)
    }

    /// How many low bits of an expression's value can be other than zero.
    pub(super) fn significant(&self, expression: &Expression, context: Context) -> usize {
        if context.signed {
            return context.width;
        }
        if let Some(number) = self.number(expression) {
            return bits_in(number);
        }
        let of = |operand| self.significant(operand, context);
        let bits = match expression {
            _ if is_inverted_reduction(expression) => 1,
            Paren(inner) | Binary(inner, Shr, _) => of(inner),
            Cast(inner, width) => of(inner).min(*width),
            Binary(left, BitAnd, right) => of(left).min(of(right)),
            Binary(left, BitOr | BitXor, right) => of(left).max(of(right)),
            Binary(left, Add, right) => of(left).max(of(right)) + 1,
            Binary(left, Mul, right) => of(left) + of(right),
            Binary(word, Shl, distance) => match self.number(distance) {
                Some(distance) => of(word) + distance.min(context.width as u128) as usize,
                None => context.width,
            },
            Binary(_, Sub, _) | Unary(Not | Neg, _) | IndexReplace(..) => context.width,
            _ => self.names.size(expression),
        };
        bits.min(context.width)
    }
}
