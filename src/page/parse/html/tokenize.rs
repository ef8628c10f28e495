//! Feeds html5gum's tokens to html5ever's tree builder, and stops before a hostile page costs much.
//!
//! html5ever's own tokenizer reads scripts and attribute values a character at a time, and those are most of a page.

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, ns};
use html5gum::{Emitter, State, Tokenizer};
use rustc_hash::FxHashMap;
use scraper::{Html, HtmlTreeSink};

use super::gathered::{Gathered, Source, tendril};
use super::unnest::Unnester;
use crate::page::parse::error::PageError;
use crate::page::parse::limits::{Limits, MAX_ATTRIBUTES};
use crate::page::snapshot::BROWSER_DEPTH;

/// The tree is held against the limits after this many tokens.
const TOKENS_PER_CHECK: usize = 256;

pub type Builder = TreeBuilder<ego_tree::NodeId, HtmlTreeSink>;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Html,
    /// Any tag may close itself, as `<script/>` does, and CDATA is text.
    Xhtml,
}

pub fn builder() -> Builder {
    // No script runs on a file, so `noscript` holds markup and not raw text.
    let options = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    Builder::new(HtmlTreeSink::new(Html::new_document()), options)
}

pub fn tree_of(html: &str, syntax: Syntax, limits: &Limits) -> Result<Html, PageError> {
    let builder = builder();
    let html = html.trim_start_matches('\u{feff}');
    let source = Source::new(html);
    let feed = Feed {
        builder: &builder,
        source: &source,
        syntax,
        limits,
        pending: Pending::default(),
        tokens: 0,
        unnester: None,
        refusal: None,
    };
    match Tokenizer::new_with_emitter(html, feed).next() {
        Some(Ok(refusal)) => Err(refusal),
        None => Ok(builder.sink.0.into_inner()),
    }
}

struct Feed<'a> {
    builder: &'a Builder,
    source: &'a Source<'a>,
    syntax: Syntax,
    limits: &'a Limits,
    pending: Pending,
    tokens: usize,
    /// Only for a page that has come near a browser's depth.
    unnester: Option<Unnester>,
    refusal: Option<PageError>,
}

/// The pieces of the tokens under way.
#[derive(Default)]
struct Pending {
    text: Gathered,
    tag: Vec<u8>,
    is_end_tag: bool,
    self_closing: bool,
    attributes: Vec<Attribute>,
    attribute_name: Vec<u8>,
    attribute_value: Gathered,
    last_start_tag: Vec<u8>,
    in_raw_text: bool,
    /// Name, public and system identifier.
    doctype: [Option<Vec<u8>>; 3],
    force_quirks: bool,
    /// Interning takes a lock that all threads share.
    names: FxHashMap<Box<[u8]>, LocalName>,
}

fn intern(names: &mut FxHashMap<Box<[u8]>, LocalName>, bytes: &[u8]) -> LocalName {
    if let Some(known) = names.get(bytes) {
        return known.clone();
    }
    names.entry(bytes.into()).or_insert(LocalName::from(&*String::from_utf8_lossy(bytes))).clone()
}

fn end_tag(name: LocalName) -> Tag {
    Tag { kind: TagKind::EndTag, name, self_closing: false, attrs: Vec::new(), had_duplicate_attributes: false }
}

