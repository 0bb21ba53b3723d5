//! Verilog's rules for the widths in an expression (IEEE 1364-2005, 5.4), set against Rust's.

use rust_hdl::core::ast::VerilogExpression::{self as Expression, *};
use rust_hdl::core::ast::VerilogOp::{self, *};
use rust_hdl::core::ast::VerilogOpUnary::{All, Any, Neg, Not, Xor};

use super::Names;
use super::value::{INTEGER_BITS, Value, largest};
use crate::verilog::trap::{Fault, Trap};

impl Names {
    /// The width that Verilog gives an expression on its own.
    pub fn size(&self, expression: &Expression) -> usize {
        match expression {
            Signal(name) => self.look_up(name).map_or(INTEGER_BITS, |value| value.size),
            Literal(literal) => Value::literal(literal).size,
            Cast(inner, width) => self.size(inner).max(*width),
            Signed(inner) | Unsigned(inner) | Paren(inner) | Unary(Not | Neg, inner) => {
                self.size(inner)
            }
            Binary(left, Shl | Shr, _) => self.size(left),
            Binary(left, Add | Sub | Mul | BitAnd | BitOr | BitXor, right) => {
                self.size(left).max(self.size(right))
            }
            Binary(..) | Unary(..) | Index(..) => 1,
            Slice(_, width, _) => *width,
            IndexReplace(word, ..) => self.size(word).max(INTEGER_BITS),
        }
    }

    /// The value of an expression, worked out in at least `context` bits, all of which count.
    pub(super) fn exact(&self, expression: &Expression, context: usize) -> Result<Value, Fault> {
        self.widened(expression, usize::MAX, context)
    }

    /// The same, where the lowest `width` bits count.
    pub(super) fn widened(
        &self,
        expression: &Expression,
        width: usize,
        context: usize,
    ) -> Result<Value, Fault> {
        let value = self.value(expression, context.max(self.size(expression)))?;
        if value.spills && value.width.unwrap_or(INTEGER_BITS) < width {
            return Err(Trap::TooWide.at(expression));
        }
        Ok(value)
    }

    fn value(&self, expression: &Expression, context: usize) -> Result<Value, Fault> {
        Ok(match expression {
            Signal(name) => self.look_up(name)?,
            Literal(literal) => Value::literal(literal),
            Paren(inner) => self.value(inner, context)?,
            Cast(inner, width) => {
                let Value { least, most, .. } = self.widened(inner, *width, context)?;
                Value::unsigned(*width).within(Some((least, most)), *width)
            }
            // The cast may also widen, and rust-hdl does not record to what.
            Signed(inner) => Value { width: None, ..self.recast(inner, Value::signed)? },
            Unsigned(inner) => self.recast(inner, Value::unsigned)?,
            // `~|x` is one operator, with a result of one bit.
            Unary(Not, inner) if matches!(**inner, Unary(All | Any | Xor, _)) => {
                self.value(inner, context)?
            }
            Unary(Not, inner) => {
                let value = self.value(inner, context)?;
                // `!true` has a width, though a literal has none.
                let width = value.width.or((self.size(inner) == 1).then_some(1));
                Value { width, ..value }.within(None, context)
            }
            Unary(Neg, inner) => {
                let value = self.value(inner, context)?.within(None, context);
                Value { spills: value.spills || value.sign_width.is_none(), ..value }
            }
            Unary(reduction, inner) => {
                let value = self.exact(inner, 0)?;
                if matches!(reduction, All) && value.width.is_some_and(|w| w < self.size(inner)) {
                    return Err(Trap::TooWide.at(inner));
                }
                Value::unsigned(1)
            }
            Binary(left, LogicalAnd | LogicalOr, right) => {
                self.exact(left, 0).and(self.exact(right, 0))?;
                Value::unsigned(1)
            }
            Binary(left, operator @ (Eq | Ne | Lt | Le | Ge | Gt), right) => {
                if [left, right]
                    .iter()
                    .any(|side| matches!(***side, Binary(_, BitAnd | BitOr | BitXor, _)))
                {
                    return Err(Trap::Precedence.at(expression));
                }
                self.check_comparison(expression, left, operator, right)?;
                Value::unsigned(1)
            }
            Binary(word, Shr, distance) => {
                let (word, distance) = (self.exact(word, context)?, self.exact(distance, 0)?);
                let most = if word.most == u128::MAX {
                    word.most
                } else {
                    word.most >> distance.least.min(127)
                };
                Value { least: 0, most, ..word }
            }
            Binary(word, Shl, distance) => {
                let (word, distance) = (self.value(word, context)?, self.exact(distance, 0)?);
                let most = word.most.checked_mul(1 << distance.most.min(127));
                word.within(most.filter(|_| distance.most < 128).map(|most| (0, most)), context)
            }
            Binary(left, operator, right) => self.arithmetic(left, operator, right, context)?,
            Index(word, index) => self.select(expression, word, index, 1)?,
            Slice(word, width, index) => self.select(expression, word, index, *width)?,
            IndexReplace(word, index, bit) => {
                self.check_index(index).and(self.exact(bit, context))?;
                self.value(word, context)?.within(None, 0)
            }
        })
    }

