//! Finds text that has the colour of what is behind it.

use crate::page::css::{self, Declaration, Weighed};
use crate::page::snapshot::{Colour, NodeId, Paint, Rect, Snapshot};

/// A file's own style sheets are followed up to this size. Larger ones lean on selectors that only a browser judges.
const MAX_SHEET_BYTES: usize = 8 << 10;
/// Bounds the comparisons of boxes. Text that is still in doubt after them is left out.
const MAX_COMPARISONS: usize = 20_000_000;

/// A node's colours once its ancestors have had their say. `None` is unknown.
#[derive(Clone, Copy, Default)]
struct Scene {
    ink: Option<Colour>,
    paper: Option<Colour>,
    /// A background image may be cut to the shape of the letters, which then need no ink.
    pictured: bool,
}

impl Scene {
    fn with(self, own: Paint) -> Self {
        let paper = match own.paper {
            _ if own.pictured => None,
            Some(paper) if paper.is_opaque() => Some(paper),
            Some(tint) => self.paper.map(|below| tint.over(below)),
            None => self.paper,
        };
        Self { ink: own.ink.or(self.ink), paper, pictured: own.pictured || (self.pictured && paper.is_none()) }
    }

    fn hides_text(self) -> bool {
        self.ink.is_some_and(|ink| self.paper.map_or(ink.is_clear() && !self.pictured, |paper| ink.vanishes_on(paper)))
    }
}

/// The text nodes that cannot be told from their background.
pub fn camouflaged(tree: &Snapshot) -> Vec<NodeId> {
    let scenes = if tree.is_live() { live_scenes(tree) } else { file_scenes(tree) };
    let is_suspect = |&node: &NodeId| {
        tree.own_text(node).is_some_and(|text| scenes[node as usize].hides_text() && !text.trim().is_empty())
    };
    let mut suspects: Vec<NodeId> = tree.ids().take(scenes.len().saturating_sub(1)).filter(is_suspect).collect();
    if tree.is_live() && !suspects.is_empty() {
        let backdrops = backdrops(tree);
        let mut affordable = MAX_COMPARISONS / backdrops.len().max(1);
        suspects.retain(|&text| {
            affordable = affordable.saturating_sub(1);
            affordable == 0 || !stands_out(tree, text, &backdrops)
        });
    }
    suspects
}

fn inherit(tree: &Snapshot, canvas: Scene, own: impl Fn(NodeId, Scene) -> Scene) -> Vec<Scene> {
    let mut scenes = vec![canvas; tree.node_count()];
    for node in tree.ids() {
        scenes[node as usize] = own(node, scenes[tree.parent(node).unwrap_or(0) as usize]);
    }
    scenes
}

fn live_scenes(tree: &Snapshot) -> Vec<Scene> {
    let paint = |node| tree.live(node).map(|live| live.style.paint).unwrap_or_default();
    // With `color-scheme: dark`, the root's text is light and the canvas is dark, though no style says so.
    let is_dark = tree.children(0).filter_map(|root| paint(root).ink).any(|ink| ink.luminance() > 0.5);
    let canvas = Scene { paper: (!is_dark).then_some(Colour::WHITE), ..Scene::default() };
    inherit(tree, canvas, |node, above| match paint(node) {
        // SVG paints its text by `fill`.
        _ if tree.tag(node) == "svg" => Scene { pictured: true, ..Scene::default() },
        own if tree.is_element(node) => above.with(own),
        own => Scene { ink: own.ink, ..above },
    })
}

/// The boxes that paint something, each with its colour if it has just one.
fn backdrops(tree: &Snapshot) -> Vec<(NodeId, Rect, Option<Colour>)> {
    let backdrop = |node: NodeId| {
        let live = tree.live(node).filter(|live| tree.is_element(node) && !live.style.invisible)?;
        let Paint { paper, pictured, .. } = live.style.paint;
        let pictured = pictured || matches!(tree.tag(node), "img" | "video" | "canvas" | "svg" | "object" | "embed");
        (pictured || paper.is_some()).then_some((node, live.rect?, paper.filter(|_| !pictured)))
    };
    tree.ids().filter_map(backdrop).collect()
}

