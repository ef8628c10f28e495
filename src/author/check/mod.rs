//! `rules check`: finds every fault in some packs, and what is likely one.

mod lint;
mod locales;
mod names;
mod shape;

use std::fmt;
use std::sync::Arc;

use super::shared::show::count;
use super::shared::workspace::Workspace;
use crate::diagnostic::{Diagnostic, Diagnostics, Severity, Source};
use crate::pack::written::FORMAT;
use crate::pack::{PackFile, RuleSet};

pub struct Checked {
    packs: usize,
    faults: Diagnostics,
    coverage: Vec<locales::Coverage>,
    /// The packs that are migrated each time they load.
    old: Vec<String>,
}

impl Checked {
    fn number_of(&self, severity: Severity) -> usize {
        self.faults.0.iter().filter(|fault| fault.severity == severity).count()
    }

    pub fn passed(&self, strict: bool) -> bool {
        self.number_of(Severity::Error) == 0 && (!strict || self.faults.0.is_empty())
    }

    pub fn into_faults(self) -> Vec<Diagnostic> {
        self.faults.0
    }
}

/// Checks the chosen packs of a workspace. The others are reported only where they do not load.
pub fn check(space: &Workspace) -> Checked {
    let chosen: Vec<&Arc<Source>> = space.chosen().map(|entry| &entry.source).collect();
    let mut faults = space.faults.clone();
    let (mut files, mut all_read) = (Vec::new(), true);
    for entry in space.entries() {
        let file = match entry.path.is_some() || chosen.contains(&&entry.source) {
            true => shape::read(&entry.source, &mut faults),
            false => entry.read().map_err(|fault| faults.push(fault)).ok(),
        };
        // No other pack can read what a site defines, so the rest can be checked without it.
        all_read &= file.is_some() || entry.key.starts_with("sites/");
        files.extend(file);
    }
    let compiled = all_read.then(|| RuleSet::new(files).map_err(|found| faults.extend(found.0)).ok());
    let (mut coverage, mut old) = (Vec::new(), Vec::new());
    if let Some(set) = compiled.flatten() {
        let files: Vec<&PackFile> = space.chosen().filter_map(|entry| entry.file(&set)).collect();
        faults.extend(lint::warnings(&set, &files));
        coverage = locales::coverage(&set, &files);
        old.extend(files.iter().filter(|file| file.migrated().is_some()).map(|file| file.origin.pack().to_owned()));
    }
    let position = |fault: &Diagnostic| fault.place.as_ref().map(|place| (place.source.name.clone(), place.span.start));
    faults.sort_by_key(|fault| (fault.severity == Severity::Warning, position(fault)));
    faults.dedup();
    Checked { packs: chosen.len(), faults: Diagnostics(faults), coverage, old }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.faults.0.is_empty() {
            writeln!(f, "{}\n", self.faults)?;
        }
        self.coverage.iter().try_for_each(|locale| writeln!(f, "{locale}"))?;
        for pack in &self.old {
            writeln!(f, "{pack} has format 1; `rules migrate` writes it in format {FORMAT}")?;
        }
        let [errors, warnings] = [(Severity::Error, "error"), (Severity::Warning, "warning")]
            .map(|(severity, noun)| count(self.number_of(severity), noun));
        write!(f, "checked {}: {errors}, {warnings}", count(self.packs, "pack"))
    }
}
