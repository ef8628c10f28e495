//! Finds the cards of a list, and the names and prices in them, from a few items that are known.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::known::Known;
use crate::dsl::List;
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::selectors::{self, Scored, inside, select};
use crate::page::{NodeId, Snapshot};

/// A name may also stand in a menu or a slider. So many of its elements are tried.
const MAX_PLACES: usize = 16;
/// The gain of selectors that find all that is shaped like the known items, and nothing else.
const COVERS: f64 = 120.0;
/// The gain of a card that holds a link, and again a picture: the map reads both from it.
const WHOLE: i32 = 14;
/// The gain of a selector that finds a price in every card.
const PRICES_ALL: f64 = 20.0;
/// The gain of one that spells the item's key.
const NAMES_PRICE: i32 = 12;
const PRICE: &str = "price";
/// Other text may hold other amounts, so every few characters of a price's element cost a point, up to a limit.
const CHARACTERS: usize = 2;
const MAX_WORDY: usize = 30;

/// The expressions for the hooks.
pub struct Cards {
    pub tiles: String,
    pub names: String,
    pub prices: Option<String>,
}

/// Where one known item shows.
struct Places {
    names: Vec<NodeId>,
    /// Absent if its price is not known.
    prices: Option<Vec<NodeId>>,
}

struct Search<'a> {
    prompt: &'a Prompt<'a>,
    tree: &'a Snapshot,
    items: &'a [Known<'a>],
    places: Vec<Places>,
    /// The selectors of the known names' elements, each with its score and what it selects.
    names: Vec<(Scored, Vec<NodeId>)>,
}

/// A choice of cards and names.
struct Choice {
    tiles: String,
    names: String,
    /// The card of each known item.
    own: Vec<NodeId>,
    /// Each card that has a name, with the first.
    all: Vec<(NodeId, NodeId)>,
    score: i32,
}

/// The best rules that `holds` accepts, or why there are none.
pub fn find(prompt: &Prompt, items: &[Known], holds: impl Fn(&Cards) -> bool) -> Result<Cards, String> {
    let search = Search::new(prompt, items)?;
    let mut choices: Vec<Choice> = search.tile_selectors().into_iter().flat_map(|tile| search.choices(tile)).collect();
    let covers = search.coverage(&choices);
    choices.iter_mut().zip(covers).for_each(|(choice, share)| choice.score += (COVERS * share) as i32);
    choices.sort_by_key(|choice| (-choice.score, choice.tiles.len() + choice.names.len()));
    let cards = |choice: &Choice| Cards { tiles: css(&choice.tiles), names: css(&choice.names), prices: None };
    let best = choices.iter().find(|choice| holds(&cards(choice)));
    let best = best.ok_or("no selector finds a card for each item, with its name and its price and no other's name")?;
    Ok(Cards { prices: search.prices(best), ..cards(best) })
}

fn css(selector: &str) -> String {
    format!("css('{selector}')")
}

impl<'a> Search<'a> {
    fn new(prompt: &'a Prompt, items: &'a [Known]) -> Result<Self, String> {
        let (document, tree) = (prompt.analysis.document(), prompt.analysis.document().tree);
        let elements = || tree.ids().filter(|&node| tree.is_element(node));
        let places = |item: &Known| {
            let names: Vec<_> = elements().filter(|&node| item.name.is_all_of(document.readable(node))).collect();
            let prices = item.price.as_ref().map(|price| {
                let shows = |&node: &NodeId| !price.readings(document.readable(node)).is_empty();
                elements().filter(shows).collect::<Vec<_>>()
            });
            match &item.price {
                _ if names.is_empty() => {
                    Err(format!("no element's whole text is {}; write it as the page shows it", item.name))
                }
                Some(price) if prices.as_ref().is_some_and(Vec::is_empty) => {
                    Err(format!("the page shows no price {price}"))
                }
                _ => Ok(Places { names, prices }),
            }
        };
        let places = items.iter().map(places).collect::<Result<Vec<_>, _>>()?;
        let names = places[0].names.iter().take(MAX_PLACES).flat_map(|&node| selectors::in_card(tree, node));
        let names = names.collect::<IndexMap<_, _>>().into_iter().map(|own| (select(tree, &own.0), own));
        Ok(Self { prompt, tree, items, names: names.map(|(nodes, own)| (own, nodes)).collect(), places })
    }

    /// Whether an element has one item's name and price, and no other item's name.
    fn is_card_of(&self, item: usize, node: NodeId) -> bool {
        let holds = |nodes: &[NodeId]| !inside(self.tree, node, nodes).is_empty();
        let mut places = self.places.iter().enumerate();
        places.all(|(index, own)| holds(&own.names) == (index == item))
            && self.places[item].prices.as_deref().is_none_or(holds)
    }

    fn tile_selectors(&self) -> IndexMap<String, i32> {
        let around = self.places[0].names.iter().take(MAX_PLACES).flat_map(|&name| self.tree.lineage(name));
        let cards: indexmap::IndexSet<_> = around.filter(|&node| self.is_card_of(0, node)).collect();
        cards.into_iter().flat_map(|card| selectors::of_card(self.tree, card)).collect()
    }

