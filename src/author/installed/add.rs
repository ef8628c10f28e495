//! `rules add`: checks offered packs together with those that the user has, and then keeps all of them or none.

use std::path::Path;

use super::ledger::Ledger;
use super::listing::{installed, reach};
use super::offer::Offer;
use crate::author::{Workspace, check};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pack::files::{self, FOLDERS};
use crate::pack::{Found, Loaded, PackError, Plan};

/// Gives the report. With `force`, other packs that have the same names give way.
pub fn add(folder: &Path, plan: &Plan, given: &str, force: bool) -> Result<String, PackError> {
    let (offer, mut ledger, before) = (Offer::read(given)?, Ledger::of(folder), plan.user_packs());
    let is_offered = |key: &str| offer.packs.iter().any(|(own, _)| own == key);
    let mut withdrawn = ledger.keys_from(&offer.origin);
    withdrawn.retain(|key| !is_offered(key) && ledger.is_as_added(key));
    let clashes: Vec<_> =
        offer.packs.iter().filter_map(|(key, _)| Some((key, clash(key, &offer, &ledger, folder)?))).collect();
    if !force && !clashes.is_empty() {
        let help = "rename the new file, or replace the old one with --force, which keeps a copy";
        let faults = clashes.into_iter().map(|(_, fault)| Diagnostic::error(fault).help(help.to_owned()));
        return Err(refusal(faults.collect()));
    }
    hides_none(&offer, folder, &before)?;
    let after = with_offer(&offer, &withdrawn, folder, plan, &before)?;
    let sources: Vec<_> = offer.packs.iter().map(|(_, source)| source.clone()).collect();
    let checked = check(&Workspace::with_drafts(&after.rules, &sources));
    if !checked.passed(false) {
        return Err(refusal(checked.into_faults()));
    }

    let mut report: Vec<String> = offer.skipped.iter().map(|file| format!("skipped {file}")).collect();
    report.push(checked.to_string());
    for (key, _) in clashes {
        report.push(format!("moved the old {key} to {}", ledger.remove(key)?.display()));
    }
    for key in &withdrawn {
        ledger.remove(key)?;
        report.push(format!("removed {key}, which its source no longer has"));
    }
    let now = installed(folder, &after);
    for (key, source) in &offer.packs {
        let verb = match files::read(&folder.join(key)) {
            Ok(old) if old.text == source.text => "already have",
            Ok(_) => "updated",
            Err(_) => "added",
        };
        if verb != "already have" {
            ledger.add(key, &source.text, &offer.origin)?;
        }
        let pack = now.iter().find(|file| file.key == *key).and_then(|file| file.pack);
        report.push(format!("{verb} {key}: {}", pack.map(reach).unwrap_or_default()));
    }
    let built_in = files::embedded();
    let replaced = offer.packs.iter().filter_map(|(key, _)| built_in.get(key));
    report.extend(replaced.map(|source| format!("this replaces the built-in {}", source.name)));
    report.push(format!("your packs are in {}", folder.display()));
    Ok(report.join("\n"))
}

fn refusal(mut faults: Vec<Diagnostic>) -> PackError {
    faults.push(Diagnostic::error("nothing was added"));
    PackError(Diagnostics(faults))
}

/// Why a file of the config folder is not an offered pack's to replace.
fn clash(key: &str, offer: &Offer, ledger: &Ledger, folder: &Path) -> Option<String> {
    let path = folder.join(key);
    let is_same = |old: &str| offer.packs.iter().any(|(own, source)| own == key && source.text == old);
    // A file and the folder that it lies in are one source.
    let is_related =
        |origin: &str| Path::new(origin).starts_with(&offer.origin) || Path::new(&offer.origin).starts_with(origin);
    let why = match ledger.origin(key) {
        _ if !ledger.has_file(key) || files::read(&path).is_ok_and(|old| is_same(&old.text)) => return None,
        None => "is your own".to_owned(),
        Some(_) if !ledger.is_as_added(key) => "has been edited since it was added".to_owned(),
        Some(origin) if is_related(origin) => return None,
        Some(origin) => format!("is from {origin}"),
    };
    Some(format!("{} is already there, and {why}", path.display()))
}

/// In a folder that has `sites`, `rules` or `locales`, no other folder is entered.
fn hides_none(offer: &Offer, folder: &Path, before: &Loaded) -> Result<(), PackError> {
    let top = |key: &str| key.split_once('/').map(|(top, _)| FOLDERS.contains(&top));
    let hidden = installed(folder, before).into_iter().find(|file| top(&file.key) == Some(false));
    match hidden.filter(|_| offer.packs.iter().any(|(key, _)| top(key) == Some(true))) {
        None => Ok(()),
        Some(file) => {
            let fault = Diagnostic::error(format!("{} would no longer be read", folder.join(file.key).display()));
            Err(refusal(vec![fault.help(format!("move its folder into one of {}", FOLDERS.join(", ")))]))
        }
    }
}

/// The packs as they would load with the offered ones in the folder.
fn with_offer(
    offer: &Offer,
    withdrawn: &[String],
    folder: &Path,
    plan: &Plan,
    before: &Loaded,
) -> Result<Loaded, PackError> {
    let offered = offer.packs.iter().map(|pack| Found { path: folder.join(&pack.0), read: Ok(pack.clone()) });
    let mut seen = before.in_force.clone();
    let keys = || offer.packs.iter().map(|(key, _)| key).chain(withdrawn);
    seen.retain(|file| keys().all(|key| folder.join(key) != file.path));
    seen.extend(offered);
    let after = plan.revise(before, &seen);
    match after.refused.iter().flat_map(|file| file.faults.0.clone()).collect::<Vec<_>>() {
        faults if faults.is_empty() => Ok(after),
        faults => Err(refusal(faults)),
    }
}
