//! The names that `--field` may give, whether or not a page has them today.

use indexmap::IndexSet;
use regex::Regex;

use super::paths::first_key;
use crate::diagnostic::did_you_mean;
use crate::engine::Analysis;
use crate::pack::RuleSet;

/// The texts of the JSON map that stand beside `data`.
pub const BESIDE_DATA: [&str; 6] = ["title", "url", "type", "locale", "engine", "consent"];

/// The keys of `data` that pages of this one's type can have. Those that any page can have are not among them.
pub fn of_its_type<'a>(page: &'a Analysis) -> impl Iterator<Item = &'a str> {
    page.rules.fields.iter().filter_map(move |(path, _)| {
        let (group, key) = path.split_once('.')?;
        let group = page.rules.groups.get(group).filter(|group| group.types.is_some() && page.applies(group))?;
        Some(group.key.as_deref().unwrap_or(key))
    })
}

pub fn is_field(path: &str, set: &RuleSet) -> bool {
    checked(path, set).is_ok()
}

/// The path as the map spells it, or why no page can have it.
pub fn checked(path: &str, set: &RuleSet) -> Result<String, String> {
    let known = || {
        BESIDE_DATA.map(String::from).into_iter().chain(set.data_fields().map(|(path, _)| first_key(&path).to_owned()))
    };
    let spellings = [path.to_owned(), path.to_lowercase().replace([' ', '-'], "_")];
    let Some(path) = spellings.into_iter().find(|path| known().any(|key| key == first_key(path))) else {
        let known: IndexSet<_> = known().collect();
        let guess = did_you_mean(first_key(path), known.iter().map(String::as_str)).map(|guess| guess + " ");
        let known = Vec::from_iter(known).join(", ");
        return Err(format!("no page has the field `{path}`; {}--field can name: {known}", guess.unwrap_or_default()));
    };
    let mut inner = path.split('.').skip(1).filter(|key| *key != "*" && key.parse::<usize>().is_err()).peekable();
    if inner.peek().is_some() {
        let known = inner_keys(set);
        if let Some(key) = inner.find(|key| !known.contains(key)) {
            let help = did_you_mean(key, known).unwrap_or_else(|| "`pagelens map --format json` shows a page's".into());
            return Err(format!("no page has the field `{path}`, as no record has the key `{key}`; {help}"));
        }
    }
    Ok(path)
}

/// A record's keys are in no type, so any key that a pack writes counts.
fn inner_keys(set: &RuleSet) -> IndexSet<&str> {
    let key = Regex::new(r"(?-u)\w+:").expect("the pattern is valid");
    let texts = set.all_units().flat_map(|unit| &unit.files).map(|file| file.origin.source().text.as_str());
    texts.flat_map(|text| key.find_iter(text)).map(|key| key.as_str().trim_end_matches(':')).collect()
}
