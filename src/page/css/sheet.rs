//! Cuts a page's style sheets into rules.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use cssparser::{
    AtRuleParser, CowRcStr, ParseError, Parser, ParserState, QualifiedRuleParser, StyleSheetParser, Token,
};

use super::media;
use crate::page::snapshot::{Key, NodeId, Snapshot};

/// In bytes: the smallest sheet whose rules are kept for the next page, and all that is kept.
const LEAST_KEPT: usize = 4 << 10;
const MOST_KEPT: usize = 4 << 20;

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
pub fn rules<'i>((sheet, text): &'i Sheet) -> impl Iterator<Item = Rule<'i>> {
    let cuts = cuts_of(text);
    (0..cuts.len()).map(move |index| {
        let Cut { selector, key, block } = cuts[index].clone();
        Rule { sheet: *sheet, selector: &text[selector], key, block: &text[block] }
    })
}

/// Where a rule lies in its sheet's text.
#[derive(Clone)]
struct Cut {
    selector: Range<usize>,
    key: Option<Key>,
    block: Range<usize>,
}

/// The pages of a site share their sheets, and to cut up a framework's takes as long as to read a page.
fn cuts_of(text: &str) -> Arc<[Cut]> {
    type Known = (Box<str>, Arc<[Cut]>);
    /// The latest first.
    static KNOWN: Mutex<Vec<Known>> = Mutex::new(Vec::new());
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_kept = (LEAST_KEPT..MOST_KEPT).contains(&text.len());
    if is_kept && let Some((_, cuts)) = known().iter().find(|(own, _)| **own == *text) {
        return cuts.clone();
    }
    let mut found = Rules(Vec::new());
    found.add_all(&mut Parser::new(text));
    let cuts: Arc<[Cut]> = found.0.into();
    if is_kept {
        let (mut known, mut bytes) = (known(), 0);
        known.insert(0, (text.into(), cuts.clone()));
        known.retain(|(text, cuts)| {
            bytes += text.len() + size_of_val(&**cuts);
            bytes <= MOST_KEPT
        });
    }
    cuts
}

struct Rules(Vec<Cut>);

impl Rules {
    fn add_all(&mut self, input: &mut Parser) {
        StyleSheetParser::new(input, self).for_each(drop);
    }
}

impl<'i> QualifiedRuleParser<'i> for Rules {
    type Prelude = Vec<(Range<usize>, Option<Key>)>;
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
        let block = start.byte_index()..input.position().byte_index();
        self.0.extend(selectors.into_iter().map(|(selector, key)| Cut { selector, key, block: block.clone() }));
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Rules {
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

fn selector(input: &mut Parser) -> (Range<usize>, Option<Key>) {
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
    (start.byte_index()..input.position().byte_index(), key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_sheet_serves_only_the_same_text() {
        let sheet =
            |node, class: &str| (node, format!("/*{}*/.é, .{class}{{color:red}}", " ".repeat(LEAST_KEPT)).into());
        for (node, class) in [(1, "a"), (2, "b"), (3, "a")] {
            let sheet = sheet(node, class);
            let found: Vec<_> = rules(&sheet).map(|rule| (rule.sheet, rule.selector.trim(), rule.block)).collect();
            assert_eq!(found, [(node, ".é", "color:red"), (node, &*format!(".{class}"), "color:red")]);
        }
    }
}
