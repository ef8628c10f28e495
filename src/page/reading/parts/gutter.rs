//! Finds the line numbers in and beside blocks of code.

use crate::page::markup::{Markups, NodeSet};
use crate::page::snapshot::{NodeId, Snapshot};

/// A gutter stands beside its code, or beside a wrapper this many levels above it.
const WRAPPERS: usize = 5;

pub fn line_numbers(
    tree: &Snapshot,
    markup: &Markups,
    code: &NodeSet,
    is_hidden: impl Fn(NodeId) -> bool,
) -> Vec<NodeId> {
    if code.all().is_empty() {
        return Vec::new();
    }
    let (mut found, mut end) = (Vec::new(), 0);
    // Layouts have gutters too, so a pack's mark counts only on bare numbers in or beside code.
    let marked = markup.select(tree, |own| &own.line_numbers);
    for &block in code.all() {
        if block < end || is_hidden(block) {
            continue;
        }
        end = tree.end(block);
        let inside = marked.within(block..end).iter().copied().filter(|&node| numbers(tree, node).is_some());
        let before = found.len();
        // Code that is only a number is no line number, though its block may bear the mark.
        found.extend(numbers(tree, block).is_none().then_some(inside).into_iter().flatten());
        if found.len() == before {
            found.extend(leading_numbers(tree, block));
        }
        let is_first = |&node: &NodeId| tree.previous_element(node).is_none();
        let wrapper = tree.lineage(block).take(WRAPPERS).find(|node| !is_first(node));
        let outer = tree
            .ancestors(block)
            .take(WRAPPERS)
            .find(|&above| tree.tag(above) == "td")
            .filter(|&cell| Some(cell) != wrapper);
        let wrappers = wrapper.into_iter().chain(outer).chain(tree.child_elements(block).nth(1));
        let beside = wrappers.filter_map(|wrapper| tree.previous_element(wrapper));
        found.extend(beside.filter(|&column| is_gutter(tree, column, block, &marked)));
    }
    found
}

/// The elements whose children are rows of a number and a line of code, each with those numbers.
pub fn listings(tree: &Snapshot) -> Vec<(NodeId, Vec<NodeId>)> {
    let is_code = |node: NodeId| matches!(tree.tag(node), "code" | "pre");
    let pieces = |node: NodeId| tree.non_blank_children(node).take(3).collect::<Vec<_>>();
    let number_of = |row: NodeId| match pieces(row)[..] {
        [number, line] if is_code(line) || matches!(pieces(line)[..], [only] if is_code(only)) => {
            numbers(tree, number).filter(|own| own.len() == 1).map(|own| (number, own.start))
        }
        _ => None,
    };
    let code = ["code", "pre"].into_iter().flat_map(|tag| tree.index().with_tag(tag));
    let rows = code.flat_map(|&code| tree.ancestors(code).take(2));
    let opening = rows.filter(|&row| tree.previous_element(row).is_none() && tree.next_element(row).is_some());
    let holders: NodeSet = opening.filter_map(|row| tree.parent(row)).collect();
    // A table with a heading lists data.
    let is_whole = |holder: NodeId| tree.tag(holder) != "tbody" || tree.previous_element(holder).is_none();
    let listing = |&holder: &NodeId| {
        let rows: Vec<_> = tree.child_elements(holder).map(number_of).collect::<Option<_>>()?;
        let counts_up = rows.windows(2).all(|pair| pair[0].1 + 1 == pair[1].1);
        (counts_up && is_whole(holder)).then(|| (holder, rows.into_iter().map(|(number, _)| number).collect()))
    };
    holders.all().iter().filter_map(listing).collect()
}

/// The numbers in an element that holds nothing else, if they count up by one.
fn numbers(tree: &Snapshot, node: NodeId) -> Option<std::ops::Range<u32>> {
    let words = tree.descendants(node).filter_map(|inner| tree.own_text(inner)).flat_map(str::split_whitespace);
    let mut run: Option<std::ops::Range<u32>> = None;
    for word in words.map(|word| word.trim_end_matches(['.', ':', '|', '│'])).filter(|word| !word.is_empty()) {
        let number = word.parse::<u32>().ok().filter(|&number| run.as_ref().is_none_or(|run| run.end == number))?;
        run = Some(run.map_or(number, |run| run.start)..number.checked_add(1)?);
    }
    run
}

/// An unmarked column is one if it has a number for each line, and cannot be a sample of data beside its result.
fn is_gutter(tree: &Snapshot, column: NodeId, code: NodeId, marked: &NodeSet) -> bool {
    let Some(numbers) = numbers(tree, column) else { return false };
    // A lone number may be that of a step.
    if !marked.within(column..tree.end(column)).is_empty() && (numbers.len() > 1 || tree.tag(column) == "td") {
        return true;
    }
    let is_apart = match tree.parent(column).filter(|_| tree.tag(column) == "td") {
        Some(row) => {
            let opens = |node| tree.previous_element(node).is_none();
            opens(column) && opens(row) && tree.next_element(row).is_none() && tree.parent(row).is_some_and(opens)
        }
        None => {
            marked.has(column) || numbers.len() > 1 && !(column..tree.end(column)).any(|inner| tree.tag(inner) == "pre")
        }
    };
    let lines = || {
        let own = || tree.descendants(code).filter(|&inner| !tree.contains(column, inner));
        let text: String = own().filter_map(|inner| tree.own_text(inner)).collect();
        let count = |tag| own().filter(|&inner| tree.tag(inner) == tag).count();
        [text.trim().lines().count(), count("br") + 1, count("div")]
    };
    is_apart && lines().iter().any(|lines| lines.abs_diff(numbers.len()) <= 1)
}

/// The elements that open each line with its number. Numbers that are data have white space or a sign after
/// their element, where these touch a word or hold their own padding.
fn leading_numbers(tree: &Snapshot, code: NodeId) -> Vec<NodeId> {
    let (mut found, mut next, mut touches, mut at_start) = (Vec::new(), None, false, true);
    let mut after_number = false;
    for node in tree.descendants(code) {
        let Some(text) = tree.own_text(node) else {
            at_start |= matches!(tree.tag(node), "br" | "div" | "tr" | "li") && !after_number;
            continue;
        };
        touches |=
            std::mem::take(&mut after_number) && text.starts_with(|c: char| c.is_alphabetic() || "#<{}$@".contains(c));
        if at_start && !text.trim().is_empty() {
            let holder = tree.parent(node).filter(|&holder| holder != code && tree.descendants(holder).len() == 1);
            let number = holder.and_then(|holder| numbers(tree, holder));
            let Some(number) = number.filter(|own| own.len() == 1 && next.is_none_or(|next| next == own.start)) else {
                return Vec::new();
            };
            found.extend(holder);
            touches |= text.trim().len() < text.len();
            (next, at_start, after_number) = (Some(number.end), false, true);
        } else if let Some((line, rest)) = text.split_once('\n') {
            if !rest.trim().is_empty() || at_start && !line.trim().is_empty() {
                return Vec::new();
            }
            at_start = true;
        }
    }
    if touches && found.len() > 1 { found } else { Vec::new() }
}
