//! Functions that start from the page.

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter};
use crate::dsl::value::{Item, List, Type};
use crate::text::{fits, tidy};

const SEARCH: Input = Input::PageOrNodes { including_self: true };
const NODES: Output = Output::Of(Type::Node);
const TEXT: Output = Output::Of(Type::Text);

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "css",
        input: Input::PageOrNodes { including_self: false },
        parameters: &[Parameter::Selector],
        output: NODES,
        doc: "The elements that match, hidden ones too. Called on nodes, those inside them.",
        example: ("css('main').css('h1')", "Field jacket"),
        run: |call| call.value_alone(0),
    },
    Function {
        name: "controls",
        input: SEARCH,
        parameters: &[],
        output: NODES,
        doc: "Everything that can be clicked, filled or chosen from.",
        example: ("css('form').controls()", "Quantity, Add to cart"),
        run: |call| List::of_nodes(call.document().controls().all().iter().map(|control| control.node)),
    },
    Function {
        name: "blocks",
        input: SEARCH,
        parameters: &[],
        output: NODES,
        doc: "The blocks of readable text: paragraphs, headings, list items and table rows.",
        example: ("css('ul').blocks()", "S, M, L"),
        run: |call| List::of_nodes(call.document().blocks().all().iter().map(|block| block.node)),
    },
    Function {
        name: "amounts",
        input: SEARCH,
        parameters: &[],
        output: NODES,
        doc: "The smallest readable elements that hold an amount with a currency.",
        example: ("amounts()", "€129.00, €89.00"),
        run: |call| List::of_nodes(crate::page::amounts(call.document(), call.page().money_reader())),
    },
    Function {
        name: "repeated",
        input: SEARCH,
        parameters: &[Parameter::Value(Type::Number)],
        output: NODES,
        doc: "The visible elements whose tag path and shape occur at least this often, as cards do.",
        example: ("repeated(3)", "S, M, L"),
        run: repeated,
    },
    Function {
        name: "rows",
        input: SEARCH,
        parameters: &[],
        output: NODES,
        doc: "The rows of the tables and lists that have controls in them, and each control of a long run of like ones.",
        example: ("rows().count()", "0"),
        run: |call| {
            let mut rows: Vec<_> = call.page().series().iter().flat_map(|series| series.rows.iter().copied()).collect();
            rows.sort_unstable();
            List::of_nodes(rows)
        },
    },
    Function {
        name: "url",
        input: Input::Page,
        parameters: &[Parameter::Choice(&["href", "host", "path", "query", "fragment"])],
        output: TEXT,
        doc: "The page's address, or a part of it.",
        example: ("url('path')", "/p/jacket"),
        run: url,
    },
    Function {
        name: "path",
        input: Input::Page,
        parameters: &[Parameter::Literals("pattern")],
        output: TEXT,
        doc: "The path of the page's address, if the whole of it fits a pattern. `*` is anything and `#` a number.",
        example: ("path('/item/#', '/p/*')", "/p/jacket"),
        run: path,
    },
    Function {
        name: "param",
        input: Input::Page,
        parameters: &[Parameter::Literals("name")],
        output: TEXT,
        doc: "The decoded values of these query parameters.",
        example: ("param('size', 's')", "M"),
        run: param,
    },
    Function {
        name: "status",
        input: Input::Page,
        parameters: &[],
        output: Output::Of(Type::Number),
        doc: "The HTTP status. A file has none.",
        example: ("status() ?? 200", "200"),
        run: |call| call.document().tree.status().map(|status| Item::Number(status.into())).into(),
    },
    Function {
        name: "header",
        input: Input::Page,
        parameters: &[Parameter::Literals("name")],
        output: TEXT,
        doc: "The values of these response headers. A file has none, and `set-cookie` is never given.",
        example: ("header('cf-mitigated') ?? 'none'", "none"),
        run: header,
    },
    Function {
        name: "title",
        input: Input::Page,
        parameters: &[],
        output: TEXT,
        doc: "The page's title.",
        example: ("title()", "Field jacket | Example"),
        run: |call| Item::text(call.document().title()).into(),
    },
    Function {
        name: "meta",
        input: Input::Page,
        parameters: &[Parameter::Literals("name")],
        output: TEXT,
        doc: "The content of the `meta` tags with these names or properties, in the order asked for.",
        example: ("meta('og:type')", "product"),
        run: meta,
    },
    // The checker turns the calls below into reads of the engine's results, so their `run` is never reached.
    Function {
        name: "field",
        input: Input::Page,
        parameters: &[Parameter::Result],
        output: Output::Argument,
        doc: "The value of a field, whatever the page's type.",
        example: ("field('product.price')", "89.00"),
        run: |_| List::Empty,
    },
    Function {
        name: "intent",
        input: Input::Page,
        parameters: &[Parameter::Result],
        output: NODES,
        doc: "The controls that the packs' `intents` give this name.",
        example: ("intent('add_to_cart')", "Add to cart"),
        run: |_| List::Empty,
    },
    Function {
        name: "forms",
        input: SEARCH,
        parameters: &[Parameter::Result],
        output: NODES,
        doc: "The forms of one kind, or all of them.",
        example: ("forms('order').attr('action')", "/cart"),
        run: |_| List::Empty,
    },
    Function {
        name: "inputs",
        input: SEARCH,
        parameters: &[Parameter::Result],
        output: NODES,
        doc: "The form fields with one purpose, or all fields and buttons of forms.",
        example: ("inputs('quantity').value()", "1"),
        run: |_| List::Empty,
    },
];

fn repeated(call: &Call) -> List {
    let least = call.value_alone(0).first().and_then(Item::number).unwrap_or(f64::MAX).max(1.0);
    let (repeats, nodes) = (call.page().repeats(), call.document().tree.ids());
    call.page().spend(nodes.len());
    List::of_nodes(nodes.filter(|&node| f64::from(repeats[node as usize]) >= least))
}

fn url(call: &Call) -> List {
    let part = call.document().tree.address().and_then(|url| {
        [Some(url.as_str()), url.host_str(), Some(url.path()), url.query(), url.fragment()][call.choice()]
    });
    part.and_then(Item::text).into()
}

fn path(call: &Call) -> List {
    let path = call.document().tree.address().map(|url| url.path());
    let is_fit = |path: &&str| call.literals().any(|pattern| call.page().spend(path.len()) && fits(pattern, path));
    path.filter(is_fit).and_then(Item::text).into()
}

fn param(call: &Call) -> List {
    let pairs = |name| {
        let all = call.document().tree.address().into_iter().flat_map(|url| url.query_pairs());
        all.filter(move |(key, _)| key.eq_ignore_ascii_case(name))
    };
    call.literals().flat_map(pairs).filter_map(|(_, value)| Item::text(tidy(&value))).collect()
}

fn header(call: &Call) -> List {
    let named = |name| call.document().tree.headers().filter(move |(own, _)| own.eq_ignore_ascii_case(name));
    call.literals().flat_map(named).filter_map(|(_, value)| Item::text(tidy(value))).collect()
}

fn meta(call: &Call) -> List {
    let tree = call.document().tree;
    let named = |name| {
        let keys = ["name", "property", "itemprop", "http-equiv"];
        let is_named = move |&&tag: &&_| {
            keys.iter().filter_map(|key| tree.attr(tag, key)).any(|own| own.eq_ignore_ascii_case(name))
        };
        tree.index().with_tag("meta").iter().filter(is_named)
    };
    call.literals().flat_map(named).filter_map(|&tag| Item::text(tidy(tree.attr(tag, "content")?))).collect()
}
