//! Functions that take a text apart.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter, TEXTUAL};
use crate::dsl::value::{Item, Type};
use crate::page::NodeId;
use crate::page::embedded::Json;

const TEXT: Output = Output::Of(Type::Text);
/// Phrases are looked for only this far into a text, since finding the place of each costs several passes.
const SEARCHED_BYTES: usize = 500;

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "lines",
        input: TEXTUAL,
        parameters: &[],
        output: TEXT,
        doc: "The lines of a text: those that blocks and `br` make, or in embedded data its tags or line breaks.",
        example: ("css('ul').lines()", "S, M, L"),
        run: |call| {
            call.map(|item| match item {
                Item::Node(node) if !call.document().readable(*node).is_empty() => lines_of_node(call, *node),
                Item::Json(Json::Text(text)) => lines_of_data(call, text),
                _ => Vec::from_iter(Item::text(call.page().text(item))),
            })
        },
    },
    Function {
        name: "pieces",
        input: Input::Of(&[Type::Node]),
        parameters: &[],
        output: TEXT,
        doc: "The readable text of a node, cut at each tag.",
        example: ("css('.price').pieces()", "€129.00, €89.00"),
        run: |call| {
            let document = call.document();
            call.map(|item| {
                let inside = item.node().into_iter().flat_map(|node| document.extent(node));
                let texts = inside.take_while(|_| call.page().spend(1)).map(|node| document.text_of(node..node + 1));
                texts.filter_map(|text| Item::text(call.page().afford(text)?))
            })
        },
    },
    Function {
        name: "split",
        input: TEXTUAL,
        parameters: &[Parameter::Terms],
        output: TEXT,
        doc: "What is left of a short text around the phrases of these terms.",
        example: ("'Blue, in stock now'.split('in_stock').first()", "Blue,"),
        run: |call| call.map_text(|text| around(text, &phrases(call, text))),
    },
    Function {
        name: "past",
        input: TEXTUAL,
        parameters: &[Parameter::Terms],
        output: TEXT,
        doc: "What follows the first phrase of these terms in a short text. A text without one gives nothing.",
        example: ("'By Ann Lee'.past('byline')", "Ann Lee"),
        run: |call| call.map_text(|text| Item::text(text[phrases(call, text).first()?.end..].trim())),
    },
    Function {
        name: "undated",
        input: TEXTUAL,
        parameters: &[],
        output: TEXT,
        doc: "What is left of a short text around its dates and clock times.",
        example: ("'Ann Lee May 14, 2019 9:15 Leeds'.undated()", "Ann Lee, Leeds"),
        run: |call| call.map_text(|text| around(text, &call.page().language.calendar.spans(text))),
    },
];

fn phrases(call: &Call, text: &str) -> Vec<Range<usize>> {
    let searched = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
    let spans = call.page().language.lexicon.spans(searched, &call.term_list());
    call.page().spend(spans.len() * searched.len());
    spans
}

/// The texts before, between and after spans that are in order.
fn around(text: &str, spans: &[Range<usize>]) -> Vec<Item> {
    let starts = [0].into_iter().chain(spans.iter().map(|span| span.end));
    let ends = spans.iter().map(|span| span.start).chain([text.len()]);
    starts.zip(ends).filter_map(|(start, end)| Item::text(text[start..end].trim())).collect()
}

fn lines_of_node(call: &Call, node: NodeId) -> Vec<Item> {
    let (document, extent) = (call.document(), call.document().extent(node));
    let breaks = |&inner: &NodeId| match document.tree.tag(inner) {
        "br" => true,
        "td" | "th" => false,
        _ => document.is_block(inner),
    };
    let breaking = extent.clone().take_while(|_| call.page().spend(1)).filter(breaks);
    let mut cuts: Vec<NodeId> = breaking.flat_map(|inner| [inner, document.tree.end(inner).min(extent.end)]).collect();
    cuts.extend([extent.start, extent.end]);
    cuts.sort_unstable();
    cuts.windows(2).filter_map(|cut| Item::text(call.page().afford(document.text_of(cut[0]..cut[1]))?)).collect()
}

/// In a text that has such tags, a line break is only white space.
fn lines_of_data(call: &Call, text: &str) -> Vec<Item> {
    static BREAKING_TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(?:<|&lt;)(?:br ?/?|/(?:p|li|div|tr|h[1-6]))(?:>|&gt;)").expect("the pattern is valid")
    });
    let mut lines: Vec<&str> = BREAKING_TAG.split(text).collect();
    if lines.len() == 1 {
        lines = text.split(['\n', '\r']).collect();
    }
    let lines = lines.into_iter().take_while(|_| call.page().spend(1));
    lines.filter_map(|line| Item::text(call.page().text(&Item::Json(Json::Text(line.into()))))).collect()
}
