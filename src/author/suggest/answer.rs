//! What was found for one value, and how it is written in a pack.

use std::fmt;

use super::list::Hooks;
use crate::author::edit::scalar;
use crate::engine::Analysis;
use crate::extract::learn::search::lead::Lead;
use crate::pack::Rule;

pub enum Subject {
    /// With the type's name.
    Type(String),
    /// With its group.
    Field(String),
}

pub struct Answer {
    pub subject: Subject,
    /// The right value on each page, where it is known.
    pub values: Vec<Option<String>>,
    /// What the packs make of it on the first such page.
    pub now: String,
    /// Best first, or why there is none.
    pub rules: Result<Vec<Lead>, String>,
    pub hooks: Hooks,
    /// The name of the best rule, which is free in the pack.
    pub name: String,
    /// What to know about the best rule's effect.
    pub remark: Option<Remark>,
}

pub enum Remark {
    /// What a list comes to.
    Gives(String),
    /// The page is of a type that lacks the field.
    Unread(String),
    /// Another rule gives the value.
    Loses(String),
}

impl Subject {
    /// The keys under which its rules stand.
    pub fn path(&self) -> [&str; 3] {
        match self {
            Self::Type(name) => ["types", name, "signals"],
            Self::Field(name) => ["fields", name, "from"],
        }
    }

    /// Its rules on a page, by name.
    pub fn rules<'a>(&self, analysis: &'a Analysis) -> Vec<(&'a str, &'a Rule)> {
        match self {
            Self::Type(name) => {
                let signals = analysis.rules.types.get(name).into_iter().flat_map(|own| own.signals.iter());
                signals.filter_map(|(name, signal)| Some((name, &**signal.test.as_ref()?))).collect()
            }
            Self::Field(name) => {
                let sources = analysis.rules.fields.get(name).into_iter().flat_map(|own| own.from.iter());
                sources.map(|(name, rule)| (name, &**rule)).collect()
            }
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(name) => write!(f, "type {name}"),
            Self::Field(name) => f.write_str(name),
        }
    }
}

impl Answer {
    pub fn best(&self) -> Option<&Lead> {
        self.rules.as_ref().ok()?.first()
    }

    /// Why the value does not reach the map by the best rule.
    pub fn warning(&self) -> Option<String> {
        match (&self.rules, &self.remark) {
            (Err(why), _) | (_, Some(Remark::Unread(why) | Remark::Loses(why))) => {
                Some(format!("{}: {why}", self.subject))
            }
            _ => None,
        }
    }
}

/// The entry under `types` or `fields`: the best rule, with the others as comments.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut comment = |text: &str| text.lines().try_for_each(|line| writeln!(f, "  # {line}"));
        let Ok(rules) = &self.rules else { return comment(&self.warning().unwrap_or_default()) };
        comment(&format!("The packs now give {}.", self.now))?;
        match &self.remark {
            Some(Remark::Gives(items)) => comment(&format!("With this: {items}."))?,
            Some(Remark::Unread(why) | Remark::Loses(why)) => comment(&format!("WARNING: {why}"))?,
            None => {}
        }
        let [_, name, key] = self.subject.path();
        writeln!(f, "  {}:\n    {key}:", scalar(name))?;
        rules.iter().enumerate().try_for_each(|(rank, Lead { kind, expression, .. })| match rank {
            0 => writeln!(f, "      {}: {}", self.name, scalar(expression)),
            _ => writeln!(f, "      # own-{kind}: {}", scalar(expression)),
        })
    }
}
