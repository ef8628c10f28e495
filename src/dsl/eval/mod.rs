//! Runs compiled expressions.

pub(super) mod column;
pub(super) mod page;
pub(super) mod said;
pub(super) mod stack;

use std::cell::RefCell;
use std::cmp::Ordering;

use regex::Regex;
use rust_decimal::Decimal;
use smallvec::SmallVec;

use super::check::Expression;
use super::expr::{Argument, Expr, Operator};
use super::value::{Entry, Item, List, MAX_ITEMS};
use crate::page::{Document, NodeId};
use crate::text::{Money, Term};
use column::Columns;
use page::Page;
use stack::with_stack;

/// Gives the values of `$names` and of the engine's results.
pub trait Variables {
    fn value(&self, name: &str) -> List;
}

#[derive(Clone, Copy)]
pub struct Eval<'a> {
    pub page: &'a Page<'a>,
    pub variables: &'a dyn Variables,
}

/// The items in hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Hands<'a> {
    pub it: Option<&'a Item>,
    pub outer: Option<&'a Item>,
}

impl Eval<'_> {
    /// Call it within [`Page::bounded`], which tells whether the result is whole.
    pub fn run(self, expression: &Expression, it: Option<&Item>) -> List {
        self.eval(&expression.expr, Hands { it, outer: None })
    }

    /// What an expression looks up in the whole page with no regard to `it`: each such function or name, and what it finds.
    pub fn page_searches(self, expression: &Expression) -> Vec<(Option<&'static str>, List)> {
        let (mut waiting, mut found) = (vec![(&expression.expr, false)], Vec::new());
        while let Some((expr, is_closed)) = waiting.pop() {
            let parts: Vec<&Expr> = match expr {
                Expr::Shared(_, inner) => {
                    waiting.push((inner, true));
                    continue;
                }
                Expr::Call { function, input: None, .. } if is_closed => {
                    found.push((Some(function.name), self.eval(expr, Hands::default())));
                    continue;
                }
                Expr::Variable(name) => {
                    found.push((None, self.variable(name)));
                    continue;
                }
                Expr::Call { input: Some(input), .. } if is_closed => vec![input],
                Expr::Inside(sides, _) if is_closed => vec![&sides[0]],
                Expr::AsText(inner) | Expr::Not(inner) => vec![inner],
                Expr::Binary(_, sides) => sides.iter().collect(),
                Expr::Choice(condition, branches) => branches.iter().chain([&**condition]).collect(),
                Expr::Record(entries) => entries.iter().map(|(_, value, _)| value).collect(),
                Expr::List(parts) => parts.iter().collect(),
                _ => continue,
            };
            waiting.extend(parts.into_iter().map(|part| (part, false)));
        }
        found
    }

    /// For each of `its`, 1 if the expression holds and else 0; or if `graded`, the number that it gives.
    pub fn run_for_each(self, expression: &Expression, its: &List, graded: bool) -> Vec<f64> {
        let columns = Columns { eval: self, its, outer: None };
        if graded {
            return columns.numbers(&expression.expr);
        }
        let mut values = vec![0.0; its.len()];
        columns.holding(&expression.expr, columns.all_rows()).into_iter().for_each(|row| values[row as usize] = 1.0);
        values
    }

    pub(super) fn eval(self, expr: &Expr, hands: Hands) -> List {
        if !self.page.spend(1) {
            return List::Empty;
        }
        let value = match expr {
            Expr::Text(text) => List::One(Item::Text((**text).into())),
            Expr::Number(number) => List::One(Item::Number(*number)),
            Expr::Bool(value) => List::One(Item::Bool(*value)),
            Expr::It => hands.it.cloned().into(),
            Expr::Outer => hands.outer.cloned().into(),
            Expr::Variable(name) => self.variable(name),
            Expr::Select(selector) if !self.page.spend(selector.candidates(self.page.document.tree)) => List::Empty,
            // The page bounds this list, and a search within each row of a long table needs all of it.
            Expr::Select(selector) => {
                Vec::from_iter(selector.select(self.page.document.tree).into_iter().map(Item::Node)).into()
            }
            Expr::Shared(slot, inner) => self.shared(*slot, inner),
            Expr::Call { function, input, arguments, .. } => {
                let input = input.as_ref().map(|input| self.eval(input, hands)).unwrap_or_default();
                let output = (function.run)(&Call { eval: self, input: &input, arguments, hands, sources: None });
                self.page.spend(output.len() / 8);
                output
            }
            Expr::Inside(sides, including_self) => self.inside(sides, *including_self, hands),
            Expr::AsText(inner) => {
                self.eval(inner, hands).iter().filter_map(|item| Item::text(self.page.text(item))).collect()
            }
            Expr::Not(inner) => List::One(Item::Bool(!self.eval(inner, hands).holds())),
            Expr::Binary(operator, sides) => self.binary(*operator, sides, hands),
            Expr::Choice(condition, branches) => {
                let branch = branches.get(usize::from(!self.eval(condition, hands).holds()));
                branch.map(|branch| self.eval(branch, hands)).unwrap_or_default()
            }
            Expr::Record(entries) => {
                let entry = |(key, value, many): &(_, Expr, bool)| Entry {
                    key: Clone::clone(key),
                    value: self.eval(value, hands),
                    many: *many,
                };
                let filled: Vec<Entry> = entries.iter().map(entry).filter(|entry| !entry.value.is_empty()).collect();
                (!filled.is_empty()).then(|| Item::Record(filled.into())).into()
            }
            Expr::List(parts) => parts.iter().flat_map(|part| self.items(self.eval(part, hands))).collect(),
        };
        if value.len() == MAX_ITEMS {
            self.page.cuts.set(self.page.cuts.get() + 1);
        }
        value
    }

    /// Takes a list apart, paying for each item.
    fn items(self, list: List) -> impl Iterator<Item = Item> {
        let count = if self.page.spend(list.len()) { list.len() } else { 0 };
        (0..count).map(move |index| list[index].clone())
    }

    fn variable(self, slot: &str) -> List {
        with_stack(|| self.variables.value(slot))
    }

    fn shared(self, slot: u64, inner: &Expr) -> List {
        if let Some(known) = self.page.shared.borrow().get(&slot) {
            return known.clone();
        }
        // Packs are checked for cycles one by one; one that only two of them form together ends here.
        self.page.shared.borrow_mut().insert(slot, List::Empty);
        let value = self.page.bounded(|| self.eval(inner, Hands::default())).unwrap_or_default();
        self.page.shared.borrow_mut().insert(slot, value.clone());
        value
    }

    fn inside(self, [holders, wanted]: &[Expr; 2], including_self: bool, hands: Hands) -> List {
        let holders = self.eval(holders, hands);
        if holders.is_empty() {
            return List::Empty;
        }
        let wanted = self.eval(wanted, hands);
        let within = |holder: NodeId| {
            let extent = self.page.document.extent(holder);
            wanted.nodes_in(extent).iter().copied().filter(move |&node| including_self || node != holder)
        };
        let found = holders.nodes().flat_map(within).take_while(|_| self.page.spend(1));
        if holders.len() == 1 { List::of_nodes(found) } else { distinct_nodes(found) }
    }

    fn binary(self, operator: Operator, [left, right]: &[Expr; 2], hands: Hands) -> List {
        let left = self.eval(left, hands);
        let right = || self.eval(right, hands);
        let truth = |value| List::One(Item::Bool(value));
        match operator {
            Operator::And => truth(left.holds() && right().holds()),
            Operator::Or => truth(left.holds() || right().holds()),
            Operator::Otherwise if left.is_empty() => right(),
            Operator::Otherwise => left,
            Operator::Compare(test) => truth(self.page.any_meets(&left, &right(), test)),
            Operator::Calculate(_) | Operator::Divide | Operator::Ratio | Operator::Concatenate => {
                let right = right();
                let results = left.iter().filter_map(|item| self.page.combine(operator, item, right.first()?));
                results.take_while(|_| self.page.spend(1)).collect()
            }
        }
    }
}

