//! `rules remove`: takes packs out of the config folder.

use std::path::Path;

use super::ledger::Ledger;
use super::listing::{Installed, installed};
use super::offer::origin_of;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::pack::Plan;

/// Gives the report. Nothing is removed unless every name is known.
pub fn remove(folder: &Path, plan: &Plan, names: &[String]) -> Result<String, Diagnostic> {
    let (before, mut ledger) = (plan.user_packs(), Ledger::of(folder));
    let (all, mut keys) = (installed(folder, &before), indexmap::IndexSet::new());
    for name in names {
        keys.extend(named(name, &all, &ledger, folder)?);
    }
    let mut report = Vec::new();
    for key in keys {
        report.push(format!("removed {key}; a copy is kept as {}", ledger.remove(key)?.display()));
    }
    let was_sound = |path: &Path| before.refused.iter().all(|file| file.path != path);
    let needy = plan.user_packs().refused.into_iter().filter(|file| was_sound(&file.path));
    report.extend(needy.map(|file| format!("\n{}", file.account())));
    Ok(report.join("\n"))
}

/// The files that a name stands for: one by its path, all from one source, or one by its short name.
fn named<'a>(name: &str, all: &'a [Installed], ledger: &Ledger, folder: &Path) -> Result<Vec<&'a str>, Diagnostic> {
    let keys = |test: &dyn Fn(&Installed) -> bool| -> Vec<&'a str> {
        all.iter().filter(|file| test(file)).map(|file| &*file.key).collect()
    };
    let origin = origin_of(name);
    let by_path = keys(&|file| folder.join(&file.key) == folder.join(name));
    let by_origin = keys(&|file| ledger.origin(&file.key).is_some_and(|own| own == origin || own == name));
    let by_name = keys(&|file| {
        stem(&file.key) == name
            || Path::new(&file.key).ends_with(name)
            || file
                .pack
                .is_some_and(|pack| pack.unit_name() == name || pack.written.hosts.iter().any(|host| host == name))
    });
    match by_name.len() {
        _ if name.is_empty() => Err(Diagnostic::error("the name of a pack is empty")),
        _ if !by_path.is_empty() => Ok(by_path),
        _ if !by_origin.is_empty() => Ok(by_origin),
        1 => Ok(by_name),
        0 => {
            let help = did_you_mean(name, all.iter().flat_map(|file| [&*file.key, stem(&file.key)]));
            Err(Diagnostic::error(format!("there is no pack `{name}` in {}", folder.display()))
                .help(help.unwrap_or_else(|| "`rules list` shows what is there; built-in packs stay".to_owned())))
        }
        _ => {
            Err(Diagnostic::error(format!("`{name}` may mean {}", by_name.join(" or ")))
                .help("give the path".to_owned()))
        }
    }
}

fn stem(key: &str) -> &str {
    Path::new(key).file_stem().and_then(|stem| stem.to_str()).unwrap_or(key)
}
