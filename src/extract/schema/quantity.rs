//! Reads the one number that a value stands for, in the unit that is asked for.

use std::ops::Range;

use rust_decimal::Decimal;

use super::facts::Found;
use super::lookup::Hit;
use super::name::{Reader, Unit};
use crate::pack::written::properties::{Property, Reading};
use crate::pack::{Glossary, Measure, Side};
use crate::text::{Money, NumberHabits};

/// The dimensions that have readers of their own.
pub const TIME: &str = "time";
const MONEY: &str = "money";
/// The glossary's keys for words such as "up to" and "bn".
const LIMIT: &str = "limit";
const MAGNITUDE: &str = "magnitude";
/// In characters. A number in a longer text is a part of a sentence.
const LONGEST_TEXT: usize = 48;
/// The decimals of a converted measure.
const DECIMALS: u32 = 6;
/// What makes a number a limit.
const LIMITS: [char; 5] = ['<', '>', '≤', '≥', '+'];
const DASHES: [char; 5] = ['-', '−', '–', '~', '〜'];

/// Why a value is no number, as the end of a sentence about it.
pub type Cause = String;

pub struct Quantity<'a> {
    pub reader: Reader<'a>,
    pub hit: &'a Hit<'a>,
    pub wanted: Option<&'a Unit>,
}

