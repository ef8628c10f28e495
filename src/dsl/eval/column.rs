//! Runs an expression for many items at once: each function is called once with all of them, not once for each.
//!
//! The results are those of [`Eval::run`], to which anything that cannot be done this way falls back.

use std::cell::RefCell;

use super::{Call, Eval, Hands};
use crate::dsl::expr::{Argument, Expr, Operator};
use crate::dsl::value::{Item, List};

/// The functions that treat each item by itself, through [`Call::map`], [`Call::keep`] or [`Call::walk`].
#[rustfmt::skip]
pub const ITEM_BY_ITEM: &[&str] = &[
    "visible", "readable", "hinted", "is", "except", "within", "outside", "holding", "before", "after",
    "closest", "parent", "next", "previous", "attr", "link", "hints", "tag", "role", "name", "purpose", "measure",
    "distance", "gap", "density", "portion", "copies", "foreign", "overlap", "text", "says", "which", "matches",
    "mentions", "like", "replace", "lower", "length", "number", "date", "round", "ramp", "abs", "duration",
];

/// A place in the list of items in hand. Rows always ascend.
type Row = u32;

enum Column {
    /// One item for each of these rows, and none for the others.
    Sparse(Vec<Row>, List),
    /// The same for every row.
    Constant(List),
}

/// An evaluator with a list of items, each of which is `it` in turn.
#[derive(Clone, Copy)]
pub(in crate::dsl) struct Columns<'a> {
    pub eval: Eval<'a>,
    pub its: &'a List,
    pub outer: Option<&'a Item>,
}

impl Columns<'_> {
    pub fn all_rows(self) -> Vec<Row> {
        (0..self.its.len() as Row).collect()
    }

    /// Those of the rows for which an expression holds.
    pub fn holding(self, expr: &Expr, mut rows: Vec<Row>) -> Vec<Row> {
        if rows.is_empty() || !self.eval.page.spend(rows.len()) {
            return Vec::new();
        }
        match expr {
            Expr::Binary(Operator::And, sides) => return self.holding(&sides[1], self.holding(&sides[0], rows)),
            Expr::Binary(Operator::Or, sides) => {
                let mut either = self.holding(&sides[0], rows.clone());
                either.extend(self.holding(&sides[1], without(rows, &either)));
                either.sort();
                return either;
            }
            Expr::Not(inner) => return without(rows.clone(), &self.holding(inner, rows)),
            Expr::Binary(Operator::Compare(test), sides) => {
                if let Some([left, right]) = self.both(sides, &rows) {
                    let (mut left, mut right) = (left.reader(), right.reader());
                    rows.retain(|&row| self.eval.page.any_meets(left(row), right(row), *test));
                    return rows;
                }
            }
            _ => match self.column(expr, &rows) {
                Some(Column::Constant(value)) => return if value.holds() { rows } else { Vec::new() },
                Some(Column::Sparse(mut rows, items)) => {
                    let mut items = items.iter();
                    rows.retain(|_| items.next().is_some_and(Item::holds));
                    return rows;
                }
                None => {}
            },
        }
        rows.retain(|&row| self.alone(expr, row).holds());
        rows
    }

    /// For each row, the number that an expression gives first, or else 0.
    pub fn numbers(self, expr: &Expr) -> Vec<f64> {
        let number = |value: &[Item]| value.first().and_then(Item::number).unwrap_or_default();
        let rows = self.all_rows();
        match self.column(expr, &rows) {
            Some(column) => rows.into_iter().map(column.reader()).map(number).collect(),
            None => rows.into_iter().map(|row| number(&self.alone(expr, row))).collect(),
        }
    }

    fn alone(self, expr: &Expr, row: Row) -> List {
        self.eval.eval(expr, Hands { it: self.its.get(row as usize), outer: self.outer })
    }

    fn both(self, [left, right]: &[Expr; 2], rows: &[Row]) -> Option<[Column; 2]> {
        Some([self.column(left, rows)?, self.column(right, rows)?])
    }

    /// None if the rows must be taken one by one.
    fn column(self, expr: &Expr, rows: &[Row]) -> Option<Column> {
        Some(match expr {
            _ if expr.is_closed() => Column::Constant(self.eval.eval(expr, Hands::default())),
            Expr::It if rows.len() == self.its.len() => Column::Sparse(rows.into(), self.its.clone()),
            Expr::It => {
                let its: Vec<Item> = rows.iter().map(|&row| self.its[row as usize].clone()).collect();
                Column::Sparse(rows.into(), its.into())
            }
            Expr::Call { function, input: Some(input), arguments, item_by_item: true } => {
                let Column::Sparse(rows, input) = self.column(input, rows)? else { return None };
                let sources = RefCell::new(Vec::with_capacity(rows.len()));
                let hands = Hands::default();
                let output =
                    (function.run)(&Call { eval: self.eval, input: &input, arguments, hands, sources: Some(&sources) });
                let mut sources = sources.into_inner();
                if sources.len() != output.len() || !sources.is_sorted_by(|a, b| a < b) {
                    return None;
                }
                sources.iter_mut().for_each(|source| *source = rows[*source as usize]);
                Column::Sparse(sources, output)
            }
            Expr::Binary(operator @ (Operator::Calculate(_) | Operator::Divide | Operator::Ratio), sides) => {
                let [left, right] = self.both(sides, rows)?;
                if matches!(&left, Column::Constant(items) if items.len() > 1) || !self.eval.page.spend(rows.len()) {
                    return None;
                }
                let (mut left, mut right) = (left.reader(), right.reader());
                let result = |&row: &Row| {
                    Some((row, self.eval.page.combine(*operator, left(row).first()?, right(row).first()?)?))
                };
                let (rows, items): (Vec<Row>, Vec<Item>) = rows.iter().filter_map(result).unzip();
                Column::Sparse(rows, items.into())
            }
            _ => return None,
        })
    }
}

impl Column {
    /// Gives the items of each row that it is asked for, in ascending order.
    fn reader<'a>(&'a self) -> impl FnMut(Row) -> &'a [Item] {
        let mut place = 0;
        move |row| match self {
            Self::Constant(items) => items,
            Self::Sparse(rows, items) => {
                place += rows[place..].iter().take_while(|&&own| own < row).count();
                if rows.get(place) == Some(&row) { &items[place..=place] } else { &[] }
            }
        }
    }
}

fn without(mut rows: Vec<Row>, unwanted: &[Row]) -> Vec<Row> {
    let mut unwanted = unwanted.iter().peekable();
    rows.retain(|row| unwanted.next_if_eq(&row).is_none());
    rows
}

/// Whether a call gives for a list what it gives for its items one after another.
pub(in crate::dsl) fn goes_item_by_item(function: &str, arguments: &[Argument]) -> bool {
    let is_fixed = |argument: &Argument| !matches!(argument, Argument::Value(value) if !value.is_closed());
    ITEM_BY_ITEM.contains(&function) && arguments.iter().all(is_fixed)
}
