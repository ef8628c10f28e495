//! Hands out tokens to lines that wait in order of importance.

use crate::text::count_tokens;

/// After this many lines that do not fit, the shorter ones further down are not searched for.
const MOST_SKIPS: usize = 3;

/// The tokens of a line with its line break. A break merges with the punctuation before it, so they are counted together.
pub fn cost(line: &str) -> usize {
    count_tokens(&format!("{line}\n"))
}

/// The cost of a line, if it is no more than `room`.
pub fn cost_within(line: &str, room: usize) -> Option<usize> {
    // A text of more bytes than this cannot fit, and need not be counted.
    (line.len() <= room.saturating_mul(16)).then(|| cost(line)).filter(|&cost| cost <= room)
}

/// Candidates for one section, most important first. A line is spelled and counted only when its turn comes.
pub struct Queue<'a> {
    waiting: std::collections::VecDeque<usize>,
    spell: Box<dyn Fn(usize) -> String + 'a>,
    /// The chosen lines, each with the index that gives its place in the section.
    pub taken: Vec<(usize, String)>,
    pub spent: usize,
}

impl<'a> Queue<'a> {
    pub fn new(order: impl IntoIterator<Item = usize>, spell: impl Fn(usize) -> String + 'a) -> Self {
        Self { waiting: order.into_iter().collect(), spell: Box::new(spell), taken: Vec::new(), spent: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Takes whole lines, in order, while they fit both `allowance` and what is `left` of the budget.
    pub fn take(&mut self, allowance: usize, left: &mut usize) {
        let mut room = allowance.min(*left);
        while let Some(line) = self.waiting.front().map(|&index| (self.spell)(index)) {
            let Some(cost) = cost_within(&line, room) else { break };
            room -= cost;
            *left -= cost;
            self.spent += cost;
            self.taken.extend(self.waiting.pop_front().map(|index| (index, line)));
        }
    }

    /// Uses up what is left: passes over a few lines that are too long.
    pub fn take_what_fits(&mut self, left: &mut usize) {
        for _ in 0..MOST_SKIPS {
            self.take(usize::MAX, left);
            self.waiting.pop_front();
        }
    }

    /// The chosen lines in their places.
    pub fn lines(&self) -> Vec<String> {
        let mut taken: Vec<_> = self.taken.iter().collect();
        taken.sort_by_key(|(index, _)| *index);
        taken.into_iter().map(|(_, line)| line.clone()).collect()
    }
}
