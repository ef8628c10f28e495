//! Reads what a file's inline styles and `<style>` rules say about visibility. A browser does this for live pages.

use rustc_hash::FxHashMap;

use crate::page::snapshot::{Key, NodeId, Selector, Snapshot};

/// The window width at which `@media` rules are judged.
const WINDOW_WIDTH: f32 = 1280.0;
/// An offset beyond this many pixels puts an element off any screen.
const OFF_SCREEN: f32 = -900.0;
/// And so does one beyond this many in the other direction.
const FAR_AWAY: f32 = 5000.0;
/// Bounds the work that a hostile style sheet can cause.
const MAX_RULES: usize = 2000;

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
    fn parse(declarations: &str) -> Self {
        let mut declared = Self::default();
        let (mut clips, mut collapsed, mut narrow, mut grows) = (false, false, false, false);
        for (property, value) in declarations.split(';').filter_map(|declaration| declaration.split_once(':')) {
            let value = value.split('!').next().unwrap_or_default().trim();
            let is = |keyword: &str| value.eq_ignore_ascii_case(keyword);
            let mut lower = [0; 24];
            let Some(name) = lower.get_mut(..property.trim().len()) else { continue };
            name.copy_from_slice(property.trim().as_bytes());
            name.make_ascii_lowercase();
            match &*name {
                b"display" => declared.undisplayed = Some(is("none")),
                b"visibility" => declared.invisible = Some(is("hidden") || is("collapse")),
                b"opacity" => declared.transparent = fraction(value).map(|opacity| opacity < 0.05),
                b"filter" if argument(value, "opacity(").and_then(fraction).is_some_and(|opacity| opacity < 0.05) => {
                    declared.transparent = Some(true);
                }
                b"content-visibility" if is("hidden") => declared.undisplayed = Some(true),
                b"font" if value.starts_with("0/") || value.starts_with("0px") => declared.tiny_text = Some(true),
                b"left" | b"right" if pixels(value).is_some_and(|x| x > FAR_AWAY) => declared.out_of_sight = Some(true),
                b"transform" | b"clip-path" if leaves_nothing(value) => declared.out_of_sight = Some(true),
                b"font-size" => declared.tiny_text = Some(pixels(value).is_some_and(|size| size < 2.0)),
                b"position" => declared.fixed = Some(is("fixed")),
                b"text-decoration" | b"text-decoration-line" => declared.struck = Some(value.contains("line-through")),
                b"left" | b"right" | b"top" | b"margin-top" | b"text-indent" | b"margin-left"
                    if pixels(value).is_some_and(|x| x < OFF_SCREEN) =>
                {
                    declared.out_of_sight = Some(true);
                }
                b"clip" if value.starts_with("rect(0") || value.starts_with("rect(1px") => {
                    declared.out_of_sight = Some(true);
                }
                b"overflow" => clips = is("hidden"),
                b"flex" | b"flex-grow" => {
                    grows = value.split(' ').next().and_then(fraction).is_some_and(|share| share > 0.0)
                }
                b"width" => narrow = pixels(value).is_some_and(|size| size <= 1.0),
                b"height" | b"max-width" | b"max-height" => collapsed |= pixels(value).is_some_and(|size| size <= 1.0),
                _ => {}
            }
        }
        // A box of no height with padding is the old way to keep an aspect ratio.
        // A flex item grows from its width.
        if clips && (collapsed || (narrow && !grows)) && !declarations.contains("padding-") {
            declared.out_of_sight = Some(true);
        }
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

fn pixels(length: &str) -> Option<f32> {
    let (number, unit) = length.split_at(length.find(char::is_alphabetic).unwrap_or(length.len()));
    Some(
        number.trim().parse::<f32>().ok()?
            * match unit {
                "em" | "rem" => 16.0,
                "vw" => WINDOW_WIDTH / 100.0,
                _ => 1.0,
            },
    )
}

/// A number or a percentage.
fn fraction(value: &str) -> Option<f32> {
    value.strip_suffix('%').map_or_else(|| value.parse().ok(), |percent| Some(percent.parse::<f32>().ok()? / 100.0))
}

/// The first argument of a CSS function, whose name is given with its parenthesis.
fn argument<'v>(value: &'v str, function: &str) -> Option<&'v str> {
    value.split_once(function)?.1.trim_start().split([',', ' ', ')']).next()
}

/// Whether a `transform` or `clip-path` leaves nothing on the screen.
fn leaves_nothing(value: &str) -> bool {
    let arguments = |functions: &'static [&str]| functions.iter().filter_map(|function| argument(value, function));
    arguments(&["scale(", "scaleX(", "scaleY(", "circle("]).filter_map(fraction).any(|size| size.abs() < 0.05)
        || arguments(&["translate(", "translateX(", "translateY("])
            .filter_map(pixels)
            .any(|shift| shift.abs() > FAR_AWAY)
        || matches!(value, "inset(50%)" | "inset(100%)")
}

