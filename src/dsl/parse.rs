//! Turns the text of an expression into a syntax tree.

use std::ops::Range;
use std::sync::LazyLock;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use super::Fault;

/// Longer expressions are unreadable, and the bound keeps the tree small.
const MAX_LENGTH: usize = 8000;
/// The parser recurses on brackets, and on each `if`.
const MAX_NESTING: usize = 24;
/// The checker and the evaluator recurse on the tree.
const MAX_DEPTH: usize = 64;

#[derive(pest_derive::Parser)]
#[grammar = "dsl/grammar.pest"]
struct Grammar;

#[derive(Debug)]
pub struct Syntax<'t> {
    pub form: Form<'t>,
    pub span: Range<usize>,
    depth: usize,
}

#[derive(Debug)]
pub enum Form<'t> {
    Keyword(&'t str),
    Variable(&'t str),
    Text(&'t str),
    Number(f64),
    Call(Call<'t>),
    Not(Box<Syntax<'t>>),
    Binary(&'t str, Box<[Syntax<'t>; 2]>),
    /// The condition, and one branch or two.
    Choice(Vec<Syntax<'t>>),
    Record(Vec<(&'t str, Syntax<'t>)>),
    List(Vec<Syntax<'t>>),
}

#[derive(Debug)]
pub struct Call<'t> {
    pub input: Option<Box<Syntax<'t>>>,
    pub name: &'t str,
    pub name_span: Range<usize>,
    pub arguments: Vec<Syntax<'t>>,
}

/// Operators from the loosest to the tightest; `not` has a level to itself.
static LEVELS: LazyLock<[Vec<&str>; 7]> = LazyLock::new(|| {
    ["or", "and", "not", "== != < <= > >=", "??", "+ -", "* /"].map(|operators| operators.split(' ').collect())
});

pub fn parse(text: &str) -> Result<Syntax<'_>, Fault> {
    check_size(text)?;
    let mut pairs = Grammar::parse(Rule::whole, text).map_err(|error| syntax_fault(text, &error))?;
    build(pairs.next().ok_or_else(|| Fault::new("expected an expression", 0..0))?)
}

/// Checks the limits, and finds unclosed quotes and brackets, which a grammar reports far from their cause.
fn check_size(text: &str) -> Result<(), Fault> {
    if text.len() > MAX_LENGTH {
        let fault = Fault::new(format!("the expression is longer than the limit of {MAX_LENGTH} bytes"), 0..1);
        return Err(fault.help("split it up with `let`".to_owned()));
    }
    let (mut open, mut quote, mut choices) = (Vec::new(), None, 0);
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some((_, opening)), _) => quote = quote.filter(|_| c != opening),
            (None, '\'' | '"') => quote = Some((at, c)),
            (None, '(' | '[' | '{') if open.len() == MAX_NESTING => {
                return Err(Fault::new(format!("brackets nest deeper than the limit of {MAX_NESTING}"), at..at + 1));
            }
            (None, '(' | '[' | '{') => open.push((at, c)),
            (None, ')' | ']' | '}') => drop(open.pop()),
            (None, 'i')
                if text[at..].split(|c| !is_letter(c)).next() == Some("if") && !text[..at].ends_with(is_letter) =>
            {
                choices += 1;
                if choices > MAX_NESTING {
                    let fault = Fault::new(format!("there are more `if`s than the limit of {MAX_NESTING}"), at..at + 2);
                    return Err(fault.help("split it up with `let`".to_owned()));
                }
            }
            _ => {}
        }
    }
    match quote.or(open.pop()) {
        Some((at, c)) => Err(Fault::new(format!("this `{c}` is never closed"), at..at + 1)),
        None => Ok(()),
    }
}

fn syntax_fault(text: &str, error: &pest::error::Error<Rule>) -> Fault {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let wanted = match expected {
        _ if expected.contains(&Rule::then_word) => "`then`, as in `if a then b else c`",
        _ if expected.contains(&Rule::operator) => "an operator, `.` or the end",
        [Rule::name | Rule::call] => "a function call such as `text()`",
        [Rule::entry] => "`name: value`",
        _ => "a value: a call such as `css('h1')`, `it`, a `$name`, quoted text or a number",
    };
    let width = text[at..].chars().next().map_or(0, char::len_utf8);
    Fault::new(format!("expected {wanted}"), at..at + width)
}

fn span(pair: &Pair<Rule>) -> Range<usize> {
    pair.as_span().start()..pair.as_span().start() + pair.as_str().trim_end().len()
}

