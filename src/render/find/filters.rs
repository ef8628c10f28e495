//! Applies one filter to a page's controls, and says so if it names what the page has not.

use super::groups::Grouping;
use super::ids::{Ids, Listed};
use super::matches::listing;
use super::query::{Filter, Text};
use crate::engine::{Action, Analysis};
use crate::page::WIDGET_ROLES;
use crate::render::lookup::LookupError;
use crate::text::{fold, quote};

/// With ARIA's widgets, the types that may be asked for on any page: further roles, tags, and HTML's types of input.
const TYPES: &str = "gridcell group listitem row a area div input label select span summary textarea color date \
                     datetime-local email file image month number password range reset search submit tel text time url week";

pub struct Sieve<'a> {
    pub analysis: &'a Analysis<'a>,
    pub listed: &'a Listed<'a>,
    pub ids: &'a Ids,
    pub grouping: &'a Grouping<'a>,
    pub notes: Vec<String>,
    /// What followed the name of a group.
    pub words: Vec<String>,
}

impl Sieve<'_> {
    /// For each control, whether the filter holds.
    pub fn apply(&mut self, filter: &Filter) -> Result<Vec<bool>, LookupError> {
        let attr = |control: &Action, name| self.listed.tree.attr(control.node, name).unwrap_or_default();
        let has = |text: &Text, own: &str| match text {
            Text::Part(part) => fold(own).contains(part),
            Text::Pattern(pattern) => pattern.is_match(own),
        };
        Ok(match filter {
            Filter::Type(kinds) => self.any_of(kinds, Self::of_type)?,
            Filter::Intent(names) => self.any_of(names, Self::with_intent)?,
            Filter::Id(ids) => self.any_of(ids, |sieve, id| Ok(sieve.with_id(id, ids.len() == 1)))?,
            Filter::Group(terms) => self.in_group(terms),
            Filter::Label(text) => self.each(|control| has(text, &control.name)),
            Filter::Placeholder(text) => self.each(|control| has(text, attr(control, "placeholder"))),
            Filter::Href(Text::Part(part)) => self.each(|control| {
                attr(control, "href").to_lowercase().contains(part)
                    || control.href.as_ref().is_some_and(|whole| whole.to_lowercase().starts_with(part))
            }),
            Filter::Href(text) => self.each(|control| {
                let own = [self.listed.tree.attr(control.node, "href"), control.href.as_deref()];
                own.into_iter().flatten().any(|own| has(text, own))
            }),
        })
    }

    fn each(&self, holds: impl Fn(&Action) -> bool) -> Vec<bool> {
        self.listed.controls.iter().map(|control| holds(control)).collect()
    }

    fn any_of(
        &mut self,
        values: &[String],
        one: impl Fn(&mut Self, &str) -> Result<Vec<bool>, LookupError>,
    ) -> Result<Vec<bool>, LookupError> {
        let mut chosen = self.each(|_| false);
        for value in values {
            chosen.iter_mut().zip(one(self, value)?).for_each(|(chosen, holds)| *chosen |= holds);
        }
        Ok(chosen)
    }

    /// Its role, its tag, its type, and both as in `input[email]`.
    fn types(&self, control: &Action) -> Vec<String> {
        let (tag, written) = (self.listed.tree.tag(control.node), self.listed.tree.attr(control.node, "type"));
        let kind = written.or((tag == "input").then_some("text")).map(str::to_ascii_lowercase);
        let both = kind.as_ref().map(|kind| format!("{tag}[{kind}]"));
        [control.role.to_owned(), tag.to_owned()].into_iter().chain(kind).chain(both).collect()
    }

    fn of_type(&mut self, written: &str) -> Result<Vec<bool>, LookupError> {
        let wanted = written.to_lowercase().replace("[type=", "[").replace('\'', "");
        let known = || WIDGET_ROLES.into_iter().chain(TYPES.split_whitespace());
        let is_known = wanted.split(['[', ']']).all(|part| part.is_empty() || known().any(|own| own == part));
        let mut chosen = self.each(|control| self.types(control).contains(&wanted));
        if !chosen.contains(&true) && (!is_known || wanted.contains('[')) {
            chosen = self.each(|control| self.types(control).iter().any(|own| own.starts_with(&wanted)));
        }
        if chosen.contains(&true) {
            return Ok(chosen);
        }
        if !is_known {
            return Err(LookupError::Filter(format!(
                "That is no type of control. Use a role ({}), a tag such as input or select, or an input's type, as in \
                 email or input[email].",
                WIDGET_ROLES.join(", ")
            )));
        }
        let spelt = |control: &&Action| [control.role.to_owned(), self.types(control).pop().unwrap_or_default()];
        let there = listing(self.listed.controls.iter().flat_map(spelt).map(|kind| quote(&kind, 30)));
        self.notes.push(format!("No control here has the type {wanted}. Its types: {there}."));
        Ok(chosen)
    }

    fn with_intent(&mut self, written: &str) -> Result<Vec<bool>, LookupError> {
        let intents = &self.analysis.rules.intents;
        let plain = |name: &str| fold(name).replace(' ', "");
        let alike = || intents.iter().find(|(name, _)| plain(name) == plain(written)).map(|(_, rule)| rule);
        let Some(rule) = intents.get(written).or_else(alike) else {
            let known: Vec<_> = intents.iter().map(|(name, _)| name).collect();
            return Err(LookupError::Filter(format!("No pack has that intent. Use one of: {}.", known.join(", "))));
        };
        let select = |rule| {
            let nodes = self.analysis.eval(rule);
            self.each(|control| nodes.has_node(control.node))
        };
        let chosen = select(rule);
        if !chosen.contains(&true) {
            let there = listing(intents.iter().filter(|(_, rule)| select(rule).contains(&true)).map(|(name, _)| name));
            self.notes.push(format!("No control here has the intent {}. Its intents: {there}.", quote(written, 60)));
        }
        Ok(chosen)
    }

    /// A number is a ref. Standing alone it is an HTML id too.
    fn with_id(&mut self, id: &str, is_alone: bool) -> Vec<bool> {
        let reference = id.trim_matches(['@', '[', ']']).parse::<u32>().ok();
        let by_reference = self.each(|control| Some(control.reference) == reference);
        if by_reference.contains(&true) && !is_alone {
            return by_reference;
        }
        let is_named = |control: &Action| {
            let rest = self.ids.get(control.reference).strip_prefix(id);
            self.listed.tree.attr(control.node, "id").is_some_and(|own| own == id || Some(own) == id.strip_prefix('#'))
                || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        let chosen = self.each(|control| Some(control.reference) == reference || is_named(control));
        let references = || self.listed.controls.iter().map(|control| control.reference);
        let id = quote(id, 60);
        if !chosen.contains(&true) {
            let range = references().min().zip(references().max());
            let range = range.map(|(first, last)| format!(" Its refs lie between {first} and {last}."));
            let some = self.listed.controls.first().map(|control| self.ids.get(control.reference));
            let some = some.map(|id| format!(" Its ids are like {id}."));
            let there = [range, some].map(Option::unwrap_or_default).concat();
            self.notes.push(format!("No control here has the ref or id {id}.{there}"));
        } else if reference.is_some() && chosen != by_reference {
            self.notes.push(format!("{id} was taken as an HTML id too, and not only as a ref."));
        }
        chosen
    }

    fn in_group(&mut self, terms: &[String]) -> Vec<bool> {
        let (chosen, taken) = self.grouping.select(terms);
        let (name, words) = (quote(&terms[..taken].join(" "), 60), fold(&terms[taken..].join(" ")));
        if !chosen.contains(&true) {
            self.notes.push(format!("No group here is {name:?}. Its groups: {}.", self.grouping.listing()));
        }
        self.words.extend(words.split_whitespace().map(str::to_owned));
        chosen
    }
}
