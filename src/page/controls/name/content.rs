//! Reads a name from what an element holds.

use super::LONGEST_NAME;
use crate::page::controls::control::Controls;
use crate::page::controls::shape::is_popup;
use crate::page::reading::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::{Tidy, tidy};

/// Beyond these, the name is too long anyway.
const MOST_NODES: usize = 400;
/// A hidden label has no more nodes than these.
const MOST_LABEL_NODES: usize = 10;
/// More bytes than these describe something rather than name it.
const LONGEST_LABEL: usize = 60;

pub fn has_words(text: &str) -> bool {
    start(text).contains(char::is_alphanumeric)
}

/// As much of a text as can matter to a name. Many controls may share one text of any length.
pub fn start(text: &str) -> &str {
    &text[..text.floor_char_boundary(8 * LONGEST_NAME)]
}

fn is_count(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
}

/// An icon font draws a word such as `more_vert` as one picture.
fn may_be_ligature(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// A name for screen readers, with what it leaves out of the short text that a person sees.
pub fn with_shown(name: String, shown: &str) -> String {
    if shown.len() > LONGEST_LABEL || may_be_ligature(shown) {
        return name;
    }
    let (lower_name, lower_shown) = (name.to_lowercase(), shown.to_lowercase());
    let is_missing = |word: &&str| match is_count(word) {
        true => !words(&lower_name).any(|other| other.trim_end_matches(char::is_alphabetic) == *word),
        // Initials and the letters on a toolbar's buttons say nothing more.
        false => word.len() > 2 && !lower_name.contains(word),
    };
    match () {
        () if name.len() > LONGEST_LABEL
            && has_words(shown)
            && !is_count(shown)
            && !lower_name.contains(&lower_shown) =>
        {
            format!("{shown}, {name}")
        }
        () if !words(&lower_shown).any(|word| is_missing(&word)) => name,
        () if words(&lower_name).all(|word| lower_shown.contains(word)) => shown.to_owned(),
        () if is_count(shown) => format!("{name} {shown}"),
        () => format!("{shown}, {name}"),
    }
}

pub struct Content<'d> {
    pub document: &'d Prose<'d>,
    pub controls: &'d Controls,
}

