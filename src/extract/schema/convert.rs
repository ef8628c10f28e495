//! Gives a value the type and the format that a schema wants, or says why it cannot have them.

use std::sync::LazyLock;

use regex::Regex;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;

use super::facts::Found;
use super::lookup::Hit;
use super::name::Unit;
use super::page::PageFacts;
use super::quantity::{Cause, Quantity, TIME};
use super::shape::{Scalar, Type};
use crate::pack::written::properties::{Reading, Several};
use crate::pack::{Glossary, Measure, Side};

/// The glossary's keys for yes and no, and for a cell that says that there is no value.
const AFFIRMATIVE: &str = "affirmative";
const NEGATIVE: &str = "negative";
const ABSENT: &str = "absent";

pub struct Conversion<'a> {
    pub page: &'a PageFacts<'a>,
    pub hit: &'a Hit<'a>,
    pub unit: Option<&'a Unit>,
    pub wanted: &'a Scalar,
}

pub enum Refusal {
    /// It is not of the type. Another fact may be.
    Type(Cause),
    /// It is of the type, and the schema rules it out. A lesser fact that passes would be another value.
    Range(Cause),
}

impl Conversion<'_> {
    pub fn value(&self, found: &Found) -> Result<Value, Refusal> {
        let value = self.single(found).map_err(Refusal::Type)?;
        match self.wanted.broken_by(&value) {
            Some(keyword) if value.is_string() => Err(Refusal::Type(format!("does not meet `{keyword}`"))),
            Some(keyword) => Err(Refusal::Range(format!("does not meet `{keyword}`"))),
            None => Ok(value),
        }
    }

    fn glossary(&self) -> &Glossary {
        self.page.reader.glossary
    }

    fn kind(&self) -> Option<Reading> {
        self.hit.property?.kind
    }

    fn single(&self, found: &Found) -> Result<Value, Cause> {
        let items = match found {
            Found::List(items) => items,
            Found::Content => return self.plain(&Found::Text(self.page.analysis.plain().trim_end().to_owned())),
            _ => return self.plain(found),
        };
        let is_text = matches!(self.wanted.kind, Type::String | Type::Any) && self.wanted.choices.is_none();
        let joint = match self.hit.property.and_then(|property| property.several) {
            Some(Several::First) => return self.plain(items.first().ok_or("is empty")?),
            Some(Several::Commas) if is_text => Some(", "),
            Some(Several::Lines) if is_text => Some("\n"),
            _ => None,
        };
        if let Some(joint) = joint {
            return self.plain(&Found::Text(items.iter().filter_map(Found::text).collect::<Vec<_>>().join(joint)));
        }
        let mut values = items.iter().map(|item| self.plain(item)).collect::<Result<Vec<_>, _>>()?;
        values.dedup();
        values.pop().filter(|_| values.is_empty()).ok_or_else(|| "is a list of several values: ask for an array".into())
    }

    fn plain(&self, found: &Found) -> Result<Value, Cause> {
        let text = found.text().filter(|text| !text.is_empty()).ok_or("is no plain value")?;
        if let Some(choices) = &self.wanted.choices {
            return self.choice(found, &text, choices).cloned().ok_or_else(|| "is not in `enum`".into());
        } else if self.glossary().value(&text, Side::Page) == Some(ABSENT) {
            return Err("says that there is none".into());
        } else if matches!(found, Found::Bool(_))
            && (self.wanted.kind == Type::String || self.kind() == Some(Reading::Amount))
        {
            return Err("is a boolean".into());
        }
        match (self.wanted.kind, found) {
            (Type::Boolean, _) | (Type::Any, Found::Bool(_)) => {
                self.truth(found, &text).map(Value::from).ok_or_else(|| "is neither yes nor no".into())
            }
            (Type::Number, _) | (Type::Any, Found::Number(_)) => self.number(found),
            (Type::Integer, _) => self
                .number(found)
                .and_then(|number| if number.is_i64() { Ok(number) } else { Err("is no whole number".into()) }),
            (Type::String | Type::Any, _) => self.string(found, text).map(Value::from),
        }
    }

    fn quantity(&self) -> Quantity<'_> {
        Quantity { reader: self.page.reader, hit: self.hit, wanted: self.unit }
    }

    fn number(&self, found: &Found) -> Result<Value, Cause> {
        let number = self.quantity().of(found)?.normalize();
        let whole = number.to_i64().filter(|_| number.is_integer()).map(Value::from);
        whole.or_else(|| number.to_string().parse().ok().map(Value::Number)).ok_or_else(|| "is no number".into())
    }

    fn truth(&self, found: &Found, text: &str) -> Option<bool> {
        let said = match found {
            Found::Bool(flag) => {
                if *flag {
                    AFFIRMATIVE
                } else {
                    NEGATIVE
                }
            }
            _ => self.glossary().value(text, Side::Page)?,
        };
        let listed = self.hit.asked.and_then(|property| property.truth.get(said).copied());
        // The yes of a property that stands in may be this one's no.
        let is_own = self.hit.asked.map(std::ptr::from_ref) == self.hit.property.map(std::ptr::from_ref);
        listed.or(([AFFIRMATIVE, NEGATIVE].contains(&said) && is_own).then_some(said == AFFIRMATIVE))
    }

    /// The choice that is spelled like the value, or else the only one that means the same.
    fn choice<'c>(&self, found: &Found, text: &str, choices: &'c [Value]) -> Option<&'c Value> {
        let (glossary, kind) = (self.glossary(), self.wanted.kind);
        let only = |is_it: &dyn Fn(&Value) -> bool| {
            let mut fitting = choices.iter().filter(|choice| is_it(choice));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let worded = |is_it: &dyn Fn(&str) -> bool| {
            only(&|choice| matches!(kind, Type::String | Type::Any) && choice.as_str().is_some_and(is_it))
        };
        // "A+" is not "A", and "1.5" not "15".
        let letters = |text: &str| text.to_lowercase().replace([' ', '_'], "");
        let meant = glossary.value(text, Side::Page);
        let truth = self.truth(found, text);
        let as_word = truth.map(|truth| if truth { AFFIRMATIVE } else { NEGATIVE });
        let number = || self.number(found).ok().filter(|_| matches!(kind, Type::Number | Type::Integer | Type::Any));
        worded(&|choice| choice == text)
            .or_else(|| worded(&|choice| letters(choice) == letters(text)))
            .or_else(|| worded(&|choice| meant.is_some() && glossary.value(choice, Side::Schema) == meant))
            .or_else(|| worded(&|choice| as_word.is_some() && glossary.value(choice, Side::Schema) == as_word))
            .or_else(|| {
                only(&|choice| {
                    matches!(kind, Type::Boolean | Type::Any) && truth.is_some() && choice.as_bool() == truth
                })
            })
            .or_else(|| number().and_then(|number| only(&|choice| choice.as_f64() == number.as_f64())))
    }

    fn string(&self, found: &Found, text: String) -> Result<String, Cause> {
        let (page, quantity) = (self.page.reader.page, self.quantity());
        match (self.wanted.format.as_deref(), self.kind()) {
            (Some("date"), _) => {
                let calendar = &page.language.calendar;
                let mut dates: Vec<_> =
                    calendar.spans(&text).into_iter().filter_map(|span| calendar.read(&text[span])).collect();
                dates.dedup();
                calendar.read(&text).filter(|_| dates.len() < 2).ok_or_else(|| "is not one whole date".into())
            }
            (Some("date-time"), _) => {
                instant(&text).ok_or_else(|| "lacks a time or its zone: ask for the format `date`".into())
            }
            (Some("duration"), _) => {
                let second = Unit::Measure(Measure { symbol: "s".into(), dimension: TIME.into(), size: Decimal::ONE });
                let seconds = Quantity { wanted: Some(&second), ..quantity }.of(found)?.round().to_u64();
                seconds.map(iso_duration).ok_or_else(|| "is no length of time".into())
            }
            (Some("uri" | "url" | "iri" | "uri-reference"), _) | (None, Some(Reading::Link)) => {
                let is_address = self.kind() == Some(Reading::Link) && !matches!(found, Found::Text(_))
                    || text.contains('/')
                        && !text.contains(' ')
                        && (text.contains("://") || text.starts_with(['/', '.']) || self.kind() == Some(Reading::Link));
                let address = page.document.resolve(&text).filter(|_| is_address).ok_or("is no address")?;
                if self.wanted.format.is_none() {
                    Ok(address)
                } else {
                    strict_uri(&address).ok_or_else(|| "is relative, and the page's address is unknown".into())
                }
            }
            (Some(format), _) if let Some(pattern) = format_pattern(format) => {
                let text = text.strip_prefix("mailto:").unwrap_or(&text);
                pattern
                    .is_match(text)
                    .then(|| text.to_owned())
                    .ok_or_else(|| format!("does not have the format `{format}`"))
            }
            _ if matches!(found, Found::Money(_)) && !matches!(self.unit, Some(Unit::Measure(_))) => {
                quantity.of(found).map(|_| text)
            }
            _ if self.unit.is_some() => quantity.of(found).map(|number| number.normalize().to_string()),
            (_, Some(Reading::Amount)) => {
                Ok(quantity.of(found).ok().filter(|_| !text.contains('%')).map_or(text, |amount| amount.to_string()))
            }
            (_, Some(Reading::Choice)) => Ok(self.glossary().value(&text, Side::Page).map_or(text, str::to_owned)),
            // A bare number of minutes says nothing by itself, and few can read ISO 8601.
            _ => match quantity.usual().filter(|usual| usual.dimension == TIME && !matches!(found, Found::Text(_))) {
                Some(usual) if let Ok(count) = quantity.of(found) => {
                    Ok(format!("{} {}", count.normalize(), usual.symbol))
                }
                _ => Ok(text),
            },
        }
    }
}

