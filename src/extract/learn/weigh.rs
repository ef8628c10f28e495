//! Scores the leads to a value for pages that nobody will look at, where a wrong value is worse than none.

use std::collections::BTreeSet;

use super::search::lead::Lead;
use crate::page::{Document, NodeId, has_twin};
use crate::text::fold;

/// The gains of a rule that looks in one part of the page, that follows a label, that spells the field's name, and
/// whose class is that name and no more.
const SCOPED: i32 = 10;
const LABELLED: i32 = 6;
const NAMES_FIELD: i32 = 12;
const IS_FIELD: i32 = 8;
/// The gain of one that spells it only for an element around the value.
const NEAR_FIELD: i32 = 4;
/// The costs of an attribute and of a part of a text, where the page also shows the value whole. People type what they see.
const UNSHOWN: i32 = 15;
const CARVED: i32 = 25;
/// The cost of data that may hold the value by chance: any that is short, a script's that only repeats what is shown,
/// and a `meta` tag that may be the whole site's.
const CHANCE: i32 = 65;
const SHORT: usize = 4;
/// The cost of a value in a comment or an event, which another page may lack or have about something else.
const IN_FEED: i32 = 35;
/// Each earlier element with the value costs a point, up to this.
const LATER: usize = 4;

/// `is_row` says that the leads are those of a list's row.
pub fn weigh(leads: &mut [Lead], document: &Document, name: &str, value: &str, is_row: bool) {
    let (tree, name) = (document.tree, fold(name));
    let shown = |lead: &Lead| lead.node.filter(|&node| document.is_visible(node) && !lead.read().starts_with(".attr"));
    let in_sight: BTreeSet<NodeId> = leads.iter().filter(|lead| lead.cost == 0).filter_map(shown).collect();
    let is_entry =
        |own| tree.attr(own, "id").is_some_and(|id| id.ends_with(|c: char| c.is_ascii_digit())) && has_twin(tree, own);
    let names = |words: &str| name.split(' ').any(|word| word.len() > 2 && words.contains(word));
    for lead in leads {
        let (spelt, read) = (innermost(lead), lead.read());
        let names_field = names(&spelt);
        let is_chance = match lead.kind {
            "meta" if !lead.place().contains(':') => true,
            "data" | "flight" | "script" if !names_field && !in_sight.is_empty() => true,
            _ => lead.node.is_none() && value.trim().len() <= SHORT && !names_field,
        };
        let is_attribute = read.starts_with(".attr") && !read.starts_with(".attr('datetime')");
        let gains = [
            (lead.is_scoped, SCOPED),
            (lead.kind == "labelled", LABELLED),
            (names_field, NAMES_FIELD),
            (!names_field && lead.node.is_some() && names(&fold(lead.place())), NEAR_FIELD),
            (spelt == name, IS_FIELD),
            (is_chance, -CHANCE),
            (!in_sight.is_empty() && is_attribute, -UNSHOWN),
            (!in_sight.is_empty() && read.contains(".capture(") && lead.node.is_none(), -CARVED),
            (!is_row && lead.node.is_some_and(|node| tree.lineage(node).any(is_entry)), -IN_FEED),
        ];
        let earlier =
            lead.node.map_or(0, |node| in_sight.range(..node).filter(|&&own| !tree.contains(own, node)).count());
        // The cost of a reading counts twice, since no author will check it.
        let gain: i32 = gains.iter().filter(|gain| gain.0).map(|gain| gain.1).sum();
        lead.score += gain - lead.cost - earlier.min(LATER) as i32;
        let Some(node) = shown(lead) else { continue };
        if is_amount(lead) && !document.look(node).struck {
            lead.narrow(".where(it.measure('struck') == 0)");
        } else if let Some(tag) = only_entry(document, node).filter(|_| !is_row && lead.read() == ".text()")
            && (tag == "li" || names_field && lead.kind == "shown")
        {
            // The example has one tag, and the next page may have three.
            lead.read_as(&format!(".first().children().is('{tag}').join(', ')"));
        }
    }
}

pub fn is_amount(lead: &Lead) -> bool {
    [".money()", ".phrases("].iter().any(|read| lead.read().starts_with(read))
}

/// The tag of the one link or list item that has all of an element's text.
pub fn only_entry<'d>(document: &Document<'d>, node: NodeId) -> Option<&'d str> {
    let tree = document.tree;
    let entry = tree.child_elements(node).find(|&child| document.readable(child) == document.readable(node))?;
    let is_heading = matches!(tree.tag(node), "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
    Some(tree.tag(entry)).filter(|tag| matches!(*tag, "a" | "li") && !is_heading)
}

/// The words in a rule that speak of the value itself. Those of what is around it are the same for all its neighbours.
fn innermost(lead: &Lead) -> String {
    let before_pattern = lead.expression.split(".capture(").next().unwrap_or_default();
    let mut literals = before_pattern.split('\'').skip(1).step_by(2);
    let first = literals.next().unwrap_or_default().replace(", ", ",");
    let named = first.split([' ', '>']).filter(|_| lead.node.is_some());
    let own = named.filter_map(|step| Some(&step[step.find(['.', '#', '['])?..])).next_back().unwrap_or(&first);
    fold(&literals.fold(own.to_owned(), |names, literal| format!("{names} {literal}")))
}
