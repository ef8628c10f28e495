//! The expression language of rule packs.
//!
//! [`compile`] parses and type-checks an expression. [`Eval`] runs it on a [`Page`] and gives a [`List`].
//! There are no loops, no recursion and no I/O, and every run is bounded in steps.

mod check;
mod eval;
mod expr;
mod functions;
mod parse;
mod pattern;
mod signature;
mod value;

use std::ops::Range;

pub use check::{Expression, Scope, check_syntax, compile};
#[cfg(all(test, feature = "cli"))]
pub use eval::page::RULE_STEPS;
pub use eval::page::{Overrun, Page};
pub use eval::stack::with_stack;
pub use eval::{Eval, Variables};
pub use functions::functions;
#[cfg(feature = "cli")]
pub use functions::{GROUPS, SAMPLE};
pub use pattern::Pattern;
#[cfg(feature = "cli")]
pub use signature::{Function, Input, Output, Parameter};
pub use value::{Item, List, Type};

/// A fault in an expression, at a range of its bytes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub message: String,
    pub span: Range<usize>,
    pub help: Option<String>,
}

impl Fault {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span, help: None }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}