impl Quantity<'_> {
    /// The unit of the property's bare numbers.
    pub fn usual(&self) -> Option<&Measure> {
        self.reader.glossary.measure(self.hit.property?.unit.as_ref()?, Side::Schema)
    }

    /// The unit of the result.
    pub fn target(&self) -> Option<&Measure> {
        if let Some(Unit::Measure(measure)) = self.wanted { Some(measure) } else { self.usual() }
    }

    fn kind(&self) -> Option<Reading> {
        self.hit.property?.kind
    }

    pub fn of(&self, value: &Found) -> Result<Decimal, Cause> {
        let text = match value {
            Found::Money(money) => return self.amount(money),
            Found::Number(number) => return self.converted(*number, None),
            _ => value.text().filter(|text| text.chars().count() <= LONGEST_TEXT).ok_or("is no number")?,
        };
        let is_pointed = !matches!(value, Found::Text(_)) && !text.contains(',');
        let pointed = NumberHabits { decimal: Some('.'), multipliers: Vec::new() };
        let numbers = if is_pointed { &pointed } else { &self.reader.page.language.habits }.placed(&text);
        if let Some(asked) = self.hit.asked.filter(|asked| asked.kind == Some(Reading::Count)) {
            return self.count(asked, &text, &numbers).ok_or_else(|| "gives no exact count".into());
        }
        let Some((span, number)) = numbers.first().cloned() else { return Err("is no number".into()) };
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let is_bare = before.is_empty() && after.is_empty();
        if text.trim_start_matches('+').contains(LIMITS) || self.says(&Glossary::words(before).join(" "), LIMIT) {
            return Err("is a limit, not a number".into());
        } else if !is_bare && self.target().is_some_and(|target| target.dimension == TIME) {
            return self.duration(&text, &numbers);
        } else if self.is_scaled(&text[span], after) {
            return Err("is no plain number".into());
        }
        let signed = |number: Decimal| if ends_in_minus(before) { -number } else { number };
        let is_amount = self.kind() == Some(Reading::Amount);
        match (&*self.reader.page.money_reader().signed(&text), &*numbers) {
            ([money], [_]) if is_pointed => self.amount(&Money { amount: signed(number), ..money.clone() }),
            ([money], _) if numbers.len() == 1 || is_amount && !text.contains(DASHES) => self.amount(money).map(signed),
            _ if before.ends_with(|c: char| c.is_ascii_alphabetic()) => Err("is a code, not a number".into()),
            (_, [_]) if is_amount && is_bare => self.amount(&Money { amount: number, currency: None }),
            (_, [_]) if is_amount => Err("is no amount".into()),
            (_, [_]) => self.converted(signed(number), Some(after).filter(|after| !after.trim().is_empty())),
            (_, [_, _])
                if self.kind() == Some(Reading::Score) && after.starts_with(['/', ' ']) && !after.contains(DASHES) =>
            {
                Ok(number)
            }
            _ => self.restated(&text, &numbers).ok_or_else(|| "holds several numbers".into()),
        }
    }

    fn says(&self, text: &str, value: &str) -> bool {
        self.reader.glossary.value(text, Side::Page) == Some(value)
    }

    /// Whether what follows a number may change it in a way that is not known, as in "1½", "1.2M" and "2700 K".
    fn is_scaled(&self, number: &str, after: &str) -> bool {
        let word = after.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let is_unit = self.unit_of(after).is_some() && (after.starts_with(' ') || self.target().is_some());
        after.starts_with(char::is_numeric)
            || self.says(word, MAGNITUDE) && !is_unit
            || number.strip_suffix(|c: char| c.is_ascii_alphabetic()).is_some_and(|rest| rest.ends_with(' '))
    }

    /// A number beside which nothing stands that could make it one of days or of colours.
    fn count(&self, property: &Property, text: &str, numbers: &[(Range<usize>, Decimal)]) -> Option<Decimal> {
        let truth = |text: &str| property.truth.get(self.reader.glossary.value(text, Side::Page)?).copied();
        let is_plain = |side: &str| {
            truth(side) == Some(true) || Glossary::words(side).iter().all(|word| truth(word) == Some(true))
        };
        match numbers {
            [] => (truth(text) == Some(false)).then_some(Decimal::ZERO),
            [(span, count)] if !text.contains(LIMITS) => {
                (is_plain(&text[..span.start]) && is_plain(&text[span.end..])).then_some(*count)
            }
            _ => None,
        }
    }

    fn amount(&self, money: &Money) -> Result<Decimal, Cause> {
        let labelled = if let Some(Unit::Currency(code)) = &self.hit.unit { Some(code) } else { None };
        match self.wanted {
            None => Ok(money.amount),
            Some(Unit::Currency(code)) => match money.currency.as_ref().map(|currency| &currency.code).or(labelled) {
                Some(own) if own == code => Ok(money.amount),
                Some(own) => Err(format!("is in {own}, not {code}")),
                None => Err(format!("is not said to be in {code}")),
            },
            Some(Unit::Measure(part)) => {
                let has_cents =
                    part.dimension == MONEY && money.currency.as_ref().is_none_or(|currency| currency.decimals == 2);
                money
                    .amount
                    .checked_div(part.size)
                    .filter(|_| has_cents)
                    .ok_or_else(|| format!("cannot be given in {}", part.symbol))
            }
        }
    }

    /// The unit that a text opens with.
    fn unit_of(&self, rest: &str) -> Option<&Measure> {
        let words: Vec<&str> = rest.split([' ', '(', ')', ',', ';']).filter(|word| !word.is_empty()).take(2).collect();
        (1..=words.len()).rev().find_map(|count| self.reader.glossary.measure(&words[..count].join(" "), Side::Page))
    }

    /// A number with the text that follows it, if any.
    fn converted(&self, number: Decimal, rest: Option<&str>) -> Result<Decimal, Cause> {
        if matches!(self.wanted, Some(Unit::Currency(_))) {
            return self.amount(&Money { amount: number, currency: None });
        }
        let Some(target) = self.target() else { return Ok(number) };
        let labelled = if let Some(Unit::Measure(measure)) = &self.hit.unit { Some(measure) } else { None };
        let own = match rest {
            Some(rest) => self.unit_of(rest),
            None => labelled.or(self.usual()),
        };
        own.and_then(|own| convert(number, own, target)).ok_or_else(|| format!("cannot be given in {}", target.symbol))
    }

    /// One measure in several units, as in "820 g (1.8 lb)".
    fn restated(&self, text: &str, numbers: &[(Range<usize>, Decimal)]) -> Option<Decimal> {
        let ends = numbers.iter().skip(1).map(|(span, _)| span.start).chain([text.len()]);
        let measure = |((span, number), end): (&(Range<usize>, Decimal), usize)| {
            Some((*number, self.unit_of(&text[span.end..end])?))
        };
        let measures: Vec<_> = numbers.iter().zip(ends).map(measure).collect::<Option<_>>()?;
        let (first, unit) = measures[0];
        let agrees = |&(number, own): &(Decimal, &Measure)| {
            own != unit
                && convert(number, own, unit).is_some_and(|same| (same - first).abs() <= first / Decimal::from(20))
        };
        let target = self.target().unwrap_or(unit);
        let (number, own) = *measures.iter().find(|(_, own)| *own == target).unwrap_or(&measures[0]);
        convert(number, own, target).filter(|_| measures[1..].iter().all(agrees))
    }

    fn duration(&self, text: &str, numbers: &[(Range<usize>, Decimal)]) -> Result<Decimal, Cause> {
        let language = &self.reader.page.language;
        let read = |text: &str| language.durations.read(text, &language.habits);
        let seconds = read(text).ok_or("is no length of time")?;
        // In "20 to 30 minutes" the first number counts for nothing, and in "20 min - 1 h" the second.
        let is_passed_over = |pair: &[(Range<usize>, Decimal)]| {
            let (head, tail) = text.split_at(pair[1].0.start);
            read(tail) == Some(seconds) || read(head) == Some(seconds)
        };
        let target = self.target().ok_or("has no unit")?;
        // "1:30" may be hours or minutes, except where the usual unit is the second.
        let is_doubtful = text.matches(':').count() == 1 && self.usual().is_none_or(|usual| usual.size > Decimal::ONE);
        if !text.starts_with('P') && (is_doubtful || !text.contains(':') && numbers.windows(2).any(is_passed_over)) {
            return Err("is not one length of time".into());
        }
        let seconds = Decimal::try_from(seconds).ok().and_then(|seconds| seconds.checked_div(target.size));
        seconds.map(|count| count.round_dp(DECIMALS)).ok_or_else(|| "is no length of time".into())
    }
}

fn convert(number: Decimal, from: &Measure, to: &Measure) -> Option<Decimal> {
    let size = number.checked_mul(from.size).filter(|_| from.dimension == to.dimension)?;
    Some(if from == to { number } else { size.checked_div(to.size)?.round_dp(DECIMALS) })
}

/// A currency's sign may stand between a minus and its number. A hyphen in a word is none.
fn ends_in_minus(before: &str) -> bool {
    let unsigned =
        before.trim_end_matches(|c: char| !c.is_alphanumeric() && !c.is_whitespace() && !DASHES.contains(&c));
    unsigned.strip_suffix(['-', '−']).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
}
