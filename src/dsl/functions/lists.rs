//! Functions on whole lists, on records and on numbers.

use std::cmp::Ordering;

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter};
use crate::dsl::value::{Entry, Item, List, Type};
use crate::text::Money;

const NUMBER: Output = Output::Of(Type::Number);
const A_NUMBER: Parameter = Parameter::Value(Type::Number);
const NUMERIC: Input = Input::Of(&[Type::Number, Type::Money]);

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "where",
        input: Input::Any,
        parameters: &[Parameter::PerItem],
        output: Output::Input,
        doc: "Keeps the items for which the expression holds.",
        example: ("amounts().where(it.money() < 100)", "€89.00"),
        run: |call| call.keep_where(),
    },
    Function {
        name: "each",
        input: Input::Any,
        parameters: &[Parameter::PerItem],
        output: Output::Argument,
        doc: "Runs the expression on each item, and joins the results.",
        example: ("amounts().each(it.tag() + '!')", "del!, b!"),
        run: |call| call.each(),
    },
    Function {
        name: "any",
        input: Input::Any,
        parameters: &[Parameter::PerItem],
        output: Output::Of(Type::Bool),
        doc: "Whether the expression holds for at least one item.",
        example: ("amounts().any(it.money() < 100)", "true"),
        run: |call| List::One(Item::Bool(call.input.iter().any(|item| call.per_item(item).holds()))),
    },
    Function {
        name: "all",
        input: Input::Any,
        parameters: &[Parameter::PerItem],
        output: Output::Of(Type::Bool),
        doc: "Whether the expression fails for no item. So it is true of an empty list.",
        example: ("amounts().all(it.money() < 100)", "false"),
        run: |call| List::One(Item::Bool(call.input.iter().all(|item| call.per_item(item).holds()))),
    },
    Function {
        name: "entry",
        input: Input::Of(&[Type::Record]),
        parameters: &[Parameter::Literal("key")],
        output: Output::Of(Type::Text),
        doc: "What a record has under a key, as text.",
        example: ("{size: 'M'}.entry('size')", "M"),
        run: |call| {
            call.map(|item| {
                let entry = entries(item).iter().find(|entry| *entry.key == *call.literal())?;
                Item::text(call.page().text(entry.value.first()?))
            })
        },
    },
    Function {
        name: "with",
        input: Input::Of(&[Type::Record]),
        parameters: &[Parameter::PerItem],
        output: Output::Input,
        doc: "Adds to each record the keys that it lacks, from a record that the expression gives.",
        example: ("{size: 'M'}.with({label: it.entry('size') + '!'}).entry('label')", "M!"),
        run: |call| {
            call.map(|item| {
                let (own, more) = (entries(item), call.per_item(item));
                let is_new = |new: &&Entry| own.iter().all(|entry| entry.key != new.key);
                let added = more.first().into_iter().flat_map(entries).filter(is_new);
                Some(Item::Record(own.iter().chain(added).cloned().collect()))
            })
        },
    },
    Function {
        name: "when",
        input: Input::Any,
        parameters: &[Parameter::Condition],
        output: Output::Input,
        doc: "The whole list if the condition holds, and nothing otherwise.",
        example: ("'sale'.when(css('del'))", "sale"),
        run: |call| if call.value(0).holds() { call.input.clone() } else { List::Empty },
    },
    Function {
        name: "sort_by",
        input: Input::Any,
        parameters: &[Parameter::PerItem],
        output: Output::Input,
        doc: "Sorts by a number, the least first. Items without one come last.",
        example: ("amounts().sort_by(it.money())", "€89.00, €129.00"),
        run: |call| {
            let key = |item| call.per_item(item).first().and_then(Item::number).unwrap_or(f64::INFINITY);
            let mut keyed: Vec<(f64, &Item)> = call.input.iter().map(|item| (key(item), item)).collect();
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
            keyed.into_iter().map(|(_, item)| item.clone()).collect()
        },
    },
    Function {
        name: "unique",
        input: Input::Of(&[Type::Node, Type::Json, Type::Text, Type::Number, Type::Money]),
        parameters: &[],
        output: Output::Input,
        doc: "Drops repeats of a node or a value.",
        example: ("css('li').tag().unique()", "li"),
        run: |call| unique(call, |item| Some(item.clone())),
    },
    Function {
        name: "unique_by",
        input: Input::Any,
        parameters: &[Parameter::PerItem],
        output: Output::Input,
        doc: "Keeps the first item for each value of the expression, and every item that gives none.",
        example: ("css('li').unique_by(it.length())", "S, XL"),
        run: |call| unique(call, |item| call.per_item(item).first().cloned()),
    },
    Function {
        name: "first",
        input: Input::Any,
        parameters: &[],
        output: Output::Input,
        doc: "The first item.",
        example: ("css('li').first()", "S"),
        run: |call| call.input.first().cloned().into(),
    },
    Function {
        name: "last",
        input: Input::Any,
        parameters: &[],
        output: Output::Input,
        doc: "The last item.",
        example: ("css('li').visible().last()", "L"),
        run: |call| call.input.last().cloned().into(),
    },
    Function {
        name: "take",
        input: Input::Any,
        parameters: &[A_NUMBER],
        output: Output::Input,
        doc: "The first so many items.",
        example: ("css('li').take(2)", "S, M"),
        run: |call| call.input.iter().take(number(call, 0) as usize).cloned().collect(),
    },
    Function {
        name: "skip",
        input: Input::Any,
        parameters: &[A_NUMBER],
        output: Output::Input,
        doc: "All but the first so many items.",
        example: ("css('li').skip(2)", "L, XL"),
        run: |call| call.input.iter().skip(number(call, 0) as usize).cloned().collect(),
    },
    Function {
        name: "count",
        input: Input::Any,
        parameters: &[],
        output: NUMBER,
        doc: "The number of items.",
        example: ("css('li').count()", "4"),
        run: |call| List::One(Item::Number(call.input.len() as f64)),
    },
    Function {
        name: "sum",
        input: NUMERIC,
        parameters: &[],
        output: NUMBER,
        doc: "The sum; 0 for no items.",
        example: ("amounts().money().sum()", "218"),
        run: |call| {
            List::One(Item::Number(call.input.iter().filter_map(Item::number).fold(0.0, |sum, next| sum + next)))
        },
    },
    Function {
        name: "min",
        input: NUMERIC,
        parameters: &[],
        output: Output::Input,
        doc: "The least item.",
        example: ("amounts().money().min()", "89.00"),
        run: |call| call.input.iter().min_by(|a, b| by_size(a, b)).cloned().into(),
    },
    Function {
        name: "max",
        input: NUMERIC,
        parameters: &[],
        output: Output::Input,
        doc: "The greatest item.",
        example: ("amounts().money().max()", "129.00"),
        run: |call| call.input.iter().max_by(|a, b| by_size(a, b)).cloned().into(),
    },
    Function {
        name: "round",
        input: Input::Of(&[Type::Number]),
        parameters: &[A_NUMBER],
        output: NUMBER,
        doc: "Rounds to so many decimals.",
        example: ("(2 / 3).round(1)", "0.7"),
        run: |call| {
            let scale = 10f64.powi(number(call, 0).clamp(0.0, 9.0) as i32);
            call.map(|item| Some(Item::Number((item.number()? * scale).round() / scale)))
        },
    },
    Function {
        name: "abs",
        input: NUMERIC,
        parameters: &[],
        output: Output::Input,
        doc: "The size without the sign.",
        example: ("(css('b').money() - css('del').text().money()).abs()", "40.00"),
        run: |call| {
            call.map(|item| match item {
                Item::Money(money) => Some(Item::Money(Money { amount: money.amount.abs(), ..money.clone() })),
                _ => item.number().map(|number| Item::Number(number.abs())),
            })
        },
    },
    Function {
        name: "ramp",
        input: NUMERIC,
        parameters: &[A_NUMBER, A_NUMBER],
        output: NUMBER,
        doc: "A slope that is 0 at the first number and 1 at the second, and flat beyond them.",
        example: ("css('li').count().ramp(2, 10)", "0.25"),
        run: |call| {
            let (zero_at, one_at) = (number(call, 0), number(call, 1));
            let slope =
                |value: f64| Some(((value - zero_at) / (one_at - zero_at)).clamp(0.0, 1.0)).filter(|y| !y.is_nan());
            call.map(|item| slope(item.number()?).map(|height| Item::Number(height.abs())))
        },
    },
];

fn entries(record: &Item) -> &[Entry] {
    if let Item::Record(entries) = record { entries } else { &[] }
}

fn number(call: &Call, index: usize) -> f64 {
    call.value(index).first().and_then(Item::number).unwrap_or_default()
}

fn by_size(a: &Item, b: &Item) -> Ordering {
    a.number().partial_cmp(&b.number()).unwrap_or(Ordering::Equal)
}

fn unique(call: &Call, key: impl Fn(&Item) -> Option<Item>) -> List {
    let mut seen = rustc_hash::FxHashSet::default();
    let identity = |key: Item| match &key {
        Item::Node(node) | Item::Ref(node) => Some(node.to_string()),
        Item::Money(money) => Some(money.amount.normalize().to_string()),
        _ => Some(call.page().text(&key).into_owned()).filter(|text| !text.is_empty()),
    };
    call.keep(|item| key(item).and_then(identity).is_none_or(|identity| seen.insert(identity)))
}
