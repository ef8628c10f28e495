//! Says what changed between two views of one document, within a token budget.

use std::collections::{HashMap, HashSet};

use super::appearance::change_of_appearance;
use super::attention::{change_of_caret, change_of_focus, change_of_selection, focused_control};
use super::formats::changes_of_format;
use super::look::{Item, View};
use super::order::change_of_order;
use crate::driver::answer::{Changes, Lines, quote};
use crate::text::count_tokens;

const MAX_GONE_NAMED: usize = 8;
const MAX_TEXT_CHARS: usize = 300;
const MAX_LABEL_CHARS: usize = 40;

/// The difference between two views, as lines.
#[derive(Default)]
pub struct Diff {
    head: Vec<String>,
    new: Vec<String>,
    changed: Vec<String>,
    gone: Vec<String>,
    text: Vec<String>,
    /// The control that was acted on.
    acted_on: Option<u32>,
    /// So little of the earlier page is left that a map would say it better.
    pub is_upheaval: bool,
}

impl Diff {
    pub fn between(before: &View, after: &View, acted_on: Option<u32>) -> Self {
        let mut diff = Self { acted_on, ..Self::default() };
        if std::ptr::eq(before, after) {
            return diff;
        }
        diff.compare_heads(before, after);
        let kept = diff.compare_controls(before, after);
        diff.compare_text(before, after);
        let path = |view: &View| view.snapshot.address().map(|url| url.path().to_owned());
        let replaced = diff.new.len() > kept.max(5) && before.controls().len() > 2 * kept;
        diff.is_upheaval = before.document != after.document || path(before) != path(after) || replaced;
        if !diff.is_upheaval {
            let moved = acted_on.or_else(|| Some(focused_control(after)?.reference));
            diff.head.extend(change_of_order(before, after, moved));
            diff.head.extend(changes_of_format(before, after));
        }
        diff
    }

    pub fn add_attention(&mut self, before: &View, after: &View) {
        self.head.extend(change_of_focus(before, after, self.acted_on));
        self.head.extend(change_of_selection(before, after));
    }

    /// Adds what is worth telling only where no text or control has changed. A moved focus explains a new look.
    pub fn add_lesser_change(&mut self, before: &View, after: &View) {
        if self.is_empty() && !std::ptr::eq(before, after) {
            self.head.extend(change_of_appearance(before, after).or_else(|| change_of_caret(before, after)));
        }
    }

    pub fn add_line(&mut self, line: String) {
        self.head.push(line);
    }

    fn compare_heads(&mut self, before: &View, after: &View) {
        let (were, are) = (before.head(), after.head());
        self.head.extend(are.iter().filter(|line| !were.contains(line)).cloned());
        let remains = |kind: &&String| after.study.reading.barriers.iter().any(|barrier| barrier.kind == **kind);
        let lifted = before.study.reading.barriers.iter().map(|barrier| &barrier.kind).filter(|kind| !remains(kind));
        self.head.extend(lifted.map(|kind| format!("Barrier gone: {kind}")));
    }

    /// Gives the number of controls that both views have.
    fn compare_controls(&mut self, before: &View, after: &View) -> usize {
        let mut earlier: HashMap<u32, &Item> =
            before.controls().iter().map(|control| (control.reference, control)).collect();
        let (mut covered, mut freed) = (0, 0);
        for control in after.controls() {
            let Some(old) = earlier.remove(&control.reference) else {
                self.new.push(control.line());
                continue;
            };
            covered += usize::from(control.covered && !old.covered);
            freed += usize::from(old.covered && !control.covered);
            if control.differs_from(old) {
                self.changed.push(control.line());
            }
        }
        self.head.extend((covered > 0).then(|| format!("A dialog or overlay now covers {covered} controls.")));
        self.head.extend((freed > 0).then(|| format!("{freed} controls are no longer covered.")));
        let gone = before.controls().iter().filter(|control| earlier.contains_key(&control.reference));
        self.gone = gone.map(|control| format!("[{}] {}", control.reference, quote(&control.name, 30))).collect();
        before.controls().len() - self.gone.len()
    }

    fn compare_text(&mut self, before: &View, after: &View) {
        let mut unseen: HashMap<&str, usize> = HashMap::new();
        before.study.lines.iter().for_each(|line| *unseen.entry(&line.text).or_default() += 1);
        let mut told = HashSet::new();
        for (index, line) in after.study.lines.iter().enumerate() {
            match unseen.get_mut(line.text.as_str()) {
                Some(count @ 1..) => *count -= 1,
                // The mark keeps a page's text from passing for a line of ours.
                _ if !line.is_control && told.insert(&line.text) => {
                    let caution = if line.is_suspect { "(caution) " } else { "" };
                    let label = label(after, index).filter(|label| !told.contains(label));
                    let label = label.map(|label| format!("{} | ", quote(label, MAX_LABEL_CHARS))).unwrap_or_default();
                    self.text.push(format!("> {caution}{label}{}", quote(&line.text, MAX_TEXT_CHARS)));
                }
                _ => {}
            }
        }
        let removed: Vec<_> =
            before.study.lines.iter().filter(|line| !line.is_control && unseen[line.text.as_str()] > 0).collect();
        if let ([first, rest @ ..], true) = (&removed[..], self.text.is_empty()) {
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more lines", rest.len()) };
            self.head.push(format!("Text gone: {:?}{more}", quote(&first.text, 60)));
        }
    }

    pub fn is_empty(&self) -> bool {
        [&self.head, &self.new, &self.changed, &self.gone, &self.text].iter().all(|lines| lines.is_empty())
    }

    /// The sections take turns at the budget, so that a long one starves no other.
    pub fn within(self, budget: usize) -> Changes {
        /// For the headings and the counts of what was left out.
        const RESERVE: usize = 50;
        let more = self.gone.len().saturating_sub(MAX_GONE_NAMED);
        let named = self.gone[..self.gone.len() - more].join(", ");
        let gone = (!named.is_empty())
            .then(|| if more > 0 { format!("Gone: {named} and {more} more") } else { format!("Gone: {named}") });
        let sections = [self.head.into_iter().chain(gone).collect(), self.changed, self.new, self.text];
        let (mut left, mut shown) = (budget.saturating_sub(RESERVE), [0; 4]);
        for turn in 0..sections.iter().map(Vec::len).max().unwrap_or(0) {
            for (lines, shown) in sections.iter().zip(&mut shown).filter(|(_, shown)| **shown == turn) {
                if let Some(rest) = lines.get(turn).and_then(|line| left.checked_sub(count_tokens(line) + 1)) {
                    (left, *shown) = (rest, turn + 1);
                }
            }
        }
        let [page, changed, new, text] = std::array::from_fn(|section| {
            let (shown, more) = sections[section].split_at(shown[section]);
            Lines { shown: shown.to_vec(), more: more.len() }
        });
        Changes { page, changed, new, text }
    }
}

/// The words before a line that is only a number, if the two have an element to themselves.
fn label(view: &View, index: usize) -> Option<&String> {
    let lines = &view.study.lines;
    let (line, label) = (&lines[index], &lines[index.checked_sub(1)?]);
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    if has_words(&line.text) || !has_words(&label.text) || label.text.len() > MAX_LABEL_CHARS || label.is_suspect {
        return None;
    }
    let around = view.snapshot.common_ancestor(label.holder, line.holder);
    let earlier = index.checked_sub(2).map(|earlier| lines[earlier].holder);
    earlier.is_none_or(|earlier| !view.snapshot.contains(around, earlier)).then_some(&label.text)
}
