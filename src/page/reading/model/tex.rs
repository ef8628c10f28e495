//! Finds the TeX that a page leaves in its text for a script to typeset.

use super::inline::{Content, Gap, Inline};
use crate::page::reading::prose::Prose;

/// A closing mark is looked for within this many bytes.
const LONGEST_FORMULA: usize = 2000;
/// After this many marks that open nothing, a text is taken to have no more formulas.
const MOST_MISSES: usize = 50;

pub fn with_formulas(document: &Prose, inlines: Vec<Inline>) -> Vec<Inline> {
    let may_hold = |inline: &Inline| matches!(&inline.content, Content::Text(text) if text.contains(['\\', '$']));
    if !inlines.iter().any(may_hold) {
        return inlines;
    }
    let mut parted = Vec::new();
    for inline in inlines {
        let Content::Text(text) = &inline.content else {
            parted.push(inline);
            continue;
        };
        let (mut rest, mut gap) = (text.as_str(), inline.gap);
        let mut push = |gap: Gap, content| parted.push(Inline { gap, content, link: inline.link.clone(), ..inline });
        while let Some(found) = first_formula(document, rest) {
            let before = rest[..found.start].trim_end();
            if !before.is_empty() {
                push(gap, Content::Text(before.into()));
                gap = gap_at(&rest[before.len()..]);
            }
            push(gap, Content::Formula { tex: found.tex.trim().replace('\n', " "), display: found.display });
            gap = gap_at(&rest[found.end..]);
            rest = rest[found.end..].trim_start();
        }
        if !rest.is_empty() {
            push(gap, Content::Text(rest.into()));
        }
    }
    parted
}

fn gap_at(text: &str) -> Gap {
    match text.as_bytes().first() {
        Some(b' ') => Gap::Space,
        Some(b'\n') => Gap::Line,
        _ => Gap::None,
    }
}

struct Found<'t> {
    start: usize,
    end: usize,
    tex: &'t str,
    display: bool,
}

fn first_formula<'t>(document: &Prose, text: &'t str) -> Option<Found<'t>> {
    let marks = text.match_indices(['\\', '$']).filter(|(at, _)| !text[..*at].ends_with(['\\', '$']));
    marks.take(MOST_MISSES).find_map(|(start, _)| {
        let rest = &text[start..text.floor_char_boundary(start + LONGEST_FORMULA)];
        if let Some((name, _)) = rest.strip_prefix("\\begin{").and_then(|rest| rest.split_once('}')) {
            let close = format!("\\end{{{name}}}");
            let length = rest.find(&close)? + close.len();
            return Some(Found { start, end: start + length, tex: &rest[..length], display: true });
        }
        let pairs = [("\\(", "\\)", false), ("\\[", "\\]", true), ("$$", "$$", true), ("$", "$", false)];
        let (open, close, display) = pairs.into_iter().find(|(open, ..)| rest.starts_with(open))?;
        let (tex, after) = rest[open.len()..].split_once(close)?;
        let has_signs = tex.contains(['^', '_', '{']) || has_command(tex);
        let is_formula = match open {
            // Two prices in one sentence have a space before the second sign, or a digit after it.
            "$" => {
                (has_signs || document.has_typesetter())
                    && tex.trim() == tex
                    && !tex.ends_with('\\')
                    && !after.starts_with(char::is_alphanumeric)
            }
            "$$" => has_signs || tex.contains('=') && document.has_typesetter(),
            _ => has_signs || tex.contains('=') || document.has_typesetter(),
        };
        let end = start + open.len() + tex.len() + close.len();
        (is_formula && !tex.trim().is_empty()).then_some(Found { start, end, tex, display })
    })
}

fn has_command(tex: &str) -> bool {
    tex.split('\\').skip(1).any(|after| after.bytes().take_while(u8::is_ascii_lowercase).count() > 1)
}
