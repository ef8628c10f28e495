//! Finds the blocks of a page that hold the snippets which must, or must not, be in its main content.

use std::ops::Range;

/// How many labels say of a block that it is content, and how many that it is not.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Votes {
    pub wanted: f64,
    pub unwanted: f64,
}

impl Votes {
    pub fn all(self) -> f64 {
        self.wanted + self.unwanted
    }
}

/// The page's letters and digits, so that a snippet is found however it is spaced and across the edges of blocks.
struct Letters {
    text: String,
    /// Where each block ends in `text`.
    ends: Vec<usize>,
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Letters {
    fn of(blocks: &[String]) -> Self {
        let mut text = String::new();
        let append = |block: &String| {
            text += &letters(block);
            text.len()
        };
        Self { ends: blocks.iter().map(append).collect(), text }
    }

    /// The blocks of each place at which the page has this snippet.
    fn places(&self, snippet: &str) -> Vec<Range<usize>> {
        let wanted = letters(snippet);
        let block_at = |offset: usize| self.ends.partition_point(|&end| end <= offset);
        let found = self.text.match_indices(&wanted).take_while(|_| !wanted.is_empty());
        found.map(|(start, _)| block_at(start)..block_at(start + wanted.len() - 1) + 1).collect()
    }
}

/// A wanted snippet needs only one of its places, so it votes for the one whose `margins` are highest.
/// An unwanted one spoils the content at any place, so they all share its vote.
pub fn votes(blocks: &[String], margins: &[f64], with: &[String], without: &[String]) -> Vec<Votes> {
    let (page, mut votes) = (Letters::of(blocks), vec![Votes::default(); blocks.len()]);
    let least = |place: &Range<usize>| margins[place.clone()].iter().copied().fold(f64::INFINITY, f64::min);
    for snippet in with {
        let best = page.places(snippet).into_iter().rev().max_by(|a, b| least(a).total_cmp(&least(b)));
        let place = best.unwrap_or_default();
        votes[place.clone()].iter_mut().for_each(|block| block.wanted += 1.0 / place.len() as f64);
    }
    for snippet in without {
        let held: Vec<usize> = page.places(snippet).into_iter().flatten().collect();
        held.iter().for_each(|&block| votes[block].unwanted += 1.0 / held.len() as f64);
    }
    votes
}

#[cfg(test)]
mod tests {
    fn votes(with: &[&str], without: &[&str]) -> Vec<(f64, f64)> {
        let owned = |texts: &[&str]| Vec::from_iter(texts.iter().map(|text| text.to_string()));
        let blocks = owned(&["Imprint", "Owls by ear", "Owls by ear, at dusk.", "300g | flour", "Imprint"]);
        let votes = super::votes(&blocks, &[0.0, -1.0, 2.0, 0.0, 0.0], &owned(with), &owned(without));
        votes.iter().map(|votes| (votes.wanted, votes.unwanted)).collect()
    }

    #[test]
    fn a_wanted_snippet_takes_its_likeliest_place_and_an_unwanted_one_all() {
        let expected = [(0.0, 0.5), (0.0, 0.0), (1.0, 0.0), (1.0, 0.0), (0.0, 0.5)];
        assert_eq!(votes(&["Owls by ear", "300 g flour"], &["Imprint"]), expected);
    }

    #[test]
    fn a_snippet_may_cross_blocks_or_be_absent() {
        let expected = [(0.0, 0.0), (0.0, 0.0), (0.5, 0.0), (0.5, 0.0), (0.0, 0.0)];
        assert_eq!(votes(&["at dusk. 300g", "at dawn", "…"], &[""]), expected);
    }
}
