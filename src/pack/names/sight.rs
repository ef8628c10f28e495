//! Which slot a `$name` stands for in which file: the file's own, an imported one, or a public one.

use std::sync::Arc;

use indexmap::IndexMap;

use super::slot;
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::pack::file::PackFile;
use crate::pack::origin::{Origin, Tier};
use crate::pack::written::definition::is_name;

/// Each fault costs a search for what was meant.
const MAX_FAULTS: usize = 100;

type Slots = IndexMap<String, Arc<str>>;

#[derive(Debug, Clone)]
struct File {
    pack: PackFile,
    own: Slots,
    imported: Slots,
}

/// The names of the files met so far. A file is known by its place among them.
#[derive(Debug, Clone, Default)]
pub struct Sight {
    files: Vec<Arc<File>>,
    public: Slots,
}

/// Why a name cannot be used, and what to try.
pub type Unseen = (String, Option<String>);

impl Sight {
    pub fn len(&self) -> usize {
        self.files.len()
    }

    /// Takes in the files of one unit.
    pub fn declare(&mut self, unit: &[PackFile], faults: &mut Vec<Diagnostic>) {
        let first = self.files.len();
        for (index, pack) in unit.iter().enumerate() {
            let (written, tier, unit_name) = (&pack.written, pack.origin.tier(), pack.unit_name());
            let mut own = Slots::new();
            let lets = written.lets.iter().filter(|(_, value)| value.is_some()).map(|(name, _)| ("let", name));
            let picks = written.picks.iter().filter(|(_, pick)| pick.is_some()).map(|(name, _)| ("picks", name));
            for (key, name) in lets.chain(picks) {
                faults.extend(check_free(name, || pack.origin.join(key).join(name)));
                own.insert(name.clone(), slot::owned(name, (tier, unit_name, index)));
            }
            for name in written.public.keys() {
                let at = || pack.origin.join("public").join(name);
                let slot =
                    if tier == Tier::Generic { name.as_str().into() } else { slot::owned(name, (tier, unit_name)) };
                faults.extend(check_free(name, at));
                if self.public.get(name) == Some(&slot) {
                    let fault = at().error(format!("`${name}` is public already"));
                    faults.push(fault.help("choose another name, or give that one a value under `set`".to_owned()));
                }
                self.public.insert(name.clone(), slot);
            }
            self.files.push(Arc::new(File { pack: pack.clone(), own, imported: Slots::new() }));
        }
        for place in first..self.files.len() {
            let imported = self.imports(&self.files[place], faults);
            if !imported.is_empty() {
                Arc::make_mut(&mut self.files[place]).imported = imported;
            }
        }
    }

    fn imports(&self, file: &File, faults: &mut Vec<Diagnostic>) -> Slots {
        let (written, top, mut imported) = (&file.pack.written, &file.pack.origin, Slots::new());
        if top.tier() != Tier::Generic {
            let used = [("imports", written.imports.is_empty()), ("exports", written.exports.is_empty())];
            faults.extend(used.into_iter().filter(|(_, is_empty)| !is_empty).map(|(key, _)| {
                let help = "read the public names, which `rules reference` lists, or write the step under `let`";
                top.join(key).error(format!("only a generic pack has `{key}`")).help(help.to_owned())
            }));
            return imported;
        }
        for (index, name) in written.exports.iter().enumerate() {
            if self.exported(file, name).is_none() && faults.len() < MAX_FAULTS {
                let fault = top.join("exports").join(index).error(format!("this file has no let or pick `{name}`"));
                faults.push(fault.help(did_you_mean(name, file.own.keys().map(String::as_str))));
            }
        }
        for (stem, names) in &written.imports {
            let sources: Vec<&File> = self.generic().filter(|other| other.pack.stem() == stem).collect();
            if sources.is_empty() && faults.len() < MAX_FAULTS {
                let help = did_you_mean(stem, self.generic().map(|other| other.pack.stem()));
                faults.push(
                    top.join("imports").join(stem).error(format!("no generic pack is called `{stem}`")).help(help),
                );
            }
            for (index, name) in names.iter().enumerate().filter(|_| !sources.is_empty()) {
                let (message, help) = match sources.iter().find_map(|source| self.exported(source, name)) {
                    Some(slot) if !file.own.contains_key(name) && !imported.contains_key(name) => {
                        imported.insert(name.clone(), slot.clone());
                        continue;
                    }
                    _ if faults.len() >= MAX_FAULTS => continue,
                    Some(_) => (format!("this file has a `${name}` already"), Some("drop one of the two".to_owned())),
                    None => {
                        let PackFile { written, origin, .. } = &sources[0].pack;
                        let help = did_you_mean(name, written.exports.iter().map(String::as_str));
                        let help = help.unwrap_or_else(|| "add it to that file's `exports`".to_owned());
                        (format!("{} does not export `{name}`", origin.pack()), Some(help))
                    }
                };
                faults.push(top.join("imports").join(stem).join(index).error(message).help(help));
            }
        }
        imported
    }

