//! SOM's selectors: the role of a region or an element, `interactive`, `action:NAME` and `#id`.

use std::ops::Range;

use super::model::{Element, Region, Som};
use super::regions::Regions;
use crate::engine::Analysis;
use crate::page::NodeId;
use crate::render::part::Part;
use crate::text::clip;

impl Som {
    /// What a selector picks. If that is nothing, the whole document, as SOM has it.
    pub fn select(&self, selector: &str) -> Som {
        self.matching(selector).unwrap_or_else(|| self.clone())
    }

    /// What a selector picks, if anything.
    ///
    /// A selector is a region's role, `nav`, an element's role, `interactive`, an action as in `action:click`, or `#`
    /// and the id of a region, of an element or of anything in the page's HTML.
    pub fn matching(&self, selector: &str) -> Option<Som> {
        let (selector, word) = (selector.trim(), word(selector));
        let id = selector.strip_prefix('#').unwrap_or(selector);
        let named = self.keeping(|region, element| {
            [region.role, element.role].contains(&&*word)
                || word == "interactive" && !element.actions.is_empty()
                || word.strip_prefix("action:").is_some_and(|action| element.actions.contains(&action.trim()))
                || [&*region.id, &*element.id].contains(&id)
        });
        named.or_else(|| {
            let anchors = self.anchors_of(selector)?;
            // Those that lie in others are no more than them, so the ends of these are in order too.
            let mut outer = anchors.to_vec();
            outer.dedup_by(|inner, outer| inner.start < outer.end);
            let near = |nodes: &Range<NodeId>| outer.get(outer.partition_point(|anchor| anchor.end <= nodes.start));
            let within = |_: &Region, element: &Element| {
                let nodes = &element.source.0.nodes;
                near(nodes).is_some_and(|anchor| anchor.start <= nodes.start && nodes.end <= anchor.end)
            };
            let around = |_: &Region, element: &Element| {
                let nodes = &element.source.0.nodes;
                !matches!(element.role, "section" | "group" | "iframe")
                    && near(nodes).is_some_and(|anchor| anchor.start < nodes.end)
            };
            self.keeping(within).or_else(|| self.keeping(around))
        })
    }

    fn anchors_of(&self, selector: &str) -> Option<&[Range<NodeId>]> {
        self.anchors.0.get(selector.trim().strip_prefix('#')?).map(Vec::as_slice)
    }

    fn keeping(&self, keeps: impl Fn(&Region, &Element) -> bool) -> Option<Som> {
        let mut som = self.clone();
        for (kept, region) in som.regions.iter_mut().zip(&self.regions) {
            kept.elements.retain(|element| keeps(region, element));
        }
        Some(som.counted()).filter(|som| !som.regions.is_empty())
    }
}

fn word(selector: &str) -> String {
    match selector.trim().to_ascii_lowercase().replace('-', "_") {
        word if word == "nav" => "navigation".into(),
        word => word,
    }
}

/// The nodes that a selector picks, for the formats that are not written from elements.
pub fn part(analysis: &Analysis, som: &Som, selector: &str) -> Option<Part> {
    let (tree, picked) = (analysis.document().tree, som.matching(selector)?);
    if let Some(anchors) = som.anchors_of(selector) {
        return Some(Part::of(tree, anchors.iter().cloned()));
    }
    let role = word(selector);
    if picked.regions[0].role != role {
        return Some(Part::of(tree, picked.elements().map(|element| element.source.0.nodes.clone())));
    }
    // A region has more than its elements, such as the labels of fields. Its wrappers may hold other regions.
    let regions = Regions::of(analysis);
    let own = tree.ids().filter(|&node| regions.all[regions.place(node)].role == role);
    Some(Part::of(tree, own.map(|node| node..node + 1)))
}

/// What to tell a caller whose selector picks nothing.
pub fn matches_nothing(selector: &str) -> String {
    format!(
        "the selector {:?} matches nothing, so it is not applied. Give the role of a region (main, nav, form) or of \
         an element (link, heading, table), interactive, action:click or #id",
        clip(selector, 80)
    )
}
