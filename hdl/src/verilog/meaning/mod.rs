//! Checks that a module's statements mean in Verilog what they mean in Rust.
//!
//! Rust wraps each result at its type's width. Verilog first widens every operand to the widest in
//! the expression, and a literal has 32 bits, so a carry or an inverted zero can *spill* above the
//! Rust width. A spill is harmless until something looks at it: a compare, a right shift, a
//! widening cast. The check follows each value's range, so what cannot spill is not refused.

mod expression;
mod value;

use std::collections::HashMap;

use rust_hdl::core::ast::{
    VerilogBlock, VerilogBlockOrConditional as Otherwise, VerilogExpression as Expression,
    VerilogStatement as Statement,
};
use rust_hdl::prelude::{Atom, AtomKind, TypeDescriptor, TypeKind};

use super::trap::{Fault, Trap};
pub use value::{INTEGER_BITS, Value, largest};

/// What each name in one module stands for.
#[derive(Default)]
pub struct Names(HashMap<String, Value>);

impl Names {
    pub fn declare(&mut self, name: String, signal: &dyn Atom) {
        let descriptor = signal.descriptor();
        let value = match descriptor.kind {
            TypeKind::Signed(width) => Value::signed(width),
            _ if signal.kind() == AtomKind::Constant => {
                Value { width: Some(signal.bits()), ..Value::literal(&signal.verilog()) }
            }
            _ => Value::unsigned(signal.bits()),
        };
        self.0.insert(name, value);
        self.declare_variants(&descriptor);
    }

    fn declare_variants(&mut self, descriptor: &TypeDescriptor) {
        match &descriptor.kind {
            TypeKind::Enum(variants) => self.0.extend(
                (0..).zip(variants).map(|(n, name)| (name.replace("::", "$"), Value::integer(n))),
            ),
            TypeKind::Composite(fields) => {
                fields.iter().for_each(|field| self.declare_variants(&field.kind));
            }
            TypeKind::Bits(_) | TypeKind::Signed(_) => {}
        }
    }

    /// A signal, a constant, an enum's variant or the value of a loop's index.
    pub fn look_up(&self, name: &str) -> Result<Value, Fault> {
        let number = || name.parse().ok().map(Value::integer);
        self.0.get(name).copied().or_else(number).ok_or_else(|| Trap::UnknownName.named(name))
    }

    /// Adds the faults of an unrolled block to `faults`.
    pub fn check_block(&self, block: &VerilogBlock, faults: &mut Vec<Fault>) {
        block.iter().for_each(|statement| self.check_statement(statement, faults));
    }

    fn check_statement(&self, statement: &Statement, faults: &mut Vec<Fault>) {
        match statement {
            Statement::Assignment(target, value) => {
                faults.extend(self.check_assignment(self.size(target), value).err());
            }
            Statement::SliceAssignment { width, replacement, .. } => {
                faults.extend(self.check_assignment(*width, replacement).err());
            }
            Statement::If(choice) => {
                faults.extend(self.exact(&choice.test, 0).err());
                self.check_block(&choice.then, faults);
                match &choice.otherwise {
                    Otherwise::Block(block) => self.check_block(block, faults),
                    Otherwise::Conditional(next) => self.check_statement(next, faults),
                    Otherwise::None => {}
                }
            }
            Statement::Match(choice) => {
                faults.extend(self.exact(&choice.test, INTEGER_BITS).err());
                for case in &choice.cases {
                    if case.condition != "default" && self.look_up(&case.condition).is_err() {
                        faults.push(Trap::Pattern.named(&case.condition));
                    }
                    self.check_block(&case.block, faults);
                }
            }
            Statement::Macro(block) => self.check_block(block, faults),
            Statement::Loop(_) | Statement::Comment(_) | Statement::Link(_) => {}
        }
    }

    fn check_assignment(&self, width: usize, expression: &Expression) -> Result<(), Fault> {
        let value = self.widened(expression, width, width)?;
        if value.sign_lost() && value.sign_width.is_some_and(|narrow| narrow < width) {
            return Err(Trap::SignLost.at(expression));
        }
        Ok(())
    }
}
