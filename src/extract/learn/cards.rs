//! Finds the elements that are the rows of a list, from the values of a few.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::field::Row;
use super::guard;
use super::learnt::Learnt;
use super::page::Sample;
use super::rows::{self, Placed};
use super::search::markup;
use super::search::selectors::{self, inside, select};
use super::trial::tags;
use crate::dsl::Item;
use crate::page::{NodeId, Snapshot};

/// A value may also stand in a menu or a slider. So many of its elements are tried, and so many lists.
const MAX_PLACES: usize = 16;
const MAX_LISTS: usize = 6;
/// A row may go on in so many of the next elements, as a `dt` does in its `dd`.
const SEQUELS: usize = 3;
/// The gain of a selector that finds all that is like the examples and nothing else, and of one that names the list.
const COVERS: f64 = 120.0;
const SCOPED: i32 = 10;
/// The cost of a value that lies after its row's element.
const IN_SEQUEL: i32 = 10;
/// The share of their inner structure in which two rows without a class in common agree.
const ALIKE: f64 = 0.6;

/// Where each value of a page's examples is, by column and row, and at what cost it is read there.
type Hits = Vec<Vec<Vec<(NodeId, i32)>>>;

/// One selector of rows.
struct Choice<'a> {
    css: String,
    score: i32,
    pages: Vec<Placed<'a>>,
    /// How many rows it finds that are like the examples, less those that are not.
    worth: f64,
}

/// If there are rows and a field has no rule in them, the fault says so.
pub fn learn(samples: &[Sample]) -> Result<Learnt, Option<String>> {
    let hits: Vec<Hits> = samples.iter().map(hits).collect();
    let choice = |(css, mut score): (String, i32)| {
        let (mut pages, mut worth) = (Vec::new(), 0.0);
        for (sample, hits) in samples.iter().zip(&hits) {
            let (placed, cost) = place(sample, hits, &css)?;
            (score, worth) = (score - cost, worth + self::worth(sample, hits, &placed));
            pages.push(placed);
        }
        Some(Choice { css, score, pages, worth })
    };
    let mut choices: Vec<Choice> = candidates(&samples[0], &hits[0]).into_iter().filter_map(choice).collect();
    let most = choices.iter().map(|choice| choice.worth).fold(1.0, f64::max);
    choices.sort_by_key(|own| (-own.score - (COVERS * own.worth / most) as i32, own.css.len()));
    let (mut fault, mut tried) = (None, IndexSet::new());
    for Choice { css, pages, .. } in choices {
        let rows: Vec<_> = pages[0].all.iter().filter_map(Item::node).collect();
        if tried.len() == MAX_LISTS || !tried.insert(rows) {
            continue;
        }
        match rows::fields(samples, &pages) {
            Ok(fields) => {
                let list = pages[0].known[0].0.item.node().and_then(|row| samples[0].prompt.tree().parent(row));
                let when = list.and_then(|list| guard::of_place(samples, list));
                return Ok(Learnt { when, each: Some(format!("css('{css}')")), fields });
            }
            Err(why) => fault = fault.or(Some(why)),
        }
    }
    Err(fault)
}

fn hits(sample: &Sample) -> Hits {
    let (page, tree) = (&sample.prompt.analysis.page, sample.prompt.tree());
    let of = |given| {
        let hits = sample.signs(given).into_iter().flat_map(|wanted| markup::hits(page, &wanted, tree.ids()));
        let mut hits: Vec<_> = hits.map(|hit| (hit.node, hit.reading.1)).collect();
        hits.sort_by_key(|&(node, cost)| (cost, node));
        hits
    };
    sample.example.columns.values().map(|rows| rows.iter().map(of).collect()).collect()
}

/// The selectors of all that holds a value of the first example.
fn candidates(sample: &Sample, hits: &Hits) -> IndexMap<String, i32> {
    let (tree, namer) = (sample.prompt.tree(), sample.namer());
    let places = hits[sample.key()].iter().find(|places| !places.is_empty()).into_iter().flatten().take(MAX_PLACES);
    let around: IndexSet<_> =
        places.flat_map(|&(node, _)| tree.lineage(node)).filter(|&node| tree.is_element(node)).collect();
    let of = |card| {
        let named = selectors::of_card(tree, card).into_iter().filter(|(css, _)| !sample.own.marks(css));
        named.chain(namer.lasting(card).into_iter().map(|(css, score)| (css, score + SCOPED)))
    };
    around.into_iter().flat_map(of).collect()
}

