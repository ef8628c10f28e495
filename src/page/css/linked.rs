//! Gathers the style sheets that a page links and imports. Whoever has the means to get them does so.

use indexmap::IndexSet;
use url::Url;

use super::missing::{imported, missing};
use crate::page::parse::{Arrival, Limits, PageError, Part, Parts, resolve};
use crate::page::snapshot::Snapshot;
use crate::text::decode_page;

/// Real pages stay under a hundred.
const MAX_SHEETS: usize = 200;

#[derive(Default)]
pub struct LinkedSheets {
    parts: Parts,
    wanted: IndexSet<Url>,
    /// How many of those have been asked for.
    asked: usize,
    room: usize,
}

impl LinkedSheets {
    /// `place` is where the page lies: its address, or its folder.
    pub fn of(page: &Snapshot, place: Url, limits: &Limits) -> Self {
        let parts = Parts { base: Some(place.clone()), ..Parts::default() };
        let mut sheets = Self { parts, room: limits.bytes / 2, ..Self::default() };
        let declared = page.index().with_tag("base").iter().find_map(|&base| Some((base, page.attr(base, "href")?)));
        let declared = declared.and_then(|(base, address)| Some((base, resolve(Some(&place), address)?)));
        for (element, address) in missing(page) {
            let base = declared.as_ref().filter(|(base, _)| *base < element).map_or(&place, |(_, address)| address);
            sheets.want(base, &address);
        }
        sheets
    }

    fn want(&mut self, base: &Url, address: &str) {
        if self.wanted.len() < MAX_SHEETS {
            self.wanted.extend(resolve(Some(base), address));
        }
    }

    /// Each address is given once. A sheet that is added may bring more.
    pub fn next_wanted(&mut self) -> Option<Url> {
        self.wanted.get_index(self.asked).cloned().inspect(|_| self.asked += 1)
    }

    /// How many more bytes are taken.
    pub fn room(&self) -> usize {
        self.room
    }

    /// `place` is where redirects from `address` ended.
    pub fn add(&mut self, address: Url, place: Url, bytes: &[u8], charset: Option<&str>) {
        let Some(room) = self.room.checked_sub(bytes.len()) else { return };
        self.room = room;
        let text = decode_page(bytes, charset, None).text;
        imported(&text).for_each(|import| self.want(&place, &import));
        self.parts.by_address.insert(address, Part { text: text.into(), base: Some(place), is_page: false });
    }

    pub fn is_empty(&self) -> bool {
        self.parts.by_address.is_empty()
    }

    /// The text and the media query of the sheet that a `link` with these attributes brings, if it fits the `room`.
    #[cfg(feature = "lightpanda")]
    pub fn linked<'a>(
        &self,
        attribute: impl Fn(&str) -> Option<&'a str>,
        room: &mut usize,
    ) -> Option<(String, Option<&'a str>)> {
        let (address, media) = crate::page::parse::linked_sheet(attribute)?;
        let sheet = self.parts.get(self.parts.base.as_ref(), address)?;
        *room = room.checked_sub(sheet.text.len())?;
        Some((self.parts.with_imports(&sheet.text, sheet.base.as_ref(), room), media))
    }

    /// A sheet of the page itself, with those that it imports in their places.
    #[cfg(feature = "lightpanda")]
    pub fn with_imports(&self, sheet: &str, room: &mut usize) -> String {
        self.parts.with_imports(sheet, self.parts.base.as_ref(), room)
    }

    /// Reads the page with these sheets in the place of their links, as an archive's are.
    pub fn read_page(&self, arrival: &Arrival, bytes: &[u8], limits: &Limits) -> Result<Snapshot, PageError> {
        arrival.read_with(bytes, &self.parts, limits)
    }
}
