//! Brings packs of format 1 to the current format, which is the only one that the engine knows.
//!
//! In format 1 all `$names` shared one space. So what a name becomes depends on the other packs: see [`Changes`].

mod changes;
mod rewrite;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::file::{Migration, PackFile};
use super::origin::Origin;
use super::written::{FORMAT, Pack};
use super::yaml;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use changes::{Changes, Neighbours};

/// All the files, each in the current format. One that would come out as it did before is kept as it is.
pub(super) fn all(files: Vec<PackFile>) -> Result<Vec<PackFile>, Diagnostics> {
    if files.iter().all(|file| !is_old(as_written(file))) {
        return Ok(files);
    }
    let (neighbours, mut faults) = (Neighbours::of(&files), Vec::new());
    let current = |(place, file): (usize, &PackFile)| match is_old(as_written(file)) {
        true => one(file, &Changes::of(place, &neighbours)).map_err(|fault| faults.push(fault)).ok(),
        false => Some(file.clone()),
    };
    let files = files.iter().enumerate().filter_map(current).collect();
    if faults.is_empty() { Ok(files) } else { Err(Diagnostics(faults)) }
}

fn as_written(file: &PackFile) -> &Arc<Pack> {
    file.migration.as_ref().map_or(&file.written, |migration| &migration.original)
}

fn is_old(pack: &Pack) -> bool {
    pack.format.is_none_or(|format| format < FORMAT)
}

fn one(file: &PackFile, changes: &Changes) -> Result<PackFile, Diagnostic> {
    let (original, source) = (as_written(file).clone(), file.origin.source());
    refuse_newer_keys(&original, &file.origin)?;
    let (text, keeps_comments) = rewrite::rewritten(source, changes)?;
    if file.migration.as_ref().is_some_and(|earlier| earlier.text == text) {
        return Ok(file.clone());
    }
    let written =
        yaml::read(&Arc::new(Source { name: format!("{} in format {FORMAT}", source.name), text: text.clone() }))?;
    for (name, owner) in &changes.stranded {
        let place = file.origin.join("let").join(name).key_place();
        tracing::warn!("{place}: `{name}` is not public, so this does not replace the one in {owner}");
    }
    Ok(PackFile {
        written: Arc::new(written),
        origin: Origin::migrated(source.clone(), file.origin.tier(), changes.moves.clone()),
        built_in: file.built_in,
        migration: Some(Arc::new(Migration { original, text, keeps_comments })),
    })
}

/// Whoever writes these keys means format 2, where `let` has another meaning.
/// `imports` is not among them, since an old pack may need it in order to load and be migrated.
fn refuse_newer_keys(pack: &Pack, top: &Origin) -> Result<(), Diagnostic> {
    let sizes = [pack.set.len(), pack.public.len(), pack.exports.len(), pack.intents.len()];
    match ["set", "public", "exports", "intents"].into_iter().zip(sizes).find(|(_, size)| *size > 0) {
        Some((key, _)) => {
            let fault = top.join(key).error(format!("`{key}` is a key of format {FORMAT}, and this pack has format 1"));
            Err(fault.help(format!(
                "write `format: {FORMAT}`; if the pack is an old one, first run `rules migrate` without this key"
            )))
        }
        None => Ok(()),
    }
}
