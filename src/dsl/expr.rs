//! A checked expression, ready to run: selectors, patterns and terms are already compiled.

use std::cmp::Ordering;
use std::sync::Arc;

use super::pattern::Pattern;
use super::signature::Function;
use crate::page::Selector;
use crate::text::Term;

#[derive(Debug)]
pub enum Expr {
    Text(Box<str>),
    Number(f64),
    Bool(bool),
    It,
    /// The `it` of the enclosing `where` or `each`.
    Outer,
    Variable(Arc<str>),
    Select(Selector),
    /// A part with no free `it`. It runs once per page, for all rules that spell it the same.
    Shared(u64, Box<Expr>),
    Call {
        function: &'static Function,
        input: Option<Box<Expr>>,
        arguments: Vec<Argument>,
        /// It gives for a list what it gives for each item, and its arguments depend on no item in hand.
        item_by_item: bool,
    },
    /// The nodes of the second that lie inside the first; `true` if a node counts as inside itself.
    Inside(Box<[Expr; 2]>, bool),
    /// Reads nodes and JSON as text.
    AsText(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// A condition, the branch for when it holds, and perhaps the one for when it does not.
    Choice(Box<Expr>, Vec<Expr>),
    /// Each key with its value, and whether it holds a list.
    Record(Vec<(Arc<str>, Expr, bool)>),
    List(Vec<Expr>),
}

impl Expr {
    /// Whether no item in hand can change its value.
    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Bool(_) | Self::Shared(..))
    }
}

#[derive(Debug)]
pub enum Argument {
    Value(Expr),
    Literal(Box<str>),
    Pattern(Pattern),
    Term(Term, Box<str>),
    /// The position of the chosen word among the parameter's choices.
    Choice(usize),
}

#[derive(Debug, Clone, Copy)]
pub enum Operator {
    And,
    Or,
    Otherwise,
    Compare(fn(Ordering) -> bool),
    Calculate(fn(f64, f64) -> f64),
    /// Division by a plain number.
    Divide,
    /// Division by an amount, which gives a plain number.
    Ratio,
    Concatenate,
}
