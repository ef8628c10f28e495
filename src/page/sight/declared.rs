//! Reads what a file's inline styles and `<style>` rules say about visibility.

use cssparser::{Token, match_ignore_ascii_case};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::page::css::{self, Declaration, Value, Weighed, fraction, pixels};
use crate::page::snapshot::{Key, NodeId, Snapshot};

/// An offset beyond this many pixels puts an element off any screen.
const OFF_SCREEN: f32 = -900.0;
/// And so does one beyond this many in the other direction.
const FAR_AWAY: f32 = 5000.0;
/// Below this opacity or scale, and below this font size, nothing is read.
const NEXT_TO_NOTHING: f32 = 0.05;
const SMALLEST_FONT: f32 = 2.0;

/// What one block of declarations, or the cascade of several, says. `None` is silence.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Declared {
    pub undisplayed: Option<bool>,
    pub invisible: Option<bool>,
    pub transparent: Option<bool>,
    pub tiny_text: Option<bool>,
    /// Moved off the screen or clipped to nothing.
    pub out_of_sight: Option<bool>,
    pub struck: Option<bool>,
    pub fixed: Option<bool>,
}

impl Declared {
    pub fn of(declarations: &[Declaration]) -> Self {
        let mut declared = Self::default();
        let (mut clips, mut collapsed, mut narrow, mut grows, mut padded) = (false, false, false, false, false);
        for Declaration { property, value, .. } in declarations {
            let first = || value.tokens.first().and_then(fraction);
            let is_flat = || value.pixels().is_some_and(|size| size <= 1.0);
            match &**property {
                "display" => declared.undisplayed = Some(value.is("none")),
                "content-visibility" if value.is("hidden") => declared.undisplayed = Some(true),
                "visibility" => declared.invisible = Some(value.is("hidden") || value.is("collapse")),
                "opacity" => declared.transparent = first().map(|opacity| opacity < NEXT_TO_NOTHING),
                "filter" if leaves_nothing(value) => declared.transparent = Some(true),
                "font" | "font-size" => {
                    declared.tiny_text = Some(font_size(value).is_some_and(|size| size < SMALLEST_FONT))
                }
                "position" => declared.fixed = Some(value.is("fixed")),
                "text-decoration" | "text-decoration-line" => declared.struck = Some(value.has("line-through")),
                "transform" | "clip" | "clip-path" if leaves_nothing(value) => declared.out_of_sight = Some(true),
                "left" | "right" if value.pixels().is_some_and(|x| x > FAR_AWAY) => declared.out_of_sight = Some(true),
                "left" | "right" | "top" | "margin-top" | "text-indent" | "margin-left"
                    if value.pixels().is_some_and(|x| x < OFF_SCREEN) =>
                {
                    declared.out_of_sight = Some(true);
                }
                "overflow" => clips = value.is("hidden") || value.is("clip"),
                "flex" | "flex-grow" => grows = first().is_some_and(|share| share > 0.0),
                "width" => narrow = is_flat(),
                "height" | "max-width" | "max-height" => collapsed |= is_flat(),
                other => padded |= other.starts_with("padding-"),
            }
        }
        // A box of no height with padding is the old way to keep an aspect ratio.
        // A flex item grows from its width.
        if clips && (collapsed || (narrow && !grows)) && !padded {
            declared.out_of_sight = Some(true);
        }
        declared
    }

    /// What a sheet fades in by animation does show.
    fn of_rule(declarations: &[Declaration]) -> Self {
        let mut declared = Self::of(declarations);
        let moves = |own: &Declaration| own.property.contains("animation") || own.property.contains("transition");
        declared.transparent.take_if(|transparent| *transparent && declarations.iter().any(moves));
        declared
    }