    fn generic(&self) -> impl Iterator<Item = &File> {
        self.files.iter().map(Arc::as_ref).filter(|file| file.pack.origin.tier() == Tier::Generic)
    }

    fn exported<'a>(&'a self, file: &'a File, name: &str) -> Option<&'a Arc<str>> {
        let is_listed = file.pack.written.exports.iter().any(|listed| listed == name);
        file.own.get(name).or(self.public.get(name)).filter(|_| is_listed)
    }

    pub fn place_of(&self, origin: &Origin) -> Option<usize> {
        self.files.iter().position(|file| file.pack.origin.shares_file(origin))
    }

    pub fn own(&self, place: usize, name: &str) -> Option<&Arc<str>> {
        self.files[place].own.get(name)
    }

    pub fn public(&self, name: &str) -> Option<&Arc<str>> {
        self.public.get(name)
    }

    pub fn nearest_public(&self, name: &str) -> Option<String> {
        did_you_mean(name, self.public.keys().map(String::as_str))
    }

    /// The slot of a `$name` in the file at a place.
    pub fn resolve(&self, place: usize, name: &str) -> Result<Arc<str>, Unseen> {
        let file = &self.files[place];
        if let Some(slot) = file.own.get(name).or(file.imported.get(name)).or(self.public.get(name)) {
            return Ok(slot.clone());
        }
        let Some(owner) = self.files.iter().rev().find(|other| other.own.contains_key(name)) else {
            return Err(self.undefined(name, file.own.keys().chain(file.imported.keys())));
        };
        let help = match file.pack.origin.tier() {
            Tier::Generic if self.exported(owner, name).is_some() => {
                format!("add `imports: {{{}: [{name}]}}`", owner.pack.stem())
            }
            _ => "copy its definition under `let`, or read a public name: `rules reference` lists them".to_owned(),
        };
        Err((format!("`${name}` is not public: it belongs to {}", owner.pack.origin.pack()), Some(help)))
    }

    /// The slot of a `$name` outside any file, as at a prompt. It is read as the most particular pack would read it.
    pub fn resolve_anywhere(&self, name: &str) -> Result<Arc<str>, Unseen> {
        let (generic, particular): (Vec<_>, Vec<_>) = (self.files.iter().filter(|file| file.own.contains_key(name)))
            .partition(|file| file.pack.origin.tier() == Tier::Generic);
        match (particular.last().map(|file| &file.own[name]).or(self.public.get(name)), &generic[..]) {
            (Some(slot), _) => Ok(slot.clone()),
            (None, [only]) => Ok(only.own[name].clone()),
            (None, []) => Err(self.undefined(name, self.files.iter().flat_map(|file| file.own.keys()))),
            (None, [one, other, ..]) => {
                let [one, other] = [one, other].map(|file| file.pack.origin.pack());
                let help = "ask for it in the `expect` of a test of the one that you mean".to_owned();
                Err((format!("{one} and {other} each have a `${name}`"), Some(help)))
            }
        }
    }

    fn undefined<'a>(&'a self, name: &str, local: impl Iterator<Item = &'a String>) -> Unseen {
        let names = local.chain(self.public.keys()).map(String::as_str).chain(slot::GIVEN.map(|(given, _)| given));
        let known: Vec<String> = names.map(slot::spelled).collect();
        (format!("`${name}` is not defined"), did_you_mean(&format!("${name}"), known.iter().map(String::as_str)))
    }
}

/// Refuses a name that cannot be read, or that the engine gives.
fn check_free(name: &str, at: impl Fn() -> Origin) -> Option<Diagnostic> {
    let (message, help) = match name {
        _ if slot::is_given(name) => (format!("`${name}` is given by the engine"), "choose another name"),
        _ if !is_name(name) => (format!("`{name}` cannot be read as a `$name`"), "use letters, digits and `_`"),
        _ => return None,
    };
    Some(at().error(message).help(help.to_owned()))
}
