//! Says which text has become bold, a heading or otherwise formatted between two views, or has ceased to be.

use rustc_hash::FxHashMap;

use super::look::View;
use super::study::Line;
use crate::driver::answer::quote;
use crate::page::{Handle, NodeId, Snapshot};

const MAX_CHANGES: usize = 4;

/// A property, and the values that give a format.
type Declaration = (&'static str, &'static [&'static str]);

/// A format as an answer names it, the tags that give it, and the inline styles that do.
const FORMATS: [(&str, &[&str], &[Declaration]); 16] = [
    ("bold", &["b", "strong"], &[("font-weight", &["bold", "600", "700", "800", "900"])]),
    ("italic", &["i", "em"], &[("font-style", &["italic", "oblique"])]),
    ("underlined", &["u", "ins"], &[("text-decoration", &["underline"])]),
    ("struck through", &["s", "del", "strike"], &[("text-decoration", &["line-through"])]),
    ("code", &["code", "pre"], &[("font-family", &["monospace"])]),
    ("subscript", &["sub"], &[("vertical-align", &["sub"])]),
    ("superscript", &["sup"], &[("vertical-align", &["super"])]),
    ("highlighted", &["mark"], &[]),
    ("a link", &["a"], &[]),
    ("a heading 1", &["h1"], &[]),
    ("a heading 2", &["h2"], &[]),
    ("a lesser heading", &["h3", "h4", "h5", "h6"], &[]),
    ("a bulleted item", &["ul"], &[]),
    ("a numbered item", &["ol"], &[]),
    ("a quotation", &["blockquote"], &[]),
    ("centred", &["center"], &[("text-align", &["center"])]),
];
const STRUCK: Formats = 1 << 3;

/// A bit for each of [`FORMATS`].
type Formats = u16;

/// The formats of each node of a view, and the editor that it is in.
struct Formatting<'v> {
    view: &'v View,
    nodes: Vec<(Formats, Option<NodeId>)>,
}

impl<'v> Formatting<'v> {
    fn of(view: &'v View) -> Self {
        let tree = &view.snapshot;
        let mut nodes = vec![(0, None); tree.node_count()];
        for node in tree.ids() {
            let (inherited, editor) = nodes[tree.parent(node).unwrap_or(0) as usize];
            let is_editor = || tree.attr(node, "contenteditable").is_some_and(|value| value != "false");
            nodes[node as usize] =
                (inherited | own_formats(tree, node), editor.or_else(|| is_editor().then_some(node)));
        }
        Self { view, nodes }
    }

    /// Equal for a line in two views if it stands in the same editor or element.
    fn key(&self, line: &'v Line) -> (Handle, &'v str) {
        let editor = self.nodes[line.holder as usize].1;
        (self.view.handle(editor.or(self.view.snapshot.parent(line.nodes.start)).unwrap_or(0)), &line.text)
    }

    fn letters(&self, line: &Line) -> impl Iterator<Item = (char, Formats)> {
        let tree = &self.view.snapshot;
        let drawn = line.nodes.clone().filter(|&node| tree.live(node).is_some_and(|live| live.rect.is_some()));
        drawn.flat_map(|node| {
            let formats = self.nodes[node as usize].0;
            tree.own_text(node).unwrap_or_default().chars().map(move |letter| (letter, formats))
        })
    }

    fn is_plain(&self, line: &Line) -> bool {
        line.nodes.clone().all(|node| self.nodes[node as usize].0 == 0)
    }
}

fn own_formats(tree: &Snapshot, node: NodeId) -> Formats {
    if !tree.is_element(node) {
        return 0;
    }
    let (tag, style) = (tree.tag(node), tree.attr(node, "style").unwrap_or_default());
    let declares = |(property, values): &Declaration| {
        let mut declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations
            .any(|(name, value)| name.trim().starts_with(property) && values.iter().any(|one| value.contains(one)))
    };
    let has = |(_, tags, styles): &(_, &[&str], &[_])| {
        tags.contains(&tag) || !style.is_empty() && styles.iter().any(declares)
    };
    let struck = if tree.live(node).is_some_and(|live| live.style.struck) { STRUCK } else { 0 };
    FORMATS.iter().enumerate().filter(|(_, format)| has(format)).fold(struck, |formats, (bit, _)| formats | 1 << bit)
}

pub fn changes_of_format(before: &View, after: &View) -> Vec<String> {
    let (then, now) = (Formatting::of(before), Formatting::of(after));
    let mut earlier: FxHashMap<_, Vec<&Line>> = FxHashMap::default();
    before.study.lines.iter().rev().for_each(|line| earlier.entry(then.key(line)).or_default().push(line));
    let changes = after.study.lines.iter().filter_map(|line| {
        let old = earlier.get_mut(&now.key(line))?.pop().filter(|old| !then.is_plain(old) || !now.is_plain(line))?;
        change(then.letters(old), now.letters(line))
    });
    changes.take(MAX_CHANGES).collect()
}

fn change(was: impl Iterator<Item = (char, Formats)>, is: impl Iterator<Item = (char, Formats)>) -> Option<String> {
    let mut was = was.filter(|(letter, _)| !letter.is_whitespace());
    let (mut text, mut gained, mut lost) = (String::new(), 0, 0);
    let mut is_in_change = false;
    for (letter, formats) in is {
        if !letter.is_whitespace() {
            let (_, earlier) = was.next().filter(|(old, _)| *old == letter)?;
            (gained, lost) = (gained | formats & !earlier, lost | earlier & !formats);
            is_in_change = formats != earlier;
        }
        text.extend(is_in_change.then_some(letter));
    }
    let names = |formats: Formats| {
        let named = FORMATS.iter().enumerate().filter(|(bit, _)| formats & 1 << bit != 0);
        named.map(|(_, (name, ..))| *name).collect::<Vec<_>>().join(" and ")
    };
    let how = match (gained, lost) {
        (0, 0) => return None,
        (_, 0) => format!("now {}", names(gained)),
        (0, _) => format!("no longer {}", names(lost)),
        _ => format!("now {}, and no longer {}", names(gained), names(lost)),
    };
    Some(format!("Format: {:?} is {how}", quote(text.trim(), 60)))
}
