//! `rules test`: runs the tests that packs carry, and compares each page's map with its snapshot.

mod expect;
mod pages;
mod profile;
mod proof;
mod report;
mod snapshots;
mod values;

use std::time::Duration;

use serde::Serialize;

use super::shared::workspace::{Entry, Workspace};
use crate::diagnostic::Diagnostic;
use crate::engine::{Analysis, Options};
use crate::pack::screen::screen;
use crate::pack::written::{Evidence, Test};
use crate::pack::{Origin, PackError, PackFile, RuleSet};
use crate::render::Map;
pub use pages::is_page;
use profile::Profile;
use proof::Proof;
pub use report::Report;
pub use snapshots::{Mode, slug};
use snapshots::{Pinned, Shelf};

/// The ways in which a test can fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Missing,
    Wrong,
    Unwanted,
    GivenByAnotherPack,
    /// The pack does not apply to the page, or applies to a near miss.
    Selection,
    /// A source that tests try, and that never gives its value.
    DeadRule,
    /// The pack claims more than its tests show.
    Evidence,
    /// The test cannot be run.
    BadTest,
}

type Failure = (Cause, Diagnostic);

/// How one test ended.
struct Outcome {
    name: String,
    line: usize,
    /// The test of a built-in pack, whose page is not built in.
    skipped: bool,
    failures: Vec<Failure>,
    /// The text map, with the time that it took set to zero.
    map: Option<String>,
    snapshot: String,
    pinned: Pinned,
}

impl Outcome {
    fn failed(&self) -> bool {
        !self.failures.is_empty() || matches!(self.pinned, Pinned::Differs(_))
    }
}

/// How the tests of one pack ended.
struct PackOutcome {
    pack: String,
    tests: Vec<Outcome>,
    /// Failures of the pack as a whole.
    failures: Vec<Failure>,
    unreached: Vec<Origin>,
}

pub fn run(space: &Workspace, mode: Mode, profiled: bool) -> Result<Report, PackError> {
    let (set, mut profile) = (space.compile()?, profiled.then(Profile::default));
    let run = |entry: &Entry| Some(run_pack(&set, entry, entry.file(&set)?, mode, &mut profile));
    Ok(Report { packs: space.chosen().filter_map(run).collect(), profile })
}

/// All that a run reads: a new run is due when it changes.
pub fn inputs(space: &Workspace) -> impl PartialEq + use<> {
    let pages = |entry: &Entry| {
        let tests = PackFile::read(entry.source.clone()).map(|file| file.written.tests.clone()).unwrap_or_default();
        let stamp = |test: &Test| pages::find(entry, test.page.as_ref()?).ok()?.metadata().ok()?.modified().ok();
        tests.iter().map(stamp).collect::<Vec<_>>()
    };
    let sound = space.chosen().filter(|entry| screen(&entry.source).is_empty());
    let packs: Vec<_> = space.entries().map(|entry| entry.source.clone()).collect();
    (packs, space.faults.clone(), sound.map(pages).collect::<Vec<_>>())
}

fn run_pack(set: &RuleSet, entry: &Entry, file: &PackFile, mode: Mode, profile: &mut Option<Profile>) -> PackOutcome {
    profile.iter_mut().for_each(|profile| profile.tested.push(file.origin.pack().to_owned()));
    let (mut proof, shelf) = (Proof::new(set, file), Shelf::new(entry, mode));
    let (mut tests, mut shown) = (Vec::new(), Evidence::Untested);
    for (index, (test, name)) in file.written.tests.iter().zip(snapshots::names(&file.written.tests)).enumerate() {
        let at = file.origin.join("tests").join(index);
        let mut outcome = Outcome {
            snapshot: shelf.name(&name),
            name,
            line: at.key_place().line(),
            skipped: entry.path.is_none() && test.page.is_some(),
            failures: Vec::new(),
            map: None,
            pinned: Pinned::Unchecked,
        };
        match pages::open(entry, file, test, &at) {
            _ if outcome.skipped => {}
            Ok(page) => {
                profile.iter_mut().for_each(|profile| profile.add(&page, set));
                let analysis = Analysis::new(&page, set, &Options::default());
                if judge(&analysis, test, &at, &mut proof, &mut outcome) {
                    shown = shown.max(if test.captured.is_some() { Evidence::Captured } else { Evidence::Synthetic });
                }
            }
            Err(fault) => outcome.failures.push((Cause::BadTest, fault)),
        }
        // A map with a wrong value in it is not worth pinning, and its diff would only repeat the failure.
        if let Some(map) = outcome.map.as_ref().filter(|_| outcome.failures.is_empty()) {
            match shelf.compare(&outcome.snapshot, map) {
                Ok(pinned) => outcome.pinned = pinned,
                Err(fault) => outcome.failures.push((Cause::BadTest, fault)),
            }
        }
        tests.push(outcome);
    }
    shelf.drop_all_but(&tests.iter().map(|test| test.snapshot.as_str()).collect::<Vec<_>>());
    let is_whole = tests.iter().all(|test| test.failures.is_empty() && !test.skipped);
    let failures = proof.dead().chain(overclaim(file, shown)).filter(|_| is_whole).collect();
    let unreached = if is_whole { proof.unreached() } else { Vec::new() };
    PackOutcome { pack: entry.source.name.clone(), tests, failures, unreached }
}

/// Holds a page against a test's expectations, and tells whether the pack's own rules had a part in meeting them.
fn judge(analysis: &Analysis, test: &Test, at: &Origin, proof: &mut Proof, outcome: &mut Outcome) -> bool {
    let map = Map::new(analysis.read(), Options::default().budget, Duration::ZERO);
    outcome.map = Some(map.text().to_owned());
    if let Some(failure) = proof.selection(analysis, test, at) {
        outcome.failures.push(failure);
        return false;
    }
    let mut misses = expect::misses(&test.expect, &map.json());
    for (expression, wanted) in test.expect.iter().filter(|(key, _)| expect::is_expression(key)) {
        misses.extend(values::misses(analysis, &mut proof.names(), expression, wanted));
    }
    let (failures, counts) = proof.judge(analysis, test, at, misses);
    outcome.failures = failures;
    counts
}

fn overclaim(file: &PackFile, shown: Evidence) -> Option<Failure> {
    let help = match file.written.evidence.filter(|&claimed| claimed > shown)? {
        Evidence::Captured if shown == Evidence::Synthetic => "record a real page, or write `evidence: synthetic`",
        _ => "add a test in which one of the pack's own rules gives a value, or write `evidence: untested`",
    };
    let fault = file.origin.join("evidence").error("the pack claims more evidence than its tests give");
    Some((Cause::Evidence, fault.help(help.to_owned())))
}
