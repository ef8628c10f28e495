//! What a tab remembers of the pages it has shown, so that going back costs little and old refs hold again.

use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexMap;

use super::counter::Counter;
use super::look::View;
use super::refs::Refs;
use super::study::Study;
use crate::engine::{Action, Options};
use crate::pack::RuleSet;
use crate::page::Snapshot;
use crate::render::Ids;

/// As many pages as Chromium itself keeps ready for going back.
const REMEMBERED_PAGES: usize = 6;

/// The readings of earlier pages are kept while they have no more nodes together: a few megabytes.
const REMEMBERED_NODES: usize = 12_000;

/// What belongs to one load of a page.
#[derive(Default)]
pub struct Load {
    pub refs: Refs,
    ids: Ids,
    /// What was done about its consent banner. It is done once.
    pub consent: Option<String>,
}

/// In both maps the latest entry is last.
#[derive(Default)]
pub struct Memory {
    loads: IndexMap<u32, Load>,
    studies: IndexMap<String, Arc<Study>>,
}

impl Memory {
    /// Reads a snapshot, unless the last one from its address was the same, and gives its controls their refs.
    pub fn view(
        &mut self,
        mut snapshot: Snapshot,
        document: u32,
        rules: Arc<RuleSet>,
        options: Options,
        counter: &Counter,
    ) -> View {
        let load = self.loads.shift_remove(&document).unwrap_or_default();
        snapshot.set_consent(load.consent.clone());
        let load = keep(&mut self.loads, document, load);

        let (address, snapshot) = (snapshot.url().unwrap_or_default().to_owned(), Arc::new(snapshot));
        let known = self.studies.shift_remove(&address);
        let known = known.filter(|study| {
            study.was_made_by(&rules, &options)
                && study.snapshot.reads_like(&snapshot)
                && came_like(&study.snapshot, &snapshot)
        });
        while self.studies.values().map(|study| study.snapshot.node_count()).sum::<usize>() > REMEMBERED_NODES {
            self.studies.shift_remove_index(0);
        }
        let study = known.unwrap_or_else(|| Arc::new(Study::of(snapshot.clone(), rules, options)));
        keep(&mut self.studies, address, study.clone());

        // New refs count up in page order, as a map lists them.
        let given = load.refs.assign(&study.census, &snapshot, || counter.next());
        let reference = |action: &Action| Some(given[study.census.place(action.node)?]);
        let references: Vec<_> = study.reading.actions.iter().filter_map(reference).collect();
        View::new(study, snapshot, document, &references)
    }

    #[cfg(feature = "inspect")]
    pub fn pages(&self) -> usize {
        self.studies.len()
    }

    /// The load that was last looked at.
    pub fn load(&mut self) -> Option<&mut Load> {
        self.loads.last_mut().map(|(_, load)| load)
    }

    pub fn consent_of(&self, document: u32) -> Option<String> {
        self.loads.get(&document)?.consent.clone()
    }

    pub fn refs(&mut self) -> Option<&mut Refs> {
        self.load().map(|load| &mut load.refs)
    }

    /// The ids of a view's controls. They are made on first need, since a map shows none.
    pub fn ids(&mut self, view: &View) -> &Ids {
        let ids = &mut self.loads.entry(view.document).or_default().ids;
        ids.assign(&view.listed());
        ids
    }
}

/// Whether the headers would tell rules the same. Those of a success differ in dates and ids with each load, so only
/// their names count. A page that came back from the browser's memory has none.
fn came_like(earlier: &Snapshot, page: &Snapshot) -> bool {
    let alike = |(name, value): (&str, &str)| {
        earlier.headers().any(|(known, held)| known == name && (held == value || page.status() == Some(200)))
    };
    page.headers().next().is_none() || earlier.headers().count() == page.headers().count() && page.headers().all(alike)
}

fn keep<K: Hash + Eq, V>(map: &mut IndexMap<K, V>, key: K, value: V) -> &mut V {
    if map.len() >= REMEMBERED_PAGES {
        map.shift_remove_index(0);
    }
    map.entry(key).or_insert(value)
}
