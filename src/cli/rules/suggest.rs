//! `rules suggest`: sorts its words into pages and their values.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::pages::Fetching;
use super::target::Target;
use super::{Failure, Settings, print, rules, verdict};
use crate::author::{self, Sample, Suggestions};
use crate::net::Visit;
use crate::pack::written::FORMAT;

#[derive(clap::Args)]
pub struct Arguments {
    /// Each page with its right values after it: `a.html price=89.00 b.html price=12.50`. Values after several pages
    /// hold on all of them, and on a last page with none a rule only has to find something. `type=listing` gives
    /// a signal for the page's type
    #[arg(value_name = "PAGE | FIELD=VALUE", required = true)]
    words: Vec<String>,
    /// An item of the first page's list, as `Teapot=42.00` or a name alone. Two or more give the list's rules
    #[arg(long, value_name = "NAME[=PRICE]", allow_hyphen_values = true)]
    item: Vec<String>,
    /// Put the best rules into the site's pack in this folder, which is started if need be
    #[arg(long)]
    write: bool,
    /// The pack to write to in its place
    #[arg(long, value_name = "FILE", requires = "write")]
    pack: Option<PathBuf>,
    /// The address that the files came from. Repeat it to give one for each page
    #[arg(long)]
    url: Vec<String>,
    /// The most rules to print for each field
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    limit: u16,
    #[command(flatten)]
    fetching: Fetching,
}

type Values = Vec<(String, String)>;

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let known = sort_words(&arguments.words, &arguments.item)?;
    let mut reader = arguments.fetching.reader(settings, Visit::Single);
    let url = |index| arguments.url.get(index).or(arguments.url.last()).map(String::as_str);
    let pages = known.iter().enumerate().map(|(index, (page, _))| reader.open(page, url(index)));
    let pages = pages.collect::<Result<Vec<_>, _>>()?;
    let samples: Vec<_> = pages.iter().zip(known).map(|(page, (_, values))| Sample { page, values }).collect();
    let suggestions = if arguments.write {
        write(&samples, arguments, settings)?
    } else {
        let suggestions = author::suggest(&samples, &rules(settings)?, arguments.limit.into())?;
        print(&suggestions.to_string())?;
        if suggestions.expressions().next().is_some() {
            print("# The same command with --write puts the best of these into the site's pack.")?;
        }
        suggestions
    };
    verdict(suggestions.is_whole())
}

fn write(samples: &[Sample], arguments: &Arguments, settings: &Settings) -> Result<Suggestions, Failure> {
    let mut target = Target::open(arguments.pack.as_deref(), samples[0].page, settings)?;
    let mut suggestions = Suggestions::find(samples, &target.set, 1)?;
    let was_old = target.pack.migrate(&target.set)?;
    let mut report = suggestions.put(&mut target.pack, samples, &target.set)?;
    report.extend((was_old && target.pack.is_changed()).then(|| format!("the pack now has format {FORMAT}")));
    print(&report.join("\n"))?;
    target.save()?;
    suggestions.warnings().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(suggestions)
}

/// As the JSON map has it. A name that holds `=` and has no price ends in another.
fn item(given: &str) -> Value {
    let (name, price) = given.rsplit_once('=').unwrap_or((given, ""));
    json!({"name": name, "price": Some(price).filter(|price| !price.trim().is_empty())})
}

fn value(word: &str) -> Option<(String, String)> {
    let (field, value) = word.split_once('=').filter(|_| !Path::new(word).exists())?;
    let is_name = !field.is_empty() && field.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
    is_name.then(|| (field.to_owned(), value.to_owned()))
}

fn sort_words<'w>(words: &'w [String], items: &[String]) -> Result<Vec<(&'w str, Values)>, Failure> {
    let mut known = Vec::new();
    for run in words.chunk_by(|before, word| value(before).is_none() || value(word).is_some()) {
        let values: Values = run.iter().filter_map(|word| value(word)).collect();
        let pages = &run[..run.len() - values.len()];
        for (index, page) in pages.iter().enumerate() {
            // A field that is given once for each page gives each page its own value.
            let own = values.iter().enumerate().filter(|(at, (field, _))| {
                let count = |values: &[(String, String)]| values.iter().filter(|(other, _)| other == field).count();
                count(&values) != pages.len() || count(&values[..*at]) == index
            });
            known.push((page.as_str(), own.map(|(_, own)| own.clone()).collect::<Values>()));
        }
    }
    if let Some((_, values)) = known.first_mut().filter(|_| !items.is_empty()) {
        values.push(("list.items".to_owned(), Value::from_iter(items.iter().map(|own| item(own))).to_string()));
    }
    if words.first().is_some_and(|first| value(first).is_some()) || known.iter().all(|(_, values)| values.is_empty()) {
        return Err(Failure::Usage("give a page and then what is right for it, as in `page.html price=89.00`".into()));
    }
    Ok(known)
}