impl Page<'_> {
    /// Whether some item on the left and some on the right pass a comparison.
    pub(super) fn any_meets(&self, left: &[Item], right: &[Item], test: fn(Ordering) -> bool) -> bool {
        left.iter().any(|a| self.spend(right.len()) && right.iter().any(|b| self.compare(a, b).is_some_and(test)))
    }

    pub(super) fn combine(&self, operator: Operator, a: &Item, b: &Item) -> Option<Item> {
        match operator {
            Operator::Calculate(apply) => calculate(apply, a, b, false),
            Operator::Divide => calculate(|a, b| a / b, a, b, b.number() != Some(1.0)),
            Operator::Ratio => Some(a.number()? / b.number()?).filter(|ratio| ratio.is_finite()).map(Item::Number),
            _ => Item::text(self.text(a) + self.text(b)),
        }
    }

    /// Amounts compare by value, two nodes by their place, and anything else as text.
    pub fn compare(&self, a: &Item, b: &Item) -> Option<Ordering> {
        match (a, b) {
            (Item::Number(a), Item::Number(b)) => a.partial_cmp(b),
            (Item::Money(a), Item::Money(b)) => Some(a.amount.cmp(&b.amount)),
            (Item::Node(a), Item::Node(b)) | (Item::Ref(a), Item::Ref(b)) => Some(a.cmp(b)),
            (Item::Bool(a), Item::Json(b)) | (Item::Json(b), Item::Bool(a)) => {
                Some(a.to_string().as_str().cmp(b.as_str()?))
            }
            (Item::Number(_) | Item::Money(_) | Item::Bool(_), _)
            | (_, Item::Number(_) | Item::Money(_) | Item::Bool(_)) => a.number()?.partial_cmp(&b.number()?),
            (Item::Json(_), Item::Json(_)) if let (Some(a), Some(b)) = (a.number(), b.number()) => a.partial_cmp(&b),
            _ => Some(self.text(a).cmp(&self.text(b))),
        }
    }
}

