//! Finds the files that keep packs from loading, so that the others can do without them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Found;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::set::RuleSet;

/// The rules of the files that load.
#[derive(Debug, Clone)]
pub struct Loaded {
    pub rules: Arc<RuleSet>,
    /// The files on disk that the rules are made of, some perhaps in an earlier version.
    pub in_force: Vec<Found>,
    pub refused: Vec<Refused>,
}

impl Loaded {
    pub fn log_refusals(&self) {
        self.refused
            .iter()
            .for_each(|file| tracing::warn!("{}", file.account().to_string().trim_start_matches("error: ")));
    }
}

/// A new, changed or deleted file with which the packs do not load.
#[derive(Debug, Clone)]
pub struct Refused {
    pub path: PathBuf,
    /// They may lie in another file, which needs what this one took away.
    pub faults: Diagnostics,
    has_good_version: bool,
}

impl Refused {
    /// What became of the file, and then why.
    pub fn account(&self) -> Diagnostics {
        let outcome = if self.has_good_version { "its last good version stays in force" } else { "it is left out" };
        let heading = Diagnostic::error(format!("{} does not load, so {outcome}", self.path.display()));
        Diagnostics([heading].into_iter().chain(self.faults.0.iter().cloned()).collect())
    }
}

/// Compiles the files that are `seen`. Where one differs from `good` and is at fault, what `good` has takes its place.
///
/// It fails only if `good` does not load either.
pub fn load(
    seen: &[Found],
    good: &[Found],
    compile: impl Fn(&[Found]) -> Result<Arc<RuleSet>, Diagnostics>,
) -> Result<Loaded, Diagnostics> {
    let is_gone = |old: &&Found| !seen.iter().any(|file| old.path.starts_with(&file.path));
    let changes = seen.iter().filter(|file| !good.contains(file)).chain(good.iter().filter(is_gone));
    let (mut changes, mut refused): (Vec<&Found>, Vec<Refused>) = (changes.collect(), Vec::new());
    loop {
        let undone: Vec<&Path> = refused.iter().map(|file| &*file.path).collect();
        let in_force = undo(seen, good, &undone);
        let faults = match compile(&in_force) {
            Ok(rules) => return Ok(Loaded { rules, in_force, refused }),
            Err(faults) => faults,
        };
        if changes.is_empty() {
            // A file that was left out may be what the others lack.
            let mut all: Vec<_> = refused.into_iter().flat_map(|file| file.faults.0).collect();
            all.retain(|fault| !faults.0.contains(fault));
            return Err(Diagnostics(all.into_iter().chain(faults.0).collect()));
        }
        let owner = |fault: &Diagnostic| changes.iter().position(|file| file.holds(fault));
        let strays = |faults: &Diagnostics| faults.0.iter().filter(|fault| owner(fault).is_none()).count();
        let breaks_others = |file: &&Found| {
            let without = compile(&undo(seen, good, &[&undone[..], &[&file.path]].concat()));
            without.map_or_else(|rest| strays(&rest), |_| 0) < strays(&faults)
        };
        let culprit = (strays(&faults) > 0).then(|| changes.iter().position(breaks_others)).flatten();
        let culprit = culprit.or_else(|| faults.0.iter().find_map(owner)).unwrap_or_default();
        let own = faults.0.iter().filter(|fault| owner(fault).is_none_or(|owner| owner == culprit)).cloned().collect();
        let path = changes.remove(culprit).path.clone();
        let has_good_version = good.iter().any(|old| old.path.starts_with(&path));
        refused.push(Refused { path, faults: Diagnostics(own), has_good_version });
    }
}

/// The files with the changes at some paths undone. A path may be that of a folder that cannot be read.
fn undo(seen: &[Found], good: &[Found], paths: &[&Path]) -> Vec<Found> {
    let earlier = |path: &Path| good.iter().filter(|old| old.path.starts_with(path)).cloned().collect();
    let version = |file: &Found| if paths.contains(&&*file.path) { earlier(&file.path) } else { vec![file.clone()] };
    let deleted = paths.iter().filter(|path| seen.iter().all(|file| file.path != **path));
    seen.iter().flat_map(version).chain(deleted.flat_map(|path| earlier(path))).collect()
}
