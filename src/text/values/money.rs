//! Reads amounts of money, with their currency where a sign or code stands beside them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

use super::number::{NumberHabits, Written};

/// No currency sign has more characters; it bounds the search on each side of a number.
const LONGEST_SIGN: usize = 8;

/// An exact amount.
#[derive(Debug, Clone, PartialEq)]
pub struct Money {
    pub amount: Decimal,
    pub currency: Option<Arc<Currency>>,
}

impl fmt::Display for Money {
    /// The amount alone. One with a fraction shows at least two decimals.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.amount.normalize();
        let has_cents = self.currency.as_ref().is_none_or(|currency| currency.decimals > 0);
        if amount.scale() == 1 || (amount.scale() == 0 && self.amount.scale() > 0 && has_cents) {
            amount.rescale(2);
        }
        amount.fmt(f)
    }
}

/// One currency, as packs describe it.
#[derive(Debug, Clone, PartialEq)]
pub struct Currency {
    pub code: String,
    pub decimals: u32,
    /// The mark before its decimals on pages in any language.
    pub decimal_mark: Option<char>,
    /// Signs that count on any page.
    pub signs: Vec<String>,
    /// Signs, or the code itself, that mean something else outside the currency's regions.
    pub local_signs: Vec<String>,
    pub regions: Vec<String>,
}

/// Currencies filed under their signs and codes.
#[derive(Debug, Default)]
pub struct Currencies {
    /// In the order of the packs; `true` marks a local sign.
    by_sign: FxHashMap<String, Vec<(Arc<Currency>, bool)>>,
}

impl Currencies {
    pub fn new(currencies: impl IntoIterator<Item = Arc<Currency>>) -> Self {
        let mut by_sign: FxHashMap<String, Vec<_>> = FxHashMap::default();
        for currency in currencies {
            for sign in currency.signs.iter().chain(&currency.local_signs).chain([&currency.code]) {
                by_sign.entry(sign.clone()).or_default().push((currency.clone(), currency.local_signs.contains(sign)));
            }
        }
        Self { by_sign }
    }
}

/// Reads money as one page writes it.
#[derive(Debug, Clone, Copy)]
pub struct MoneyReader<'a> {
    pub habits: &'a NumberHabits,
    pub currencies: &'a Currencies,
    /// The regions that the page may be meant for, likeliest first. They settle signs such as `$`.
    pub regions: &'a [String],
}

