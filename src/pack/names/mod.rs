//! The names that a pack's expressions may read, and their types.

mod sight;
pub mod slot;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::file::PackFile;
use super::origin::Origin;
use super::written::{Definition, Setting};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::dsl::{self, Fault, Pattern, Scope, Type};
use sight::{Sight, Unseen};
use slot::spelled;

/// How many reads of one file may lie on the way to a value. What other files read does not count, so that
/// a change to them breaks no pack.
pub const MAX_CHAIN: usize = 20;

/// What all the patterns of one file may compile to. Each costs time at every start.
const MAX_PATTERN_BYTES: usize = 64 << 20;

/// The message of a fault that only follows from another, and so is not reported.
pub const FOLLOWS_FROM_ANOTHER: &str = "this reads a definition that has a fault";
pub const CYCLE: &str = "rules read each other in a cycle";

pub fn too_long() -> String {
    format!("the definitions of one pack read one another in a chain longer than the limit of {MAX_CHAIN}")
}

/// The variables of some units, by their [`slot`]s.
#[derive(Debug, Clone)]
pub struct Names {
    sight: Sight,
    /// The place of the file in hand. There is none at a prompt.
    file: Option<usize>,
    types: FxHashMap<Arc<str>, Type>,
    /// Slots whose type is not worked out yet, with the file and the expression that give it.
    pending: IndexMap<Arc<str>, (usize, Arc<str>)>,
    /// The definitions being worked out, outermost first, each with its file.
    chain: IndexMap<Arc<str>, usize>,
    /// Definitions with a fault of their own.
    broken: IndexSet<Arc<str>>,
    /// The size of the patterns compiled for the file in hand.
    pattern_bytes: usize,
    /// The file in hand is built in, so its patterns need no check.
    is_vouched_for: bool,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            sight: Sight::default(),
            file: None,
            types: slot::GIVEN.into_iter().map(|(name, given)| (name.into(), given)).collect(),
            pending: IndexMap::new(),
            chain: IndexMap::new(),
            broken: IndexSet::new(),
            pattern_bytes: 0,
            is_vouched_for: false,
        }
    }
}

impl Names {
    /// Adds what the files of one unit define. An inherited name keeps its type.
    pub(super) fn declare(&mut self, unit: &[PackFile], faults: &mut Vec<Diagnostic>) {
        let first = self.sight.len();
        self.sight.declare(unit, faults);
        unit.iter().for_each(|file| self.declare_types(file, faults));
        for (place, PackFile { written: pack, .. }) in (first..).zip(unit) {
            let results = [("forms", Vec::from_iter(pack.forms.keys())), ("inputs", pack.purposes.keys().collect())];
            for (function, names) in results.into_iter().chain([("intent", pack.intents.keys().collect())]) {
                self.types.extend(names.into_iter().map(|name| (format!("{function}:{name}").into(), Type::Node)));
            }
            for (name, value) in &pack.lets {
                self.expect(self.sight.own(place, name).cloned(), place, value.as_ref());
            }
            for name in pack.picks.keys() {
                self.expect_nodes(self.sight.own(place, name).cloned());
            }
            for (name, setting) in &pack.set {
                match (self.sight.public(name).cloned(), setting) {
                    (slot, Some(Setting::Value(value))) => self.expect(slot, place, Some(value)),
                    (slot, Some(Setting::Pick(_))) => self.expect_nodes(slot),
                    (_, None) => {}
                }
            }
            for (name, field) in &pack.fields {
                let source = field.iter().flat_map(|field| field.from.values()).flatten().next();
                self.expect(Some(format!("field:{name}").into()), place, source);
            }
        }
        for PackFile { written, origin, .. } in unit {
            let untyped = written.public.iter().filter(|(_, public)| public.item_type.is_none());
            for (name, _) in untyped.filter(|(name, _)| !self.sight.public(name).is_some_and(|slot| self.knows(slot))) {
                let fault = origin.join("public").join(name).error(format!("`${name}` has neither a type nor a value"));
                faults.push(fault.help("add its `type`, or a value under `set`".to_owned()));
            }
        }
    }

    fn declare_types(&mut self, file: &PackFile, faults: &mut Vec<Diagnostic>) {
        for (name, public) in &file.written.public {
            let Some((written, slot)) = public.item_type.as_ref().zip(self.sight.public(name)) else { continue };
            match Type::ALL.into_iter().find(|known| known.to_string().eq_ignore_ascii_case(written)) {
                Some(known) => drop(self.types.entry(slot.clone()).or_insert(known)),
                None => {
                    self.broken.insert(slot.clone());
                    let at = file.origin.join("public").join(name).join("type").value_place();
                    let help = format!("choose from {}", Type::ALL.map(|known| known.to_string()).join(", "));
                    faults.push(Diagnostic::error(format!("`{written}` is no type")).at(at).help(help));
                }
            }
        }
    }

    fn knows(&self, slot: &str) -> bool {
        self.types.contains_key(slot) || self.pending.contains_key(slot)
    }