impl Feed<'_> {
    fn send(&mut self, token: Token) -> TokenSinkResult<ego_tree::NodeId> {
        let result = self.builder.process_token(token, 1);
        self.tokens += 1;
        if self.tokens.is_multiple_of(TOKENS_PER_CHECK) {
            self.check_limits();
        }
        result
    }

    fn check_limits(&mut self) {
        let tree = &self.builder.sink.0.borrow().tree;
        // The document and a text are no elements.
        let depth = tree.nodes().next_back().map_or(0, |latest| latest.ancestors().count().saturating_sub(1));
        if tree.nodes().len() > self.limits.nodes {
            self.refusal.get_or_insert(PageError::TooManyNodes(self.limits.nodes));
        } else if depth > self.limits.depth {
            self.refusal.get_or_insert(PageError::TooDeep(self.limits.depth));
        } else if depth + TOKENS_PER_CHECK > BROWSER_DEPTH {
            self.unnester.get_or_insert_default();
        }
    }

    /// Makes way for a tag in a deep page. False if the tag is to be dropped.
    fn unnest(&mut self, tag: &Tag) -> bool {
        // The builder does not tell which element is open, but puts a comment into it.
        let _ = self.send_after_text(Token::CommentToken(StrTendril::new()));
        let html = self.builder.sink.0.borrow();
        let current = html.tree.nodes().next_back().and_then(|comment| comment.parent());
        let Some((unnester, current)) = self.unnester.as_mut().zip(current) else { return true };
        if tag.kind == TagKind::EndTag {
            return !unnester.is_spent(&tag.name, current);
        }
        let repeated = unnester.before_start(current);
        drop(html);
        if let Some(name) = repeated {
            let _ = self.send(Token::TagToken(end_tag(name)));
        }
        true
    }

    fn send_text(&mut self) {
        let text = self.pending.text.take(self.source);
        let mut start = 0;
        for end in memchr::memchr_iter(0, text.as_bytes()).chain([text.len()]) {
            if start < end && self.refusal.is_none() {
                let _ = self.send(Token::CharacterTokens(text.subtendril(start as u32, (end - start) as u32)));
            }
            if end < text.len() {
                let _ = self.send(Token::NullCharacterToken);
            }
            start = end + 1;
        }
    }

    fn send_after_text(&mut self, token: Token) -> TokenSinkResult<ego_tree::NodeId> {
        if !self.pending.text.is_empty() {
            self.send_text();
        }
        self.send(token)
    }

    fn start_tag(&mut self, is_end_tag: bool) {
        let pending = &mut self.pending;
        (pending.is_end_tag, pending.self_closing) = (is_end_tag, false);
        pending.tag.clear();
    }

    fn end_attribute(&mut self) {
        let Pending { attributes, attribute_name, attribute_value, names, .. } = &mut self.pending;
        if attribute_name.is_empty() {
            return;
        }
        let (name, value) = (intern(names, attribute_name), attribute_value.take(self.source));
        if attributes.len() == MAX_ATTRIBUTES {
            self.refusal.get_or_insert(PageError::TooManyAttributes);
        } else if attributes.iter().all(|earlier| earlier.name.local != name) {
            attributes.push(Attribute { name: QualName::new(None, ns!(), name), value });
        }
        attribute_name.clear();
    }

    fn push_doctype(&mut self, part: usize, bytes: &[u8]) {
        self.pending.doctype[part].get_or_insert_default().extend_from_slice(bytes);
    }
}