/// The examples among the rows that a selector finds, and what it costs to read them there.
fn place<'a>(sample: &'a Sample<'a>, hits: &Hits, css: &str) -> Option<(Placed<'a>, i32)> {
    let (tree, cards) = (sample.prompt.tree(), select(sample.prompt.tree(), css));
    // Rows in rows would each give the same values.
    if cards.windows(2).any(|pair| tree.contains(pair[0], pair[1])) {
        return None;
    }
    let sequels = |card| {
        let after = std::iter::successors(tree.next_element(card), |&own| tree.next_element(own));
        after.take(SEQUELS).take_while(|&own| inside(tree, own, &cards).is_empty())
    };
    let ends: Vec<NodeId> = cards.iter().map(|&card| tree.end(sequels(card).last().unwrap_or(card))).collect();
    let cost = |row: usize, column: usize, place: usize| {
        let held = hits[column][place].iter().filter(|(node, _)| (cards[row]..ends[row]).contains(node));
        held.map(|&(node, cost)| cost + if tree.contains(cards[row], node) { 0 } else { IN_SEQUEL }).min()
    };
    let known = sample.assign(cards.len(), cost)?;
    let costs = known.iter().enumerate().map(|(place, (row, _))| {
        let full = (0..hits.len()).filter(|&column| hits[column].len() == known.len());
        full.filter_map(|column| cost(*row, column, place)).sum::<i32>()
    });
    let total = costs.sum::<i32>() / known.len() as i32;
    let row = |card| {
        let mut parts = vec![(card, "it".to_owned())];
        for sequel in sequels(card) {
            parts.push((sequel, format!("{}.next().except('{css}')", parts[parts.len() - 1].1)));
        }
        Row { item: Item::Node(card), parts }
    };
    let known = known.into_iter().map(|(place, values)| (row(cards[place]), values)).collect();
    Some((Placed { all: cards.iter().copied().map(Item::Node).collect(), known }, total))
}

fn worth(sample: &Sample, hits: &Hits, placed: &Placed) -> f64 {
    let tree = sample.prompt.tree();
    let known: Vec<NodeId> = placed.known.iter().filter_map(|(row, _)| row.item.node()).collect();
    let cards: Vec<NodeId> = placed.all.iter().filter_map(Item::node).collect();
    let keys = known.iter().zip(&hits[sample.key()]).flat_map(|(&card, places)| {
        places.iter().filter(move |own| tree.contains(card, own.0)).map(move |own| tags(tree, own.0, Some(card)))
    });
    let (keys, shapes): (Vec<_>, Vec<_>) = (keys.collect(), known.iter().map(|&card| shape(tree, card)).collect());
    let worth = |&card: &NodeId| {
        let own = shape(tree, card);
        let is_like = |(&other, shape): (&NodeId, &FxHashSet<_>)| {
            let is_built_alike =
                shape.len() > 2 && own.intersection(shape).count() as f64 >= ALIKE * own.union(shape).count() as f64;
            tags(tree, card, None) == tags(tree, other, None) && (is_built_alike || share_a_class(tree, card, other))
        };
        match keys.is_empty() || keys.iter().any(|key| own.contains(key)) {
            true if known.iter().zip(&shapes).any(is_like) => 1.0,
            true => -0.5,
            false => -0.05,
        }
    };
    let total = cards.iter().map(worth).sum::<f64>();
    if are_cells(tree, &known) {
        let rows = cards.iter().map(|&card| tree.parent(card)).collect::<FxHashSet<_>>().len();
        return total.min(2.0 * rows as f64 - cards.len() as f64);
    }
    total
}

/// The paths of tags to all elements of a card.
fn shape(tree: &Snapshot, card: NodeId) -> FxHashSet<Vec<&str>> {
    (card..tree.end(card)).filter(|&node| tree.is_element(node)).map(|node| tags(tree, node, Some(card))).collect()
}

/// Or both have none.
fn share_a_class(tree: &Snapshot, one: NodeId, other: NodeId) -> bool {
    let classes = |node| tree.attr(node, "class").unwrap_or_default().split_whitespace();
    classes(one).any(|class| classes(other).any(|own| own == class))
        || classes(one).chain(classes(other)).next().is_none()
}

/// Whether the examples stand one below the other in a column, so that what is beside them is no row.
fn are_cells(tree: &Snapshot, known: &[NodeId]) -> bool {
    let is_plain =
        |card| tree.tag(card) == "td" || tree.child_elements(card).nth(1).is_none() && tree.tag(card) != "li";
    let is_below = |pair: &[NodeId]| {
        tree.parent(pair[0]) != tree.parent(pair[1])
            && selectors::counted(tree, pair[0]) == selectors::counted(tree, pair[1])
    };
    known.len() > 1 && known.iter().all(|&card| is_plain(card)) && known.windows(2).all(is_below)
}