    fn over(self, earlier: Self) -> Self {
        Self {
            undisplayed: self.undisplayed.or(earlier.undisplayed),
            invisible: self.invisible.or(earlier.invisible),
            transparent: self.transparent.or(earlier.transparent),
            tiny_text: self.tiny_text.or(earlier.tiny_text),
            out_of_sight: self.out_of_sight.or(earlier.out_of_sight),
            struck: self.struck.or(earlier.struck),
            fixed: self.fixed.or(earlier.fixed),
        }
    }

    fn changes_anything(self) -> bool {
        let Self { undisplayed, invisible, transparent, tiny_text, out_of_sight, struck, fixed } = self;
        [undisplayed, invisible, transparent, tiny_text, out_of_sight, struck, fixed].contains(&Some(true))
    }
}

/// The size in `font-size`, or in `font`, where a weight may stand before it and a line height after it.
fn font_size(value: &Value) -> Option<f32> {
    value.tokens.iter().take_while(|token| **token != Token::Delim('/')).find_map(pixels)
}

/// Whether a filter, a transform or a clip leaves nothing on the screen.
fn leaves_nothing(value: &Value) -> bool {
    value.calls().any(|(function, arguments)| {
        let Some(first) = arguments.first() else { return false };
        let is_flat = |from, to| pixels(from).zip(pixels(to)).is_some_and(|(from, to)| to - from <= 1.0);
        match_ignore_ascii_case! { function,
            "opacity" | "scale" | "scalex" | "scaley" | "circle" => {
                fraction(first).or(pixels(first)).is_some_and(|size| size.abs() < NEXT_TO_NOTHING)
            },
            "translate" | "translatex" | "translatey" => {
                arguments.iter().filter_map(pixels).any(|shift| shift.abs() > FAR_AWAY)
            },
            "inset" => arguments.len() == 1 && fraction(first).is_some_and(|share| share >= 0.5),
            "rect" => matches!(arguments, [top, right, bottom, left] if is_flat(top, bottom) || is_flat(left, right)),
            _ => false,
        }
    })
}

/// The outcome of the cascade for the elements that it may hide, strike or pin, and whether every rule had its say.
pub fn styles(tree: &Snapshot) -> (FxHashMap<NodeId, Declared>, bool) {
    let sheets = css::sheets(tree);
    let (mut rules, mut last) = (Vec::new(), ("", Weighed::default()));
    for rule in sheets.iter().flat_map(|sheet| css::rules(sheet)) {
        let Some(key) = rule.key.filter(|&key| !tree.index().get(key).is_empty()) else { continue };
        // The selectors of one rule share its block.
        if !std::ptr::eq(last.0, rule.block) {
            last = (rule.block, Weighed::read(rule.block, Declared::of_rule));
            last.1.important.transparent.take_if(|_| last.1.all.transparent.is_none());
        }
        rules.extend((last.1.all != Declared::default()).then_some((key, (rule.sheet, rule.selector, last.1))));
    }
    // Most rules only set some display; they matter only where another rule hides, or where they overrule an inline style.
    let (mut affected, mut styled) = (vec![false; tree.node_count()], vec![false; tree.node_count()]);
    let changing: FxHashSet<Key> =
        rules.iter().filter(|(_, (.., said))| said.all.changes_anything()).map(|(key, _)| *key).collect();
    changing.into_iter().flat_map(|key| tree.index().get(key)).for_each(|&node| affected[node as usize] = true);
    tree.index().with_attribute("style").iter().for_each(|&node| styled[node as usize] = true);
    let mut matters = FxHashMap::default();
    rules.retain(|(key, (.., said))| {
        let insists = said.important != Declared::default();
        *matters.entry((*key, insists)).or_insert_with(|| {
            tree.index().get(*key).iter().any(|&node| affected[node as usize] || (insists && styled[node as usize]))
        })
    });

    let mut styles: FxHashMap<NodeId, Declared> = FxHashMap::default();
    let is_whole =
        css::cascade(tree, rules.into_iter().map(|(_, rule)| rule).collect(), Declared::of, |node, declared| {
            let style = styles.entry(node).or_default();
            *style = declared.over(*style);
        });
    (styles, is_whole)
}
