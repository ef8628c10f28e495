//! Functions that see a block of text among the others of its page.

use crate::dsl::eval::Call;
use crate::dsl::signature::{Function, Input, Output, Parameter, TEXTUAL};
use crate::dsl::value::{Item, List, Type};
use crate::page::{self, Document, NodeId, Scope, Spread};
use crate::text::{fold, is_unspaced};

const NODE: Input = Input::Of(&[Type::Node]);
const NUMBER: Output = Output::Of(Type::Number);

const SCOPE_NAMES: &[&str] = &["own", "before", "after", "earlier", "siblings", "region", "section", "peers"];
const SCOPES: [Scope; SCOPE_NAMES.len()] = [
    Scope::Own,
    Scope::Before,
    Scope::After,
    Scope::Earlier,
    Scope::Siblings,
    Scope::Region,
    Scope::Section,
    Scope::Peers,
];
const SCOPE_AND_NODES: &[Parameter] = &[Parameter::Choice(SCOPE_NAMES), Parameter::Nodes];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "density",
        input: NODE,
        parameters: SCOPE_AND_NODES,
        output: NUMBER,
        doc: "The share of the text around a node that is in these nodes. `own` is its own text, \
              `before` and `after` are 300 bytes, `earlier` \
              is all before it, `siblings` the nearest element with more text, `region` the nearest with 1,000 bytes, \
              `section` runs from heading to heading, and `peers` are the blocks at its path of tags and classes.",
        example: ("css('li').first().density('siblings', css('li').take(2)).round(1)", "0.7"),
        run: |call| share(call, |_, scope_length| scope_length),
    },
    Function {
        name: "portion",
        input: NODE,
        parameters: SCOPE_AND_NODES,
        output: NUMBER,
        doc: "The share of these nodes' text that is around a node, in the scopes of `density`.",
        example: ("css('li').visible().portion('earlier', 'li').round(1)", "0, 0.3, 0.7"),
        run: |call| share(call, |spread, _| spread.length()),
    },
    Function {
        name: "densest",
        input: NODE,
        parameters: &[],
        output: Output::Input,
        doc: "The element that holds the most of these nodes' text and the least of any other.",
        example: ("css('nav, del, b').densest().tag()", "p"),
        run: |call| {
            let affordable = !call.input.is_empty() && call.page().spend(call.document().tree.node_count());
            List::of_nodes(affordable.then(|| call.input.spread(call.document()).densest(call.document())).flatten())
        },
    },
    Function {
        name: "section",
        input: NODE,
        parameters: &[],
        output: Output::Input,
        doc: "A heading and what stands under it, up to the next heading of its rank.",
        example: ("css('h1').section().tag()", "h1, p, p, form, ul"),
        run: |call| call.walk(|node| page::section(call.document(), node).take_while(|_| call.page().spend(4))),
    },
    Function {
        name: "next_block",
        input: NODE,
        parameters: &[],
        output: Output::Input,
        doc: "The block whose text comes directly after a node, as a caption does after its picture.",
        example: ("css('p.price').next_block()", "By Northgauge, since 14 May 2019"),
        run: |call| call.walk(|node| next_block(call.document(), node)),
    },
    Function {
        name: "copies",
        input: NODE,
        parameters: &[],
        output: NUMBER,
        doc: "How many blocks of the page have this block's text.",
        example: ("css('h1').copies()", "1"),
        run: |call| {
            let copies = |node| Some(call.document().outline().copies(call.document().blocks().index_of(node)?));
            call.map_nodes(|node| Some(Item::Number(copies(node)? as f64)))
        },
    },
    Function {
        name: "foreign",
        input: TEXTUAL,
        parameters: &[],
        output: NUMBER,
        doc: "The share of a text's letters in scripts that the page hardly uses. Latin is never foreign.",
        example: ("['Ωμέγα', 'Omega'].foreign()", "1, 0"),
        run: |call| {
            let share = |text: &str| if text.is_ascii() { 0.0 } else { call.document().scripts().foreign_share(text) };
            call.map_text(|text| Some(Item::Number(share(text))))
        },
    },
    Function {
        name: "overlap",
        input: TEXTUAL,
        parameters: &[Parameter::Value(Type::Text)],
        output: NUMBER,
        doc: "The share of a text's words that each item has too, in any order. Longer words count for more.",
        example: ("css('h1').overlap('Jackets: jacket, linen').round(1)", "0.3"),
        run: overlap,
    },
];

fn next_block(document: &Document, node: NodeId) -> Option<NodeId> {
    let (blocks, end) = (document.blocks().all(), document.span(node).end);
    let next = blocks.get(blocks.partition_point(|block| document.text_before(block.node) < end))?;
    (document.text_before(next.node) == end).then_some(next.node)
}

/// The covered bytes of each node's scope, as a share of what `whole` gives.
fn share(call: &Call, whole: fn(&Spread, usize) -> usize) -> List {
    let (document, nodes, scope) = (call.document(), call.value(1), SCOPES[call.choice()]);
    if nodes.is_empty() {
        return call.map_nodes(|_| Some(Item::Number(0.0)));
    } else if scope == Scope::Peers && !nodes.keeps_spread() {
        call.page().spend(document.blocks().all().len());
    }
    let spread = nodes.spread(document);
    call.map_nodes(|node| {
        call.page().spend(document.tree.depth(node) / 16);
        let (covered, length) = spread.measure(document, node, scope)?;
        Some(Item::Number(covered as f64 / whole(&spread, length).max(1) as f64))
    })
}

fn overlap(call: &Call) -> List {
    /// Titles and searches have fewer, and each word costs a pass over every text.
    const MOST_WORDS: usize = 16;
    let Some(wanted) = call.value(0).first().map(|item| fold(&call.page().text(item))) else { return List::Empty };
    let words: Vec<&str> = wanted.split(' ').take(MOST_WORDS).collect();
    let length: usize = words.iter().map(|word| word.len()).sum();
    let sizes = words.iter().fold(0u64, |sizes, word| sizes | 1 << (word.len() % 64));
    call.map_text(|text| {
        let text = fold(text);
        // One bit for each word.
        let mut has = 0u32;
        for own in text.as_bytes().split(|&byte| byte == b' ').filter(|own| sizes >> (own.len() % 64) & 1 == 1) {
            words
                .iter()
                .zip(0..)
                .filter(|(word, _)| word.as_bytes().first() == own.first() && word.as_bytes() == own)
                .for_each(|(_, bit)| has |= 1 << bit);
        }
        let is_found = |&(word, bit): &(&&str, u32)| {
            has >> bit & 1 == 1 || (!word.is_ascii() && word.contains(is_unspaced) && text.contains(*word))
        };
        let found: usize = words.iter().zip(0..).filter(is_found).map(|(word, _)| word.len()).sum();
        Some(Item::Number(found as f64 / length.max(1) as f64))
    })
}
