//! `rules migrate`: writes packs of an older format as the current one, in which they load anyway.

use super::Draft;
use crate::author::Workspace;
use crate::author::shared::show::count;
use crate::diagnostic::Diagnostics;
use crate::pack::PackError;
use crate::pack::written::FORMAT;

/// Migrates the chosen packs, and tells what it did. If one cannot be migrated, none is written.
pub fn migrate(space: &Workspace) -> Result<String, PackError> {
    let set = space.compile()?;
    let (mut drafts, mut faults, mut current) = (Vec::new(), Vec::new(), 0);
    for path in space.chosen().filter_map(|entry| entry.path.as_ref()) {
        match Draft::open(path).and_then(|mut draft| Ok((draft.migrate(&set)?, draft))) {
            Ok((true, draft)) => drafts.push(draft),
            Ok((false, _)) => current += 1,
            Err(fault) => faults.push(fault),
        }
    }
    if !faults.is_empty() {
        return Err(PackError(Diagnostics(faults)));
    }
    let mut report = String::new();
    for draft in &drafts {
        draft.save().map_err(|fault| PackError(fault.into()))?;
        report += &format!("wrote {}\n", draft.name());
    }
    Ok(format!("{report}migrated {} to format {FORMAT}; {current} had it already", count(drafts.len(), "pack")))
}
