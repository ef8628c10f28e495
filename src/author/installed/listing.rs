//! `rules list`: what the config folder holds, and what of it is in force.

use std::path::Path;

use super::ledger::Ledger;
use crate::author::shared::show::count;
use crate::pack::{Loaded, PackFile, Tier, files};

/// A pack file of the config folder.
pub struct Installed<'a> {
    pub key: String,
    /// Absent if it is left out.
    pub pack: Option<&'a PackFile>,
}

pub fn installed<'a>(folder: &Path, loaded: &'a Loaded) -> Vec<Installed<'a>> {
    let key = |path: &Path| files::slashed(path.strip_prefix(folder).unwrap_or(path));
    let in_force = loaded.in_force.iter().filter_map(|file| {
        let (source, mut packs) = (&file.read.as_ref().ok()?.1, loaded.rules.all_units().flat_map(|unit| &unit.files));
        Some(Installed { key: key(&file.path), pack: packs.find(|pack| pack.origin.pack() == source.name) })
    });
    let left_out = loaded.refused.iter().filter(|file| file.path != folder);
    let left_out = left_out.map(|file| Installed { key: key(&file.path), pack: None });
    let mut all: Vec<_> = in_force.chain(left_out).collect();
    all.sort_by(|a, b| a.key.cmp(&b.key));
    all
}

/// Which pages a pack has a say on.
pub fn reach(pack: &PackFile) -> String {
    let name = pack.unit_name();
    let reach = match pack.origin.tier() {
        Tier::Site if pack.written.hosts.is_empty() => format!("site {name}"),
        Tier::Site => format!("site {name}, on {}", pack.written.hosts.join(", ")),
        Tier::Platform => format!("platform {name}, on the pages that it recognises"),
        Tier::Locale => format!("locale {name}"),
        Tier::Generic => "generic, on every page".to_owned(),
    };
    reach.replace(char::is_control, "")
}

pub fn list(folder: &Path, loaded: &Loaded) -> String {
    let (all, ledger) = (installed(folder, loaded), Ledger::of(folder));
    let width = all.iter().map(|file| file.key.chars().count()).max().unwrap_or_default();
    let mut lines = Vec::new();
    for Installed { key, pack } in &all {
        let origin = match ledger.origin(key) {
            Some(origin) if ledger.is_as_added(key) => format!("from {origin}"),
            Some(origin) => format!("from {origin}, edited since"),
            None => "your own".to_owned(),
        };
        lines.push(format!("{key:width$}  {}; {origin}", pack.map_or("LEFT OUT".to_owned(), reach)));
    }
    lines.extend(loaded.refused.iter().map(|file| format!("\n{}\n", file.account())));
    let next = if all.is_empty() { "; `rules add` adds one" } else { "" };
    lines.push(format!("{} in {}, over the built-in ones{next}", count(all.len(), "pack"), folder.display()));
    lines.join("\n")
}
