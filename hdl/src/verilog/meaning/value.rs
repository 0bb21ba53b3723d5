//! What is known of an expression's value before the design runs.

use rust_hdl::prelude::VerilogLiteral;

/// The size in Verilog of a number written without one.
pub const INTEGER_BITS: usize = 32;

#[derive(Clone, Copy)]
pub struct Value {
    /// The width at which Rust wraps it; none for an integer, which takes its neighbour's.
    pub width: Option<usize>,
    /// Verilog's width for a signal or a literal.
    pub size: usize,
    /// Bounds on the value in Rust. `u128::MAX` stands for anything larger too.
    pub least: u128,
    pub most: u128,
    /// In Verilog, bits above `width` may differ from Rust's.
    pub spills: bool,
    /// The size of the narrowest signed operand, if the value is signed in Rust.
    pub sign_width: Option<usize>,
    /// Verilog treats it as unsigned, as it does whatever has one unsigned operand.
    pub unsigned: bool,
}

impl Value {
    pub fn unsigned(width: usize) -> Value {
        Value {
            width: Some(width),
            size: width,
            least: 0,
            most: largest(width),
            spills: false,
            sign_width: None,
            unsigned: true,
        }
    }

    pub fn signed(width: usize) -> Value {
        Value { sign_width: Some(width), unsigned: false, ..Value::unsigned(width) }
    }

    pub fn integer(number: u128) -> Value {
        Value { width: None, least: number, most: number, ..Value::unsigned(INTEGER_BITS) }
    }

    pub fn literal(literal: &VerilogLiteral) -> Value {
        // A literal shows its size and value only in print.
        let text = format!("{literal:x}");
        let (size, digits) = text.split_once("'h").unwrap_or_default();
        let size = size.parse().unwrap_or(INTEGER_BITS);
        match u128::from_str_radix(digits, 16) {
            Ok(number) => Value { size, ..Value::integer(number) },
            Err(_) => Value::unsigned(size),
        }
    }

    pub fn sign_lost(self) -> bool {
        self.sign_width.is_some() && self.unsigned
    }

    /// The type of an operation on `self` and `other`, which spills if either does.
    pub fn with(self, other: Value) -> Value {
        Value {
            width: self.width.max(other.width),
            spills: self.spills || other.spills,
            sign_width: self.sign_width.into_iter().chain(other.sign_width).min(),
            unsigned: self.unsigned || other.unsigned,
            ..self
        }
    }

    /// The result of an operation done in `context` bits whose unwrapped result lies in `range`;
    /// none if it may be negative or huge.
    pub fn within(self, range: Option<(u128, u128)>, context: usize) -> Value {
        let limit = self.width.map_or(u128::MAX, largest);
        match range.filter(|&(_, most)| most <= limit && most < u128::MAX) {
            Some((least, most)) => Value { least, most, ..self },
            None => {
                let spills = self.spills || self.width.is_some_and(|width| context > width);
                Value { least: 0, most: limit, spills, ..self }
            }
        }
    }
}

/// The largest number that fits in `width` bits.
pub fn largest(width: usize) -> u128 {
    if width < 128 { (1 << width) - 1 } else { u128::MAX }
}
