//! The value that is looked for: whether a text holds it, and how to read it out.

use rust_decimal::Decimal;

use super::own::Own;
use super::typed::Typed;
use super::{Prompt, parts};
use crate::diagnostic::Diagnostic;
use crate::dsl::{Item, List, Page};
use crate::text::{Term, clip, fold, tidy};

/// A text that is this much longer than the value is about something else.
const MAX_SURROUNDING: usize = 120;
/// So many characters of the value stand in a fault.
const SHOWN: usize = 80;
/// The costs of a reading that leans on the order of several amounts, and of one that assumes cents.
pub const ORDERED: i32 = 14;
pub const SCALED: i32 = 8;

pub struct Wanted<'a> {
    page: &'a Page<'a>,
    written: String,
    kind: Kind,
    /// The field is a list, which only has to hold the value.
    many: bool,
    /// What no rule may spell.
    pub own: Own,
}

enum Kind {
    /// With the folded text, and how the packs already turn words into this value.
    Text(String, Vec<(Term, String)>),
    /// With the function that reads it.
    Amount(Decimal, &'static str),
    /// Of no field that the packs know, so that only its looks tell what it is.
    Typed(Typed),
}

/// What to put after an expression to get the value from its text, and what that costs in score.
pub type Reading = (String, i32);

impl<'a> Wanted<'a> {
    /// `what` names the value in a fault.
    pub fn text(what: &str, value: &str, prompt: &'a Prompt) -> Result<Self, Diagnostic> {
        let written = tidy(value);
        if written.is_empty() {
            return Err(Diagnostic::error(format!("the value of `{what}` is empty")));
        }
        let kind = Kind::Text(fold(&written), Vec::new());
        Ok(Self { page: &prompt.analysis.page, written, kind, many: false, own: Own::default() })
    }

    /// A value under a name of the caller's own. If `is_loose`, its accents and punctuation need not be the page's.
    pub fn typed(value: &str, is_loose: bool, own: &Own, prompt: &'a Prompt) -> Self {
        let (page, written) = (&prompt.analysis.page, tidy(value));
        let kind = Kind::Typed(Typed::new(&written, is_loose, page));
        Self { page, written, kind, many: false, own: own.clone() }
    }

    /// For a text that pages say by one of some terms, each with the reading that gives it.
    pub fn said_as(self, ways: Vec<(Term, String)>) -> Self {
        Self { kind: Kind::Text(fold(&self.written), ways), ..self }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    pub fn among_many(self, many: bool) -> Self {
        Self { many, ..self }
    }

    pub fn money(what: &str, value: &str, prompt: &'a Prompt) -> Result<Self, Diagnostic> {
        Self::text(what, value, prompt)?.amount(what, ".money()")
    }

    pub fn amount(self, what: &str, read: &'static str) -> Result<Self, Diagnostic> {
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
            Kind::Typed(typed) => typed.readings(text, self.page).unwrap_or_else(|| self.text_readings(text)),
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
            Some(_) => vec![(read.to_owned(), 0), (format!("{read}.last()"), ORDERED)],
            None if plain == Some(amount) => vec![(read.to_owned(), 0)],
            None => Vec::new(),
        }
    }

    fn text_readings(&self, text: &str) -> Vec<Reading> {
        if self.page.document.resolve(text).is_some_and(|address| address == self.written) {
            return vec![(".link()".to_owned(), 0)];
        }
        if text.contains('&') && self.is(&Item::Text(html_escape::decode_html_entities(text).into())) {
            return vec![(String::new(), 0)];
        }
        parts::of_text(text, &self.written, &self.own)
    }

    /// A recorded page keeps no form values, so a rule that `rules suggest` made of one could not be tested.
    pub fn may_be_in_field(&self) -> bool {
        matches!(self.kind, Kind::Typed(_))
    }

    /// The ways to read the value out of a list of classes.
    pub fn class_readings(&self, classes: &str) -> Vec<Reading> {
        if matches!(self.kind, Kind::Typed(_)) { parts::of_classes(classes, &self.written) } else { Vec::new() }
    }

    pub fn is(&self, item: &Item) -> bool {
        match (&self.kind, item) {
            (Kind::Typed(typed), _) => typed.is(&self.page.text(item)),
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
        write!(f, "{}", serde_json::Value::from(clip(&self.written, SHOWN)))
    }
}