/// Arithmetic on an amount gives an amount in the same currency. It has cents if a side has a fraction, or if it `divides` into parts.
fn calculate(apply: fn(f64, f64) -> f64, a: &Item, b: &Item, divides: bool) -> Option<Item> {
    /// Enough for any currency, and few enough to round away the error of floating point.
    const DECIMALS: u32 = 4;
    let result = Some(apply(a.number()?, b.number()?)).filter(|result| result.is_finite())?;
    let ((Item::Money(money), _) | (_, Item::Money(money))) = (a, b) else { return Some(Item::Number(result)) };
    let has_fraction = |side: &Item| match side {
        Item::Money(money) => money.amount.scale() > 0,
        _ => side.number().is_some_and(|number| number.fract() != 0.0),
    };
    let mut amount = Decimal::try_from(result).ok()?.round_dp(DECIMALS);
    if divides || has_fraction(a) || has_fraction(b) {
        amount.rescale(DECIMALS);
    }
    Some(Item::Money(Money { amount, currency: money.currency.clone() }))
}

/// The nodes in their order, each once.
pub(super) fn distinct_nodes(nodes: impl Iterator<Item = NodeId>) -> List {
    let mut seen = rustc_hash::FxHashSet::default();
    List::of_nodes(nodes.filter(|&node| seen.insert(node)))
}

/// What a function of the table is given. The checker has made sure that the arguments fit its parameters.
pub struct Call<'a> {
    pub(super) eval: Eval<'a>,
    pub input: &'a List,
    pub(super) arguments: &'a [Argument],
    pub(super) hands: Hands<'a>,
    /// When the input stands for many calls: for each item of the output, the place of the one that it came from.
    pub(super) sources: Option<&'a RefCell<Vec<u32>>>,
}

impl<'a> Call<'a> {
    pub fn page(&self) -> &'a Page<'a> {
        self.eval.page
    }

    pub fn document(&self) -> &'a Document<'a> {
        &self.eval.page.document
    }

    /// The value of an argument. With no input there is nothing to use it on, so it is not worked out.
    pub fn value(&self, index: usize) -> List {
        if self.input.is_empty() { List::Empty } else { self.value_alone(index) }
    }

    /// The value of an argument of a function that needs no input.
    pub fn value_alone(&self, index: usize) -> List {
        self.value_with(index, self.hands)
    }