    /// The ways to go on from one selector of cards.
    fn choices(&self, (tiles, score): Scored) -> Vec<Choice> {
        let (tree, cards) = (self.tree, select(self.tree, &tiles));
        let card_of = |item| cards.iter().copied().find(|&card| self.is_card_of(item, card));
        let Some(own) = (0..self.items.len()).map(card_of).collect::<Option<Vec<_>>>() else { return Vec::new() };
        // Cards in cards would each give an item.
        if cards.windows(2).any(|pair| tree.contains(pair[0], pair[1])) {
            return Vec::new();
        }
        let has = |tag| tree.descendants(own[0]).chain([own[0]]).any(|node| tree.tag(node) == tag);
        let score = score + WHOLE * (i32::from(has("a")) + i32::from(has("img")));
        let by_place = inside(tree, own[0], &self.places[0].names).first();
        let by_place = by_place.and_then(|&name| selectors::by_place(tree, name, (own[0], &tiles)));
        let by_place = by_place.map(|own| (select(tree, &own.0), own)).map(|(nodes, own)| (own, nodes));
        let choice = |((names, name_score), nodes): &(Scored, Vec<NodeId>)| {
            let first = |card| inside(tree, card, nodes).first().copied();
            let is_right = |(&card, places): (_, &Places)| first(card).is_some_and(|name| places.names.contains(&name));
            own.iter().zip(&self.places).all(is_right).then(|| Choice {
                tiles: tiles.clone(),
                names: names.clone(),
                own: own.clone(),
                all: cards.iter().filter_map(|&card| Some((card, first(card)?))).collect(),
                score: score + name_score,
            })
        };
        self.names.iter().chain(&by_place).filter_map(choice).collect()
    }

    /// For each choice, from 0 to 1: how many cards it finds that are like the known ones, less those that are not.
    fn coverage(&self, choices: &[Choice]) -> Vec<f64> {
        let tags = |node| self.tree.ancestors(node).map(|above| self.tree.tag(above)).collect::<Vec<_>>();
        let amounts = self.nodes("amounts()");
        let has_amount = |card| !inside(self.tree, card, &amounts).is_empty();
        let net = |choice: &Choice| {
            let usual: FxHashSet<_> = choice.own.iter().map(|&card| tags(card)).collect();
            let are_priced = choice.own.iter().all(|&card| has_amount(card));
            // A sold-out item lacks a price, but so does the half of each card that holds its picture.
            let worth = |card| match (usual.contains(&tags(card)), are_priced && !has_amount(card)) {
                (true, false) => 1.0,
                (true, true) => -0.25,
                (false, _) => -0.5,
            };
            choice.all.iter().map(|&(card, _)| worth(card)).sum::<f64>()
        };
        let counts: Vec<f64> = choices.iter().map(net).collect();
        let most = counts.iter().copied().fold(1.0, f64::max);
        counts.into_iter().map(|count| (count / most).max(0.0)).collect()
    }

    fn nodes(&self, expression: &str) -> Vec<NodeId> {
        self.prompt.value(expression).map(|(found, _)| found.nodes().collect()).unwrap_or_default()
    }

    /// The rule whose first find in each known card is its price. Without one, the generic rules choose.
    fn prices(&self, choice: &Choice) -> Option<String> {
        let tree = self.tree;
        let priced = choice.own.iter().zip(self.items).filter_map(|(&card, item)| Some((card, item.price.as_ref()?)));
        let (card, places) =
            choice.own.iter().zip(&self.places).find_map(|(&card, own)| Some((card, own.prices.as_ref()?)))?;
        let places = inside(tree, card, places).iter().filter(|&&node| node != card);
        let selectors = places.flat_map(|&node| {
            selectors::in_card(tree, node).into_iter().chain(selectors::by_place(tree, node, (card, &choice.tiles)))
        });
        let nodes = |expression: &str| self.nodes(&format!("{expression}.where(it.money() > 0)"));
        let rule = |(selector, score): Scored| {
            let (document, all) = (self.prompt.analysis.document(), nodes(&css(&selector)));
            let in_cards: Vec<_> = choice.all.iter().flat_map(|&(card, _)| inside(tree, card, &all)).collect();
            // The known items may be on no sale, where others are.
            let struck = in_cards.iter().any(|&&node| document.look(node).struck);
            let hidden = in_cards.iter().any(|&&node| document.readable(node).is_empty());
            let filters = [(hidden, ".readable()"), (struck, ".where(it.measure('struck') == 0)")];
            let expression = css(&selector) + &filters.iter().filter(|own| own.0).map(|own| own.1).collect::<String>();
            let found = nodes(&expression);
            let amounts =
                self.prompt.value(&format!("{expression}.where(it.money() > 0).each(it.money().first())")).ok()?.0;
            let amount = |card| {
                let place = found.binary_search(inside(tree, card, &found).first()?).ok()?;
                Some(List::from(amounts.get(place).cloned()))
            };
            let with_price = choice.all.iter().filter(|&&(card, _)| !inside(tree, card, &found).is_empty()).count();
            let gain = PRICES_ALL * with_price as f64 / choice.all.len() as f64;
            let text = inside(tree, card, &found).first().map_or(0, |&node| document.readable(node).chars().count());
            let score = score - (text / CHARACTERS).min(MAX_WORDY) as i32
                + NAMES_PRICE * i32::from(selector.to_lowercase().contains(PRICE));
            let is_right = priced.clone().all(|(card, price)| amount(card).is_some_and(|own| price.is_given_by(&own)));
            is_right.then(|| (score + gain as i32, expression))
        };
        let rules = selectors.collect::<IndexMap<_, _>>().into_iter().filter_map(rule);
        rules.min_by_key(|(score, expression)| (-score, expression.len())).map(|(_, expression)| expression)
    }
}