fn node(form: Form, span: Range<usize>) -> Result<Syntax, Fault> {
    let deepest = match &form {
        Form::Call(call) => call.arguments.iter().chain(call.input.as_deref()).map(|part| part.depth).max(),
        Form::Not(inner) => Some(inner.depth),
        Form::Binary(_, sides) => sides.iter().map(|side| side.depth).max(),
        Form::Record(entries) => entries.iter().map(|(_, value)| value.depth).max(),
        Form::List(items) | Form::Choice(items) => items.iter().map(|item| item.depth).max(),
        _ => None,
    };
    match deepest.unwrap_or(0) + 1 {
        depth @ ..=MAX_DEPTH => Ok(Syntax { form, span, depth }),
        _ => Err(Fault::new(format!("the expression is more than the limit of {MAX_DEPTH} steps deep"), span)
            .help("split it up with `let`".to_owned())),
    }
}

fn build(pair: Pair<Rule>) -> Result<Syntax, Fault> {
    let (text, whole) = (pair.as_str(), span(&pair));
    let form = match pair.as_rule() {
        Rule::expression => return operators(&pair.into_inner().collect::<Vec<_>>(), 0),
        Rule::chain => return chain(pair),
        Rule::call => return call(pair, None, whole.start),
        Rule::variable => Form::Variable(&text[1..]),
        Rule::text => Form::Text(&text[1..text.len() - 1]),
        Rule::number => Form::Number(text.parse().unwrap_or_default()),
        Rule::list => Form::List(pair.into_inner().map(build).collect::<Result<_, _>>()?),
        Rule::choice => {
            let parts = pair.into_inner().filter(|part| part.as_rule() == Rule::expression);
            Form::Choice(parts.map(build).collect::<Result<_, _>>()?)
        }
        Rule::record => {
            let parts: Vec<_> = pair.into_inner().flat_map(Pair::into_inner).collect();
            let entries = parts.chunks_exact(2).map(|entry| Ok((key(entry[0].as_str()), build(entry[1].clone())?)));
            Form::Record(entries.collect::<Result<_, _>>()?)
        }
        _ => Form::Keyword(text),
    };
    node(form, whole)
}

/// The key of a record, which stands in quotes if it is no name.
fn key(written: &str) -> &str {
    if written.starts_with(['\'', '"']) { &written[1..written.len() - 1] } else { written }
}

/// Splits a flat run of operands and operators at the operators of one level, and builds the parts at the next.
fn operators<'t>(parts: &[Pair<'t, Rule>], level: usize) -> Result<Syntax<'t>, Fault> {
    let (Some(first), Some(last)) = (parts.first(), parts.last()) else {
        return Err(Fault::new("expected a value", 0..0));
    };
    // Most expressions have no operator.
    let is_lone = parts.len() == 1 && first.as_rule() == Rule::chain;
    let Some(splitters) = LEVELS.get(level).filter(|_| !is_lone) else {
        return match parts {
            [only] => build(only.clone()),
            _ => Err(Fault::new("`not` cannot stand here", span(first)).help("put it in brackets".to_owned())),
        };
    };
    if splitters == &["not"] {
        let count = parts.iter().take_while(|part| part.as_rule() == Rule::not).count();
        let negate = |inner, not: &Pair<Rule>| node(Form::Not(Box::new(inner)), span(not).start..span(last).end);
        return parts[..count].iter().try_rfold(operators(&parts[count..], level + 1)?, negate);
    }
    let splits = |part: &Pair<Rule>| part.as_rule() == Rule::operator && splitters.contains(&part.as_str());
    let mut operands = parts.split(splits);
    let mut left = operators(operands.next().unwrap_or_default(), level + 1)?;
    for (operator, operand) in parts.iter().filter(|part| splits(part)).zip(operands) {
        let sides = Box::new([left, operators(operand, level + 1)?]);
        let end = operand.last().map_or(0, |part| span(part).end);
        left = node(Form::Binary(operator.as_str(), sides), span(first).start..end)?;
    }
    Ok(left)
}

fn chain(pair: Pair<Rule>) -> Result<Syntax, Fault> {
    let whole = span(&pair);
    let mut links = pair.into_inner();
    let primary = build(links.next().ok_or_else(|| Fault::new("expected a value", whole.clone()))?)?;
    links.try_fold(primary, |input, link| call(link, Some(Box::new(input)), whole.start))
}

fn call<'t>(pair: Pair<'t, Rule>, input: Option<Box<Syntax<'t>>>, start: usize) -> Result<Syntax<'t>, Fault> {
    let whole = start..span(&pair).end;
    let mut parts = pair.into_inner();
    let name = parts.next().ok_or_else(|| Fault::new("expected a function's name", whole.clone()))?;
    let arguments = parts.map(build).collect::<Result<_, _>>()?;
    node(Form::Call(Call { input, name: name.as_str(), name_span: span(&name), arguments }), whole)
}
