//! Gets out of addresses without end: calendars, facets, and paths that only grow.
//!
//! No address is cut for its looks, since an archive by date or a filtered list may be all that a site has. A page that
//! gives something new has all its links followed. Only from one that does not are suspect links rationed.

use rustc_hash::FxHashSet;

use super::address::{Address, Key, sign, site_of};
use super::error::Result;
use super::lore::Lore;
use super::store::{Note, Store};

/// How many links of one family are followed from barren pages before it must give something new.
const RATION: u64 = 30;
/// A month's name and a weekday's are not yet news.
const NEW_WORDS: usize = 3;
const MOST_WORDS: usize = 2000;
/// From so many segments on, a path that grows is suspect.
const DEEP: usize = 6;
const MOST_SEGMENTS: usize = 24;
const MOST_REPEATS: usize = 3;
const LONGEST_ADDRESS: usize = 2048;
/// A pager shows the numbers of so many pages on either side.
const PAGER_REACH: u64 = 10;

/// No real page has such an address.
pub fn is_absurd(link: &Address) -> bool {
    let repeats = |segment: &str| link.segments().filter(|other| *other == segment).count();
    link.url.as_str().len() > LONGEST_ADDRESS
        || link.segments().count() > MOST_SEGMENTS
        || link.segments().any(|segment| segment.contains(char::is_alphabetic) && repeats(segment) > MOST_REPEATS)
}

/// The family of a link that may be one of endless many.
pub fn suspect(link: &Address, from: &Address, lore: &Lore) -> Option<u64> {
    let choices = || link.parameters().filter(|pair| !lore.paging.is_match(pair));
    let is_new_thing =
        || choices().any(|pair| lore.identity.is_match(pair) && from.parameters().all(|own| own != pair));
    let narrows = || choices().count() > usize::from(link.url.path() != from.url.path() || from.url.query().is_some());
    if choices().any(|pair| lore.facet.is_match(pair)) {
        Some(shape(link))
    } else if lore.facet_path.is_match(link.url.path()) && link.segments().next() == from.segments().next() {
        Some(branch(link))
    } else if is_new_thing() {
        None
    } else if lore.dated.is_match(link.target()) || narrows() {
        Some(shape(link))
    } else {
        (link.segments().count() >= DEEP && link.lies_under(from)).then(|| branch(link))
    }
}

/// The family of a link that only varies or lengthens the address of its page.
pub fn near(link: &Address, from: &Address) -> Option<u64> {
    match link.url.path() == from.url.path() {
        true => Some(shape(link)),
        false => (link.lies_under(from) && !from.is_home()).then(|| branch(link)),
    }
}

fn shape(link: &Address) -> u64 {
    let pieces = link.url.path().split(|sign: char| sign.is_ascii_digit()).filter(|piece| !piece.is_empty());
    sign((site_of(&link.url), pieces.collect::<Vec<_>>()))
}

fn branch(link: &Address) -> u64 {
    sign((site_of(&link.url), link.segments().next()))
}

/// A page's text, less the numbers by which the pages of an endless list differ.
pub fn gist(text: &str, paging: Option<&str>) -> u64 {
    let number = |text: &str| text.trim_matches(|sign: char| !sign.is_ascii_digit()).parse::<u64>().ok();
    let Some(own) = paging.and_then(number) else { return sign(text) };
    let counts = |word: &&str| word.parse::<u64>().ok().is_none_or(|other| other.abs_diff(own) > PAGER_REACH);
    sign(words(text).filter(counts).collect::<Vec<_>>())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What tells whether a page gave anything new.
#[derive(Default)]
pub struct Yield {
    /// Of its text, and of the links that lead away from it.
    pub gist: u64,
    /// Its words, if it is of a suspect family.
    pub words: Vec<u64>,
    /// It says that its list has no more.
    pub is_exhausted: bool,
}

pub fn vocabulary(text: &str) -> Vec<u64> {
    let words: FxHashSet<_> = words(text).filter(|word| !word.contains(char::is_numeric)).map(sign).collect();
    words.into_iter().take(MOST_WORDS).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Harvest {
    Fruitful,
    /// It is suspect, and gave nothing new.
    Barren,
    /// It is empty, or says what another page has said. Then the links near it are suspect too.
    Echo,
}

/// `has_led_on` if the page had a new link that is neither suspect nor near it.
pub fn judge(store: &Store, family: Option<u64>, found: &Yield, has_led_on: bool) -> Result<Harvest> {
    let is_echo = store.add_notes(Note::Gist, [found.gist.into()])? == 0 || found.is_exhausted;
    let Some(family) = family else {
        return Ok(if is_echo && !has_led_on { Harvest::Echo } else { Harvest::Fruitful });
    };
    let words = found.words.iter().map(|&word| Key::from(family) << 64 | Key::from(word));
    if store.add_notes(Note::Word, words)? >= NEW_WORDS || has_led_on {
        store.set_note(Note::Barren, family.into(), 0)?;
        return Ok(Harvest::Fruitful);
    }
    Ok(if is_echo { Harvest::Echo } else { Harvest::Barren })
}

/// Takes one link from a family's ration, if any is left.
pub fn draw(store: &Store, family: u64) -> Result<bool> {
    let drawn = store.note(Note::Barren, family.into())?.unwrap_or_default();
    if drawn < RATION {
        store.set_note(Note::Barren, family.into(), drawn + 1)?;
    }
    Ok(drawn < RATION)
}
