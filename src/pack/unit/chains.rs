//! Refuses rules that, through variables and the engine's results, need their own value or lead too far.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::dsl;
use crate::pack::layer::{Layer, Named, Rule, Scorer};
use crate::pack::names::slot::{SAID_ONCE, spelled};
use crate::pack::names::{CYCLE, MAX_CHAIN, too_long};
use crate::pack::origin::Origin;

/// The first cycle or overlong chain among the `merged` rules that starts at one of the `own`.
pub fn check(merged: &Layer, own: &Layer) -> Option<Diagnostic> {
    let named = own.lets.iter().map(|(slot, _)| slot).chain(own.picks.iter().map(|(slot, _)| slot)).map(String::from);
    let fields = own.fields.iter().map(|(name, _)| format!("field:{name}"));
    let intents = own.intents.iter().map(|(name, _)| format!("intent:{name}"));
    let results = ["type", "barriers", "content", "forms:any", "inputs:any"].map(String::from);
    let starts: Vec<String> = named.chain(fields).chain(intents).chain(results).collect();
    let mut search =
        Search { layer: merged, open: IndexSet::new(), readers: Vec::new(), cleared: FxHashMap::default() };
    starts.iter().find_map(|slot| search.visit(slot).err())
}

/// For each file, the most of its reads that lie on one way down.
type Lengths = FxHashMap<usize, usize>;

struct Search<'a> {
    layer: &'a Layer,
    open: IndexSet<&'a str>,
    /// The rules whose reads are being followed.
    readers: Vec<&'a Origin>,
    cleared: FxHashMap<&'a str, Lengths>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, slot: &'a str) -> Result<(), Diagnostic> {
        if self.cleared.contains_key(slot) {
            return Ok(());
        }
        self.open.insert(slot);
        let mut lengths = Lengths::default();
        for rule in self.rules(slot) {
            let file = rule.origin.file_number();
            self.readers.push(&rule.origin);
            let above = self.readers.iter().filter(|reader| reader.shares_file(&rule.origin)).count();
            for (read, span) in &rule.expression.uses.variables {
                let refuse = |message| Err(Diagnostic::error(message).at(rule.place(span)));
                if let Some(start) = self.open.get_index_of(&**read) {
                    let names: Vec<_> = self.open.iter().skip(start).copied().chain([&**read]).map(spelled).collect();
                    return refuse(format!("{CYCLE}: {}", names.join(" reads ")));
                } else if above > MAX_CHAIN {
                    return refuse(too_long());
                }
                dsl::with_stack(|| self.visit(read))?;
                let below = &self.cleared[&**read];
                let through = below.get(&file).unwrap_or(&0) + 1;
                if through > MAX_CHAIN {
                    return refuse(too_long());
                }
                for (file, length) in below.iter().map(|(file, length)| (*file, *length)).chain([(file, through)]) {
                    lengths.entry(file).and_modify(|most| *most = length.max(*most)).or_insert(length);
                }
            }
            self.readers.pop();
        }
        self.open.pop();
        self.cleared.insert(slot, lengths);
        Ok(())
    }

    /// The rules that run when a variable is read.
    fn rules(&self, name: &str) -> Vec<&'a Arc<Rule>> {
        let layer = self.layer;
        let of_all = |scorers: &'a Named<Scorer>| scorers.values().flat_map(Scorer::rules);
        match name.split_once(':').unwrap_or(("", name)) {
            ("", "type") => of_all(&layer.types).collect(),
            ("", "barriers") => {
                let before_type = layer.barriers.values().filter(|barrier| barrier.types.is_none());
                before_type.flat_map(|barrier| barrier.scorer.rules()).collect()
            }
            ("", "content") => {
                let scored = layer.content.rules().chain(of_all(&layer.content_by_type)).chain(of_all(&layer.types));
                scored.chain(layer.lets.get(SAID_ONCE)).collect()
            }
            ("forms" | "inputs", "") => Vec::new(),
            ("forms", _) => of_all(&layer.forms).collect(),
            ("inputs", _) => of_all(&layer.purposes).collect(),
            ("intent", name) => layer.intents.get(name).into_iter().collect(),
            ("field", name) => layer
                .fields
                .get(name)
                .into_iter()
                .flat_map(|field| field.from.values().chain(&field.confirm).chain(&field.allow))
                .collect(),
            _ => match layer.lets.get(name) {
                Some(rule) => vec![rule],
                None => layer.picks.get(name).into_iter().flat_map(Scorer::rules).collect(),
            },
        }
    }
}
