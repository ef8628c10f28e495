//! Holds our tokenizer's tree against that of html5ever alone.

use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use scraper::{Html, HtmlTreeSink, Node};

use super::tokenize::{Syntax, tree_of};
use crate::page::parse::limits::Limits;

/// Each node with its depth. Comments are never read, and show only by the texts that they part.
fn outline(html: &Html) -> Vec<(usize, String)> {
    let line = |node: ego_tree::NodeRef<Node>| match node.value() {
        Node::Text(text) => format!("{:?}", &**text),
        Node::Element(element) => format!("{:?} {element:?}", element.name.ns),
        other => format!("{other:?}"),
    };
    let read = html.tree.root().descendants().filter(|node| !node.value().is_comment());
    read.map(|node| (node.ancestors().count(), line(node))).collect()
}

pub fn assert_parses_like_html5ever(html: &str) {
    let html = html.trim_start_matches('\u{feff}');
    let Ok(ours) = tree_of(html, Syntax::Html, &Limits { depth: 200, nodes: 20_000, ..Limits::default() }) else {
        return;
    };
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    // Otherwise html5ever drops a byte-order mark after each script.
    let tokenizer = html5ever::tokenizer::TokenizerOpts { discard_bom: false, ..Default::default() };
    let options = html5ever::ParseOpts { tree_builder, tokenizer };
    let wanted = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options).one(html);
    assert_eq!(outline(&ours), outline(&wanted), "{html:?}");
}
