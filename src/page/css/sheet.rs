//! Cuts a page's style sheets into rules.

use std::borrow::Cow;

use cssparser::{
    AtRuleParser, CowRcStr, ParseError, Parser, ParserState, QualifiedRuleParser, StyleSheetParser, Token,
};

use super::media;
use crate::page::snapshot::{Key, NodeId, Snapshot};

/// One selector of a rule, with the rule's declarations. Neither is parsed yet, since most rules match nothing.
pub struct Rule<'i> {
    /// The `style` element that holds it.
    pub sheet: NodeId,
    pub selector: &'i str,
    /// The last class, id or tag that the selector asks of its element.
    pub key: Option<Key>,
    pub block: &'i str,
}

/// A `style` element, with its text.
pub type Sheet<'t> = (NodeId, Cow<'t, str>);

/// Each `<style>` that applies on a desktop screen.
pub fn sheets(tree: &Snapshot) -> Vec<Sheet<'_>> {
    let applies = |&&sheet: &&NodeId| {
        tree.attr(sheet, "media").is_none_or(|queries| media::applies(&mut Parser::new(queries)))
            && tree.parent(sheet).is_none_or(|parent| tree.tag(parent) != "noscript")
    };
    tree.index().with_tag("style").iter().filter(applies).map(|&sheet| (sheet, tree.source_text(sheet))).collect()
}

/// The rules of a sheet that apply on a desktop screen, in order.
pub fn rules<'i>((sheet, text): &'i Sheet) -> Vec<Rule<'i>> {
    let mut found = Rules(Vec::new(), *sheet);
    found.add_all(&mut Parser::new(text));
    found.0
}

struct Rules<'i>(Vec<Rule<'i>>, NodeId);

impl<'i> Rules<'i> {
    fn add_all(&mut self, input: &mut Parser<'i>) {
        StyleSheetParser::new(input, self).for_each(drop);
    }
}

impl<'i> QualifiedRuleParser<'i> for Rules<'i> {
    type Prelude = Vec<(&'i str, Option<Key>)>;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError<()>> {
        input.parse_comma_separated(|input| Ok(selector(input)))
    }

    fn parse_block(
        &mut self,
        selectors: Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        let start = input.position();
        while input.next_including_whitespace_and_comments().is_ok() {}
        let block = input.slice_from(start);
        self.0.extend(selectors.into_iter().map(|(selector, key)| Rule { sheet: self.1, selector, key, block }));
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Rules<'i> {
    type Prelude = ();
    type AtRule = ();
    type Error = ();

    /// The block of a refused rule is skipped.
    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Result<(), ParseError<()>> {
        if name.eq_ignore_ascii_case("layer") || (name.eq_ignore_ascii_case("media") && media::applies(input)) {
            while input.next().is_ok() {}
            return Ok(());
        }
        Err(ParseError::unexpected_token())
    }

    fn parse_block(&mut self, (): (), _: &ParserState, input: &mut Parser<'i>) -> Result<(), ParseError<()>> {
        self.add_all(input);
        Ok(())
    }
}

fn selector<'i>(input: &mut Parser<'i>) -> (&'i str, Option<Key>) {
    let start = input.position();
    // The sign before this token, with a space for any combinator.
    let (mut key, mut sign) = (None, ' ');
    while let Ok(token) = input.next_including_whitespace() {
        let next_sign = match token {
            Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~') => ' ',
            Token::Delim('.') => '.',
            _ => '\0',
        };
        key = match (sign, token) {
            _ if next_sign == ' ' => key,
            ('.', Token::Ident(class)) => Some(Key::class(class)),
            (_, Token::IDHash(id)) => Some(Key::id(id)),
            (' ', Token::Ident(tag)) => Some(Key::tag(&tag.to_ascii_lowercase())),
            (' ', _) => None,
            _ => key,
        };
        sign = next_sign;
    }
    (input.slice_from(start), key)
}
