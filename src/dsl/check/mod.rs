//! Type-checks a syntax tree and compiles it.

use std::cmp::Ordering;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Fault;
use super::expr::{Expr, Operator};
use super::parse::{Form, Syntax, parse};
use super::pattern::Pattern;
use super::value::Type;

mod call;

/// What an expression may refer to.
pub trait Scope {
    /// The slot that a name stands for here and its type, or why it cannot be read. The caller fills in the fault's span.
    fn variable(&mut self, name: &str) -> Result<(Arc<str>, Type), Fault>;

    /// Compiles a pattern, or says what is wrong with it or why the pack can have no more.
    fn pattern(&mut self, text: &str) -> Result<Pattern, String>;
}

/// A compiled expression.
#[derive(Debug)]
pub struct Expression {
    pub(super) expr: Expr,
    pub output: Type,
    pub uses: Uses,
}

/// The names that an expression mentions, each with its place in the text.
#[derive(Debug, Default)]
pub struct Uses {
    /// By their slots.
    pub variables: Vec<(Arc<str>, Range<usize>)>,
    pub terms: Vec<(String, Range<usize>)>,
    pub selectors: Vec<(String, Range<usize>)>,
}

/// Compiles an expression in which `it`, if there is one, has the given type.
pub fn compile(text: &str, it: Option<Type>, scope: &mut dyn Scope) -> Result<Expression, Fault> {
    let mut checker = Checker { text, scope, uses: Uses::default(), its: it.into_iter().collect() };
    let Typed { expr, output, .. } = checker.check(&parse(text)?)?;
    Ok(Expression { expr, output, uses: checker.uses })
}

/// Whether a text is one whole expression, whatever it names.
pub fn check_syntax(text: &str) -> Result<(), Fault> {
    parse(text).map(drop)
}

struct Checker<'a> {
    text: &'a str,
    scope: &'a mut dyn Scope,
    uses: Uses,
    /// The types of the items in hand, innermost last.
    its: Vec<Type>,
}

struct Typed {
    expr: Expr,
    output: Type,
    /// How many of the innermost items in hand it may depend on: 1 for `it`, 2 for `outer`.
    reach: usize,
}

impl Typed {
    fn closed(expr: Expr, output: Type) -> Self {
        Self { expr, output, reach: 0 }
    }

    fn into_text(self) -> Self {
        match self.output {
            Type::Text => self,
            _ => Self { expr: Expr::AsText(Box::new(self.expr)), output: Type::Text, reach: self.reach },
        }
    }

    /// Lets every rule that has this `spelling` share one result, if no item in hand can change it.
    fn shared(self, spelling: impl Hash) -> Self {
        if self.reach > 0 || self.expr.is_closed() {
            return self;
        }
        let slot = BuildHasherDefault::<DefaultHasher>::default().hash_one(spelling);
        Self { expr: Expr::Shared(slot, Box::new(self.expr)), ..self }
    }
}

impl Checker<'_> {
    fn check(&mut self, syntax: &Syntax) -> Result<Typed, Fault> {
        let (span, read_before) = (syntax.span.clone(), self.uses.variables.len());
        let typed = match &syntax.form {
            Form::Keyword("it") => self.in_hand(Expr::It, 1, span)?,
            Form::Keyword("outer") => self.in_hand(Expr::Outer, 2, span)?,
            Form::Keyword(word) => Typed::closed(Expr::Bool(*word == "true"), Type::Bool),
            Form::Variable(name) => self.variable(name, span)?,
            Form::Text(text) => Typed::closed(Expr::Text((*text).into()), Type::Text),
            Form::Number(number) => Typed::closed(Expr::Number(*number), Type::Number),
            Form::Call(call) => self.call(call, span)?,
            Form::Not(inner) => {
                let inner = self.check(inner)?;
                Typed { expr: Expr::Not(Box::new(inner.expr)), output: Type::Bool, reach: inner.reach }
            }
            Form::Binary(operator, sides) => binary(operator, self.check(&sides[0])?, self.check(&sides[1])?, span)?,
            Form::Choice(parts) => {
                let condition = self.check(&parts[0])?;
                let branches = parts[1..].iter().map(|branch| self.check(branch)).collect::<Result<_, _>>()?;
                let (branches, output, reach) = unify(branches, span)?;
                Typed {
                    expr: Expr::Choice(Box::new(condition.expr), branches),
                    output,
                    reach: reach.max(condition.reach),
                }
            }
            Form::Record(entries) => self.record(entries)?,
            Form::List(items) => {
                let items = items.iter().map(|item| self.check(item)).collect::<Result<_, _>>()?;
                let (exprs, output, reach) = unify(items, span)?;
                Typed { expr: Expr::List(exprs), output, reach }
            }
        };
        Ok(self.share(typed, syntax.span.clone(), read_before))
    }

    /// Shares the part at `span`, which read the variables from `read_before` on. Two packs may mean different things by one.
    fn share(&self, typed: Typed, span: Range<usize>, read_before: usize) -> Typed {
        let slots = self.uses.variables[read_before..].iter().map(|(slot, _)| slot).collect::<SmallVec<[_; 8]>>();
        typed.shared((&self.text[span], slots))
    }

    fn in_hand(&self, expr: Expr, reach: usize, span: Range<usize>) -> Result<Typed, Fault> {
        let help =
            "`it` is the candidate of a signal, or the item inside `where` and `each`; `outer` is the `it` around that";
        let output = self.its.iter().rev().nth(reach - 1).copied();
        let missing = || {
            Fault::new(format!("there is no `{}` here", &self.text[span.clone()]), span.clone()).help(help.to_owned())
        };
        Ok(Typed { expr, output: output.ok_or_else(missing)?, reach })
    }

    fn variable(&mut self, name: &str, span: Range<usize>) -> Result<Typed, Fault> {
        let (slot, output) = self.scope.variable(name).map_err(|fault| Fault { span: span.clone(), ..fault })?;
        self.uses.variables.push((slot.clone(), span));
        Ok(Typed::closed(Expr::Variable(slot), output))
    }

    fn record(&mut self, entries: &[(&str, Syntax)]) -> Result<Typed, Fault> {
        let (mut compiled, mut reach) = (Vec::new(), 0);
        for (key, syntax) in entries {
            let value = self.check(syntax)?;
            let value = if value.output.reads_as_text() { value.into_text() } else { value };
            reach = reach.max(value.reach);
            compiled.push(((*key).into(), value.expr, matches!(syntax.form, Form::List(_))));
        }
        Ok(Typed { expr: Expr::Record(compiled), output: Type::Record, reach })
    }
}

