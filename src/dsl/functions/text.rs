//! Functions that test and convert text. Nodes and JSON values are read as text.

use rust_decimal::Decimal;

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter, TEXTUAL};
use crate::dsl::value::{Item, List, Type};
use crate::page::embedded::Json;
use crate::page::money_in;
use crate::text::{Likeness, Money, clip, fold};

const TEXT: Output = Output::Of(Type::Text);
const NUMBER: Output = Output::Of(Type::Number);
const OTHER_TEXT: &[Parameter] = &[Parameter::Value(Type::Text)];
const SCALAR: Input = Input::Of(&[Type::Node, Type::Json, Type::Text, Type::Number, Type::Money]);

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "text",
        input: SCALAR,
        parameters: &[],
        output: TEXT,
        doc: "The text on one line. A hidden node gives what it holds, and a control without text its name.",
        example: ("css('h1').text()", "Field jacket"),
        run: |call| call.map_text(|text| Item::text(text)),
    },
    Function {
        name: "says",
        input: TEXTUAL,
        parameters: &[Parameter::Terms],
        output: Output::Input,
        doc: "Keeps the items that say one of the terms, in the page's language or the base one.",
        example: ("controls().says('add_to_cart')", "Add to cart"),
        run: |call| {
            let terms = call.term_list();
            call.keep(|item| call.page().says(item, &terms))
        },
    },
    Function {
        name: "which",
        input: TEXTUAL,
        parameters: &[Parameter::Terms],
        output: TEXT,
        doc: "The name of the first of the terms that each item says.",
        example: ("'Sold out'.which('out_of_stock', 'in_stock')", "out_of_stock"),
        run: |call| {
            call.map(|item| {
                call.terms().find(|(term, _)| call.page().says(item, &[*term])).and_then(|(_, name)| Item::text(name))
            })
        },
    },
    Function {
        name: "matches",
        input: TEXTUAL,
        parameters: &[Parameter::Pattern],
        output: Output::Input,
        doc: "Keeps the items in which a regular expression is found.",
        example: ("css('li').matches('L$')", "L, XL"),
        run: |call| call.keep(|item| call.pattern().is_some_and(|pattern| pattern.is_match(&call.page().text(item)))),
    },
    Function {
        name: "mentions",
        input: TEXTUAL,
        parameters: OTHER_TEXT,
        output: Output::Input,
        doc: "Keeps the items that hold one of these texts, whatever the case, accents and punctuation.",
        example: ("title().mentions(css('h1'))", "Field jacket | Example"),
        run: mentions,
    },
    Function {
        name: "like",
        input: TEXTUAL,
        parameters: OTHER_TEXT,
        output: NUMBER,
        doc: "How alike each item is to the likest of these texts, from 0 to 1.",
        example: ("css('h1').like('FIELD-JACKET')", "1"),
        run: like,
    },
    Function {
        name: "capture",
        input: SCALAR,
        parameters: &[Parameter::Pattern],
        output: TEXT,
        doc: "Each match of a regular expression, or the first of its groups that took part.",
        example: ("url('path').capture('/p/([a-z]+)')", "jacket"),
        run: capture,
    },
    Function {
        name: "replace",
        input: TEXTUAL,
        parameters: &[Parameter::Pattern, Parameter::Literal("with")],
        output: TEXT,
        doc: "Replaces each match of a regular expression. `$1` is its first group.",
        example: ("title().replace(' [|].*', '')", "Field jacket"),
        run: |call| {
            call.map_text(|text| {
                // Each of the text's places may be a match.
                let fits = call.page().spend(text.len() * call.literal().len() / 8);
                Item::text(call.pattern().filter(|_| fits)?.replace_all(text, call.literal()).trim())
            })
        },
    },
    Function {
        name: "lower",
        input: TEXTUAL,
        parameters: &[],
        output: TEXT,
        doc: "The text in lower case.",
        example: ("css('li').first().lower()", "s"),
        run: |call| call.map_text(|text| Item::text(text.to_lowercase())),
    },
    Function {
        name: "clip",
        input: TEXTUAL,
        parameters: &[Parameter::Value(Type::Number)],
        output: TEXT,
        doc: "Shortens a text to this many characters.",
        example: ("title().clip(14)", "Field jacket…"),
        run: |call| {
            let limit = call.value(0).first().and_then(Item::number).unwrap_or_default();
            call.map_text(|text| Item::text(clip(text, limit as usize)))
        },
    },
    Function {
        name: "join",
        input: SCALAR,
        parameters: &[Parameter::Literal("separator")],
        output: TEXT,
        doc: "All items as one text.",
        example: ("css('li').visible().join('/')", "S/M/L"),
        run: |call| {
            let texts = call.input.iter().map(|item| call.page().text(item)).filter(|text| !text.is_empty());
            let texts: Vec<_> = texts.take_while(|_| call.page().afford(call.literal()).is_some()).collect();
            Item::text(texts.join(call.literal())).into()
        },
    },
    Function {
        name: "length",
        input: TEXTUAL,
        parameters: &[],
        output: NUMBER,
        doc: "The number of characters.",
        example: ("css('h1').length()", "12"),
        run: |call| call.map_text(|text| Some(Item::Number(text.chars().count() as f64))),
    },
    Function {
        name: "number",
        input: SCALAR,
        parameters: &[],
        output: NUMBER,
        doc: "The first number, as the page's language writes numbers.",
        example: ("'1,299 reviews'.number()", "1299"),
        run: |call| {
            let written =
                |item| call.page().language.habits.numbers(&call.page().text(item)).first()?.to_owned().try_into().ok();
            call.map(|item| item.number().or_else(|| written(item)).map(Item::Number))
        },
    },
    Function {
        name: "money",
        input: SCALAR,
        parameters: &[],
        output: Output::Of(Type::Money),
        doc: "The amounts with a currency, or else the first number. Amounts crossed out inside a node are skipped.",
        example: ("css('.price').money()", "89.00"),
        run: |call| call.map(|item| money(call, item).into_iter().map(Item::Money)),
    },
    Function {
        name: "currency",
        input: Input::Of(&[Type::Money, Type::Node, Type::Json, Type::Text]),
        parameters: &[],
        output: TEXT,
        doc: "The ISO 4217 code of an amount, or of a text that is a code or a sign.",
        example: ("css('b').money().currency()", "EUR"),
        run: |call| {
            call.map(|item| match item {
                Item::Money(money) => Item::text(&money.currency.as_ref()?.code),
                _ => Item::text(&call.page().money_reader().currency(&call.page().text(item))?.code),
            })
        },
    },
    Function {
        name: "date",
        input: TEXTUAL,
        parameters: &[],
        output: TEXT,
        doc: "The first whole date, as `YYYY-MM-DD`.",
        example: ("css('[itemscope]').date()", "2019-05-14"),
        run: |call| call.map_text(|text| Item::text(call.page().language.calendar.read(text)?)),
    },
    Function {
        name: "duration",
        input: TEXTUAL,
        parameters: &[],
        output: NUMBER,
        doc: "The first length of time, in seconds: as in `PT1H30M`, `1:30:00`, `4:05` (minutes and seconds) or `1 h 30 min`.",
        example: ("['PT1H2M30S', '4:05', 'Ready in 1 hr 5 mins'].duration()", "3750, 245, 3900"),
        run: |call| {
            let language = &call.page().language;
            call.map_text(|text| language.durations.read(text, &language.habits).map(Item::Number))
        },
    },
];

