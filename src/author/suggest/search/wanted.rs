//! The value that is looked for: whether a text holds it, and how to read it out.

use rust_decimal::Decimal;

use crate::author::shared::eval::Prompt;
use crate::author::shared::inventory;
use crate::diagnostic::Diagnostic;
use crate::dsl::{Item, List, Page, Type};
use crate::text::{Term, fold, tidy};

/// A text that is this much longer than the value is about something else.
const MAX_SURROUNDING: usize = 80;
/// The costs of a reading that leans on a label or on the order of several amounts, and of one that assumes cents.
const LABELLED: i32 = 14;
const SCALED: i32 = 8;

pub struct Wanted<'a> {
    page: &'a Page<'a>,
    written: String,
    kind: Kind,
    /// The field is a list, which only has to hold the value.
    many: bool,
}

enum Kind {
    /// With the folded text, and how the packs already turn words into this value.
    Text(String, Vec<(Term, String)>),
    /// With the function that reads it.
    Amount(Decimal, &'static str),
}

/// What to put after an expression to get the value from its text, and what that costs in score.
pub type Reading = (String, i32);

impl<'a> Wanted<'a> {
    pub fn new(field: &str, value: &str, prompt: &'a Prompt) -> Result<Self, Diagnostic> {
        let wanted = match prompt.value(&format!("field('{field}')")).map_or(Type::Text, |(_, output)| output) {
            Type::Money => Self::money(field, value, prompt)?,
            Type::Number => Self::text(field, value, prompt)?.amount(field, ".number()")?,
            Type::Text => Self::text(field, value, prompt)?,
            other => {
                let fault = Diagnostic::error(format!(
                    "`{field}` holds {other} items, and only texts and numbers can be found"
                ));
                return Err(fault.help("find one of its parts as `name=...`, then build it with `each`".to_owned()));
            }
        };
        let many = prompt.analysis.rules.fields.get(field).is_some_and(|field| field.many == Some(true));
        Ok(Self { many, ..wanted })
    }

    /// `what` names the value in a fault.
    pub fn text(what: &str, value: &str, prompt: &'a Prompt) -> Result<Self, Diagnostic> {
        let written = tidy(value);
        if written.is_empty() {
            return Err(Diagnostic::error(format!("the value of `{what}` is empty")));
        }
        let kind = Kind::Text(fold(&written), by_words(prompt, &written));
        Ok(Self { page: &prompt.analysis.page, written, kind, many: false })
    }

    pub fn money(what: &str, value: &str, prompt: &'a Prompt) -> Result<Self, Diagnostic> {
        Self::text(what, value, prompt)?.amount(what, ".money()")
    }

    fn amount(self, what: &str, read: &'static str) -> Result<Self, Diagnostic> {
        let (reader, written) = (self.page.money_reader(), &self.written);
        let amount = written.parse().ok().or_else(|| Some(reader.read(written).first()?.amount));
        let amount =
            amount.ok_or_else(|| Diagnostic::error(format!("`{what}` is a number, and `{written}` is none")))?;
        Ok(Self { kind: Kind::Amount(amount, read), ..self })
    }

    /// Whether a text is the value and no more.
    pub fn is_all_of(&self, text: &str) -> bool {
        text.len() <= self.written.len() * 2 + MAX_SURROUNDING
            && matches!(&self.kind, Kind::Text(folded, _) if fold(text.trim()) == *folded)
    }

    /// The ways in which the value can be read out of a text; none if it is not in there.
    pub fn readings(&self, text: &str) -> Vec<Reading> {
        let text = text.trim();
        if text.is_empty() || text.len() > self.written.len() * 2 + MAX_SURROUNDING {
            return Vec::new();
        }
        match &self.kind {
            Kind::Amount(amount, read) => self.amount_readings(text, *amount, read),
            Kind::Text(folded, _) if fold(text) == *folded => vec![(String::new(), 0)],
            Kind::Text(..) if self.page.language.calendar.read(text).is_some_and(|date| date == self.written) => {
                vec![(".date()".to_owned(), 0)]
            }
            Kind::Text(_, ways) if ways.is_empty() => self.text_readings(text),
            Kind::Text(_, ways) => {
                let said = ways.iter().filter(|(term, _)| self.page.says(&Item::Text(text.into()), &[*term]));
                said.map(|(_, read)| (read.clone(), 0)).collect()
            }
        }
    }