/// Brings alternatives to one type. Nodes, JSON and text meet as text.
fn unify(mut parts: Vec<Typed>, span: Range<usize>) -> Result<(Vec<Expr>, Type, usize), Fault> {
    let mut output = parts.first().map_or(Type::Text, |part| part.output);
    if let Some(other) = parts.iter().map(|part| part.output).find(|&other| other != output) {
        if !parts.iter().all(|part| part.output.reads_as_text()) {
            let fault = Fault::new(format!("one side gives {output} and another {other}"), span);
            return Err(fault.help("convert one with `.text()`, `.number()` or `.money()`".to_owned()));
        }
        (parts, output) = (parts.into_iter().map(Typed::into_text).collect(), Type::Text);
    }
    let reach = parts.iter().map(|part| part.reach).max().unwrap_or(0);
    Ok((parts.into_iter().map(|part| part.expr).collect(), output, reach))
}

fn binary(symbol: &str, left: Typed, right: Typed, span: Range<usize>) -> Result<Typed, Fault> {
    let types = [left.output, right.output];
    let reach = left.reach.max(right.reach);
    let numeric = types.iter().all(|side| matches!(side, Type::Number | Type::Money | Type::Bool | Type::Json));
    let textual = types.iter().all(|side| side.reads_as_text());
    let amount = if types.contains(&Type::Money) { Type::Money } else { Type::Number };
    let equality = matches!(symbol, "==" | "!=") && (textual || types == [Type::Ref; 2]);
    let (operator, output) = match symbol {
        "and" => (Operator::And, Type::Bool),
        "or" => (Operator::Or, Type::Bool),
        "??" => {
            let (sides, output, reach) = unify(vec![left, right], span.clone())?;
            let sides = sides.try_into().map_err(|_| Fault::new("`??` needs two sides", span))?;
            return Ok(Typed { expr: Expr::Binary(Operator::Otherwise, sides), output, reach });
        }
        "+" if numeric => (Operator::Calculate(|a, b| a + b), amount),
        "-" if numeric => (Operator::Calculate(|a, b| a - b), amount),
        "*" if numeric => (Operator::Calculate(|a, b| a * b), amount),
        "/" if numeric && types[1] == Type::Money => (Operator::Ratio, Type::Number),
        "/" if numeric => (Operator::Divide, amount),
        "+" if !types.contains(&Type::Record) && types.contains(&Type::Text) => (Operator::Concatenate, Type::Text),
        "==" if numeric || equality => (Operator::Compare(Ordering::is_eq), Type::Bool),
        "!=" if numeric || equality => (Operator::Compare(Ordering::is_ne), Type::Bool),
        "<" if numeric => (Operator::Compare(Ordering::is_lt), Type::Bool),
        "<=" if numeric => (Operator::Compare(Ordering::is_le), Type::Bool),
        ">" if numeric => (Operator::Compare(Ordering::is_gt), Type::Bool),
        ">=" if numeric => (Operator::Compare(Ordering::is_ge), Type::Bool),
        _ => {
            let fault = Fault::new(format!("`{symbol}` does not work between {} and {}", types[0], types[1]), span);
            return Err(fault.help("convert a side with `.text()`, `.number()` or `.count()`".to_owned()));
        }
    };
    Ok(Typed { expr: Expr::Binary(operator, Box::new([left.expr, right.expr])), output, reach })
}
