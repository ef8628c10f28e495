//! Reads a query: words and filters, parted by white space, `;`, `&&` or `AND`.

use regex::Regex;

use crate::dsl::Pattern;
use crate::render::lookup::LookupError;
use crate::text::{fold, quote};

const MAX_CHARS: usize = 500;
const KEYS: [&str; 8] = ["type", "role", "group", "intent", "id", "label", "placeholder", "href"];
const FILTERS: &str = "type: group: intent: id: label~ placeholder~ href:";

#[derive(Debug)]
pub(super) enum Filter {
    /// Like `Intent` and `Id`, it holds if one of its values does.
    Type(Vec<String>),
    Intent(Vec<String>),
    Id(Vec<String>),
    /// Its value and the words after it. Only the page can tell where a name without quotes ends.
    Group(Vec<String>),
    Label(Text),
    Placeholder(Text),
    Href(Text),
}

#[derive(Debug)]
pub(super) enum Text {
    Part(String),
    Pattern(Regex),
}

/// Free words and filters, all of which must hold.
#[derive(Debug)]
pub struct Query {
    pub(super) written: String,
    pub(super) words: Vec<String>,
    pub(super) filters: Vec<Filter>,
    /// What looks like a filter, and was taken as words.
    pub(super) notes: Vec<String>,
}

impl Query {
    pub fn parse(written: &str) -> Result<Self, LookupError> {
        let empty = || LookupError::Filter("Give a few words, or filters such as type:button label~cart.".into());
        if written.chars().count() > MAX_CHARS {
            return Err(empty());
        }
        let mut query = Self { written: written.into(), words: Vec::new(), filters: Vec::new(), notes: Vec::new() };
        let clauses = clauses(written);
        clauses.iter().try_for_each(|terms| query.add(terms))?;
        if !query.filters.is_empty() && clauses.iter().flatten().any(|term| ["OR", "||", "NOT"].contains(&&**term)) {
            let why = "All words and filters must hold; there is no OR or NOT. Write type:link,button or label~/a|b/.";
            return Err(LookupError::Filter(why.into()));
        }
        if query.words.is_empty() && query.filters.is_empty() { Err(empty()) } else { Ok(query) }
    }

    fn add(&mut self, terms: &[String]) -> Result<(), LookupError> {
        let mut terms = terms.iter().peekable();
        while let Some(term) = terms.next() {
            let mut next = || terms.next_if(|term| filter_in(term).is_none()).map(String::as_str);
            // `Order ID: 7` is text, so a space may follow only a key as it is documented.
            let spaced = || term.strip_suffix([':', '~']).filter(|key| KEYS.contains(key));
            let Some((key, value)) = filter_in(term).or_else(|| Some((spaced()?.to_owned(), next()?))) else {
                self.add_words(term);
                continue;
            };
            let mut values = || {
                let mut list = value.to_owned();
                while let Some(more) = list.ends_with(',').then(&mut next).flatten() {
                    list.push_str(more);
                }
                let values: Vec<_> = list.split(',').map(str::trim).filter(|one| !one.is_empty()).collect();
                if values.is_empty() { vec![list] } else { values.into_iter().map(String::from).collect() }
            };
            self.filters.push(match key.as_str() {
                "type" | "role" => Filter::Type(values()),
                "intent" => Filter::Intent(values()),
                "id" => Filter::Id(values()),
                "group" => Filter::Group([value].into_iter().chain(std::iter::from_fn(next)).map(Into::into).collect()),
                "label" => Filter::Label(Text::parse(value, fold)?),
                "placeholder" => Filter::Placeholder(Text::parse(value, fold)?),
                _ if takes_pattern(&term[..term.len().min("href~".len())]) => {
                    Filter::Href(Text::parse(value, str::to_lowercase)?)
                }
                _ => Filter::Href(Text::Part(value.to_lowercase())),
            });
        }
        Ok(())
    }

