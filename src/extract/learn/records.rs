//! Finds a list in a page's embedded data, for rows that the page itself does not show.

use super::field::Row;
use super::learnt::Learnt;
use super::page::Sample;
use super::rows::{self, Placed};
use super::search::data;
use super::search::lead::rank;

/// So many of the likeliest places of a row's value are tried.
const MAX_TRIED: usize = 12;

pub fn learn(samples: &[Sample]) -> Option<Learnt> {
    let first = &samples[0];
    let signs = first.example.columns[first.key()].iter().flat_map(|given| first.signs(given));
    let mut leads: Vec<_> = signs.take(1).flat_map(|wanted| data::leads(&first.prompt, &wanted)).collect();
    rank(&mut leads);
    leads.iter().take(MAX_TRIED).flat_map(|lead| holders(lead.place())).find_map(|each| {
        let pages: Vec<Placed> = samples.iter().map(|sample| place(sample, &each)).collect::<Option<_>>()?;
        Some(Learnt { when: None, fields: rows::fields(samples, &pages).ok()?, each: Some(each) })
    })
}

/// What lies on a path, the innermost first.
fn holders(place: &str) -> Vec<String> {
    let Some((root, path)) = place.strip_suffix("')").and_then(|place| place.rsplit_once(".get('")) else {
        return Vec::new();
    };
    let shorter = path.rmatch_indices('.').map(|(dot, _)| format!("{root}.get('{}')", &path[..dot]));
    shorter.chain([root.to_owned()]).collect()
}

fn place<'a>(sample: &'a Sample<'a>, each: &str) -> Option<Placed<'a>> {
    let all = sample.prompt.gives(each, None).to_vec();
    let known = sample.assign(all.len(), |row, column, place| {
        let (record, signs) = (all[row].json()?, sample.signs(&sample.example.columns[column][place]));
        signs.iter().flat_map(|wanted| data::leads_in(record, wanted)).map(|lead| lead.cost).min()
    })?;
    let known = known.into_iter().map(|(row, values)| (Row { item: all[row].clone(), parts: Vec::new() }, values));
    Some(Placed { known: known.collect(), all })
}
