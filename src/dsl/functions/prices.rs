//! Functions that read a price in its setting: in data, or among the words of its line.

use rust_decimal::Decimal;

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter};
use crate::dsl::value::{Item, List, Type};
use crate::page;
use crate::page::embedded::Json;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "declared",
        input: Input::Of(&[Type::Json, Type::Text]),
        parameters: &[Parameter::Value(Type::Text)],
        output: Output::Of(Type::Money),
        doc: "An amount as schema.org and Open Graph declare it, in the currency with this code. A point is the \
              decimal mark, unless the currency has no decimals.",
        example: ("['19.990'.declared('EUR'), '19.990'.declared('CLP')]", "19.99, 19990"),
        run: declared,
    },
    Function {
        name: "phrases",
        input: Input::Of(&[Type::Node]),
        parameters: &[Parameter::Nodes],
        output: Output::Of(Type::Text),
        doc: "Each amount of a node with the words that go with it on its line, so that `€32 (was €40)` gives two \
              texts. Amounts that are crossed out in it, or lie in another of these nodes, are left out.",
        example: ("css('b').phrases(amounts())", "€89.00"),
        run: phrases,
    },
];

fn declared(call: &Call) -> List {
    let (page, reader) = (call.page(), call.page().money_reader());
    let currency = call.value(0).iter().find_map(|code| reader.currency(&page.text(code)));
    call.map(|item| {
        let money = match item {
            Item::Json(Json::Number(digits)) => {
                let amount = digits.parse::<Decimal>().ok().filter(Decimal::is_sign_positive)?;
                reader.declared(&amount.round_dp(4).to_string(), currency.clone())
            }
            _ => reader.declared(&page.text(item), currency.clone()),
        };
        money.map(Item::Money)
    })
}

fn phrases(call: &Call) -> List {
    /// The steps for the words on both sides of a node.
    const AROUND: usize = 16;
    let (page, document, peers) = (call.page(), call.document(), call.value(0));
    call.map(|item| {
        let affordable = |&node: &_| {
            page.spend(AROUND + document.extent(node).len()) && page.afford(document.readable(node)).is_some()
        };
        let node = item.node().filter(affordable);
        let found = node.map(|node| page::phrases(document, node, peers.sorted_nodes(), page.money_reader()));
        found.unwrap_or_default().into_iter().filter_map(Item::text)
    })
}