impl Content<'_> {
    /// The text that a person reads on an element: no icon glyphs, and no menu that it opens.
    pub fn shown(&self, node: NodeId) -> String {
        self.read(node, |_| None)
    }

    /// The text that a screen reader says: what shows, with the names of pictures and the words hidden for it.
    pub fn spoken(&self, node: NodeId) -> String {
        let (document, tree) = (self.document, self.document.tree);
        if document.sight(node) == Sight::Hidden {
            return self.held(node);
        }
        let own = document.readable(node);
        let mut said = own[..own.floor_char_boundary(2 * LONGEST_NAME)].to_owned();
        let mut captions = Vec::new();
        let text = self.read(node, |inner| {
            let words = self.stands_for(node, inner)?;
            // A picture beside its own title says nothing new, and nor does an icon's identifier or a row's own button.
            let is_identifier = tree.attr(inner, "role") == Some("img") && may_be_ligature(&words.replace('-', "_"));
            let is_extra =
                start(own).contains(char::is_alphabetic) && (is_identifier || self.controls.get(inner).is_some());
            if document.readable(inner).is_empty() && (is_extra || said.to_lowercase().contains(&words.to_lowercase()))
            {
                return Some(String::new());
            }
            said = format!("{said} {words}");
            // The words that show come before a long description, which a map would cut them off for.
            let is_caption = tree.tag(inner) == "img" && words.len() > LONGEST_LABEL / 2 && !own.is_empty();
            captions.extend(is_caption.then(|| words.clone()));
            Some(if is_caption { String::new() } else { words })
        });
        let counts = self.generated(node).filter(|&drawn| is_count(drawn) && tree.is_live()).map(tidy);
        captions.into_iter().chain(counts).fold(text, |text, more| tidy(&format!("{text} {more}")))
    }

    /// What is left to name an element by if it says nothing: text that is hidden from eyes or ears, or drawn by CSS.
    pub fn unspoken(&self, node: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let parts = || tree.descendants(node).take(MOST_NODES);
        let own = || parts().take_while(|&inner| !self.is_apart(inner) && !self.is_closed_menu(node, inner));
        let for_eyes = own().last().map(|last| start(self.document.text_of(node..last + 1)));
        let description = |inner| {
            ["alt", "aria-label", "title"].iter().find_map(|name| tree.attr(inner, name).filter(|text| has_words(text)))
        };
        let described = || own().take(12).find_map(description);
        let drawn = || self.generated(node).find(|drawn| drawn.trim().len() > 1);
        let text = for_eyes.filter(|text| has_words(text) && !may_be_ligature(text)).map(tidy);
        let text = text.or_else(|| Some(self.held(node)).filter(|text| !text.is_empty()));
        text.or_else(|| described().or(for_eyes.filter(|text| !text.is_empty())).or_else(drawn).map(tidy))
    }

    fn generated(&self, node: NodeId) -> impl Iterator<Item = &str> {
        let tree = self.document.tree;
        let parts = (node..tree.end(node)).take(12).filter(|&part| self.document.is_visible(part));
        parts.filter_map(|part| tree.live(part)?.state.generated.as_deref())
    }

    /// Joins the text that shows. `replace` may give the words that stand for an element in it.
    fn read(&self, node: NodeId, mut replace: impl FnMut(NodeId) -> Option<String>) -> String {
        let (document, tree, mut text, mut from) = (self.document, self.document.tree, Tidy::default(), node);
        for inner in tree.descendants(node).take(MOST_NODES).filter(|&inner| tree.is_element(inner)) {
            if inner < from {
                continue;
            }
            let is_glyph = tree.attr(inner, "aria-hidden") == Some("true") && !is_count(document.readable(inner));
            let is_folded = document.sight(inner) == Sight::Revealable && document.is_visible(node);
            let is_left_out = is_glyph || is_folded || self.is_apart(inner);
            let words = if is_left_out { Some(String::new()) } else { replace(inner) };
            if let Some(words) = words.or_else(|| self.is_badge(inner).then(|| document.readable(inner).to_owned())) {
                for piece in [document.text_of(from..inner), &words] {
                    text.push(start(piece));
                    text.gap();
                }
                from = tree.end(inner);
            }
        }
        text.push(start(document.text_of(from..tree.end(node))));
        text.finish()
    }

    /// A count in an element of its own, which markup may set right after a word.
    fn is_badge(&self, node: NodeId) -> bool {
        let before = &self.document.whole_text()[..self.document.text_before(node)];
        let text = self.document.readable(node);
        (1..=4).contains(&text.len())
            && self.document.tree.descendants(node).len() == 1
            && is_count(text)
            && before.ends_with(char::is_alphabetic)
            && !matches!(self.document.tree.tag(node), "sub" | "sup" | "mark" | "b" | "strong")
    }

    /// A menu, a branch or a field inside a control or a label has its own name.
    fn is_apart(&self, node: NodeId) -> bool {
        let tree = self.document.tree;
        match tree.tag(node) {
            "" => false,
            "select" | "textarea" | "script" | "style" | "desc" => true,
            _ => is_popup(tree, node) || tree.attr(node, "role") == Some("combobox"),
        }
    }

    /// Whether an element that is hidden inside `root` is too large to be its label.
    fn is_closed_menu(&self, root: NodeId, node: NodeId) -> bool {
        let tree = self.document.tree;
        self.document.sight(node) > self.document.sight(root)
            && tree.is_element(node)
            && tree.tag(node) != "svg"
            && (tree.descendants(node).len() > MOST_LABEL_NODES || self.controls.among(node..tree.end(node)).len() > 1)
    }

    /// What a screen reader says in place of an element inside `root`.
    fn stands_for(&self, root: NodeId, node: NodeId) -> Option<String> {
        let (document, tree) = (self.document, self.document.tree);
        let words = match tree.tag(node) {
            "title" if tree.parent(node).is_some_and(|drawing| document.sight(drawing) <= document.sight(root)) => {
                tidy(&tree.source_text(node))
            }
            _ if document.sight(node) > document.sight(root) => self.for_readers(node)?,
            "input" => return None,
            _ => {
                let picture = || tree.attr(node, "alt").filter(|_| tree.tag(node) == "img");
                let name = tidy(start(tree.attr(node, "aria-label").or_else(picture)?));
                if name.is_empty() { name } else { with_shown(name, document.readable(node)) }
            }
        };
        Some(words).filter(|words| !words.is_empty())
    }

    /// The text of an element that is laid out, but clipped or moved away. A closed menu may be hidden so too.
    fn for_readers(&self, node: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let live =
            tree.live(node).filter(|live| live.rect.is_some() && !live.style.invisible && !live.style.transparent)?;
        let is_text =
            (live.style.absolute || live.style.clipped) && self.controls.among(node..tree.end(node)).is_empty();
        is_text.then(|| self.held(node)).filter(|text| text.len() <= LONGEST_LABEL)
    }

    /// The text in an element whether it shows or not.
    fn held(&self, node: NodeId) -> String {
        let (tree, mut text, mut from) = (self.document.tree, Tidy::default(), node);
        for inner in tree.descendants(node).take(MOST_NODES) {
            if inner < from || text.as_str().len() > 2 * LONGEST_NAME {
                continue;
            }
            match tree.own_text(inner) {
                Some(own) => text.push(start(own.trim_start())),
                None if tree.attr(inner, "aria-hidden") == Some("true")
                    || self.is_apart(inner)
                    || self.is_closed_menu(node, inner) =>
                {
                    from = tree.end(inner)
                }
                None => {}
            }
            text.gap();
        }
        text.finish()
    }
}
