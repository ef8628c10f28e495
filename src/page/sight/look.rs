//! Decides what a person can see, can reveal, or cannot see at all.

use html5ever::local_name;

use super::camouflage::camouflaged;
use super::cropping::cropped;
use super::declared::{self, Declared};
use super::layout;
use crate::page::css::declarations;
use crate::page::markup::Markups;
use crate::page::snapshot::{NodeId, Selector, Snapshot};

/// How far a node is from a reader's eyes. An ancestor's sight bounds its descendants'.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    #[default]
    Visible,
    /// Folded away behind a control, like the answer in a closed `details`.
    Revealable,
    Hidden,
}

/// What packs know of style sheets and scripts that a file lacks.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    pub hidden: Vec<Selector>,
    pub shown: Vec<Selector>,
    pub revealable: Vec<Selector>,
    pub struck: Vec<Selector>,
    pub markup: Markups,
}

impl Marks {
    /// A further layer can only add to them.
    pub fn count(&self) -> usize {
        self.hidden.len() + self.shown.len() + self.revealable.len() + self.struck.len() + self.markup.0.len()
    }
}

/// How one node appears.
#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    pub sight: Sight,
    /// Crossed out, itself or by an ancestor.
    pub struck: bool,
    /// Pinned to the window.
    pub fixed: bool,
}

/// What is known of a node before its ancestors have their say.
#[derive(Clone, Copy, Default)]
struct Own {
    /// Out of sight with all that it holds.
    hidden: bool,
    /// `visibility` and font size are inherited, but a descendant may set them back.
    invisible: Option<bool>,
    tiny_text: Option<bool>,
    revealable: bool,
    struck: bool,
    fixed: bool,
}

/// The look of each node, and whether every style rule had its say.
pub fn looks(tree: &Snapshot, marks: &Marks) -> (Vec<Look>, bool) {
    let (mut own, has_all_styles) = if tree.is_live() { (from_layout(tree), true) } else { from_markup(tree, marks) };
    mark(&mut own, tree, &marks.struck, |own| own.struck = true);
    mark(&mut own, tree, &marks.revealable, |own| own.revealable = true);
    mark_disclosures(&mut own, tree);
    camouflaged(tree).into_iter().chain(cropped(tree)).for_each(|text| own[text as usize].hidden = true);

    let mut looks = vec![Look::default(); tree.node_count()];
    for node in tree.ids() {
        let parent = tree.parent(node).unwrap_or(0) as usize;
        let (above, inherited) = (looks[parent], own[parent]);
        let this = &mut own[node as usize];
        this.invisible = this.invisible.or(inherited.invisible);
        this.tiny_text = this.tiny_text.or(inherited.tiny_text);
        let unreadable = this.tiny_text == Some(true) && !tree.is_element(node);
        let unseen = this.hidden || this.invisible == Some(true) || unreadable;
        let sight = match unseen {
            _ if is_never_shown(tree, node) => Sight::Hidden,
            true if this.revealable => {
                this.invisible = None;
                Sight::Revealable
            }
            // A browser lays out nothing inside a folded panel, so there layout proves nothing.
            true if above.sight == Sight::Revealable && tree.is_live() && !hides_itself(tree, node) => {
                Sight::Revealable
            }
            true => Sight::Hidden,
            false => Sight::Visible,
        };
        let struck = above.struck || this.struck || matches!(tree.tag(node), "del" | "s" | "strike");
        looks[node as usize] = Look { sight: sight.max(above.sight), struck, fixed: this.fixed };
    }
    (looks, has_all_styles)
}

fn mark(own: &mut [Own], tree: &Snapshot, selectors: &[Selector], change: impl Fn(&mut Own)) {
    selectors.iter().flat_map(|selector| selector.select(tree)).for_each(|node| change(&mut own[node as usize]));
}

fn is_never_shown(tree: &Snapshot, node: NodeId) -> bool {
    match tree.tag(node) {
        "head" | "script" | "style" | "title" | "meta" | "link" | "datalist" | "noembed" | "noframes" | "desc"
        | "defs" | "symbol" | "annotation" | "rp" => true,
        "input" => tree.attr_named(node, &local_name!("type")).is_some_and(|kind| kind.eq_ignore_ascii_case("hidden")),
        _ => false,
    }
}

fn hides_itself(tree: &Snapshot, node: NodeId) -> bool {
    tree.attr(node, "hidden").is_some() || inline_style(tree, node).undisplayed == Some(true)
}

fn inline_style(tree: &Snapshot, node: NodeId) -> Declared {
    tree.attr(node, "style").map(|style| Declared::of(&declarations(style))).unwrap_or_default()
}

/// Marks what HTML and ARIA let a reader unfold.
fn mark_disclosures(own: &mut [Own], tree: &Snapshot) {
    for &details in tree.index().with_tag("details").iter().filter(|&&node| tree.attr(node, "open").is_none()) {
        for child in tree.children(details).filter(|&child| tree.tag(child) != "summary") {
            own[child as usize] = Own { hidden: true, revealable: true, ..own[child as usize] };
        }
    }
    // The fallback content of a canvas says in words what is drawn on it.
    const SMALLEST_DRAWING: f32 = 5000.0;
    let is_drawing = |&&canvas: &&NodeId| {
        tree.live(canvas).and_then(|live| live.rect).is_some_and(|rect| rect.area() > SMALLEST_DRAWING)
    };
    for child in tree.index().with_tag("canvas").iter().filter(is_drawing).flat_map(|&canvas| tree.children(canvas)) {
        own[child as usize].revealable |= !hides_itself(tree, child);
    }
    for &control in tree.index().with_attribute("aria-controls") {
        let unfolds = tree.attr(control, "aria-expanded").is_some() || tree.attr(control, "role") == Some("tab");
        let panels = tree.attr(control, "aria-controls").unwrap_or_default().split_whitespace();
        for panel in panels.filter(|_| unfolds).filter_map(|id| tree.by_id(id, control)) {
            own[panel as usize].revealable |= !pops_up(tree, panel);
        }
    }
    for panel in tree.index().with_attribute("aria-expanded").iter().filter_map(|&toggle| unnamed_panel(tree, toggle)) {
        own[panel as usize].revealable = true;
    }
}