impl Emitter for Feed<'_> {
    /// The tree takes every token, so all that comes out is a refusal.
    type Token = PageError;

    fn pop_token(&mut self) -> Option<PageError> {
        self.refusal.as_ref()?;
        self.refusal.take()
    }

    fn emit_eof(&mut self) {
        let _ = self.send_after_text(Token::EOFToken);
        self.builder.end();
        self.check_limits();
    }

    fn emit_string(&mut self, text: &[u8]) {
        self.pending.text.push(text, self.source);
    }

    fn init_start_tag(&mut self) {
        self.start_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.start_tag(true);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.pending.tag.extend_from_slice(name);
    }

    fn set_self_closing(&mut self) {
        self.pending.self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.end_attribute();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.pending.attribute_name.extend_from_slice(name);
    }

    fn push_attribute_value(&mut self, value: &[u8]) {
        self.pending.attribute_value.push(value, self.source);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.end_attribute();
        let pending = &mut self.pending;
        let tag = Tag {
            kind: if pending.is_end_tag { TagKind::EndTag } else { TagKind::StartTag },
            name: intern(&mut pending.names, &pending.tag),
            self_closing: pending.self_closing,
            attrs: std::mem::take(&mut pending.attributes),
            had_duplicate_attributes: false,
        };
        // Raw text takes no comment, and ends only by its own tag.
        let ends_raw_text = std::mem::take(&mut pending.in_raw_text);
        if self.unnester.is_some() && !ends_raw_text && !self.unnest(&tag) {
            return None;
        }
        // HTML reads `</br>` as one more break.
        if self.syntax == Syntax::Xhtml && tag.self_closing && &*tag.name != "br" {
            let end = end_tag(tag.name.clone());
            let _ = self.send_after_text(Token::TagToken(Tag { self_closing: false, ..tag }));
            let _ = self.send(Token::TagToken(end));
            return None;
        }
        let state = match self.send_after_text(Token::TagToken(tag)) {
            TokenSinkResult::Plaintext => State::PlainText,
            TokenSinkResult::RawData(RawKind::Rcdata) => State::RcData,
            TokenSinkResult::RawData(RawKind::Rawtext) => State::RawText,
            TokenSinkResult::RawData(_) => State::ScriptData,
            _ => return None,
        };
        self.pending.last_start_tag.clone_from(&self.pending.tag);
        self.pending.in_raw_text = true;
        Some(state)
    }

    fn set_last_start_tag(&mut self, name: Option<&[u8]>) {
        self.pending.last_start_tag = name.unwrap_or_default().to_vec();
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.pending.is_end_tag && self.pending.tag == self.pending.last_start_tag
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.send_text();
        // This is asked to know whether CDATA is text.
        self.syntax == Syntax::Xhtml || self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }

    fn init_doctype(&mut self) {
        (self.pending.doctype, self.pending.force_quirks) = Default::default();
    }

    fn push_doctype_name(&mut self, name: &[u8]) {
        self.push_doctype(0, name);
    }

    fn set_doctype_public_identifier(&mut self, identifier: &[u8]) {
        self.pending.doctype[1] = Some(identifier.to_vec());
    }

    fn push_doctype_public_identifier(&mut self, identifier: &[u8]) {
        self.push_doctype(1, identifier);
    }

    fn set_doctype_system_identifier(&mut self, identifier: &[u8]) {
        self.pending.doctype[2] = Some(identifier.to_vec());
    }

    fn push_doctype_system_identifier(&mut self, identifier: &[u8]) {
        self.push_doctype(2, identifier);
    }

    fn set_force_quirks(&mut self) {
        self.pending.force_quirks = true;
    }

    fn emit_current_doctype(&mut self) {
        let [name, public_id, system_id] = self.pending.doctype.each_ref().map(|part| part.as_deref().map(tendril));
        let doctype = Doctype { name, public_id, system_id, force_quirks: self.pending.force_quirks };
        let _ = self.send_after_text(Token::DoctypeToken(doctype));
    }

    // A comment parts two texts, but what it says is never read.

    fn emit_current_comment(&mut self) {
        let _ = self.send_after_text(Token::CommentToken(StrTendril::new()));
    }

    fn emit_current_processing_instruction(&mut self) {
        self.emit_current_comment();
    }

    fn init_comment(&mut self) {}

    fn push_comment(&mut self, _: &[u8]) {}

    fn init_processing_instruction(&mut self) {}

    fn push_processing_instruction_target(&mut self, _: &[u8]) {}

    fn push_processing_instruction_data(&mut self, _: &[u8]) {}

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: html5gum::Error) {}
}

#[cfg(test)]
mod tests {
    use super::super::assert_parses_like_html5ever;

    #[test]
    fn builds_the_tree_that_html5ever_builds() {
        const PIECES: &str = "<!doctype html>|<p>|</p>|<b A=1 a=2>|</b>|<table>|<td>|<svg viewBox='0 1'>|</svg>|<![CDATA[x]]>|\
            <script>|</script>|<!--|-->|<title>|</title>|<textarea>|<pre>|<noscript>|<a href=\"?x&copy=1&amp;é\">|<i x=|\
            &nbsp;|&not|&#x80;|é漢|\0|\r\n|\n| |a|<|>|\"|</|<select>|<option>|<template>|<br/>";
        let (pieces, mut rng): (Vec<_>, _) = (PIECES.split('|').collect(), fastrand::Rng::with_seed(7));
        for _ in 0..3000 {
            let html: String = (0..rng.usize(1..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            assert_parses_like_html5ever(&html);
        }
    }
}