impl MoneyReader<'_> {
    /// The amounts that carry a sign or code; failing those, the first bare number that is no percentage.
    pub fn read(&self, text: &str) -> Vec<Money> {
        let text = &*closed_up(text);
        let signed = self.signed(text);
        if !signed.is_empty() {
            return signed;
        }
        let mut numbers = self.habits.scan(text).into_iter();
        let bare = numbers.find(|number| !text[number.span.end..].trim_start().starts_with('%'));
        bare.map(|number| Money { amount: number.value, currency: None }).into_iter().collect()
    }

    /// The amounts that carry a sign or code, in order.
    pub fn signed(&self, text: &str) -> Vec<Money> {
        self.placed(text).into_iter().map(|(_, money)| money).collect()
    }

    /// An amount as data declares it. There a point is the decimal mark, unless the currency has no decimals.
    pub fn declared(&self, text: &str, currency: Option<Arc<Currency>>) -> Option<Money> {
        let read = self.read(text).into_iter().next()?;
        let amount = match (self.habits.scan(text).as_slice(), &currency) {
            ([Written { span, doubt: Some(('.', fraction)), .. }], _)
                if span.len() == text.len() && currency.as_ref().is_none_or(|currency| currency.decimals > 0) =>
            {
                *fraction
            }
            ([number], Some(currency)) if number.span.len() == text.len() => {
                self.money(number, currency.clone()).amount
            }
            _ => read.amount,
        };
        Some(Money { amount, currency: currency.or(read.currency) })
    }

    /// The amounts that carry a sign or code, each with the bytes that it takes together with its sign.
    pub fn placed(&self, text: &str) -> Vec<(Range<usize>, Money)> {
        let numbers = self.habits.scan(text);
        let mut found = Vec::new();
        // A sign serves one number: text before this point is spent.
        let mut spent = 0;
        for (index, number) in numbers.iter().enumerate() {
            let Some(before) = text.get(spent..number.span.start) else { continue };
            let after = &text[number.span.end..];
            spent = number.span.end;
            if let Some((currency, length)) = self.sign_ending(before, number) {
                // In `$5 CAD` the code is the more exact.
                let code = self.sign_starting(after, number).filter(|(_, length)| after[..*length].trim().len() == 3);
                let code = code.filter(|(other, length)| after[..*length].ends_with(&other.code));
                let opens_next =
                    |length: usize| numbers.get(index + 1).is_some_and(|n| n.span.start <= spent + length + 1);
                let code = code.filter(|(_, length)| !opens_next(*length));
                let (currency, code_length) = code.unwrap_or((currency, 0));
                found.push((number.span.start - length..spent + code_length, self.money(number, currency)));
                spent += code_length;
            } else if let Some((currency, length)) = self.sign_starting(after, number) {
                let next = numbers.get(index + 1).filter(|next| next.span.start <= spent + length + 1);
                let (mut amount, mut end) = (self.money(number, currency), spent + length);
                match next {
                    // `2 $5.00`: the sign clings to the next number.
                    Some(next) if next.span.start == spent + length && after.starts_with(' ') => continue,
                    // `35€ 99`: the sign stands for the decimal mark.
                    Some(cents)
                        if cents.span.len() == 2 && cents.span.end == text.len() && number.value.scale() == 0 =>
                    {
                        amount.amount = amount.amount.saturating_add(cents.value * Decimal::new(1, 2));
                        end = cents.span.end;
                    }
                    _ => {}
                }
                spent = end;
                if let ([start], true) =
                    (&numbers[..index], found.is_empty() && matches!(before.trim(), "-" | "–" | "~"))
                {
                    found.extend(self.range_start(start, number, &amount).map(|least| (start.span.clone(), least)));
                }
                found.push((number.span.start..end, amount));
            }
        }
        found
    }

    /// The currency that a whole text names, by code or sign.
    pub fn currency(&self, text: &str) -> Option<Arc<Currency>> {
        let code = text.trim().to_uppercase();
        let by_code = self.currencies.by_sign.get(&code).into_iter().flatten().find(|(known, _)| known.code == code);
        by_code.map(|(currency, _)| currency.clone()).or_else(|| self.by_sign(text.trim(), None))
    }

    /// A code that is also a word counts anywhere beside a number with cents, and so does any sign of a currency with
    /// three decimals beside a number that has as many.
    fn by_sign(&self, sign: &str, beside: Option<&Written>) -> Option<Arc<Currency>> {
        let candidates = self.currencies.by_sign.get(sign)?;
        let at_home =
            self.regions.iter().find_map(|region| candidates.iter().find(|(c, _)| c.regions.contains(region)));
        let is_borne_out = |currency: &Currency| {
            beside.is_some_and(|number| match currency.decimals {
                3 => number.value.scale() == 3 || self.thousandths(number, currency).is_some(),
                _ => number.value.scale() == 2 && currency.code == sign,
            })
        };
        at_home
            .or_else(|| candidates.iter().find(|(currency, local)| !local || is_borne_out(currency)))
            .map(|(currency, _)| currency.clone())
    }

    /// Prices seldom have three decimals, so a doubtful mark groups unless the currency has that many.
    fn money(&self, number: &Written, currency: Arc<Currency>) -> Money {
        Money { amount: self.thousandths(number, &currency).unwrap_or(number.value), currency: Some(currency) }
    }

    /// The value of a number whose doubtful mark stands before the currency's three decimals.
    fn thousandths(&self, number: &Written, currency: &Currency) -> Option<Decimal> {
        let (mark, fraction) = number.doubt.filter(|_| currency.decimals == 3)?;
        [Some('.'), self.habits.decimal, currency.decimal_mark].contains(&Some(mark)).then_some(fraction)
    }

    /// The start of `10,00 – 20,00 €`, which shares the end's sign. In `Size 6 – 20,00 €` the two are not written alike.
    fn range_start(&self, start: &Written, end: &Written, signed: &Money) -> Option<Money> {
        let is_range = start.value < end.value && start.value.scale() == end.value.scale();
        let is_amount = start.span.start == 0 || start.value.scale() > 0;
        signed.currency.clone().filter(|_| is_range && is_amount).map(|currency| self.money(start, currency))
    }

    /// The currency whose sign ends `before`, and the bytes from the sign's start on.
    fn sign_ending(&self, before: &str, number: &Written) -> Option<(Arc<Currency>, usize)> {
        let rest = before.trim_end_matches([' ', '\u{a0}', ':']);
        let (first, _) = rest.char_indices().rev().take(LONGEST_SIGN).last()?;
        (first..rest.len()).filter(|&start| rest.is_char_boundary(start)).find_map(|start| {
            let (word, sign) = rest.split_at(start);
            let currency =
                self.by_sign(sign, Some(number)).filter(|_| !joins(word.chars().next_back(), sign.chars().next()))?;
            Some((currency, before.len() - start))
        })
    }

    /// The currency whose sign opens `after`, and the bytes up to the sign's end.
    fn sign_starting(&self, after: &str, number: &Written) -> Option<(Arc<Currency>, usize)> {
        // A dash may stand for zero cents, as in `19,- €`.
        let rest = after.strip_prefix([',', '.']).and_then(|rest| rest.strip_prefix(['-', '–', '—'])).unwrap_or(after);
        let rest = rest.trim_start();
        let last = rest.char_indices().nth(LONGEST_SIGN).map_or(rest.len(), |(at, _)| at);
        (1..=last).rev().filter(|&end| rest.is_char_boundary(end)).find_map(|end| {
            let (sign, word) = rest.split_at(end);
            let currency =
                self.by_sign(sign, Some(number)).filter(|_| !joins(sign.chars().next_back(), word.chars().next()))?;
            Some((currency, after.len() - word.len()))
        })
    }
}

