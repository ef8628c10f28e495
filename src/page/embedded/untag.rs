//! Reads embedded text, which is often HTML and escaped once or twice, but may only look like it.

use html_escape::decode_html_entities;
use rustc_hash::FxHashSet;

use crate::text::{Shift, Tidy, tidy};

/// These stand within a word as often as around one.
const IN_WORDS: [&str; 11] = ["a", "b", "i", "u", "em", "strong", "mark", "code", "wbr", "sup", "sub"];
/// These are left open, by HTML's rules or by a text that was cut short.
const LEFT_OPEN: [&str; 16] =
    ["p", "li", "ul", "ol", "tr", "td", "div", "span", "b", "i", "em", "strong", "h1", "h2", "h3", "h4"];

/// The text without its tags and entities. `Vec<T>` and `the <dialog> element` have no tags.
pub fn untagged(text: &str) -> String {
    if !text.contains(['&', '<']) {
        return tidy(text);
    }
    let (mut text, mut is_stripped) = (text.to_owned(), false);
    // What is escaped inside real tags is text.
    for round in 0..3 {
        if !is_stripped && let Some(bare) = without_tags(&text) {
            (text, is_stripped) = (bare, true);
        }
        if round < 2 {
            text = decode_html_entities(&text).into_owned();
        }
    }
    tidy(&text)
}

/// What follows a `<`, if it has the form of a tag.
struct Tag<'t> {
    name: String,
    closes: bool,
    attributes: &'t str,
    after: &'t str,
}

impl<'t> Tag<'t> {
    fn read(piece: &'t str) -> Option<Self> {
        let (inside, after) = piece.split_once('>')?;
        let (closes, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
        let attributes = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | ':'));
        let name = inside[..inside.len() - attributes.len()].to_ascii_lowercase();
        let ends = matches!(attributes, "" | "/") || attributes.starts_with(char::is_whitespace);
        (name.starts_with(|c: char| c.is_ascii_alphabetic()) && ends).then_some(Self {
            name,
            closes,
            attributes,
            after,
        })
    }

    fn is_markup(&self, closed: &FxHashSet<String>, before: &str) -> bool {
        let name = self.name.as_str();
        let opens_text = self.after.is_empty() || self.after.starts_with(char::is_alphanumeric);
        let is_parameter = name.len() == 1 && name != "p" && before.ends_with(char::is_alphanumeric);
        self.closes
            || closed.contains(name)
            || self.attributes.contains('=')
            || self.attributes.ends_with('/')
            || matches!(name, "br" | "hr" | "wbr")
            || LEFT_OPEN.contains(&name) && self.attributes.is_empty() && opens_text && !is_parameter
    }
}

/// Nothing if the text has no tags.
fn without_tags(text: &str) -> Option<String> {
    let mut pieces = text.split('<');
    let mut before = pieces.next()?;
    let closed = pieces.clone().filter_map(Tag::read).filter(|tag| tag.closes).map(|tag| tag.name).collect();
    let (mut bare, mut has_tags) = (Tidy::default(), false);
    bare.push(before);
    for piece in pieces {
        match Tag::read(piece).filter(|tag| tag.is_markup(&closed, before)) {
            Some(tag) => {
                has_tags = true;
                if !IN_WORDS.contains(&tag.name.as_str()) {
                    bare.gap();
                }
                let shift = [("sup", Shift::Up), ("sub", Shift::Down)].into_iter().find(|(name, _)| *name == tag.name);
                let shifted = shift.filter(|_| !tag.closes).and_then(|(_, shift)| shift.digits(tag.after));
                bare.push(shifted.as_deref().unwrap_or(tag.after));
            }
            None => ["<", piece].into_iter().for_each(|part| bare.push(part)),
        }
        before = piece;
    }
    has_tags.then(|| bare.finish())
}

#[cfg(test)]
mod tests {
    use super::untagged;

    #[test]
    fn tags_and_entities_go() {
        for (text, wanted) in [
            ("<p>One</p><p>Two &amp;amp; <b>thr</b>ee<br>10<sup>6</sup></p>", "One Two & three 10⁶"),
            ("&lt;p class=&quot;a&quot;&gt;Cr&amp;egrave;me&lt;/p&gt;", "Crème"),
            ("<ul><li>Lid<li><strong>Cut sho", "Lid Cut sho"),
            ("<p>Write &lt;b&gt;bold&lt;/b&gt;</p>", "Write <b>bold</b>"),
        ] {
            assert_eq!(untagged(text), wanted);
        }
    }

    #[test]
    fn what_only_looks_like_a_tag_stays() {
        for text in [
            "Vec<T> and Box<B>",
            "The <dialog> and <p> elements",
            "Ann <ann@example.com>",
            "a<b and c>d",
            "<Limited> Tee",
        ] {
            assert_eq!(untagged(text), text);
            assert_eq!(untagged(&html_escape::encode_text(text)), text);
        }
    }
}