/// A timestamp with its zone, as RFC 3339 writes it.
fn instant(text: &str) -> Option<String> {
    static STAMP: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^([0-9-]{10})[T ]([0-9]{2}:[0-9]{2})(:[0-5][0-9](?:\.[0-9]+)?)? ?(?:(Z)|([+-](?:[01][0-9]|2[0-3])):?([0-9]{2}))$").expect("the pattern is valid")
    });
    let parts = STAMP.captures(text)?;
    let zone = if parts.get(4).is_some() { "Z".to_owned() } else { format!("{}:{}", &parts[5], &parts[6]) };
    let stamp = format!("{}T{}{}{zone}", &parts[1], &parts[2], parts.get(3).map_or(":00", |seconds| seconds.as_str()));
    stamp.parse::<jiff::Timestamp>().is_ok().then_some(stamp)
}

/// RFC 3339 lets no unit between two others be left out.
fn iso_duration(seconds: u64) -> String {
    let parts = [(seconds / 3600, 'H'), (seconds / 60 % 60, 'M'), (seconds % 60, 'S')];
    let first = parts.iter().position(|(count, _)| *count > 0).unwrap_or(2);
    let last = parts.iter().rposition(|(count, _)| *count > 0).unwrap_or(2);
    parts[first..=last].iter().fold("PT".to_owned(), |text, (count, unit)| format!("{text}{count}{unit}"))
}