/// Whether two neighbouring characters belong to one word.
fn joins(left: Option<char>, right: Option<char>) -> bool {
    [left, right].iter().all(|c| c.is_some_and(|c| c.is_alphabetic() && !crate::text::words::is_unspaced(c)))
}

/// Joins `119. 95`, which is what cents in an element of their own leave, where no more than a sign follows.
fn closed_up(text: &str) -> Cow<'_, str> {
    let joined = text.rsplit_once(['.', ',']).and_then(|(whole, rest)| {
        let (cents, sign) = rest.strip_prefix(' ')?.split_at_checked(2)?;
        let is_split = whole.trim_end().ends_with(char::is_numeric)
            && cents.bytes().all(|byte| byte.is_ascii_digit())
            && sign.trim().chars().count() <= 3
            && !sign.contains(char::is_numeric);
        is_split.then(|| format!("{}{}{cents}{sign}", whole.trim_end(), &text[whole.len()..=whole.len()]))
    });
    joined.map_or(text.into(), Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, region: &str) -> String {
        let words = |list: &str| list.split_whitespace().map(String::from).collect();
        let table = [("USD", "$", "", "us"), ("CAD", "$", "", "ca"), ("EUR", "€", "", ""), ("TOP", "", "TOP", "to")];
        let currencies = Currencies::new(table.map(|(code, signs, local, regions)| {
            let (signs, local_signs, regions) = (words(signs), words(local), words(regions));
            Arc::new(Currency { code: code.into(), decimals: 2, decimal_mark: None, signs, local_signs, regions })
        }));
        let reader =
            MoneyReader { habits: &NumberHabits::default(), currencies: &currencies, regions: &[region.into()] };
        let show = |money: &Money| format!("{money}{}", money.currency.as_ref().map_or("", |c| &c.code));
        reader.read(text).iter().map(show).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_sign_serves_one_number() {
        assert_eq!(read("10,5 € 12,00 €", "de"), "10.50EUR 12.00EUR");
        assert_eq!(read("Pack of 2 $5.00 $7", "us"), "5.00USD 7USD");
        assert_eq!(read("35€ 99", "fr"), "35.99EUR");
        assert_eq!(read("1.249,- €", "de"), "1249EUR");
    }

    #[test]
    fn the_region_or_a_code_settles_a_shared_sign() {
        assert_eq!(read("$5", "ca"), "5CAD");
        assert_eq!(read("$5", "de"), "5USD");
        assert_eq!(read("$5 CAD", "us"), "5CAD");
        assert_eq!(read("TOP 10", "us"), "10");
        assert_eq!(read("10.50 TOP", "us"), "10.50TOP");
    }

    #[test]
    fn cents_after_a_space_belong_to_the_amount() {
        assert_eq!(read("$119. 95", "us"), "119.95USD");
        assert_eq!(read("1.837, 32 €", "de"), "1837.32EUR");
        assert_eq!(read("$5, 12 pieces", "us"), "5USD");
    }

    #[test]
    fn a_range_shares_its_sign() {
        assert_eq!(read("10,00 – 20,00 €", "de"), "10.00EUR 20.00EUR");
        assert_eq!(read("Size 6 - 20 €", "de"), "20EUR");
    }

    #[test]
    fn an_amount_is_placed_with_its_sign() {
        let currency = |code: &str, sign: &str| {
            let (signs, local_signs, regions) = (vec![sign.into()], Vec::new(), Vec::new());
            Arc::new(Currency { code: code.into(), decimals: 2, decimal_mark: None, signs, local_signs, regions })
        };
        let currencies = Currencies::new([currency("USD", "$"), currency("EUR", "€")]);
        let reader = MoneyReader { habits: &NumberHabits::default(), currencies: &currencies, regions: &[] };
        let text = "was $ 7.50 USD, or 6,20 € now";
        let placed: Vec<_> = reader.placed(text).into_iter().map(|(span, _)| &text[span]).collect();
        assert_eq!(placed, ["$ 7.50 USD", "6,20 €"]);
    }

    #[test]
    fn a_percentage_is_no_amount() {
        assert_eq!(read("20% off: 39.9", "us"), "39.90");
    }
}