    /// The value of the first argument with `item` as `it`.
    pub fn per_item(&self, item: &Item) -> List {
        self.value_with(0, Hands { it: Some(item), outer: self.hands.it })
    }

    fn value_with(&self, index: usize, hands: Hands) -> List {
        match self.arguments.get(index) {
            Some(Argument::Value(expr)) => self.eval.eval(expr, hands),
            _ => List::Empty,
        }
    }

    /// One of the engine's results.
    pub fn result(&self, name: &str) -> List {
        self.eval.variable(name)
    }

    pub fn literals(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.arguments
            .iter()
            .filter_map(|argument| if let Argument::Literal(text) = argument { Some(&**text) } else { None })
    }

    pub fn literal(&self) -> &'a str {
        self.literals().next().unwrap_or_default()
    }

    pub fn terms(&self) -> impl Iterator<Item = (Term, &'a str)> + use<'a> {
        self.arguments.iter().filter_map(|argument| {
            if let Argument::Term(term, name) = argument { Some((*term, &**name)) } else { None }
        })
    }

    pub fn term_list(&self) -> SmallVec<[Term; 4]> {
        self.terms().map(|(term, _)| term).collect()
    }

    pub fn pattern(&self) -> Option<&'a Regex> {
        if let Some(Argument::Pattern(pattern)) = self.arguments.first() { pattern.regex() } else { None }
    }

    pub fn choice(&self) -> usize {
        if let Some(Argument::Choice(index)) = self.arguments.first() { *index } else { 0 }
    }

    pub fn keep(&self, mut test: impl FnMut(&Item) -> bool) -> List {
        self.map(|item| test(item).then(|| item.clone()))
    }

    pub fn keep_nodes(&self, mut test: impl FnMut(NodeId) -> bool) -> List {
        self.map(|item| item.node().filter(|&node| test(node)).map(Item::Node))
    }

    /// Keeps the items for which the first argument holds.
    pub fn keep_where(&self) -> List {
        let ([_, _, ..], [Argument::Value(test)]) = (&**self.input, self.arguments) else {
            return self.keep(|item| self.per_item(item).holds());
        };
        let columns = Columns { eval: self.eval, its: self.input, outer: self.hands.it };
        let rows = columns.holding(test, columns.all_rows());
        rows.into_iter().map(|row| self.input[row as usize].clone()).collect::<Vec<_>>().into()
    }

    /// Turns each item into none, one or many, for as long as the rule has steps left.
    pub fn map<I: IntoIterator<Item = Item>>(&self, mut convert: impl FnMut(&'a Item) -> I) -> List {
        let (page, mut sources) = (self.page(), self.sources.map(RefCell::borrow_mut));
        let input: &'a [Item] = self.input;
        if let ([only], None) = (input, &sources) {
            return if page.spend(1) { convert(only).into_iter().collect() } else { List::Empty };
        }
        let mut output = Vec::new();
        for (place, item) in input.iter().enumerate().take_while(|_| page.spend(1)) {
            for converted in convert(item) {
                if output.len() == MAX_ITEMS {
                    return output.into();
                } else if output.is_empty() {
                    output.reserve(input.len() - place);
                }
                output.push(converted);
                sources.iter_mut().for_each(|sources| sources.push(place as u32));
            }
        }
        output.into()
    }

    pub fn map_nodes(&self, mut convert: impl FnMut(NodeId) -> Option<Item>) -> List {
        self.map(|item| item.node().and_then(&mut convert))
    }

    pub fn map_text<I: IntoIterator<Item = Item>>(&self, mut convert: impl FnMut(&str) -> I) -> List {
        self.map(|item| convert(&self.page().text(item)))
    }

    /// Moves from each node to others. A node reached twice is given once.
    pub fn walk<I: IntoIterator<Item = NodeId>>(&self, mut step: impl FnMut(NodeId) -> I) -> List {
        if self.input.len() == 1 || self.sources.is_some() {
            return self.map(|item| item.node().map(&mut step).into_iter().flatten().map(Item::Node));
        }
        distinct_nodes(self.input.nodes().take_while(|_| self.page().spend(1)).flat_map(step))
    }

    pub fn each(&self) -> List {
        self.map(|item| self.eval.items(self.per_item(item)))
    }
}
