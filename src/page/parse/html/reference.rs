//! Holds our tokenizer's tree against that of html5ever alone.

use html5ever::TokenizerResult;
use html5ever::tokenizer::{BufferQueue, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts};
use scraper::{Html, Node};

use super::tokenize::{Builder, Syntax, builder, tree_of};
use crate::page::parse::limits::Limits;

/// Passes on no parse error, after which html5ever would keep the line break that follows `<pre>`.
struct Quiet(Builder);

impl TokenSink for Quiet {
    type Handle = ego_tree::NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<Self::Handle> {
        if matches!(token, Token::ParseError(_)) {
            TokenSinkResult::Continue
        } else {
            self.0.process_token(token, line)
        }
    }

    fn end(&self) {
        self.0.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.0.adjusted_current_node_present_but_not_in_html_namespace()
    }
}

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
    // Otherwise html5ever drops a byte-order mark after each script.
    let tokenizer = Tokenizer::new(Quiet(builder()), TokenizerOpts { discard_bom: false, ..Default::default() });
    let input = BufferQueue::default();
    input.push_back(html.into());
    while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    tokenizer.end();
    assert_eq!(outline(&ours), outline(&tokenizer.sink.0.sink.0.borrow()), "{html:?}");
}
