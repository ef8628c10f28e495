//! Learns what tells the examples' kind of page from a site's others, none of which it has seen.
//!
//! A page must have the examples' heading in the same place, and a good part of what stands around their values. Not all
//! of it, since a product that is sold out has no price and no form.

use indexmap::IndexSet;

use super::page::Sample;
use super::search::markup;
use super::search::parts::literal;
use super::search::scoped::Namer;
use super::search::selectors::select;
use super::search::wanted::Wanted;
use crate::page::NodeId;

/// So many of the named ancestors say where an element stands.
const HOLDERS: usize = 3;
/// The search for marks widens until it has the fewer, and keeps no more than the more.
const FEWEST_MARKS: usize = 5;
const MOST_MARKS: usize = 8;
/// Deeper elements are content, which differs from page to page.
const MARK_DEPTH: usize = 3;
/// Tags that say what an element is without a class.
const TELLING_TAGS: [&str; 5] = ["table", "dl", "form", "time", "article"];

impl Sample<'_> {
    pub fn namer(&self) -> Namer<'_> {
        Namer { tree: self.prompt.tree(), own: &self.own }
    }

    /// The elements that are not on every page of the site.
    fn content(&self) -> Vec<NodeId> {
        self.prompt.gives("css('body *').readable().outside($chrome)", None).nodes().collect()
    }

    /// For each field that the content shows, its likeliest element.
    fn values(&self) -> Vec<NodeId> {
        let (page, content) = (&self.prompt.analysis.page, self.content());
        let shown = |text: &str| {
            let hits =
                markup::hits(page, &Wanted::typed(text, true, &self.own, &self.prompt), self.prompt.tree().ids());
            let hits = hits.into_iter().filter(|hit| content.binary_search(&hit.node).is_ok());
            hits.min_by_key(|hit| (hit.reading.1, !hit.is_text, self.prompt.tree().descendants(hit.node).len()))
                .map(|hit| hit.node)
        };
        let given = self.example.columns.values().map(|rows| &rows[0]);
        given.filter_map(|given| shown(given.texts.first()?).or_else(|| shown(given.pieces().first()?))).collect()
    }

    /// Selectors for the values and for what stands around them and after the heading.
    fn marks(&self, heading: NodeId, values: &[NodeId]) -> IndexSet<String> {
        let (tree, namer, content) = (self.prompt.tree(), self.namer(), self.content());
        let is_mark = |&node: &NodeId| {
            !tree.contains(node, heading) && (namer.name(node).is_some() || TELLING_TAGS.contains(&tree.tag(node)))
        };
        let holders = values.iter().filter_map(|&value| tree.lineage(value).find(is_mark));
        let mut marks: IndexSet<_> = holders.filter_map(|node| namer.path(node)).collect();
        for scope in tree.ancestors(heading) {
            let near = content.iter().copied().filter(|&node| node > heading && tree.contains(scope, node));
            let mut near: Vec<_> = near.filter(|&node| tree.depth(node) <= tree.depth(scope) + MARK_DEPTH).collect();
            near.sort_by_key(|&node| tree.depth(node));
            let mut taken: Vec<NodeId> = Vec::new();
            for node in near.into_iter().filter(is_mark) {
                // What lies in a mark comes and goes with it.
                if marks.len() < MOST_MARKS && !taken.iter().any(|&mark| tree.contains(mark, node)) {
                    taken.push(node);
                    marks.extend(namer.path(node));
                }
            }
            if marks.len() >= FEWEST_MARKS || matches!(tree.tag(scope), "main" | "article" | "body") {
                break;
            }
        }
        marks
    }
}

fn is_on_all(samples: &[Sample], css: &str) -> bool {
    samples.iter().all(|sample| !select(sample.prompt.tree(), css).is_empty())
}

/// The test that a page has an element where the first has `node`, as exact as all examples allow.
pub fn of_place(samples: &[Sample], node: NodeId) -> Option<String> {
    let namer = samples[0].namer();
    let mut chains = vec![namer.path(node)?];
    for (_, outer) in namer.holders(node).take(HOLDERS).skip(1) {
        chains.push(format!("{outer} {}", chains[chains.len() - 1]));
    }
    chains.into_iter().rfind(|css| is_on_all(samples, css)).map(|css| format!("css('{css}')"))
}

pub fn of_pages(samples: &[Sample]) -> Option<String> {
    let values = samples[0].values();
    let Some(heading) = samples[0].prompt.gives("$heading", None).nodes().chain(values.iter().copied()).next() else {
        return of_addresses(samples);
    };
    let marks = samples[0].marks(heading, &values).into_iter().filter(|css| is_on_all(samples, css));
    let mut marks: Vec<String> = marks.map(|css| format!("css('{css}').first()")).collect();
    let needed = marks.len() / 3 + 1;
    marks.extend(of_addresses(samples));
    let enough = (!marks.is_empty()).then(|| format!("[{}].count() >= {needed}", marks.join(", ")));
    let tests: Vec<String> = of_place(samples, heading).into_iter().chain(enough).collect();
    (!tests.is_empty()).then(|| tests.join(" and "))
}

/// The test that an address has the examples' depth and the folders that they share, if there are any.
fn of_addresses(samples: &[Sample]) -> Option<String> {
    let paths = samples
        .iter()
        .map(|sample| Some(sample.prompt.tree().address()?.path().trim_matches('/').split('/').collect()));
    let paths: Vec<Vec<&str>> = paths.collect::<Option<_>>()?;
    let depth = Some(paths[0].len()).filter(|&depth| paths.iter().all(|path| path.len() == depth))?;
    let part = |at: usize| match paths[0][at] {
        _ if paths.iter().all(|path| path[at].parse::<u64>().is_ok()) => r"\d+".to_owned(),
        folder if at + 1 < depth && paths.iter().all(|path| path[at] == folder) => literal(folder),
        _ => "[^/]+".to_owned(),
    };
    let parts: Vec<String> = (0..depth).map(part).collect();
    parts.iter().any(|part| part != "[^/]+").then(|| format!("url('path').matches('^/{}/?$')", parts.join("/")))
}