/// Whether something that is no ancestor lies behind the text and sets it off, as a photo does a white headline.
fn stands_out(tree: &Snapshot, text: NodeId, backdrops: &[(NodeId, Rect, Option<Colour>)]) -> bool {
    let Some((rect, ink)) = tree.live(text).and_then(|live| live.rect.zip(live.style.paint.ink)) else { return true };
    let (x, y) = (rect.x + rect.width / 2.0, rect.y + rect.height / 2.0);
    backdrops.iter().any(|&(node, behind, colour)| {
        (behind.x..behind.x + behind.width).contains(&x)
            && (behind.y..behind.y + behind.height).contains(&y)
            && !tree.contains(node, text)
            && !ink.is_clear()
            && colour.is_none_or(|colour| !ink.vanishes_on(colour.over(Colour::WHITE)))
    })
}

/// Empty if no colour is declared.
fn file_scenes(tree: &Snapshot) -> Vec<Scene> {
    let sheets = whole_style_sheets(tree);
    let rules = sheets.iter().flatten().flat_map(|sheet| css::rules(sheet));
    let rules = rules
        .map(|rule| (rule.sheet, rule.selector, Weighed::read(rule.block, paint_of)))
        .filter(|(.., said)| said.all != Paint::default());
    let mut paints = Vec::new();
    let mut apply = |node: NodeId, later: Paint| {
        paints.resize(tree.node_count(), Paint::default());
        let paint: &mut Paint = &mut paints[node as usize];
        *paint = Paint {
            ink: later.ink.or(paint.ink),
            paper: later.paper.or(paint.paper),
            pictured: later.pictured || paint.pictured,
        };
    };
    for (attribute, property) in [("color", "color"), ("bgcolor", "background"), ("background", "background-image")] {
        for &node in tree.index().with_attribute(attribute) {
            let written = format!("{property}:{}", tree.attr(node, attribute).unwrap_or_default());
            apply(node, paint_of(&css::declarations(&written)));
        }
    }
    if !css::cascade(tree, rules.collect(), paint_of, apply) || paints.is_empty() {
        return Vec::new();
    }

    let is_whole = sheets.is_some();
    let canvas = Scene { ink: Some(Colour::BLACK), paper: Some(Colour::WHITE), pictured: false };
    inherit(tree, if is_whole { canvas } else { Scene::default() }, |node, above| {
        // A sheet that we lack may colour any element, and the browser's own colours links and buttons.
        let is_known = !tree.is_element(node) || (is_whole && !matches!(tree.tag(node), "button" | "select" | "mark"));
        let above = if is_known { above } else { Scene::default() };
        Scene { ink: above.ink.filter(|_| tree.tag(node) != "a"), ..above }.with(paints[node as usize])
    })
}

/// A file's style sheets, if it is plain that there are no others.
fn whole_style_sheets(tree: &Snapshot) -> Option<Vec<css::Sheet<'_>>> {
    let index = tree.index();
    let links_sheet =
        |&link: &NodeId| tree.attr(link, "rel").is_some_and(|rel| rel.to_ascii_lowercase().contains("stylesheet"));
    if index.with_tag("link").iter().any(links_sheet)
        || index.with_tag("script").iter().any(|&script| tree.attr(script, "src").is_some())
    {
        return None;
    }
    let sheets = css::sheets(tree);
    let is_small = sheets.iter().map(|(_, sheet)| sheet.len()).sum::<usize>() <= MAX_SHEET_BYTES;
    // A page with classes and no sheet at all has lost its sheets on the way.
    let is_stripped = sheets.is_empty() && index.with_attribute("class").len() > 20;
    (is_small && !is_stripped && !sheets.iter().any(|(_, sheet)| sheet.contains("@import"))).then_some(sheets)
}

fn paint_of(declarations: &[Declaration]) -> Paint {
    let mut paint = Paint::default();
    for Declaration { property, value, .. } in declarations {
        match &**property {
            "color" | "-webkit-text-fill-color" => {
                paint.ink = Colour::parse(value.text);
                paint.pictured |= paint.ink.is_none() && !value.is("inherit");
            }
            "background" | "background-color" | "background-image" if !value.is("none") => {
                paint.paper = Colour::parse(value.text);
                paint.pictured |= paint.paper.is_none();
            }
            // It may lie on anything.
            "position" => paint.pictured |= value.is("absolute") || value.is("fixed"),
            _ => {}
        }
    }
    paint
}
