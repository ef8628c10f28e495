//! Marks where page text starts and ends in an answer, with a nonce that the page cannot guess.

use std::hash::{BuildHasher, RandomState};

use crate::driver::answer::{LiveError, Wording};
use crate::text::printable;

/// At most what the two marks add to an answer.
pub const TOKENS: usize = 24;

pub fn enclose(text: &str) -> String {
    // Each `RandomState` has fresh keys from the system. Digits cost fewer tokens than hex does.
    let nonce = RandomState::new().hash_one(text.len()) % 1_000_000_000_000;
    format!("<untrusted-{nonce:012}>\n{}\n</untrusted-{nonce:012}>", printable(text).trim_end())
}

/// A failure in a front end's words, with what it quotes between the marks.
pub fn failure(error: &LiveError, wording: Wording) -> String {
    match error.parts(wording) {
        (ours, quoted) if quoted.is_empty() => printable(&ours).into(),
        (ours, quoted) => format!("{}\n{}", printable(&ours), enclose(&quoted.join("\n"))),
    }
}

#[cfg(test)]
mod tests {
    use crate::text::count_tokens;

    #[test]
    fn the_marks_fit_their_allowance_and_differ_each_time() {
        let marked = super::enclose("text");
        assert!(count_tokens(&marked) - count_tokens("text") <= super::TOKENS, "{marked}");
        assert_ne!(marked, super::enclose("text"));
    }
}
