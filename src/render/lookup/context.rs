//! Grows a matching block into a passage that can be understood alone.

use std::collections::BTreeSet;
use std::ops::Range;

use super::reader::Reader;
use super::sections::places_in;
use crate::page::BlockKind;
use crate::text::COLONS;

/// In tokens of text: how much of a section its name brings, and how much other words of its title do.
const NAMED_SECTION: usize = 1000;
const TITLED_SECTION: usize = 220;
/// A section, list or table is given whole up to this size.
const SMALL: usize = 130;
const SHORT_TERM: usize = 25;
/// What a lead-in or an item brings with it.
const LED: usize = 250;
/// A block of so few bytes may be a label or a value.
const SHORT_BYTES: usize = 60;

impl Reader<'_> {
    /// The blocks to show for the one at `place`. They are in its section, or in sections inside that.
    pub(super) fn context(&self, place: usize, is_named: bool) -> BTreeSet<usize> {
        let Some(home) = self.sections.home(place) else { return self.amid_text(place) };
        let section = &self.sections.all[home];
        if section.title.contains(&place) {
            return self.opening(home, is_named).collect();
        } else if self.fits(section.blocks.clone(), SMALL) {
            return section.blocks.clone().collect();
        }
        let mut shown = self.amid_text(place);
        // A long signature would cost more than the text, and the path has its start.
        let is_due = section.level.is_none() && self.fits(section.title.clone(), SHORT_TERM);
        shown.extend(section.title.clone().filter(|_| is_due));
        shown
    }

    /// A section if it fits, or else its start, up to the first section inside it if possible.
    fn opening(&self, section: usize, is_named: bool) -> Range<usize> {
        let (all, body) = (self.sections.all[section].blocks.clone(), self.sections.all[section].title.end);
        let mut end = all.start + self.fitting(all.clone(), if is_named { NAMED_SECTION } else { TITLED_SECTION });
        if end < all.end {
            let inner = (body + 1..end).find(|&place| self.sections.home(place) != Some(section));
            end = inner.unwrap_or(end);
            while end > body + 1 && (self.leads_in(end - 1) || self.sections.titled_by(end - 1).is_some()) {
                end -= 1;
            }
        }
        all.start..end.max(body + 1).min(all.end)
    }

    fn amid_text(&self, place: usize) -> BTreeSet<usize> {
        let home = self.sections.home(place);
        let is_beside = |&other: &usize| {
            other < self.blocks.len() && self.sections.home(other) == home && self.sections.titled_by(other).is_none()
        };
        let group = self.group(place);
        let whole = self.whole_of(place);
        let mut shown: BTreeSet<_> = group.clone().chain(self.header_beside(place)).collect();
        let is_set_off = whole.len() > 1 || self.blocks[place].kind == BlockKind::Code;
        let before = whole.start.checked_sub(1).filter(is_beside).filter(|&before| {
            let introduces = self.leads_in(before) || self.blocks[place].kind == BlockKind::Code;
            (introduces || self.is_label(before) && (is_set_off || self.shares_box(before, place)))
                && self.fits(before..before + 1, SMALL)
        });
        shown.extend(before);
        if let Some(next) = Some(group.end).filter(is_beside).filter(|_| group.end >= whole.end) {
            let is_led = self.leads_in(next - 1)
                || group.len() == 1 && self.is_label(next - 1)
                || self.blocks[next].kind == BlockKind::Code;
            let led = next..self.whole_of(next).end;
            shown.extend(led.clone().take(if is_led { self.fitting(led, LED) } else { 0 }));
        }
        shown.retain(is_beside);
        shown
    }

    /// The table or the innermost list that a block is in, or else the block.
    fn whole_of(&self, place: usize) -> Range<usize> {
        let (tree, rows) = (self.document.tree, self.rows_around(place));
        let list = tree.ancestors(self.blocks[place].node).find(|&above| matches!(tree.tag(above), "ul" | "ol"));
        let list = list.map(|list| places_in(self.document, list));
        let is_in_section = |list: &Range<usize>| self.sections.home(list.start) == self.sections.home(place);
        if rows.is_empty() { list.filter(is_in_section).unwrap_or(place..place + 1) } else { rows }
    }

    /// A block's table or list if that is small, or else the start of its item if it is in that, or else the block.
    fn group(&self, place: usize) -> Range<usize> {
        let tree = self.document.tree;
        let item = tree.lineage(self.blocks[place].node).find(|&above| matches!(tree.tag(above), "li" | "tr"));
        let whole = Some(self.whole_of(place)).filter(|whole| whole.len() > 1 && self.fits(whole.clone(), SMALL));
        let item = item.map(|item| places_in(self.document, item));
        let start = item.map(|item| item.start..item.start + self.fitting(item, LED));
        whole.or(start.filter(|start| start.contains(&place))).unwrap_or(place..place + 1)
    }

    fn leads_in(&self, place: usize) -> bool {
        self.blocks[place].kind != BlockKind::Code && self.text(place).ends_with(COLONS)
    }

    /// Short, and no sentence.
    fn is_label(&self, place: usize) -> bool {
        let text = self.text(place);
        self.blocks[place].kind == BlockKind::Paragraph
            && (text.len() <= SHORT_BYTES && !text.ends_with(['.', '!', '。']) || text.ends_with(['?', '？']))
    }

    /// Whether a label is not the end of the box before, as the value of another label is.
    fn shares_box(&self, label: usize, value: usize) -> bool {
        let tree = self.document.tree;
        let common = tree.common_ancestor(self.blocks[label].node, self.blocks[value].node);
        places_in(self.document, common).start == label || !self.is_label(value)
    }
}
