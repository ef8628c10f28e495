//! Finds each formula once, with its TeX, however many ways the page gives it.

use super::mathml;
use crate::page::markup::{Markups, NodeSet};
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::Tidy;

/// A longer source is no formula. This also bounds the unseen text that one can carry.
const LONGEST_TEX: usize = 4000;
/// Stands for a formula that is only drawn, so that its sentence does not read as whole.
const UNKNOWN: &str = "…";

pub struct Formula {
    pub node: NodeId,
    pub tex: String,
    /// Set on a line of its own.
    pub display: bool,
}

#[derive(Default)]
pub struct Formulas {
    pub found: Vec<Formula>,
    /// The elements that draw the script after them.
    pub drawings: Vec<NodeId>,
}

pub fn find(tree: &Snapshot, markup: &Markups) -> Formulas {
    let scripts = markup.select(tree, |own| &own.tex_scripts);
    let drawn = markup
        .select(tree, |own| &own.formulas)
        .with(tree.index().with_tag("math").iter().map(|&math| with_drawing(tree, math)));
    let mut formulas = Formulas::default();
    if scripts.all().is_empty() && drawn.all().is_empty() {
        return formulas;
    }
    let displayed = markup.select(tree, |own| &own.display_formulas);
    let candidates: NodeSet = scripts.all().iter().chain(drawn.all()).copied().collect();
    let mut end = 0;
    for &node in candidates.all() {
        if node < end {
            continue;
        }
        end = tree.end(node);
        if draws_script(tree, node, &drawn, &scripts) {
            formulas.drawings.push(node);
            continue;
        }
        let source =
            if scripts.has(node) { Some(tree.source_text(node).into_owned()) } else { source(tree, markup, node) };
        let is_wordless = || !scripts.has(node) && tree.source_text(node).trim().is_empty();
        let tex = source.map(|source| on_one_line(&source)).filter(|tex| (1..=LONGEST_TEX).contains(&tex.len()));
        let is_block = |inner| tree.tag(inner) == "math" && tree.attr(inner, "display") == Some("block");
        let display = !displayed.within(node..end).is_empty() || (node..end).any(is_block);
        let tex = tex.or_else(|| (tree.tag(node) != "math" && end > node + 1 && is_wordless()).then(|| UNKNOWN.into()));
        formulas.found.extend(tex.map(|tex| Formula { node, tex, display }));
    }
    formulas
}

/// The element that holds only MathML for screen readers and a drawing that is hidden from them; or else the MathML.
fn with_drawing(tree: &Snapshot, math: NodeId) -> NodeId {
    let pieces = |node: NodeId| tree.non_blank_children(node).take(3).collect::<Vec<_>>();
    let holder = tree.ancestors(math).take(3).find(|&above| pieces(above).len() > 1);
    let is_drawing = |piece: NodeId| !tree.contains(piece, math) && tree.attr(piece, "aria-hidden") == Some("true");
    let is_pair = |&holder: &NodeId| matches!(pieces(holder)[..], [a, b] if is_drawing(a) || is_drawing(b));
    holder.filter(|&holder| matches!(tree.tag(holder), "span" | "div")).filter(is_pair).unwrap_or(math)
}

/// A preview and a drawing may stand before the script that holds their source.
fn draws_script(tree: &Snapshot, node: NodeId, drawn: &NodeSet, scripts: &NodeSet) -> bool {
    let later = std::iter::successors(tree.next_sibling(node), |&next| tree.next_sibling(next));
    let mut later = later.filter(|&next| !tree.is_blank(next)).take(2);
    !scripts.has(node) && later.find(|&next| !drawn.has(next)).is_some_and(|next| scripts.has(next))
}

/// The author's own TeX if the page keeps it, or else TeX for its MathML.
fn source(tree: &Snapshot, markup: &Markups, formula: NodeId) -> Option<String> {
    let mut inside = formula..tree.end(formula);
    let is_tex = |&node: &NodeId| {
        tree.tag(node) == "annotation"
            && tree.attr(node, "encoding").is_some_and(|kind| kind.to_ascii_lowercase().ends_with("tex"))
    };
    let math = inside.clone().find(|&node| tree.tag(node) == "math");
    let annotated = inside.clone().find(is_tex).map(|node| tree.source_text(node).into_owned());
    // `alttext` is as often words for a listener.
    let alternative =
        || math.and_then(|math| tree.attr(math, "alttext")).filter(|text| text.contains(['\\', '^', '_']));
    // An attribute inside the MathML is about one piece of it.
    inside.end = math.map_or(inside.end, |math| math + 1);
    let attribute =
        || inside.find_map(|node| markup.words(|own| &own.tex_attributes).find_map(|name| tree.attr(node, name)));
    (annotated.filter(|tex| !tex.trim().is_empty()))
        .or_else(|| alternative().or_else(attribute).map(str::to_owned))
        .or_else(|| mathml::tex(tree, math?))
}

/// Drops the comments, which would swallow the rest of the line, and what only wraps the formula.
fn on_one_line(source: &str) -> String {
    let mut line = Tidy::default();
    for own in source.lines() {
        let comment = own.match_indices('%').find(|(at, _)| !own[..*at].ends_with('\\'));
        line.push(comment.filter(|_| source.trim().contains('\n')).map_or(own, |(at, _)| &own[..at]));
        line.gap();
    }
    let tex = line.as_str();
    let wrappers =
        [("{\\displaystyle ", "}"), ("{\\textstyle ", "}"), ("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]")];
    let unwrapped = wrappers.iter().find_map(|(open, close)| tex.strip_prefix(open)?.strip_suffix(close));
    unwrapped.filter(|inner| is_balanced(inner)).unwrap_or(tex).trim().to_owned()
}

fn is_balanced(tex: &str) -> bool {
    let bare = tex.replace("\\\\", "").replace("\\{", "").replace("\\}", "");
    let depth = bare.chars().try_fold(0usize, |depth, c| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}
