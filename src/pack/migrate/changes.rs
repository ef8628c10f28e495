//! What must change in a pack of format 1 for it to mean the same.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{as_written, is_old};
use crate::pack::file::PackFile;
use crate::pack::origin::{Move, Origin, Tier};
use crate::pack::written::{ByName, Fixed, Pack};

/// A let whose name started so was an intent.
const INTENT: &str = "intent_";
/// A comment that started so, on the line of a label, signal or threshold, kept `rules fit` from its numbers.
const FIXED: &str = "# fixed";

#[derive(Debug, Default)]
pub struct Changes {
    /// A let or pick with a public name goes under `set`, and an intent under `intents`.
    pub moves: Vec<Move>,
    /// Intents that are also read by name, and so stay: each intent, and its `$name`.
    pub intents: Vec<(String, String)>,
    /// Names that other packs use, which become public.
    pub public: Vec<String>,
    /// Names that other packs import, since this file replaces the one that exported them.
    pub exports: Vec<String>,
    /// The keys down to each scorer with fixed numbers, and which they are.
    pub fixed: Vec<(Vec<String>, Fixed)>,
    /// Comments that say `# fixed` and no more.
    pub markers: Vec<Range<usize>>,
    /// Lets that this file never reads and another pack keeps to itself, each with that pack.
    pub stranded: Vec<(String, String)>,
}

/// All packs that load together.
pub struct Neighbours<'a>(Vec<Neighbour<'a>>);

struct Neighbour<'a> {
    file: &'a PackFile,
    pack: &'a Pack,
    mentioned: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Neighbours<'a> {
    pub fn of(files: &'a [PackFile]) -> Self {
        Self(files.iter().map(|file| Neighbour { file, pack: as_written(file), mentioned: OnceCell::new() }).collect())
    }
}

impl<'a> Neighbour<'a> {
    fn defines(&self, name: &str) -> bool {
        self.pack.lets.contains_key(name) || self.pack.picks.contains_key(name)
    }

    /// Whether its text has `$name`. One in a comment counts too, at no cost but a name more that is public.
    fn mentions(&self, name: &str) -> bool {
        let names = self.mentioned.get_or_init(|| {
            let lines = self.file.origin.source().text.lines().filter(|line| !line.trim_start().starts_with('#'));
            let name = |rest: &'a str| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
            lines.flat_map(|line| line.split('$').skip(1)).filter_map(name).collect()
        });
        names.contains(name)
    }

    /// Whether it takes a name for one that another pack has.
    fn relies_on(&self, name: &str) -> bool {
        match is_old(self.pack) {
            true => self.defines(name) || self.mentions(name),
            false => {
                let is_local = || self.defines(name) || self.pack.imports.values().flatten().any(|own| own == name);
                !self.file.built_in && (self.pack.set.contains_key(name) || self.mentions(name) && !is_local())
            }
        }
    }

    /// Whether another file could read this one's names.
    fn reaches(&self, other: &Self) -> bool {
        let unit = |file: &'a PackFile| (file.origin.tier(), file.unit_name());
        self.file.origin.tier() == Tier::Generic || unit(self.file) == unit(other.file)
    }
}

