//! Proposes paths into a page's embedded data.

use std::sync::LazyLock;

use indexmap::IndexSet;
use regex::Regex;

use super::Prompt;
use super::generated::looks_generated;
use super::lead::Lead;
use super::selectors;
use super::wanted::Wanted;
use crate::dsl::Page;
use crate::page::embedded::Json;

/// Each variable costs a pass over all scripts.
const MAX_VARIABLES: usize = 200;
/// A value that one source holds more often than this is too common to tell anything.
const MAX_HITS: usize = 40;
/// The costs of each step of a path, of a position in a list, and of a search at any depth.
const STEP: i32 = 1;
const POSITION: i32 = 25;
const SEARCH: i32 = 8;

/// A name that is given an object or a list, perhaps inside a string.
static STRUCTURE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z_$][A-Za-z0-9_$.]*)["'\]]* *[=(] *(?:JSON\.parse\()?["']?[\[{]"#).expect("a valid pattern")
});
/// A name that is given one text or number.
static SCALAR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([A-Za-z_][A-Za-z0-9_]{2,})["']? *[:=] *(?:"([^"\n]+)"|'([^'\n]+)'|([0-9.]+))"#)
        .expect("a valid pattern")
});

pub fn leads(prompt: &Prompt, wanted: &Wanted) -> Vec<Lead> {
    let mut leads = scalars(&prompt.analysis.page, wanted);
    for root in roots(&prompt.analysis.page) {
        let value = prompt.gives(&root.expression, None);
        let mut search = Search { root: &root, wanted, path: Vec::new(), hits: 0, leads: &mut leads };
        value.iter().filter_map(|item| item.json()).for_each(|json| search.visit(json));
    }
    leads
}

/// Paths into one record, which is `it`.
pub fn leads_in(record: &Json, wanted: &Wanted) -> Vec<Lead> {
    let (root, mut leads) = (Lead::whole("data", "it".to_owned(), 100), Vec::new());
    Search { root: &root, wanted, path: Vec::new(), hits: 0, leads: &mut leads }.visit(record);
    leads
}

/// The expressions that give embedded data on this page.
fn roots(page: &Page) -> Vec<Lead> {
    let tree = page.document.tree;
    let mut roots = IndexSet::new();
    let typed = (page.linked_data().typed().iter().map(|item| ("jsonld", 100, item)))
        .chain(page.microdata().iter().map(|(_, item)| ("microdata", 95, item)))
        .chain(page.rdfa().iter().map(|(_, item)| ("rdfa", 95, item)));
    for (function, score, item) in typed {
        let name = item.key("@type").and_then(Json::as_str).and_then(|name| name.rsplit(['/', ':']).next());
        roots.extend(name.filter(|name| is_plain(name)).map(|name| (function, format!("{function}('{name}')"), score)));
    }
    roots.insert(("flight", "flight()".to_owned(), 75));
    let mut variables = IndexSet::new();
    for &script in tree.index().with_tag("script") {
        let source = tree.source_text(script);
        if tree.attr(script, "type").is_some_and(|kind| kind.contains("ld+json")) {
            continue;
        } else if source.trim_start().trim_start_matches("<!--").starts_with(['{', '[']) {
            let css = selectors::own(tree, script).into_iter().take(2);
            roots.extend(css.map(|(css, _)| ("data", format!("css('{css}').json()"), 82)));
        }
        variables
            .extend(STRUCTURE.captures_iter(&source).map(|found| found[1].trim_start_matches("window.").to_owned()));
    }
    // A minifier's one- and two-letter names change with every build.
    let chosen = variables.iter().filter(|name| name.split('.').next().is_some_and(|first| first.len() > 2));
    roots.extend(chosen.take(MAX_VARIABLES).map(|name| ("data", format!("assigned('{name}')"), 80)));
    // A recorded page keeps no form values.
    for node in tree.ids().filter(|&node| tree.tag(node) != "input") {
        for (name, _) in tree.attributes(node).filter(|(name, value)| value.starts_with(['{', '[']) && is_plain(name)) {
            roots.insert(("data", format!("css('[{name}]').attr('{name}').json()"), 72));
        }
    }
    roots.into_iter().map(|(kind, expression, score)| Lead::whole(kind, expression, score)).collect()
}

/// Names in code that is no literal as a whole.
fn scalars(page: &Page, wanted: &Wanted) -> Vec<Lead> {
    let (tree, mut leads) = (page.document.tree, Vec::new());
    for &script in tree.index().with_tag("script") {
        for found in SCALAR.captures_iter(&tree.source_text(script)) {
            let (_, [name, value]) = found.extract();
            let lead = |reading| Lead::new("script", format!("assigned('{name}')"), reading, 38);
            leads.extend(wanted.readings(value).iter().map(lead));
        }
    }
    leads
}

/// Whether a name can stand in a quoted path.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-@$".contains(c))
}

#[derive(Clone, Copy)]
enum Step<'j> {
    Key(&'j str),
    Index(usize),
}

struct Search<'a, 'j> {
    root: &'a Lead,
    wanted: &'a Wanted<'a>,
    path: Vec<Step<'j>>,
    hits: usize,
    leads: &'a mut Vec<Lead>,
}

impl<'j> Search<'_, 'j> {
    fn visit(&mut self, json: &'j Json) {
        let children: Vec<(Step, &Json)> = match json {
            _ if self.hits >= MAX_HITS => return,
            Json::Array(items) => items.iter().enumerate().map(|(index, item)| (Step::Index(index), item)).collect(),
            Json::Object(entries) => entries.iter().map(|(key, value)| (Step::Key(key), value)).collect(),
            scalar => return self.propose(scalar.as_str().unwrap_or_default()),
        };
        for (step, child) in children {
            self.path.push(step);
            self.visit(child);
            self.path.pop();
        }
    }

    fn propose(&mut self, text: &str) {
        for reading in self.wanted.readings(text) {
            self.hits += 1;
            for (access, own_cost) in self.accesses() {
                let place = format!("{}{access}", self.root.expression);
                self.leads.push(Lead::new(self.root.kind, place, &reading, self.root.score - own_cost));
            }
        }
    }

    /// The ways to write the path in hand, each with its cost.
    fn accesses(&self) -> Vec<(String, i32)> {
        let spelled = |positions: bool| -> Vec<String> {
            let step = |step: &Step| match *step {
                // A key that is an id differs from page to page.
                Step::Key(key) if !is_plain(key) || looks_generated(key) || key.parse::<u64>().is_ok() => {
                    Some("*".into())
                }
                Step::Key(key) if self.wanted.own.is_in(key) => Some("*".into()),
                Step::Key(key) => Some(key.to_owned()),
                Step::Index(index) => positions.then(|| index.to_string()),
            };
            self.path.iter().filter_map(step).collect()
        };
        let (keys, exact) = (spelled(false), spelled(true));
        if keys.is_empty() {
            return vec![(String::new(), 0)];
        }
        let mut accesses = vec![(format!(".get('{}')", keys.join(".")), STEP * keys.len() as i32)];
        if self.path.iter().any(|step| matches!(step, Step::Index(1..))) {
            accesses.push((format!(".get('{}')", exact.join(".")), POSITION + STEP * exact.len() as i32));
        }
        if let [_, _, _, .., holder, key] = &keys[..]
            && holder != "*"
        {
            accesses.push((format!(".find('{holder}').get('{key}')"), SEARCH));
        }
        accesses
    }
}
