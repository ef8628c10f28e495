//! Functions that read embedded data.

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter, TEXTUAL};
use crate::dsl::value::{Item, List, Type};
use crate::page::NodeId;
use crate::page::embedded::{self, Json, JsonReader};

const JSON: Output = Output::Of(Type::Json);
const TYPES: &[Parameter] = &[Parameter::Literals("type")];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "jsonld",
        input: Input::Page,
        parameters: TYPES,
        output: JSON,
        doc: "The JSON-LD objects of these types, at any depth. `'*'` is any type.",
        example: ("jsonld('Product').get('name')", "Field jacket"),
        run: |call| of_types(call, call.page().linked_data().typed().iter()),
    },
    Function {
        name: "microdata",
        input: Input::Page,
        parameters: TYPES,
        output: JSON,
        doc: "The microdata items of these types, shaped like JSON-LD.",
        example: ("microdata('Brand').get('name')", "Northgauge"),
        run: |call| of_types(call, call.page().microdata().iter().map(|(_, item)| item)),
    },
    Function {
        name: "rdfa",
        input: Input::Page,
        parameters: TYPES,
        output: JSON,
        doc: "The RDFa items of these types, shaped like JSON-LD.",
        example: ("rdfa('BreadcrumbList').get('name')", "Coats"),
        run: |call| of_types(call, call.page().rdfa().iter().map(|(_, item)| item)),
    },
    Function {
        name: "item",
        input: Input::Of(&[Type::Node]),
        parameters: &[],
        output: JSON,
        doc: "The microdata or RDFa item that an element opens.",
        example: ("css('main [itemscope]').item().get('name')", "Northgauge"),
        run: |call| {
            call.map_nodes(|node| item_at(call.page().microdata(), node).or_else(|| item_at(call.page().rdfa(), node)))
        },
    },
    Function {
        name: "assigned",
        input: Input::Page,
        parameters: &[Parameter::Literal("name")],
        output: JSON,
        doc: "The literals that follow a name in inline scripts: `name = ..`, `\"name\": ..` or `name(..)`.",
        example: ("assigned('window.shop').get('stock.M')", "4"),
        run: |call| {
            items(&call.page().read_json(|reader| embedded::assigned(call.document().tree, call.literal(), reader)))
        },
    },
    Function {
        name: "flight",
        input: Input::Page,
        parameters: &[],
        output: JSON,
        doc: "The rows of the React Server Components payload of a Next.js page.",
        example: ("flight().find('sku')", "FJ-1"),
        run: |call| items(&call.page().read_json(|reader| embedded::flight(call.document().tree, reader))),
    },
    Function {
        name: "json",
        input: TEXTUAL,
        parameters: &[],
        output: JSON,
        doc: "Parses a text, or the source of a script, as JSON.",
        example: ("css('form').attr('data-limits').json().get('most')", "3"),
        run: json,
    },
    Function {
        name: "get",
        input: Input::Of(&[Type::Json]),
        parameters: &[Parameter::Literals("path")],
        output: JSON,
        doc: "The values at dotted paths, through arrays and `@id` references. `*` is every key and a number an index.",
        example: ("jsonld('Product').get('offers.price', 'offers.lowPrice')", "89.00"),
        run: get,
    },
    Function {
        name: "at",
        input: Input::Of(&[Type::Json]),
        parameters: &[Parameter::Value(Type::Text)],
        output: JSON,
        doc: "The value under a key that an expression gives.",
        example: ("assigned('shop').get('stock').at(param('size'))", "4"),
        run: at,
    },
    Function {
        name: "keys",
        input: Input::Of(&[Type::Json]),
        parameters: &[],
        output: Output::Of(Type::Text),
        doc: "The keys of an object.",
        example: ("assigned('shop').keys()", "stock"),
        run: |call| {
            call.map(|item| item.json().into_iter().flat_map(Json::entries).filter_map(|(key, _)| Item::text(key)))
        },
    },
    Function {
        name: "find",
        input: Input::Of(&[Type::Json]),
        parameters: &[Parameter::Literal("key")],
        output: JSON,
        doc: "The values under a key at any depth, outer ones first.",
        example: ("jsonld('Product').find('priceCurrency')", "EUR"),
        run: find,
    },
    Function {
        name: "objects",
        input: Input::Of(&[Type::Json]),
        parameters: &[Parameter::Literals("key")],
        output: JSON,
        doc: "The objects at any depth that have one of these keys, outer ones first.",
        example: ("jsonld('Product').objects('price').get('priceCurrency')", "EUR"),
        run: objects,
    },
];