/// The outcome of the cascade, for the elements that it may hide, strike or pin.
pub fn cascade(tree: &Snapshot) -> FxHashMap<NodeId, Declared> {
    let applies = |&&sheet: &&NodeId| {
        tree.attr(sheet, "media").is_none_or(media_applies)
            && tree.parent(sheet).is_none_or(|p| tree.tag(p) != "noscript")
    };
    let sheets: Vec<_> = tree.index().with_tag("style").iter().filter(applies).map(|&s| tree.source_text(s)).collect();
    let mut rules = Vec::new();
    for (selectors, body) in sheets.iter().flat_map(|sheet| style_rules(sheet)) {
        let mut declared = None;
        for selector in selectors.split(',') {
            let candidates = candidates(selector, tree);
            if !candidates.is_empty() {
                let declared = *declared.get_or_insert_with(|| sheet_declarations(body));
                rules.extend((declared != Declared::default()).then_some((selector, candidates, declared)));
            }
        }
    }
    // Most rules only set some display; they matter only where another rule hides.
    let mut affected = vec![false; tree.node_count()];
    for (_, candidates, _) in rules.iter().filter(|(.., declared)| declared.changes_anything()).take(MAX_RULES) {
        candidates.iter().for_each(|&node| affected[node as usize] = true);
    }
    let relevant = rules.iter().filter(|(_, candidates, _)| candidates.iter().any(|&node| affected[node as usize]));
    let mut parsed: Vec<_> = relevant
        .take(MAX_RULES)
        .filter_map(|(css, _, declared)| Some((Selector::parse(css).ok()?, declared)))
        .collect();
    parsed.sort_by_key(|(selector, _)| selector.specificity());

    let mut styles: FxHashMap<NodeId, Declared> = FxHashMap::default();
    let mut apply = |node, declared: Declared| {
        let style = styles.entry(node).or_default();
        *style = declared.over(*style);
    };
    for (selector, declared) in parsed {
        selector.select(tree).into_iter().for_each(|node| apply(node, *declared));
    }
    for &node in tree.index().with_attribute("style") {
        apply(node, Declared::parse(tree.attr(node, "style").unwrap_or_default()));
    }
    styles
}

fn sheet_declarations(body: &str) -> Declared {
    let mut declared = Declared::parse(body);
    // What fades in by animation does show.
    if declared.transparent == Some(true) && (body.contains("animation") || body.contains("transition")) {
        declared.transparent = None;
    }
    declared
}

/// A cheap bound on what a selector can match: the bearers of the last class, id or tag that it names.
fn candidates<'t>(selector: &str, tree: &'t Snapshot) -> &'t [NodeId] {
    let subject = selector.trim_end().rsplit([' ', '>', '+', '~', '\n', '\t']).next().unwrap_or_default();
    let plain = subject.split([':', '[']).next().unwrap_or_default();
    tree.index().get(match plain.rfind(['.', '#']).map(|at| plain.split_at(at + 1)) {
        Some((mark, class)) if mark.ends_with('.') => Key::class(class),
        Some((_, id)) => Key::id(id),
        None => Key::tag(plain),
    })
}

/// The selectors and declarations of each rule that applies on a desktop screen.
pub(super) fn style_rules(sheet: &str) -> Vec<(&str, &str)> {
    let mut rules = Vec::new();
    // Where the current prelude or body starts, the selectors of the open rule, and how deep a skipped block is.
    let (mut start, mut open, mut skipped) = (0, None, 0usize);
    for at in memchr::memchr2_iter(b'{', b'}', sheet.as_bytes()) {
        let text = &sheet[std::mem::replace(&mut start, at + 1)..at];
        if sheet.as_bytes()[at] == b'}' {
            match skipped.checked_sub(1) {
                Some(depth) => skipped = depth,
                None => rules.extend(open.take().map(|selectors| (selectors, text))),
            }
        } else if skipped > 0 || open.is_some() {
            skipped += 1;
        } else {
            let after_comments = text.rsplit("*/").next().unwrap_or_default();
            let prelude = after_comments.rsplit(';').next().unwrap_or_default().trim();
            match prelude.strip_prefix('@') {
                None => open = Some(prelude),
                Some(rule) if rule.starts_with("layer") || rule.strip_prefix("media").is_some_and(media_applies) => {}
                Some(_) => skipped = 1,
            }
        }
    }
    rules
}

fn media_applies(queries: &str) -> bool {
    let holds = |condition: &str| match condition.trim_matches([' ', '(', ')']).split_once(':') {
        Some((feature, width)) => match (feature.trim(), pixels(width.trim())) {
            ("min-width", Some(width)) => WINDOW_WIDTH >= width,
            ("max-width", Some(width)) => WINDOW_WIDTH <= width,
            _ => false,
        },
        None => matches!(condition.trim(), "" | "all" | "screen" | "only screen"),
    };
    queries.split(',').any(|query| query.split("and").all(holds))
}
