//! Warns of names that nothing reads, which were often meant to change another pack's.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::pack::{PackFile, Rule, RuleSet, Unit, spelled};

/// Each costs a search for what was meant.
const MAX_WARNINGS: usize = 100;

/// `rules` are those that the file writes.
pub fn unread(set: &RuleSet, unit: &Unit, file: &PackFile, rules: &[&Rule]) -> Vec<Diagnostic> {
    let (pack, top) = (&file.written, &file.origin);
    let slots = rules.iter().flat_map(|rule| &rule.expression.uses.variables);
    let read: FxHashSet<String> = slots.map(|(slot, _)| spelled(slot)).collect();
    let is_unread = |name: &String| {
        let variable = format!("${name}");
        let mut asked = pack.tests.iter().flat_map(|test| test.expect.keys());
        !read.contains(&variable) && !pack.exports.contains(name) && !asked.any(|key| *key == variable)
    };
    let declared = set.generic.written().chain(unit.written()).flat_map(|pack| pack.public.keys());
    let public: Vec<&str> = declared.map(String::as_str).collect();
    let own = pack.lets.keys().map(|name| ("let", name)).chain(pack.picks.keys().map(|name| ("picks", name)));
    let own = own.filter(|(_, name)| is_unread(name)).map(|(section, name)| {
        let help = match did_you_mean(name, public.iter().copied()) {
            _ if public.contains(&name.as_str()) => {
                "to give the public name this value, move it under `set`".to_owned()
            }
            Some(meant) => format!("{meant} A public name gets its value under `set`"),
            None => "it is private to this file: read it here, or remove it".to_owned(),
        };
        Diagnostic::warning(format!("nothing reads `${name}`")).at(top.join(section).join(name).key_place()).help(help)
    });
    let imports = pack.imports.iter().flat_map(|(stem, names)| names.iter().enumerate().map(move |name| (stem, name)));
    let imports = imports.filter(|(_, (_, name))| is_unread(name)).map(|(stem, (index, name))| {
        let place = top.join("imports").join(stem).join(index).key_place();
        Diagnostic::warning(format!("nothing reads `${name}`")).at(place).help("drop it from `imports`".to_owned())
    });
    own.chain(imports).take(MAX_WARNINGS).collect()
}
