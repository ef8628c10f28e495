//! The style sheets and frames that were saved with a page.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use cssparser::{Parser, Token};
use url::Url;

const MAX_IMPORT_DEPTH: usize = 8;

pub struct Part {
    pub text: Arc<str>,
    /// What its own addresses are relative to.
    pub base: Option<Url>,
    /// Otherwise it is a style sheet.
    pub is_page: bool,
}

#[derive(Default)]
pub struct Parts {
    /// The address under which the page was saved.
    pub base: Option<Url>,
    pub by_address: HashMap<Url, Part>,
}

/// An address without its fragment. In an archive that names none, parts still have relative ones.
pub fn resolve(base: Option<&Url>, address: &str) -> Option<Url> {
    let mut url = base.map_or_else(|| Url::parse("thismessage:/")?.join(address), |base| base.join(address)).ok()?;
    url.set_fragment(None);
    Some(url)
}

impl Parts {
    pub fn get(&self, base: Option<&Url>, address: &str) -> Option<&Part> {
        if self.by_address.is_empty() { None } else { self.by_address.get(&resolve(base, address)?) }
    }

    /// A sheet with those that it imports in their places, each inside its media query, as far as `room` bytes go.
    /// The imports that are missing stay, at its start.
    pub fn with_imports(&self, sheet: &str, base: Option<&Url>, room: &mut usize) -> String {
        let mut missing = String::new();
        let rules = self.joined(sheet, base, room, &mut Vec::new(), &mut missing);
        missing + &rules
    }

    fn joined<'p>(
        &'p self,
        sheet: &str,
        base: Option<&Url>,
        room: &mut usize,
        open: &mut Vec<&'p Part>,
        missing: &mut String,
    ) -> String {
        let (mut rules, mut copied) = (String::new(), 0);
        for Import { address, media, place } in imports(sheet) {
            rules += &sheet[copied..place.start];
            copied = place.end;
            match self.get(base, &address).filter(|part| !part.is_page) {
                // Sheets may import one another in a circle.
                Some(part) if open.iter().any(|own| std::ptr::eq(*own, part)) => {}
                Some(part) if part.text.len() < *room && open.len() < MAX_IMPORT_DEPTH => {
                    *room -= part.text.len() + 1;
                    open.push(part);
                    let inner = self.joined(&part.text, part.base.as_ref(), room, open, missing);
                    open.pop();
                    rules += &match media {
                        Some(media) => format!("@media {media} {{{inner}}}\n"),
                        None => inner + "\n",
                    };
                }
                _ => *missing += &format!("{};\n", sheet[place].trim_end_matches(';')),
            }
        }
        rules + &sheet[copied..]
    }
}

/// An `@import` rule.
pub struct Import<'s> {
    pub address: String,
    pub media: Option<&'s str>,
    place: Range<usize>,
}

pub fn imports(sheet: &str) -> Vec<Import<'_>> {
    let (mut found, mut input) = (Vec::new(), Parser::new(sheet));
    loop {
        input.skip_whitespace();
        let start = input.position().byte_index();
        let Ok(Token::AtKeyword(rule)) = input.next().cloned() else { return found };
        let address = rule.eq_ignore_ascii_case("import").then(|| input.expect_url_or_string().ok()).flatten();
        // A layer, or a feature that any browser supports, leaves the sheet in force.
        let is_passed_over = |token: &Token| match token {
            Token::Ident(name) | Token::Function(name) => matches!(&**name, "layer" | "supports"),
            _ => false,
        };
        let mut conditions = None;
        let end = loop {
            input.skip_whitespace();
            let at = input.position().byte_index();
            match input.next() {
                // Imports come before any block.
                Ok(Token::CurlyBracketBlock) => return found,
                Ok(Token::Semicolon) | Err(_) => break at,
                Ok(token) if conditions.is_none() && !is_passed_over(token) => conditions = Some(at),
                Ok(_) => {}
            }
        };
        let (media, place) = (conditions.map(|from| &sheet[from..end]), start..input.position().byte_index());
        found.extend(address.map(|address| Import { address: address.to_string(), media, place }));
    }
}

/// The address and the media query of the sheet that a `link` with these attributes brings, if it brings one.
pub fn linked_sheet<'a>(attribute: impl Fn(&str) -> Option<&'a str>) -> Option<(&'a str, Option<&'a str>)> {
    let has = |word: &str| {
        attribute("rel").is_some_and(|rel| rel.split_ascii_whitespace().any(|own| own.eq_ignore_ascii_case(word)))
    };
    // So as not to wait for a sheet, pages link it as a preload or for print, and put that right once it has come.
    let later_sets = |name: &str| attribute("onload").is_some_and(|script| script.contains(name));
    let is_sheet = has("stylesheet") || (attribute("as") == Some("style") && later_sets("stylesheet"));
    let address = attribute("href").filter(|address| !address.trim().is_empty())?;
    (is_sheet && !has("alternate") && attribute("disabled").is_none())
        .then(|| (address, attribute("media").filter(|_| !later_sets("media"))))
}
