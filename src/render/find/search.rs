//! Runs a query: filters the controls, ranks them by its words, and cuts the answer to size.

use super::filters::Sieve;
use super::groups::Grouping;
use super::ids::{Ids, Listed};
use super::matches::{Match, Matches};
use super::query::Query;
use super::words::ranked;
use crate::engine::{Action, Analysis};
use crate::render::lines::action_line;
use crate::render::lookup::{LookupError, Reader};
use crate::text::{count_tokens, quote};

const MAX_RESULTS: usize = 25;
const MAX_TOKENS: usize = 1200;
/// Whoever has found a control needs less of the text.
const MAX_MENTIONS: usize = 5;
const MAX_MENTIONS_BESIDE_CONTROLS: usize = 2;
const MAX_NOTES: usize = 5;

impl Query {
    /// Lists the matching controls and text, best first.
    pub fn matches(&self, analysis: &Analysis, listed: &Listed, ids: &Ids) -> Result<Matches, LookupError> {
        // One analysis may serve any number of queries.
        analysis.page.renew_steps();
        let overruns = analysis.page.overruns();
        let grouping = &Grouping::new(analysis, listed);
        let mut sieve = Sieve { analysis, listed, ids, grouping, notes: self.notes.clone(), words: Vec::new() };
        let chosen: Vec<_> = self.filters.iter().map(|filter| sieve.apply(filter)).collect::<Result<_, _>>()?;
        let passing = listed.controls.iter().enumerate().filter(|(at, _)| chosen.iter().all(|chosen| chosen[*at]));
        let passing: Vec<&Action> = passing.map(|(_, control)| *control).collect();

        let Sieve { mut notes, words, .. } = sieve;
        let found = ranked(&[&self.words[..], &words].concat(), &passing, analysis.document(), listed, grouping);
        if found.is_empty() && !passing.is_empty() && !words.is_empty() {
            let (words, there) = (words.join(" "), grouping.listing());
            notes.push(format!("{words:?} is in no group's name, so it was taken as words. The groups: {there}."));
        }
        let untold = notes.drain(MAX_NOTES.min(notes.len())..).count();
        notes.extend((untold > 0).then(|| format!("{untold} more parts of the query name nothing here.")));

        if analysis.page.overruns() > overruns {
            notes.push("A rule ran out of steps on this page, so controls may be missing here.".into());
        }

        let described = |control: &&Action| Match {
            reference: control.reference,
            id: ids.get(control.reference).into(),
            line: action_line(control),
            href: listed.tree.attr(control.node, "href").map(|href| quote(href, 80)),
        };
        let mut left = MAX_TOKENS;
        let fits = |one: &Match| left.checked_sub(count_tokens(&one.to_string())).map(|rest| left = rest).is_some();
        let controls: Vec<_> = found.iter().take(MAX_RESULTS).map(described).take_while(fits).collect();
        let (mentions, more_mentions) = if self.filters.is_empty() {
            let most = if found.is_empty() { MAX_MENTIONS } else { MAX_MENTIONS_BESIDE_CONTROLS };
            let nodes: Vec<_> = found.iter().map(|control| control.node).collect();
            Reader::new(analysis).mentions(&self.written, &nodes, most)?
        } else {
            (Vec::new(), 0)
        };
        let (more, among) = (found.len() - controls.len(), listed.controls.len());
        Ok(Matches { controls, more, among, mentions, more_mentions, notes })
    }
}
