//! `--when`: an expression of the rule language over the watched fields.

use std::sync::Arc;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde_json::Value;

use super::amounts::amount;
use super::line::Status;
use super::paths::at_path;
use super::watched::{Values, Watched};
use crate::diagnostic::did_you_mean;
use crate::dsl::{self, Eval, Expression, Fault, Item, List, Page, Pattern, Scope, Type, Variables};
use crate::page::embedded::Json;
use crate::text::MoneyReader;
use crate::{Packs, PageAnalysis};

/// Keeps a name apart from those of the packs, whose results the page shares.
const SLOT: &str = "watch:";
const EARLIER: &str = "old_";
const STATUS: &str = "status";

pub struct Condition {
    pub written: String,
    expression: Expression,
    names: Names,
}

/// For each variable, its field and perhaps a path in that.
struct Names(IndexMap<String, (String, Option<String>)>);

impl Condition {
    pub fn new(written: &str, watched: &Watched, packs: &Packs) -> Result<Self, String> {
        let mut names = Names::of(watched);
        let text = with_dollars(written);
        let expression = dsl::compile(&text, None, &mut names).map_err(|fault| {
            let help = fault.help.unwrap_or_else(|| "write it in single quotes, as in --when '$price < 50'".into());
            format!("{}, at `{}`; {help}", fault.message, text.get(fault.span.start..).unwrap_or_default())
        })?;
        let set = packs.current();
        let is_known =
            |term: &String| set.all_units().flat_map(|unit| unit.written()).any(|pack| pack.words.contains_key(term));
        if let Some((term, _)) = expression.uses.terms.iter().find(|(term, _)| !is_known(term)) {
            return Err(format!("no pack has words for the term `{term}`; to look for a text, use mentions('{term}')"));
        }
        Ok(Self { written: written.to_owned(), expression, names })
    }

    pub fn holds(&self, page: &PageAnalysis, status: Status, earlier: &Values, now: &Values) -> Result<bool, String> {
        let page = &page.analysis.page;
        let variables = Readings { names: &self.names, page, status, earlier, now };
        let holds = page.bounded(|| Eval { page, variables: &variables }.run(&self.expression, None).holds());
        holds.ok_or_else(|| "--when ran out of steps on this page; make it simpler".into())
    }
}

/// A field's name as that of a variable: `opening_hours` for `Opening hours`.
pub fn identifier(name: &str) -> String {
    let words = name.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_ascii_lowercase()
}

/// The language has no bare names but its keywords, so any other can only mean a variable.
fn with_dollars(written: &str) -> String {
    const KEYWORDS: [&str; 10] = ["and", "or", "not", "if", "then", "else", "it", "outer", "true", "false"];
    let token =
        Regex::new(r#"(?-u:\$\w+|\w+\s*[(:]|\d\w*|([A-Za-z_]\w*))|'[^']*'|"[^"]*""#).expect("the pattern is valid");
    let marked = token.replace_all(written, |token: &Captures| match token.get(1) {
        Some(name) if !KEYWORDS.contains(&name.as_str()) => format!("${}", name.as_str()),
        _ => token[0].to_owned(),
    });
    marked.into_owned()
}

impl Names {
    fn of(watched: &Watched) -> Self {
        let mut names: IndexMap<_, _> = watched.names().map(|name| (identifier(name), (name.clone(), None))).collect();
        for name in watched.names() {
            for path in watched.paths_inside(name) {
                let key = identifier(path.rsplit('.').next().unwrap_or_default());
                names.entry(key).or_insert((name.clone(), Some(path)));
            }
        }
        if let Some(section) = watched.sections().first() {
            names.entry("section".into()).or_insert((section.clone(), None));
        }
        names.shift_remove("");
        Self(names)
    }
}

impl Scope for Names {
    fn variable(&mut self, name: &str) -> Result<(Arc<str>, Type), Fault> {
        let lowered = name.to_ascii_lowercase();
        let is_field = |name: &str| self.0.contains_key(name);
        if is_field(&lowered) || lowered.strip_prefix(EARLIER).is_some_and(is_field) || lowered == STATUS {
            return Ok((format!("{SLOT}{lowered}").into(), Type::Json));
        }
        let mut known: Vec<_> =
            self.0.keys().flat_map(|name| [format!("${name}"), format!("${EARLIER}{name}")]).collect();
        known.push(format!("${STATUS}"));
        // A function such as `field()` asks for its result by a name with a colon.
        let name = name.split_once(':').map_or_else(|| format!("${name}"), |(function, _)| format!("{function}()"));
        let guess = did_you_mean(&name, known.iter().map(String::as_str)).map(|guess| guess + " ").unwrap_or_default();
        let help = format!("{guess}Text needs quotes, and the names are: {}", known.join(", "));
        Err(Fault::new(format!("`{name}` is not watched"), 0..0).help(help))
    }

    fn pattern(&mut self, text: &str) -> Result<Pattern, String> {
        Pattern::checked(text, |_| Ok(()))
    }
}

struct Readings<'a> {
    names: &'a Names,
    page: &'a Page<'a>,
    status: Status,
    earlier: &'a Values,
    now: &'a Values,
}

impl Variables for Readings<'_> {
    fn value(&self, slot: &str) -> List {
        let name = slot.strip_prefix(SLOT).unwrap_or_default();
        let among = |values: &Values, name: &str| {
            let (field, path) = self.names.0.get(name)?;
            let value = values.get(field).unwrap_or(&Value::Null);
            Some(path.as_ref().map_or_else(|| value.clone(), |path| at_path(value, path)))
        };
        let value = among(self.now, name).or_else(|| among(self.earlier, name.strip_prefix(EARLIER)?));
        let value = value.or_else(|| (name == STATUS).then(|| self.status.to_string().into()));
        let mut items = Vec::new();
        json(&value.unwrap_or_default(), &self.page.money_reader())
            .each_item(&mut |item| items.push(Item::Json(item.clone())));
        items.into()
    }
}

/// `£12.50` becomes a number, or it would be below nothing.
fn json(value: &Value, money: &MoneyReader) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Bool(value) => Json::Bool(*value),
        Value::Number(number) => Json::Number(number.to_string().into()),
        Value::String(text) => match amount(text, money) {
            Some(money) => Json::Number(money.amount.to_string().into()),
            None => Json::Text(text.as_str().into()),
        },
        Value::Array(items) => Json::Array(items.iter().map(|item| json(item, money)).collect()),
        Value::Object(record) => {
            Json::Object(record.iter().map(|(key, value)| (key.as_str().into(), json(value, money))).collect())
        }
    }
}