fn of_types<'j>(call: &Call, objects: impl Iterator<Item = &'j Json>) -> List {
    let wanted = |object: &&Json| call.literals().any(|name| name == "*" || object.has_type(name));
    objects.filter(wanted).cloned().map(Item::Json).collect()
}

fn item_at(items: &[(NodeId, Json)], node: NodeId) -> Option<Item> {
    items.binary_search_by_key(&node, |(scope, _)| *scope).ok().map(|index| Item::Json(items[index].1.clone()))
}

/// Arrays are spread into their items, and nulls dropped.
fn items<'j>(values: impl IntoIterator<Item = &'j Json>) -> List {
    let mut found = Vec::new();
    values.into_iter().for_each(|value| value.each_item(&mut |item| found.push(Item::Json(item.clone()))));
    found.into_iter().collect()
}

fn json(call: &Call) -> List {
    let parse = |item: &Item, reader: &mut JsonReader| {
        let source = match item {
            Item::Node(node) => call.document().tree.source_text(*node),
            Item::Json(json) => json.as_str()?.into(),
            _ => call.page().text(item),
        };
        let source = call.page().afford(source)?;
        reader.parse(source.trim_start().trim_start_matches("<!--")).map(|(value, _)| value)
    };
    items(&call.page().read_json(|reader| call.input.iter().filter_map(|item| parse(item, reader)).collect::<Vec<_>>()))
}

fn get(call: &Call) -> List {
    let mut found = Vec::new();
    for value in call.input.iter().filter_map(Item::json) {
        for path in call.literals() {
            let reached = path.split('.').fold(vec![value], |values, key| step(call, &values, key));
            spread(call, &reached, &mut |item| found.push(Item::Json(item.clone())));
        }
    }
    found.into_iter().collect()
}

/// Hands over each item of the values, with references followed.
fn spread<'a>(call: &Call<'a>, values: &[&'a Json], take: &mut dyn FnMut(&'a Json)) {
    let page = call.page();
    for value in values.iter().take_while(|_| page.spend(1)) {
        value.each_item(&mut |item| {
            page.spend(1 + item.entries().len() / 8);
            take(page.linked_data().resolve(item));
        });
    }
}

fn step<'a>(call: &Call<'a>, values: &[&'a Json], key: &str) -> Vec<&'a Json> {
    let mut next = Vec::new();
    for &value in values {
        match (value, key.parse::<usize>()) {
            (Json::Array(items), Ok(index)) => next.extend(items.get(index)),
            _ if key == "*" => {
                spread(call, &[value], &mut |item| next.extend(item.entries().iter().map(|(_, value)| value)))
            }
            _ => spread(call, &[value], &mut |item| next.extend(item.key(key))),
        }
    }
    next
}

fn at(call: &Call) -> List {
    let keys = call.value(0);
    let key = keys.first().map(|key| call.page().text(key)).unwrap_or_default();
    let objects =
        call.input.iter().filter_map(Item::json).take_while(|object| call.page().spend(object.entries().len()));
    items(objects.filter_map(|object| object.key(&key)))
}

fn find(call: &Call) -> List {
    let (key, mut found) = (call.literal(), Vec::new());
    for value in call.input.iter().filter_map(Item::json).take_while(|_| call.page().spend(1)) {
        value.each_object(&mut |object| {
            call.page().spend(1);
            found.extend(object.entries().iter().filter(|(name, _)| **name == *key).map(|(_, value)| value));
        });
    }
    items(found)
}

fn objects(call: &Call) -> List {
    let mut found = Vec::new();
    for value in call.input.iter().filter_map(Item::json).take_while(|_| call.page().spend(1)) {
        value.each_object(&mut |object| {
            if call.page().spend(1) && call.literals().any(|key| object.key(key).is_some()) {
                found.push(Item::Json(object.clone()));
            }
        });
    }
    found.into_iter().collect()
}