/// What a folded toggle opens if it does not say: the element after it, or after the heading that wraps it.
fn unnamed_panel(tree: &Snapshot, toggle: NodeId) -> Option<NodeId> {
    let says_more = ["aria-controls", "aria-haspopup"].iter().any(|name| tree.attr(toggle, name).is_some());
    let folds = tree.attr(toggle, "aria-expanded") == Some("false") && !says_more && tree.tag(toggle) != "input";
    let panel = tree.lineage(toggle).take(2).find_map(|node| tree.next_element(node)).filter(|_| folds)?;
    Some(panel).filter(|&panel| tree.tag(panel) != "dialog" && !pops_up(tree, panel))
}

fn pops_up(tree: &Snapshot, panel: NodeId) -> bool {
    matches!(tree.attr(panel, "role"), Some("dialog" | "alertdialog" | "menu" | "listbox"))
}

fn from_layout(tree: &Snapshot) -> Vec<Own> {
    let own = |(node, seen): (usize, bool)| {
        let style = tree.live(node as NodeId).map(|live| &live.style);
        Own {
            hidden: !seen,
            struck: style.is_some_and(|style| style.struck),
            fixed: style.is_some_and(|style| style.fixed),
            ..Own::default()
        }
    };
    layout::seen(tree, |node| hides_itself(tree, node)).into_iter().enumerate().map(own).collect()
}

fn from_markup(tree: &Snapshot, marks: &Marks) -> (Vec<Own>, bool) {
    let mut own = vec![Own::default(); tree.node_count()];
    mark(&mut own, tree, &marks.hidden, |own| own.hidden = true);
    let closed_dialogs = tree.index().with_tag("dialog").iter().filter(|&&node| tree.attr(node, "open").is_none());
    for &node in tree.index().with_attribute("hidden").iter().chain(closed_dialogs) {
        own[node as usize].hidden = true;
        own[node as usize].revealable = tree.attr(node, "hidden") == Some("until-found");
    }
    let (styles, has_all_styles) = declared::styles(tree);
    for (node, style) in styles {
        let Declared { undisplayed, invisible, transparent, tiny_text, out_of_sight, struck, fixed } = style;
        let this = &mut own[node as usize];
        this.hidden |= [undisplayed, transparent, out_of_sight].contains(&Some(true));
        (this.invisible, this.tiny_text) = (invisible, tiny_text.filter(|_| !closes_gaps(tree, node)));
        (this.struck, this.fixed) = (struck == Some(true), fixed == Some(true));
    }
    let show = |own: &mut Own| (own.hidden, own.invisible, own.tiny_text) = (false, None, None);
    mark(&mut own, tree, &marks.shown, show);
    page_wrappers(tree).for_each(|node| show(&mut own[node as usize]));
    if !noscript_is_the_page(tree) {
        tree.index().with_tag("noscript").iter().for_each(|&node| own[node as usize].hidden = true);
    }
    (own, has_all_styles)
}

/// Style sheets give a card or a grid no font size to close the gaps in it, and set it back in sheets that a file lacks.
fn closes_gaps(tree: &Snapshot, node: NodeId) -> bool {
    const LAYOUT_NODES: usize = 30;
    let inside = || tree.descendants(node);
    inside().len() >= LAYOUT_NODES
        && inline_style(tree, node).tiny_text.is_none()
        && inside().any(|inner| tree.tag(inner) == "img")
}

/// The body, and the elements that hold nearly all of a sizeable page, or much of it around its only `main` or `h1`.
/// Sites hide them until their scripts have run.
fn page_wrappers(tree: &Snapshot) -> impl Iterator<Item = NodeId> {
    const SIZEABLE: usize = 100;
    let body = tree.index().with_tag("body").first().copied();
    let size = |node: NodeId| tree.descendants(node).len();
    let whole = body.map_or(0, size);
    let wrapper = move |&node: &NodeId| tree.children(node).find(|&child| size(child) >= SIZEABLE.max(whole * 2 / 3));
    let only = |tag| if let &[only] = tree.index().with_tag(tag) { Some(only) } else { None };
    let around_core = ["main", "h1"].into_iter().filter_map(only).flat_map(|core| tree.lineage(core));
    let around_core = around_core.filter(move |&node| {
        size(node) >= SIZEABLE.max(whole / 5) && tree.tag(node) != "dialog" && !pops_up(tree, node)
    });
    std::iter::successors(body, wrapper).chain(body.and_then(|body| tree.parent(body))).chain(around_core)
}

/// Whether a file is an empty shell whose content stands in `noscript`.
fn noscript_is_the_page(tree: &Snapshot) -> bool {
    let letters = |node: NodeId| -> usize {
        let prose = |&text: &NodeId| tree.parent(text).is_some_and(|parent| !is_never_shown(tree, parent));
        tree.descendants(node).filter(prose).filter_map(|text| tree.own_text(text)).map(|text| text.trim().len()).sum()
    };
    let outermost = |&&node: &&NodeId| !tree.ancestors(node).any(|above| tree.tag(above) == "noscript");
    let inside: usize = tree.index().with_tag("noscript").iter().filter(outermost).map(|&node| letters(node)).sum();
    inside > 0 && inside * 2 > letters(0)
}