impl Changes {
    /// The changes to the file at a place among its neighbours.
    pub fn of(place: usize, Neighbours(all): &Neighbours) -> Self {
        let (own, mut changes) = (&all[place], Self::default());
        let others = || all.iter().enumerate().filter(move |(other, _)| *other != place);
        let seen: Vec<_> = others().filter(|(_, other)| other.reaches(own)).collect();
        let reached: Vec<_> = others().map(|(_, other)| other).filter(|other| own.reaches(other)).collect();
        let is_under = |at: usize, other: &Neighbour| (other.file.origin.tier(), at) < (own.file.origin.tier(), place);

        let lets = own.pack.lets.iter().map(|(name, value)| ("let", name, value.is_some()));
        let picks = own.pack.picks.iter().map(|(name, pick)| ("picks", name, pick.is_some()));
        for (section, name, has_value) in lets.chain(picks.filter(|(_, name, _)| !own.pack.lets.contains_key(*name))) {
            let was_public = seen.iter().any(|(at, other)| match is_old(other.pack) {
                true => other.defines(name) && is_under(*at, other),
                false => other.pack.public.contains_key(name),
            });
            let turns_public = !was_public && has_value && reached.iter().any(|other| other.relies_on(name));
            let is_public = was_public || turns_public;
            changes.public.extend(turns_public.then(|| name.clone()));
            let mut move_to = |new_section: &str, key: &str| {
                changes.moves.push(([new_section, key].map(String::from), [section, name].map(String::from)));
            };
            match name.strip_prefix(INTENT).filter(|_| section == "let") {
                Some(intent) if !is_public && !own.mentions(name) => {
                    move_to("intents", intent);
                    continue;
                }
                Some(intent) => changes.intents.push((intent.to_owned(), format!("${name}"))),
                None => {}
            }
            if is_public {
                move_to("set", name);
            }
            if is_imported(name, own, all) {
                changes.exports.push(name.clone());
            } else if !is_public && section == "let" && !own.mentions(name) {
                let owner = seen.iter().find(|(_, other)| other.defines(name));
                changes.stranded.extend(owner.map(|(_, owner)| (name.clone(), owner.file.origin.pack().to_owned())));
            }
        }
        changes.note_fixed(own.pack, &own.file.origin);
        changes
    }

    fn note_fixed(&mut self, pack: &Pack, top: &Origin) {
        if !top.source().text.contains(FIXED) {
            return;
        }
        let by_type = pack.content.iter().map(|content| (&["content", "by_type"][..], &content.by_type));
        for (keys, scorers) in
            [(&["types"][..], &pack.types), (&["forms"], &pack.forms), (&["purposes"], &pack.purposes)]
                .into_iter()
                .chain(by_type)
        {
            for (name, scorer) in scorers.iter().filter_map(|(name, scorer)| Some((name.as_str(), scorer.as_ref()?))) {
                self.note_scorer(top, &[keys, &[name]].concat(), scorer.threshold, &scorer.signals);
            }
        }
        if let Some(content) = &pack.content {
            self.note_scorer(top, &["content"], content.threshold, &content.signals);
        }
    }

    fn note_scorer(&mut self, top: &Origin, keys: &[&str], threshold: Option<f64>, signals: &ByName<String>) {
        let at = keys.iter().fold(top.clone(), |origin, key| origin.join(key));
        let parts = signals.keys().map(|name| (name.as_str(), at.join("signals").join(name)));
        let parts = threshold.map(|_| ("threshold", at.join("threshold"))).into_iter().chain(parts);
        let names: Vec<String> = parts.filter(|(_, at)| self.is_marked(at)).map(|(name, _)| name.to_owned()).collect();
        let fixed = if self.is_marked(&at) {
            Some(Fixed::All(true))
        } else {
            (!names.is_empty()).then_some(Fixed::Named(names))
        };
        self.fixed.extend(fixed.map(|fixed| (keys.iter().map(ToString::to_string).collect(), fixed)));
    }

    fn is_marked(&mut self, origin: &Origin) -> bool {
        let key = origin.key_place();
        let rest = key.source.text[key.span.end..].lines().next().unwrap_or_default();
        if let Some(before) = rest.trim_end().strip_suffix(FIXED).filter(|before| before.ends_with(' ')) {
            let marker = key.span.end + before.trim_end().len()..key.span.end + rest.len();
            self.markers.extend(Some(marker).filter(|marker| !self.markers.contains(marker)));
        }
        rest.contains(FIXED)
    }
}

/// Whether a generic pack imports the name from a file called as this one, and no other such file exports it.
fn is_imported(name: &String, own: &Neighbour, all: &[Neighbour]) -> bool {
    let stem = own.file.stem();
    own.file.origin.tier() == Tier::Generic
        && all.iter().any(|other| other.pack.imports.get(stem).is_some_and(|names| names.contains(name)))
        && !all.iter().any(|other| other.file.stem() == stem && other.pack.exports.contains(name))
}
