//! The flags that ask for CSV, and the columns that their names mean.

use std::path::Path;

use indexmap::IndexSet;

use super::Failure;
use super::output::Mapper;
use crate::diagnostic::did_you_mean;
use crate::pack::RuleSet;
use crate::records::{Column, Columns};
use crate::render::{Format, PAGINATION};

/// Of the JSON map, outside its `data`.
const MAP_KEYS: [&str; 4] = ["title", "type", "locale", "status"];
const USUAL_OF_MAP: [&str; 6] = ["type", "title", "name", "price", "currency", "availability"];
/// The page's address, where the data has a `url` of its own.
const PAGE: &str = "page";

#[derive(clap::Args)]
pub struct TableFlags {
    /// Write CSV
    #[arg(long)]
    csv: bool,
    /// Write CSV with these columns, such as url,name,price
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = name)]
    pub columns: Vec<String>,
}

fn name(written: &str) -> Result<String, &'static str> {
    Some(written.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("a column needs a name")
}

/// The keys that a command's records have beside their `output`.
pub struct Keys {
    /// The columns before the data, unless others are chosen.
    pub before: &'static [&'static str],
    /// The same, after it.
    pub after: &'static [&'static str],
    pub others: &'static [&'static str],
}

impl Keys {
    pub const ONE_PAGE: Self = Self { before: &[], after: &[], others: &["url"] };
}

impl TableFlags {
    pub fn is_csv(&self, out: Option<&Path>) -> bool {
        let is_named_so = out.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        self.csv || !self.columns.is_empty() || is_named_so
    }

    /// Nothing, unless CSV is asked for. With no format chosen, the mapper then makes JSON maps.
    pub fn columns(&self, keys: &Keys, mapper: &mut Mapper, out: Option<&Path>) -> Result<Option<Columns>, Failure> {
        if !self.is_csv(out) && !mapper.asks_for_csv {
            return Ok(None);
        }
        mapper.format.get_or_insert(Format::Json);
        let of_tables = mapper.extractor.as_ref().is_some_and(|extractor| extractor.takes_tables());
        if of_tables && self.columns.is_empty() {
            return Err(Failure::Usage("the pages' tables differ, so name the headings to keep with --columns".into()));
        }
        let offer = Offer::new(keys, mapper);
        let chosen = if self.columns.is_empty() { &offer.usual } else { &self.columns };
        let column = |name: &String| match offer.path(name, mapper) {
            Some(path) => Ok(Column::new(name, &path)),
            None if of_tables => Ok(Column::of_tables(name)),
            None => Err(offer.refuse(name, mapper)),
        };
        Ok(Some(Columns::new(chosen.iter().map(column).collect::<Result<_, _>>()?, of_tables)))
    }
}

/// The columns that there are to choose from.
struct Offer {
    /// By name, each with its path in a record. Of two with one name, the first counts.
    named: Vec<(String, String)>,
    usual: Vec<String>,
    /// The fields that packs define count too.
    is_of_map: bool,
}

impl Offer {
    fn new(keys: &Keys, mapper: &Mapper) -> Self {
        let is_of_map = mapper.extractor.is_none() && mapper.format == Some(Format::Json);
        let mut named = match &mapper.extractor {
            Some(extractor) => named_paths(&extractor.paths()),
            None if is_of_map => MAP_KEYS.map(|key| (key.to_owned(), format!("output.{key}"))).into(),
            None => vec![("output".to_owned(), "output".to_owned())],
        };
        let own: Vec<String> = if is_of_map {
            USUAL_OF_MAP.map(String::from).into()
        } else {
            named.iter().map(|(name, _)| name.clone()).collect()
        };
        let around = |keys: &[&str]| -> Vec<String> {
            let free = keys.iter().filter_map(|&key| match own.iter().any(|name| name == key) {
                true => (key == "url" && !own.iter().any(|name| name == PAGE)).then_some(PAGE),
                false => Some(key),
            });
            free.map(String::from).collect()
        };
        let usual = [around(keys.before), own.clone(), around(keys.after)].concat();
        let all = [keys.before, keys.after, keys.others].concat();
        named.extend(all.into_iter().map(|key| (key.to_owned(), key.to_owned())));
        named.push((PAGE.into(), "url".into()));
        Self { named, usual, is_of_map }
    }

    fn path(&self, name: &str, mapper: &Mapper) -> Option<String> {
        let find = |is_it: &dyn Fn(&str, &str) -> bool| self.named.iter().find(|(own, path)| is_it(own, path));
        let in_full =
            |path: &str| path.strip_prefix("output.data.").is_some_and(|own| own == name || bare(own) == name);
        let named =
            find(&|own, _| own == name).or_else(|| find(&|own, path| own.eq_ignore_ascii_case(name) || in_full(path)));
        let of_map = || path_in_map(&name.to_lowercase(), &mapper.packs.current());
        named.map(|(_, path)| path.clone()).or_else(|| self.is_of_map.then(of_map).flatten())
    }

    fn refuse(&self, name: &str, mapper: &Mapper) -> Failure {
        let set = mapper.packs.current();
        let fields: Vec<_> = set.data_fields().filter(|_| self.is_of_map).map(|(path, _)| path).collect();
        let names: IndexSet<_> = self.named.iter().map(|(name, _)| name.as_str()).collect();
        let more =
            if self.is_of_map { ", and the fields of the JSON map's `data`; for others, give a --schema" } else { "" };
        let help = did_you_mean(name, names.iter().copied().chain(fields.iter().map(String::as_str)));
        let help = help.unwrap_or_else(|| format!("--columns can name {}{more}", Vec::from_iter(names).join(", ")));
        Failure::Usage(format!("there is no column `{name}`; {help}"))
    }
}

/// A path without its lists' positions.
fn bare(path: &str) -> String {
    path.split('.').filter(|key| *key != "*").collect::<Vec<_>>().join(".")
}

/// An extraction's columns. Where all its values are in one list, that list's name is left out.
fn named_paths(paths: &[String]) -> Vec<(String, String)> {
    let list = paths.first().and_then(|first| Some(&first[..first.find("*.")? + 2]));
    let list = list.filter(|list| paths.iter().all(|path| path.starts_with(list))).unwrap_or_default();
    let name = |path: &String| Some(bare(&path[list.len()..])).filter(|name| !name.is_empty()).unwrap_or("data".into());
    paths.iter().map(|path| (name(path), format!("output.data.{path}").trim_end_matches('.').to_owned())).collect()
}

/// A key of a list's entries, as in `items.price`, is read from each of them.
fn path_in_map(name: &str, set: &RuleSet) -> Option<String> {
    let paging = format!("{PAGINATION}.{}", name.strip_prefix(PAGINATION).unwrap_or(name).trim_start_matches('.'));
    if set.generic.layer().fields.get(&paging).is_some() {
        return Some(format!("output.{paging}"));
    }
    set.data_fields().find_map(|(field, is_list)| {
        let Some(rest) = name.strip_prefix(&field).filter(|rest| rest.is_empty() || rest.starts_with('.')) else {
            return field.strip_prefix(name)?.starts_with('.').then(|| format!("output.data.{name}"));
        };
        let names_key = rest.chars().nth(1).is_some_and(char::is_alphabetic);
        Some(format!("output.data.{field}{}{rest}", if is_list && names_key { ".*" } else { "" }))
    })
}
