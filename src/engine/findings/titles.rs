//! The titles that parts of a page get in the map: a tab's label for its panel, and those that packs give.

use crate::engine::analysis::Analysis;
use crate::page::{NodeId, tab_panels};

impl Analysis<'_> {
    /// In page order, one for each part.
    pub(super) fn titles(&self) -> Vec<(NodeId, String)> {
        let document = self.document();
        let [parts, texts] = [&self.rules.titled, &self.rules.titles]
            .map(|rule| rule.as_ref().map(|rule| self.eval(rule)).unwrap_or_default());
        let given = parts.iter().zip(texts.iter()).filter(|_| parts.len() == texts.len());
        let given = given.filter_map(|(part, text)| Some((part.node()?, self.page.text(text).to_string())));
        // An accordion's panels are labelled by their headings, which are read where they stand.
        let tabs =
            tab_panels(document.tree).into_iter().filter(|&(_, tab)| document.tree.attr(tab, "role") == Some("tab"));
        let tabs = tabs.map(|(panel, tab)| (panel, document.text(tab).into_owned()));
        let tabs = tabs.filter(|(_, label)| !label.is_empty()).map(|(panel, label)| (panel, format!("Tab: {label}")));
        let mut titles: Vec<(NodeId, String)> = given.chain(tabs).collect();
        titles.sort_by_key(|(part, _)| *part);
        titles.dedup_by_key(|(part, _)| *part);
        titles
    }
}
