//! `rules fit`: learns a pack's weights and thresholds from labelled pages, and writes them back in place.
//!
//! `labels` reads the pages, `examples` asks the engine about them, `trial` fits the `model` and cross-validates it,
//! `report` scores it, and `numbers` edits the pack.

mod examples;
mod f1;
mod labels;
mod model;
mod numbers;
mod overlap;
mod report;
mod request;
mod snippets;
mod solve;
#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ValueEnum;
use indicatif::ProgressBar;

use crate::author::edit::{Draft, must_be_replaceable, replace_file};
use crate::diagnostic::Diagnostic;
use crate::engine::{Analysis, Options};
use crate::pack::written::Pack;
use crate::pack::{Origin, RuleSet, files};
use examples::Subject;
use labels::Labelled;
use model::Example;
use numbers::{Edit, Numbers};
use report::Report;
use request::Part;
pub use request::Request;
use trial::Trial;

/// Fits, writes the pack unless asked not to, and gives the report.
pub fn fit(request: &Request, set: &RuleSet) -> Result<String, Diagnostic> {
    let (pack, top) = find_pack(&request.pack, set)?;
    request.export.iter().try_for_each(|path| must_be_replaceable(path, "export", Report::is_export))?;
    let mut pages = Vec::new();
    for folder in &request.folders {
        pages.extend(labels::read(folder, request)?);
    }
    let tests = pack.tests.iter().enumerate();
    pages.extend(tests.filter_map(|(index, test)| Labelled::of_test(index, test, root_of(&request.pack))));

    let subjects = subjects((pack, top), &pages, set, request)?;
    let (examples, mut lines) = gather(&subjects, &pages, set);
    let (mut edits, mut exported) = (Vec::new(), Vec::new());
    for (subject, examples) in subjects.iter().zip(&examples) {
        if examples.iter().all(|example| pages[example.page].folder.is_none()) {
            let message = format!("no labelled page gave an example for `{}`", subject.part);
            let help = "check the folders' `pages/`, and that the labels describe those pages".to_owned();
            return Err(Diagnostic::error(message).help(lines.into_iter().next().unwrap_or(help)));
        }
        let trial = Trial::run(subject, examples, &pages, request);
        let report = Report { subject, examples, pages: &pages, trial: &trial };
        lines.extend(request.misses.then(|| report.misses()).into_iter().flatten());
        lines.extend(report.table().into_iter().chain(report.notes()).chain([String::new()]));
        exported.extend(request.export.iter().flat_map(|_| report.export()).map(|line| line + "\n"));
        edits.extend(subject.numbers.edits(&trial.shifts));
    }
    if let Some(path) = &request.export {
        replace_file(path, exported.concat().as_bytes())?;
    }
    lines.push(save(request, &top.key_place().source.text, edits)?);
    Ok(lines.join("\n"))
}

/// The loaded pack that was read from this file.
fn find_pack<'s>(path: &Path, set: &'s RuleSet) -> Result<(&'s Pack, &'s Origin), Diagnostic> {
    let text = &files::read(path)?.text;
    let units = set.all_units();
    let file = units.flat_map(|unit| &unit.files).find(|file| file.origin.key_place().source.text == *text);
    file.map(|file| (&*file.written, &file.origin)).ok_or_else(|| {
        Diagnostic::error(format!("{} is not among the packs in force", path.display()))
            .help(format!("add `--packs {}`", root_of(path).display()))
    })
}

/// The folder that holds `rules/`, `sites/` or `locales/` if the pack is in one of them, and otherwise the pack's own.
fn root_of(pack: &Path) -> &Path {
    let top = pack.ancestors().find(|above| ["rules", "sites", "locales"].iter().any(|name| above.ends_with(name)));
    top.unwrap_or(pack).parent().filter(|root| !root.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The parts for which the pack has numbers and the folders have labels.
fn subjects<'a>(
    (pack, top): (&Pack, &'a Origin),
    pages: &'a [Labelled],
    set: &RuleSet,
    request: &'a Request,
) -> Result<Vec<Subject<'a>>, Diagnostic> {
    let asked = Part::value_variants().iter().filter(|part| request.only.is_empty() || request.only.contains(part));
    let mut parts: Vec<_> = asked.map(|&part| (part, Numbers::of(part, pack, top))).collect();
    parts.retain(|(_, numbers)| !numbers.by_path.is_empty());
    let Some(&(first, _)) = parts.first() else {
        return Err(Diagnostic::error(format!("{} has no weights to fit", top.pack()))
            .help("name a pack with signals under `types`, `forms`, `purposes` or `content`".to_owned()));
    };
    parts.retain(|(part, _)| pages.iter().any(|page| page.folder.is_some() && part.is_labelled_on(page)));
    if parts.is_empty() {
        let help = match first {
            Part::Types => "give each line a `type`, name its key with `--type-key`, or write `DIR=TYPE`",
            Part::Forms | Part::Purposes => "give each line its `forms`, each with a `kind` and `fields`",
            Part::Content => "give each line the page's main content as `text`, or snippets under `with` and `without`",
        };
        return Err(Diagnostic::error(format!("no page has a label for `{first}`")).help(help.to_owned()));
    }
    parts.into_iter().map(|(part, numbers)| Subject::new(part, (top.pack(), numbers), pages, set, request)).collect()
}

/// Each subject's examples in the pages' order, read on all cores, and a line for each page that could not be read.
fn gather(subjects: &[Subject], pages: &[Labelled], set: &RuleSet) -> (Vec<Vec<Example>>, Vec<String>) {
    let (next, progress) = (AtomicUsize::new(0), ProgressBar::new(pages.len() as u64));
    let read = |index: usize| -> Result<Vec<Vec<Example>>, String> {
        progress.inc(1);
        let snapshot = pages[index].open()?;
        let analysis = Analysis::new(&snapshot, set, &Options::default());
        Ok(subjects.iter().map(|subject| subject.examples(index, &pages[index], &analysis)).collect())
    };
    let work = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < pages.len());
        let labelled = taken.filter(|&at| subjects.iter().any(|subject| subject.part.is_labelled_on(&pages[at])));
        labelled.map(|index| (index, read(index))).collect::<Vec<_>>()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut outcomes: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        joined.flat_map(|outcomes| outcomes.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    });
    progress.finish_and_clear();
    outcomes.sort_by_key(|(index, _)| *index);

    let (mut examples, mut skipped) = (Vec::from_iter(subjects.iter().map(|_| Vec::new())), Vec::new());
    for (_, outcome) in outcomes {
        match outcome {
            Ok(found) => examples.iter_mut().zip(found).for_each(|(all, found)| all.extend(found)),
            Err(cause) => skipped.push(format!("skipped {cause}")),
        }
    }
    (examples, skipped)
}

/// Replaces the pack in one step, and says what was done.
fn save(request: &Request, text: &str, edits: Vec<Edit>) -> Result<String, Diagnostic> {
    let (path, count) = (&request.pack, edits.len());
    if request.dry_run || count == 0 {
        return Ok(format!("{count} numbers would change; {} is as it was", path.display()));
    }
    let mut draft = Draft::open(path)?;
    if !draft.replace(text, numbers::rewritten(text, edits)) {
        return Err(Diagnostic::error(format!("{} was edited during the fit, so it is left alone", path.display()))
            .help("run the fit again".to_owned()));
    }
    draft.save()?;
    Ok(format!("{count} numbers changed in {}", path.display()))
}