    fn add_words(&mut self, term: &str) {
        self.words.extend(fold(term).split_whitespace().map(str::to_owned));
        let Some((key, value)) = term.split_once([':', '~', '=']) else { return };
        let is_name = key.len() > 1 && key.chars().all(|letter| letter.is_ascii_alphabetic() || "_-".contains(letter));
        if is_name && !value.starts_with(':') && !value.starts_with("//") && (!value.is_empty() || KEYS.contains(&key))
        {
            let term = quote(term, 60);
            self.notes.push(format!("{term:?} is no filter, so it was taken as words. The filters are {FILTERS}"));
        }
    }
}

impl Text {
    /// A pattern without flags ignores case.
    fn parse(value: &str, plain: fn(&str) -> String) -> Result<Self, LookupError> {
        let Some((pattern, flags)) = pattern_in(value) else { return Ok(Self::Part(plain(value).trim().into())) };
        let wrong = |why: &str| LookupError::Filter(format!("{why}. Write a part of the text, or /pattern/i."));
        if flags.contains(|flag| !"imsxgu".contains(flag)) {
            return Err(wrong("A pattern's flags are i, m, s and x"));
        }
        let flags = if flags.is_empty() { "i" } else { flags };
        let flags: String = "imsx".chars().filter(|&flag| flags.contains(flag)).collect();
        let checked = Pattern::checked(&format!("(?u{flags}){pattern}"), |_| Ok(()));
        let regex = checked.and_then(|checked| checked.regex().cloned().ok_or_else(String::new));
        regex.map(Self::Pattern).map_err(|why| wrong(&format!("The query cannot be read ({why})")))
    }
}

/// A known key in lower case, and a value that is not empty.
fn filter_in(term: &str) -> Option<(String, &str)> {
    let (key, value) = term.split_once([':', '~'])?;
    Some((key.to_lowercase(), value)).filter(|(key, _)| KEYS.contains(&key.as_str()) && !value.is_empty())
}

/// `href:/orders/` is a path.
fn takes_pattern(opening: &str) -> bool {
    ["label~", "label:", "placeholder~", "placeholder:", "href~"].iter().any(|own| own.eq_ignore_ascii_case(opening))
}

fn pattern_in(value: &str) -> Option<(&str, &str)> {
    let (pattern, flags) = value.strip_prefix('/')?.rsplit_once('/')?;
    (!pattern.is_empty() && flags.chars().all(|flag| flag.is_ascii_alphabetic())).then_some((pattern, flags))
}

/// The pattern that a text starts with. It may hold spaces, quotes and `;`, but no further filter.
fn leading_pattern(text: &str) -> Option<&str> {
    let is_gap = |letter: char| letter.is_whitespace() || letter == ';';
    let ends = text.match_indices(is_gap).map(|(end, _)| end).chain([text.len()]);
    let is_whole = |pattern: &str| (pattern.len() - pattern.trim_end_matches('\\').len()).is_multiple_of(2);
    ends.map(|end| &text[..end])
        .take_while(|start| start.split(is_gap).all(|word| filter_in(word).is_none()))
        .find(|start| pattern_in(start).is_some_and(|(pattern, _)| is_whole(pattern)))
}

/// The terms of each part between separators, without their quotes.
fn clauses(written: &str) -> Vec<Vec<String>> {
    let (mut clauses, mut terms, mut term) = (Vec::new(), Vec::new(), String::new());
    let (written, mut is_quoted) = (format!("{written}\n"), false);
    let mut rest = written.as_str();
    while let Some(letter) = rest.chars().next() {
        let pattern = (!is_quoted && takes_pattern(&term)).then(|| leading_pattern(rest)).flatten();
        let piece = pattern.unwrap_or(&rest[..if rest.starts_with("&&") { 2 } else { letter.len_utf8() }]);
        rest = &rest[piece.len()..];
        let parts = matches!(piece, ";" | "&&");
        if piece == "\"" {
            is_quoted = !is_quoted;
        } else if (is_quoted || !parts && !letter.is_whitespace()) && !rest.is_empty() {
            term.push_str(piece);
        } else {
            let (done, is_last) = (std::mem::take(&mut term), rest.is_empty());
            let parts = parts || done == "AND";
            terms.extend(Some(done).filter(|done| !done.is_empty() && done != "AND"));
            clauses.extend((parts || is_last).then(|| std::mem::take(&mut terms)));
        }
    }
    clauses
}
