//! The style sheets and frames that were saved with a page.

use std::collections::HashMap;
use std::rc::Rc;

use cssparser::{Parser, Token};
use url::Url;

/// Sheets may import one another in a circle.
const MAX_IMPORT_DEPTH: usize = 4;

pub struct Part {
    pub text: Rc<str>,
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

    /// The sheets that a sheet imports, in order and each inside its media query, as far as `room` bytes go.
    pub fn imports(&self, sheet: &str, base: Option<&Url>, room: &mut usize) -> String {
        self.imports_at(sheet, base, room, 0)
    }

    fn imports_at(&self, sheet: &str, base: Option<&Url>, room: &mut usize, depth: usize) -> String {
        let (mut imported, mut input) = (String::new(), Parser::new(sheet));
        // Imports come before any block.
        while let Ok(Token::AtKeyword(rule)) = input.next().cloned() {
            let address = input.expect_url_or_string().ok().filter(|_| rule.eq_ignore_ascii_case("import"));
            let start = input.position();
            while input.next().is_ok_and(|token| !matches!(token, Token::Semicolon | Token::CurlyBracketBlock)) {}
            let media = input.slice_from(start).trim_end_matches(';').trim();
            let part = address.and_then(|address| self.get(base, &address));
            let Some(part) = part.filter(|part| !part.is_page && part.text.len() < *room) else { continue };
            *room -= part.text.len() + 1;
            let deeper =
                (depth < MAX_IMPORT_DEPTH).then(|| self.imports_at(&part.text, part.base.as_ref(), room, depth + 1));
            let rules = deeper.unwrap_or_default() + &part.text;
            let is_for_all = media.is_empty() || media.starts_with("layer");
            imported += &if is_for_all { rules + "\n" } else { format!("@media {media} {{{rules}}}\n") };
        }
        imported
    }
}