    /// `$signed` and `$unsigned` take their argument at its own size.
    fn recast(&self, inner: &Expression, cast: fn(usize) -> Value) -> Result<Value, Fault> {
        let size = self.size(inner);
        let value = self.value(inner, size)?;
        let width = value.width.unwrap_or(size);
        Ok(Value {
            spills: value.spills,
            unsigned: cast(width).unsigned || size > width,
            ..cast(width)
        })
    }

    fn arithmetic(
        &self,
        left: &Expression,
        operator: &VerilogOp,
        right: &Expression,
        context: usize,
    ) -> Result<Value, Fault> {
        let a = self.value(left, context)?;
        // A flag can be added to a word, and is widened for it.
        let b = self.widened(right, a.width.unwrap_or(0), context)?;
        let both = a.with(b);
        Ok(match operator {
            Add => {
                both.within(a.least.checked_add(b.least).zip(a.most.checked_add(b.most)), context)
            }
            Sub => {
                both.within(a.least.checked_sub(b.most).zip(a.most.checked_sub(b.least)), context)
            }
            Mul => {
                // Two words give a product of their joint width; with an integer it is an index.
                let width = a.width.zip(b.width).map(|(a, b)| a + b);
                if width.is_some_and(|width| context < width) {
                    let product = Binary(Box::new(left.clone()), Mul, Box::new(right.clone()));
                    return Err(Trap::TooNarrow.at(&product));
                }
                Value { width, ..both }.within(a.most.checked_mul(b.most).map(|most| (0, most)), 0)
            }
            BitAnd => {
                Value { least: 0, most: a.most.min(b.most), spills: a.spills && b.spills, ..both }
            }
            _ => {
                let bits = u128::BITS - a.most.max(b.most).leading_zeros();
                Value { least: 0, most: largest(bits as usize), ..both }
            }
        })
    }

    fn check_comparison(
        &self,
        whole: &Expression,
        left: &Expression,
        operator: &VerilogOp,
        right: &Expression,
    ) -> Result<(), Fault> {
        let context = self.size(left).max(self.size(right));
        let both = self.value(left, context)?.with(self.value(right, context)?);
        if both.sign_lost() && (both.spills || !matches!(operator, Eq | Ne)) {
            return Err(Trap::SignLost.at(whole));
        }
        self.exact(left, context).and(self.exact(right, context)).map(drop)
    }

    fn select(
        &self,
        whole: &Expression,
        word: &Expression,
        index: &Expression,
        width: usize,
    ) -> Result<Value, Fault> {
        match word {
            Signal(name) => self.look_up(name)?,
            Index(..) | Slice(..) => return Err(Trap::SelectOfSelect.at(whole)),
            _ => return Err(Trap::SelectOfExpression.at(whole)),
        };
        self.check_index(index)?;
        Ok(Value::unsigned(width))
    }

    /// `.index()` leaves no trace, but arithmetic on words needs parentheses before it. So bare
    /// arithmetic is on `usize`, which does not wrap, and Verilog must have room for it.
    fn check_index(&self, index: &Expression) -> Result<(), Fault> {
        match index {
            Binary(_, Add | Sub | Mul | Shl, _) if self.size(index) < INTEGER_BITS => {
                Err(Trap::TooNarrow.at(index))
            }
            Binary(..) => self.value(index, self.size(index)).map(drop),
            _ => self.exact(index, 0).map(drop),
        }
    }
}
