//! Finds the part of a page that a name stands for: an id, a CSS selector or a heading.

use std::ops::Range;

use super::anchors::Target;
use super::error::LookupError;
use super::reader::{Reader, whereabouts};
use super::sections::{DEEPEST, places_in};
use super::terms::whole;
use crate::page::{NodeId, Selector};
use crate::text::fold;

/// No id or title that a caller would write out is longer.
const LONGEST_NAME: usize = 1000;

/// How a name fits a title, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It is the title, or the name that a term defines, letter for letter.
    Exact,
    /// It is that, but for case, punctuation or the section's number.
    Same,
    Part,
}

impl Reader<'_> {
    /// A whole part as Markdown. Where several sections have the name, each comes under its path.
    pub fn part(&self, name: &str) -> Result<String, LookupError> {
        let targets = self.targets(name)?;
        if !matches!(targets[..], [Target::Section(_), _, ..] | [Target::Following(_)]) {
            return Ok(self.markdown(self.places_of(&targets)));
        }
        let written = targets.iter().map(|target| {
            let note = match *target {
                Target::Section(section) => {
                    format!("In: {}", whereabouts(&self.path(Some(section)), self.id_of(section).as_deref()))
                }
                _ => "[That is an anchor. The text from there on:]".into(),
            };
            format!("{note}\n\n{}", self.markdown(self.range_of(target)))
        });
        Ok(written.collect::<Vec<_>>().join("\n\n"))
    }

    /// For each block, whether it is in the named part. Without a name, all are.
    pub(super) fn scope(&self, name: Option<&str>) -> Result<Vec<bool>, LookupError> {
        let mut scope = vec![name.is_none(); self.blocks.len()];
        if let Some(name) = name {
            self.places_of(&self.targets(name)?).into_iter().for_each(|place| scope[place] = true);
        }
        Ok(scope)
    }

    fn range_of(&self, target: &Target) -> Range<usize> {
        match target {
            Target::Section(section) => self.sections.all[*section].blocks.clone(),
            Target::Blocks(places) | Target::Following(places) => places.clone(),
        }
    }

    /// Each block once, of targets in page order. A table that is entered in its middle brings its header.
    fn places_of(&self, targets: &[Target]) -> Vec<usize> {
        let mut places: Vec<usize> = Vec::new();
        for range in targets.iter().map(|target| self.range_of(target)).filter(|range| !range.is_empty()) {
            let next = places.last().map_or(0, |last| last + 1);
            places.extend(self.header_beside(range.start).filter(|&header| header >= next));
            places.extend(range.start.max(next)..range.end);
        }
        places
    }

    fn targets(&self, name: &str) -> Result<Vec<Target>, LookupError> {
        let name = name.trim();
        let selector = Selector::parse(name);
        let by_id = |id: &str| self.element_named(id).or_else(|| self.element_named(&percent_decoded(id)));
        let by_id = |id: &str| by_id(id).map(|element| vec![self.target(element)]);
        let by_css = || Some(self.picked(&selector.as_ref().ok()?.select(self.document.tree), name));
        let by_title = |worst| Some(self.titled(name, worst).into_iter().map(Target::Section).collect());
        let is_address = |before: &str| before.is_empty() || before.contains('/') && !before.contains([' ', '[']);
        let fragment = name.split_once('#').filter(|(before, _)| is_address(before)).map(|(_, id)| id);
        let ways: [&dyn Fn() -> Option<Vec<Target>>; 5] = [
            &|| by_id(fragment?),
            // CSS would take the heading `Summary` for a tag.
            &|| name.starts_with(char::is_uppercase).then(|| by_title(Fit::Same))?,
            &by_css,
            &|| by_id(name),
            &|| by_title(Fit::Part),
        ];
        let targets = ways.iter().filter_map(|way| way()).find(|targets| !targets.is_empty());
        match (targets, &selector) {
            (Some(targets), _) if targets.iter().any(|target| !self.range_of(target).is_empty()) => Ok(targets),
            (Some(_), _) => Err(LookupError::NoText),
            (None, Err(error)) if fragment.is_none() => Err(LookupError::NoSelector(error.to_string())),
            (None, _) => Err(LookupError::NoSuchPart),
        }
    }

    /// An element that is picked by its id stands for what a link to it leads to. Others stand for themselves.
    fn picked(&self, elements: &[NodeId], selector: &str) -> Vec<Target> {
        let (tree, unescaped) = (self.document.tree, selector.replace('\\', ""));
        let is_by_id = |element| {
            let mut ids = ["id", "name"].into_iter().filter_map(|name| tree.attr(element, name));
            ids.any(|id| ["#", "=", "='", "=\""].iter().any(|sign| unescaped.contains(&format!("{sign}{id}"))))
        };
        match *elements {
            [element] if is_by_id(element) => vec![self.target(element)],
            _ => elements.iter().map(|&element| Target::Blocks(places_in(self.document, element))).collect(),
        }
    }

    /// The sections that fit best, without those inside another. `Care > Washing` asks for one under another.
    pub(super) fn titled(&self, name: &str, worst: Fit) -> Vec<usize> {
        if name.len() > LONGEST_NAME {
            return Vec::new();
        }
        let fits = |name: &str| -> Vec<Option<Fit>> {
            let folded = fold(name);
            (0..self.sections.all.len()).map(|section| self.fit(section, name.trim(), &folded)).collect()
        };
        let mut own = fits(name);
        if let Some((outer, last)) = name.rsplit_once(" > ").filter(|_| own.iter().all(Option::is_none)) {
            own = fits(last);
            for outer in outer.split(" > ").take(DEEPEST).map(fits) {
                for (fit, section) in own.iter_mut().zip(&self.sections.all) {
                    fit.take_if(|_| !self.sections.lineage(section.parent).any(|above| outer[above].is_some()));
                }
            }
        }
        let Some(best) = own.iter().flatten().min().filter(|&&best| best <= worst) else { return Vec::new() };
        let is_best = |section: usize| own[section] == Some(*best);
        let is_outermost = |&section: &usize| !self.sections.lineage(self.sections.all[section].parent).any(is_best);
        (0..own.len()).filter(|&section| is_best(section)).filter(is_outermost).collect()
    }

    pub(super) fn fit(&self, section: usize, name: &str, folded: &str) -> Option<Fit> {
        let own = &self.sections.all[section];
        let is_term = own.level.is_none();
        // What starts with a sign is a flag or a selector, and no heading that has lost its punctuation.
        let is_words = !name.starts_with(['.', '[', '-', '*', ':']);
        let may_be_tag = name.bytes().all(|byte| byte.is_ascii_lowercase());
        let fit_of_line = |line: &str| {
            let unnumbered = line.trim_start_matches(|c: char| c.is_numeric() || matches!(c, '.' | ')' | ' '));
            let start = name.strip_suffix('…').filter(|start| !start.is_empty() && line.starts_with(start));
            if line == name || start.is_some() || (is_term || line.contains('(')) && defines(line, name) {
                Some(Fit::Exact)
            } else if is_words && [line, unnumbered].iter().any(|line| fold(line) == folded) {
                Some(Fit::Same)
            } else if is_words && (is_term || !may_be_tag) {
                whole(&fold(line), folded).next().filter(|_| !folded.is_empty()).map(|_| Fit::Part)
            } else {
                whole(line, name).next().filter(|_| !is_words).map(|_| Fit::Part)
            }
        };
        own.title.clone().filter_map(|place| fit_of_line(self.title_line(place))).min()
    }
}

/// Whether a line such as `class Tap.open(flow)` or `-f, --force=WHEN` defines this name.
fn defines(line: &str, name: &str) -> bool {
    let name = name.strip_suffix("()").unwrap_or(name);
    let is_it = |own: &str| own.strip_suffix(name).is_some_and(|outer| outer.is_empty() || outer.ends_with(['.', ':']));
    let called = line.split_once('(').map(|(head, _)| head).filter(|head| !head.ends_with(' '));
    let is_code = name.contains(['-', '.', '_']) && !name.contains(' ');
    match called {
        Some(head) if !line.starts_with('-') => head.rsplit(' ').next().is_some_and(is_it),
        _ if is_code || !line.contains(' ') => line.split([' ', ',', '=', '[']).any(is_it),
        _ => false,
    }
}

fn percent_decoded(id: &str) -> String {
    let protected = id.replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    url::form_urlencoded::parse(protected.as_bytes()).map(|(id, _)| id).collect()
}
