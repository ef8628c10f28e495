//! Finds a list in a page's embedded data.

use super::known::Known;
use crate::extract::learn::search::Prompt;
use crate::extract::learn::search::data;
use crate::extract::learn::search::lead::{Lead, rank};

/// So many of the likeliest places of a name, and of a price, are tried.
const MAX_TRIED: usize = 12;

/// `ROOT.get('KEYS')READ`, taken apart.
struct Path {
    root: String,
    keys: Vec<String>,
    read: String,
}

/// Expressions for records that have every known item, best first.
pub fn expressions(prompt: &Prompt, items: &[Known]) -> Vec<String> {
    let sample = items.iter().find(|item| item.price.is_some()).unwrap_or(&items[0]);
    let prices: Vec<Option<Path>> = match &sample.price {
        Some(price) => paths(data::leads(prompt, price)).map(Some).collect(),
        None => vec![None],
    };
    let mut found = Vec::new();
    for name in paths(data::leads(prompt, &sample.name)) {
        for price in prices.iter().filter(|price| price.as_ref().is_none_or(|price| price.root == name.root)) {
            // The item is what holds both.
            let own = price.as_ref().unwrap_or(&name);
            let shared = name.keys.iter().zip(&own.keys).take_while(|(a, b)| a == b).count();
            let depth = shared.min(name.keys.len() - 1).min(own.keys.len() - 1);
            let entry = |path: &Path| format!("it{}{}", get(&path.keys[depth..]), path.read);
            let price = price.as_ref().map(|price| format!(", price: {}", entry(price))).unwrap_or_default();
            let rows = format!("{}{}", name.root, get(&name.keys[..depth]));
            found.push(format!("{rows}.each({{name: {}{price}}})", entry(&name)));
        }
    }
    found.retain(|records| prompt.value(records).is_ok_and(|(all, _)| items.iter().all(|item| item.is_among(&all))));
    found
}

fn paths(mut leads: Vec<Lead>) -> impl Iterator<Item = Path> {
    rank(&mut leads);
    let path = |lead: Lead| {
        let (root, rest) = lead.expression.split_once(".get('")?;
        let (keys, read) = rest.split_once("')")?;
        Some(Path { root: root.into(), keys: keys.split('.').map(String::from).collect(), read: read.into() })
    };
    leads.into_iter().filter_map(path).take(MAX_TRIED)
}

fn get(keys: &[String]) -> String {
    if keys.is_empty() { String::new() } else { format!(".get('{}')", keys.join(".")) }
}
