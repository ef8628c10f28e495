//! Writes the outcome of a run of tests, for a person or as JSON.

use std::fmt;

use serde_json::{Value, json};

use super::{Failure, Outcome, PackOutcome, Pinned, Profile};
use crate::author::shared::show::count;
use crate::pack::{Origin, Tier};

/// The version of the JSON report.
const VERSION: u32 = 1;

pub struct Report {
    pub(super) packs: Vec<PackOutcome>,
    pub(super) profile: Option<Profile>,
}

impl Report {
    fn tests(&self, counts: impl Fn(&Outcome) -> bool) -> usize {
        self.packs.iter().flat_map(|pack| &pack.tests).filter(|test| counts(test)).count()
    }

    /// The tests that passed, the tests and packs that failed, and the tests that could not run.
    fn totals(&self) -> [usize; 3] {
        let failed = self.tests(Outcome::failed) + self.packs.iter().filter(|pack| !pack.failures.is_empty()).count();
        [self.tests(|test| !test.failed() && !test.skipped), failed, self.tests(|test| test.skipped)]
    }

    /// A run in which every test was skipped shows nothing, and so does not pass.
    pub fn passed(&self) -> bool {
        let [passed, failed, skipped] = self.totals();
        failed == 0 && (passed > 0 || skipped == 0)
    }

    pub fn json(&self) -> Value {
        let pack = |pack: &PackOutcome| {
            let unreached =
                pack.unreached.iter().map(|rule| json!({"rule": rule.path(), "line": rule.key_place().line()}));
            json!({
                "pack": pack.pack,
                "tests": Value::from_iter(pack.tests.iter().map(test_json)),
                "failures": Value::from_iter(pack.failures.iter().map(failure_json)),
                "unreached": Value::from_iter(unreached),
            })
        };
        let [passed, failed, skipped] = self.totals();
        let packs = Value::from_iter(self.packs.iter().map(pack));
        let mut report =
            json!({"version": VERSION, "passed": passed, "failed": failed, "skipped": skipped, "packs": packs});
        self.profile.iter().for_each(|profile| report["profile"] = profile.json());
        report
    }

    fn write_pack(&self, f: &mut fmt::Formatter<'_>, outcome: &PackOutcome) -> fmt::Result {
        let PackOutcome { pack, tests, failures, unreached } = outcome;
        for test in tests.iter().filter(|test| test.failed()) {
            writeln!(f, "FAIL {pack}:{} {}", test.line, test.name)?;
            test.failures.iter().try_for_each(|(_, fault)| writeln!(f, "{fault}\n"))?;
            if let Pinned::Differs(diff) = &test.pinned {
                writeln!(f, "the map differs from its snapshot; if the new one is right, run with --update\n{diff}")?;
            }
        }
        failures.iter().try_for_each(|(_, fault)| writeln!(f, "FAIL {pack}\n{fault}\n"))?;
        let ran = tests.iter().filter(|test| !test.skipped).count();
        if failures.is_empty()
            && !tests.iter().any(Outcome::failed)
            && (ran > 0 || self.packs.len() == 1 && tests.is_empty())
        {
            writeln!(f, "ok   {pack}: {}", count(ran, "test"))?;
        }
        // Generic rules are mostly reached by the tests of other packs, and would drown the rest.
        if self.packs.len() > 1 && unreached.first().is_some_and(|rule| rule.tier() == Tier::Generic) {
            let rules = count(unreached.len(), "rule");
            return writeln!(f, "     its tests do not reach {rules}: `rules test {pack}` lists them");
        }
        let list =
            |rule: &Origin| writeln!(f, "     no test reaches {pack}:{} {}", rule.key_place().line(), rule.path());
        unreached.iter().try_for_each(list)
    }
}

fn test_json(test: &Outcome) -> Value {
    let (pinned, diff) = match &test.pinned {
        Pinned::Unchecked => ("unchecked", None),
        Pinned::Absent => ("absent", None),
        Pinned::Same => ("same", None),
        Pinned::Written => ("written", None),
        Pinned::Differs(diff) => ("differs", Some(diff)),
    };
    json!({
        "name": test.name,
        "line": test.line,
        "status": if test.skipped { "skipped" } else if test.failed() { "failed" } else { "passed" },
        "failures": Value::from_iter(test.failures.iter().map(failure_json)),
        "snapshot": {"name": test.snapshot, "status": pinned, "diff": diff},
        "map": test.map,
    })
}

fn failure_json((cause, fault): &Failure) -> Value {
    let place = fault.place.as_ref();
    json!({
        "kind": cause,
        "message": fault.message,
        "help": fault.help,
        "file": place.map(|place| &place.source.name),
        "line": place.map(|place| place.line()),
        "column": place.map(|place| place.column()),
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.packs.iter().try_for_each(|pack| self.write_pack(f, pack))?;
        self.profile.iter().try_for_each(|profile| writeln!(f, "\n{profile}\n"))?;
        let [passed, failed, skipped] = self.totals();
        write!(f, "{passed} passed, {failed} failed")?;
        let [written, absent] = [Pinned::Written, Pinned::Absent].map(|state| self.tests(|test| test.pinned == state));
        if written > 0 {
            write!(f, "; wrote {}", count(written, "snapshot"))?;
        }
        if absent > 0 {
            write!(f, "; {absent} without a snapshot, which --update writes")?;
        }
        if skipped > 0 {
            write!(f, "; {skipped} skipped: the pages of built-in packs come only with the source code")?;
        }
        Ok(())
    }
}