    fn amount_readings(&self, text: &str, amount: Decimal, read: &str) -> Vec<Reading> {
        if !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return Vec::new();
        }
        // `PT30M` also holds the number 30, but the next page's `PT1H30M` does not hold 90.
        let language = &self.page.language;
        let seconds = language.durations.read(text, &language.habits).filter(|_| read == ".number()");
        match seconds.and_then(|seconds| Decimal::try_from(seconds).ok()) {
            Some(seconds) if seconds == amount => return vec![(".duration()".to_owned(), 0)],
            Some(seconds) if seconds / Decimal::from(60) == amount => return vec![(".duration() / 60".to_owned(), 0)],
            _ => {}
        }
        let plain: Option<Decimal> = text.parse().ok();
        let amounts = self.page.money_reader().read(text);
        let in_cents = plain.is_some() && plain == amount.checked_mul(Decimal::ONE_HUNDRED) && read == ".money()";
        match amounts.iter().position(|money| money.amount == amount) {
            _ if in_cents => vec![(format!("{read} / 100"), SCALED)],
            Some(0) => vec![(read.to_owned(), 0)],
            Some(_) => vec![(read.to_owned(), 0), (format!("{read}.last()"), LABELLED)],
            None if plain == Some(amount) => vec![(read.to_owned(), 0)],
            None => Vec::new(),
        }
    }

    fn text_readings(&self, text: &str) -> Vec<Reading> {
        if self.page.document.resolve(text).is_some_and(|address| address == self.written) {
            return vec![(".link()".to_owned(), 0)];
        }
        let Some((before, after)) = text.split_once(&self.written) else {
            let decoded = html_escape::decode_html_entities(text);
            return (fold(&decoded) == fold(&self.written)).then(|| (String::new(), 0)).into_iter().collect();
        };
        let is_whole = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        let pattern = format!("^{}(.+){}$", regex::escape(before), regex::escape(after));
        // Digits around the value belong to this page alone.
        let is_label = !pattern.contains(|c: char| c == '\'' || c.is_control() || c.is_ascii_digit());
        (is_whole && is_label).then(|| (format!(".capture('{pattern}')"), LABELLED)).into_iter().collect()
    }

    fn is(&self, item: &Item) -> bool {
        match (&self.kind, item) {
            (Kind::Amount(amount, _), Item::Money(money)) => money.amount == *amount,
            (Kind::Amount(amount, _), _) => item.number() == f64::try_from(*amount).ok(),
            (Kind::Text(folded, _), _) => fold(&self.page.text(item)) == *folded,
        }
    }

    pub fn is_given_by(&self, value: &List) -> bool {
        value.iter().take(if self.many { usize::MAX } else { 1 }).any(|item| self.is(item))
    }

    pub fn is_ambiguous(&self, value: &List) -> bool {
        !self.many && !value.iter().all(|item| self.is(item))
    }
}

impl std::fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&crate::author::shared::show::quoted(&self.written, MAX_SURROUNDING))
    }
}

/// For a value that no page spells, such as `in_stock`: each of its terms, with the `which` by which a pack reads it.
fn by_words(prompt: &Prompt, value: &str) -> Vec<(Term, String)> {
    let mut ways = Vec::new();
    for (term, ending) in [(value.to_owned(), ""), (format!("hint_{value}"), ".replace('hint_', '')")] {
        let calls = inventory::rules(&prompt.analysis.rules).into_iter().flat_map(|(rule, _)| {
            rule.written.split(".which(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
        });
        let widest = calls.filter(|terms| terms.contains(&format!("'{term}'"))).max_by_key(|terms| terms.len());
        ways.extend(widest.map(|terms| (Term::new(&term), format!(".which({}){ending}", tidy(terms)))));
    }
    ways
}