    /// Notes the first definition of a slot, from which its type follows.
    fn expect(&mut self, slot: Option<Arc<str>>, place: usize, definition: Option<&Definition>) {
        if let Some((slot, definition)) = slot.filter(|slot| !self.knows(slot)).zip(definition) {
            self.pending.insert(slot, (place, definition.spelling().text.into()));
        }
    }

    fn expect_nodes(&mut self, slot: Option<Arc<str>>) {
        self.types.extend(slot.filter(|slot| !self.knows(slot)).map(|slot| (slot, Type::Node)));
    }

    /// From here on, names mean what they do in this file, and patterns count against its allowance.
    pub fn enter(&mut self, file: Option<&PackFile>) {
        self.file = file.and_then(|file| self.sight.place_of(&file.origin));
        (self.pattern_bytes, self.is_vouched_for) = (0, file.is_some_and(|file| file.built_in));
    }

    /// Without the definitions whose type is known, so that each site's copy is small.
    pub(super) fn settled(mut self) -> Self {
        self.pending.retain(|slot, _| !self.types.contains_key(slot));
        self
    }

    /// The slot of a let or pick of the file in hand.
    pub(super) fn own(&self, name: &str) -> Option<Arc<str>> {
        self.sight.own(self.file?, name).cloned()
    }

    /// The slot of a public name, or the refusal of one that is set at `origin` and does not exist.
    pub(super) fn public(&self, name: &str, origin: &Origin) -> Result<Arc<str>, Diagnostic> {
        self.sight.public(name).cloned().ok_or_else(|| {
            let help = self.sight.nearest_public(name.trim_start_matches('$'));
            let help =
                help.unwrap_or_else(|| "`rules reference` lists them; a name of your own goes under `let`".into());
            origin.error(format!("there is no public name `{name}`")).help(help)
        })
    }

    pub(super) fn type_of(&mut self, slot: &Arc<str>) -> Result<Type, Fault> {
        if let Some(known) = self.types.get(slot) {
            return Ok(*known);
        } else if self.broken.contains(slot) {
            return Err(Fault::new(FOLLOWS_FROM_ANOTHER, 0..0));
        }
        let Some((place, text)) = self.pending.get(slot).cloned() else {
            let results = self.types.keys().chain(self.pending.keys()).filter(|slot| slot.contains(':'));
            let known: Vec<String> = results.map(|slot| spelled(slot)).collect();
            let help = did_you_mean(&spelled(slot), known.iter().map(String::as_str));
            return Err(Fault::new(format!("`{}` is not defined", spelled(slot)), 0..0).help(help));
        };
        let inferred = dsl::with_stack(|| self.infer(slot, place, &text))?;
        self.types.insert(slot.clone(), inferred);
        Ok(inferred)
    }

    fn infer(&mut self, slot: &Arc<str>, place: usize, text: &str) -> Result<Type, Fault> {
        if let Some(start) = self.chain.get_index_of(slot) {
            let names: Vec<String> = self.chain.keys().skip(start).chain([slot]).map(|slot| spelled(slot)).collect();
            return Err(Fault::new(format!("{CYCLE}: {}", names.join(" reads ")), 0..0));
        } else if self.chain.values().filter(|&&open| open == place).count() > MAX_CHAIN {
            return Err(Fault::new(too_long(), 0..0));
        }
        self.chain.insert(slot.clone(), place);
        let reader = self.file.replace(place);
        let compiled = dsl::compile(text, None, self);
        self.file = reader;
        self.chain.pop();
        match compiled.map(|expression| expression.output) {
            // A field's value leaves the page, so nodes and JSON become text.
            Ok(output) if slot.starts_with("field:") && output.reads_as_text() => Ok(Type::Text),
            Ok(output) => Ok(output),
            Err(fault) => {
                self.broken.insert(slot.clone());
                let is_shared = fault.message.starts_with(CYCLE) || fault.message == too_long();
                Err(if is_shared { fault } else { Fault::new(FOLLOWS_FROM_ANOTHER, 0..0) })
            }
        }
    }
}

impl Scope for Names {
    fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        if self.is_vouched_for {
            return Ok(Pattern::deferred(text));
        }
        Pattern::checked(text, |bytes| {
            self.pattern_bytes += bytes;
            match self.pattern_bytes {
                ..=MAX_PATTERN_BYTES => Ok(()),
                _ => Err(format!(
                    "the pack's patterns together compile to more than the limit of {} MB",
                    MAX_PATTERN_BYTES >> 20
                )),
            }
        })
    }

    fn variable(&mut self, name: &str) -> Result<(Arc<str>, Type), Fault> {
        let slot = match self.file {
            _ if name.contains(':') || slot::is_given(name) => Ok(name.into()),
            Some(place) => self.sight.resolve(place, name),
            None => self.sight.resolve_anywhere(name),
        };
        let slot = slot.map_err(|(message, help): Unseen| Fault::new(message, 0..0).help(help))?;
        Ok((slot.clone(), self.type_of(&slot)?))
    }
}