fn mentions(call: &Call) -> List {
    let needles: Vec<String> = call.value(0).iter().map(|item| fold(&call.page().text(item))).collect();
    if needles.is_empty() {
        return List::Empty;
    }
    call.keep(|item| {
        let text = fold(&call.page().text(item));
        needles
            .iter()
            .any(|needle| !needle.is_empty() && call.page().afford(&text).is_some_and(|text| text.contains(needle)))
    })
}

fn like(call: &Call) -> List {
    let others: Vec<_> = call.value(0).iter().map(|other| Likeness::of(&call.page().text(other))).collect();
    call.map_text(|text| {
        let own = Likeness::of(Some(text).filter(|_| !others.is_empty())?);
        let others = others.iter().take_while(|other| call.page().spend(1 + (text.len() + other.length()) / 8));
        others.map(|other| own.to(other)).reduce(f64::max).map(Item::Number)
    })
}

fn capture(call: &Call) -> List {
    call.map_text(|text| {
        let hits = call
            .pattern()
            .into_iter()
            .flat_map(|pattern| pattern.captures_iter(text))
            .take_while(|_| call.page().spend(4));
        hits.filter_map(|hit| Item::text(hit.iter().skip(1).flatten().next().or(hit.get(0))?.as_str().trim()))
            .collect::<Vec<_>>()
    })
}

fn money(call: &Call, item: &Item) -> Vec<Money> {
    let page = call.page();
    let exact = |amount: Option<Decimal>| amount.map(|amount| Money { amount, currency: None }).into_iter().collect();
    match item {
        Item::Money(money) => vec![money.clone()],
        Item::Number(number) => exact(Decimal::try_from(*number).ok()),
        Item::Json(Json::Number(digits)) => exact(digits.parse().ok().map(|amount: Decimal| amount.round_dp(4))),
        Item::Node(node) if page.spend(call.document().extent(*node).len()) => page
            .afford(call.document().readable(*node))
            .map(|_| money_in(call.document(), *node, page.money_reader()))
            .unwrap_or_default(),
        _ => page.money_reader().read(&page.text(item)),
    }
}