/// An absolute address, with the characters escaped that browsers leave and RFC 3986 forbids.
fn strict_uri(address: &str) -> Option<String> {
    static LAX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"%[0-9A-Fa-f]{2}|[\[\]{}|\\^`%]").expect("the pattern is valid"));
    let url = url::Url::parse(address).ok()?;
    let escape = |found: &regex::Captures| {
        if found[0].len() > 1 { found[0].to_owned() } else { format!("%{:02X}", found[0].as_bytes()[0]) }
    };
    Some(format!("{}{}", &url[..url::Position::BeforePath], LAX.replace_all(&url[url::Position::BeforePath..], escape)))
}

/// The formats that a value has as it stands, or not at all.
fn format_pattern(format: &str) -> Option<&'static Regex> {
    static PATTERNS: LazyLock<[(&str, Regex); 5]> = LazyLock::new(|| {
        let host = r"[a-z0-9]+(?:-+[a-z0-9]+)*(?:\.[a-z0-9]+(?:-+[a-z0-9]+)*)+";
        let byte = "(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])";
        [
            ("email", format!(r"[a-z0-9_%+'-]+(?:\.[a-z0-9_%+'-]+)*@{host}")),
            ("hostname", host.to_owned()),
            ("ipv4", format!(r"{byte}(?:\.{byte}){{3}}")),
            ("time", "(?:[01][0-9]|2[0-3])(?::[0-5][0-9]){2}(?:Z|[+-](?:[01][0-9]|2[0-3]):[0-5][0-9])".to_owned()),
            ("uuid", "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}".to_owned()),
        ]
        .map(|(name, pattern)| (name, Regex::new(&format!("(?i-u)^(?:{pattern})$")).expect("the pattern is valid")))
    });
    PATTERNS.iter().find(|(name, _)| *name == format).map(|(_, pattern)| pattern)
}
