//! Finds the style sheets that a file refers to and does not hold.

use cssparser::Parser;

use super::media;
use crate::page::parse::{imports, linked_sheet};
use crate::page::snapshot::{NodeId, Snapshot};

impl Snapshot {
    /// What to tell a reader, if the page lacks some of its sheets.
    pub(crate) fn missing_styles(&self) -> Option<String> {
        let sheets = match missing(self).len() {
            0 => return None,
            1 => "1 style sheet was".into(),
            count => format!("{count} style sheets were"),
        };
        Some(format!("{sheets} not read, so hidden text may show"))
    }
}

/// The address of each that applies on a desktop screen, as written, with the element that names it.
pub fn missing(tree: &Snapshot) -> Vec<(NodeId, String)> {
    if tree.is_live() {
        return Vec::new();
    }
    let linked = |&link: &NodeId| {
        let (address, media) = linked_sheet(|name| tree.attr(link, name))?;
        let is_for_all = tree.parent(link).is_none_or(|parent| tree.tag(parent) != "noscript");
        (is_for_all && applies(media)).then(|| (link, address.to_owned()))
    };
    let mut found: Vec<_> = tree.index().with_tag("link").iter().filter_map(linked).collect();
    for (style, sheet) in super::sheets(tree) {
        found.extend(imported(&sheet).map(|address| (style, address)));
    }
    found
}

pub fn imported(sheet: &str) -> impl Iterator<Item = String> {
    imports(sheet).into_iter().filter(|import| applies(import.media)).map(|import| import.address)
}

fn applies(queries: Option<&str>) -> bool {
    queries.is_none_or(|queries| queries.trim().is_empty() || media::applies(&mut Parser::new(queries)))
}
