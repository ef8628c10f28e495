//! A value as a person typed it, of which only its looks tell whether it is a text, a number or a date.

use std::sync::LazyLock;

use regex::Regex;
use rust_decimal::Decimal;

use super::parts;
use super::wanted::{ORDERED, Reading, SCALED};
use crate::dsl::Page;
use crate::text::fold;

/// More digits are a code, and no count.
const LONGEST_COUNT: usize = 9;
/// The cost of giving a bare amount for one that was typed with its currency.
const UNSIGNED: i32 = 30;
/// The cost of taking a text's first number, whatever words stand around it.
const FIRST: i32 = 12;

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9]+(?:[.,'’][0-9]+|\s[0-9]{3}\b)*").expect("a valid pattern"));

pub struct Typed {
    /// What texts are compared by.
    key: String,
    is_loose: bool,
    /// What it may mean as a number: `1.299` has two meanings.
    amounts: Vec<Decimal>,
    has_currency: bool,
    date: Option<String>,
}

fn key(text: &str, is_loose: bool) -> String {
    if is_loose { fold(text) } else { text.to_lowercase() }.split_whitespace().collect()
}

impl Typed {
    pub fn new(written: &str, is_loose: bool, page: &Page) -> Self {
        let (language, all) = (&page.language, 0..written.len());
        let date = language.calendar.read(written).filter(|_| language.calendar.spans(written).first() == Some(&all));
        // With its time of day, it asks for more than the date.
        let date = date.filter(|_| !written.contains(':'));
        let money = page.money_reader().placed(written).into_iter().find(|(span, _)| *span == all);
        let money = money.filter(|(_, money)| money.currency.is_some());
        let mut amounts = Vec::from_iter(money.iter().map(|(_, money)| money.amount));
        let is_code = written.bytes().all(|byte| byte.is_ascii_digit())
            && (written.len() > LONGEST_COUNT || written.len() > 1 && written.starts_with('0'));
        if date.is_none() && !is_code && NUMBER.find(written).is_some_and(|number| number.range() == all) {
            amounts.extend(language.habits.numbers(written).first());
            let others = [written.replace(',', "."), written.replace(',', "")];
            amounts.extend(
                others
                    .iter()
                    .take(if written.contains('.') { 2 } else { 1 })
                    .filter_map(|own| own.parse::<Decimal>().ok()),
            );
        }
        Self { key: key(written, is_loose), is_loose, amounts, has_currency: money.is_some(), date }
    }

    /// Whether a rule that gives this text gives the value.
    pub fn is(&self, text: &str) -> bool {
        key(text, self.is_loose) == self.key
            || self.date.as_deref() == Some(text)
            || text.parse().is_ok_and(|amount| self.amounts.contains(&amount))
    }

    /// The ways to read it out of a text, unless it can only be looked for as a part of that.
    pub fn readings(&self, text: &str, page: &Page) -> Option<Vec<Reading>> {
        if key(text, self.is_loose) == self.key {
            // The next page may have a former price in the same element.
            let current = self.has_currency.then(|| (".phrases('del')".to_owned(), 0));
            return Some(current.into_iter().chain([(String::new(), i32::from(self.has_currency))]).collect());
        }
        if self.date.is_some() && page.language.calendar.read(text) == self.date {
            return Some(vec![(
                ".date()".to_owned(),
                i32::from(page.language.calendar.spans(text).first() != Some(&(0..text.len()))),
            )]);
        }
        if self.amounts.is_empty() {
            return None;
        }
        let readings = self.amount_readings(text, page).into_iter();
        Some(readings.map(|(read, cost)| (read, cost + if self.has_currency { UNSIGNED } else { 0 })).collect())
    }

    fn amount_readings(&self, text: &str, page: &Page) -> Vec<Reading> {
        let is_wanted = |amount: &Decimal| self.amounts.contains(amount);
        let is_count = !self.has_currency && self.amounts.iter().all(|amount| amount.scale() == 0);
        let plain = text.parse::<Decimal>().ok();
        if !is_count && plain.is_some_and(|cents| cents.scale() == 0 && is_wanted(&(cents / Decimal::ONE_HUNDRED))) {
            return vec![(".money() / 100".to_owned(), SCALED)];
        }
        match page.money_reader().signed(text).iter().position(|money| is_wanted(&money.amount)) {
            Some(0) => return vec![(".money()".to_owned(), 0)],
            Some(place) => return vec![(format!(".money().skip({place})"), ORDERED)],
            None => {}
        }
        let (convert, mut found) = (if is_count { ".number().text()" } else { ".money()" }, Vec::new());
        for (index, number) in NUMBER.find_iter(text).enumerate() {
            let (before, after) = (&text[..number.start()], &text[number.end()..]);
            let is_it = page.language.habits.numbers(number.as_str()).first().is_some_and(is_wanted);
            if !(is_it || plain.as_ref().is_some_and(is_wanted)) || before.ends_with(|c: char| c.is_ascii_alphabetic())
            {
                continue;
            }
            let is_alone = !before.contains(char::is_alphanumeric) && !after.contains(char::is_alphanumeric);
            found.extend((index == 0).then(|| (convert.to_owned(), if is_alone { 0 } else { FIRST })));
            found.extend(parts::of_number(before, after).into_iter().map(|(read, cost)| (read + convert, cost)));
        }
        found
    }
}
