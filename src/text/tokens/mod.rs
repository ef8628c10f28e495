//! Counts cl100k tokens.

mod pieces;
mod table;
mod vocabulary;

use super::clean::clip;

/// No token spans more characters of real text, so a longer text can be cut before it is counted.
const CHARS_PER_TOKEN_AT_MOST: usize = 12;

pub fn count_tokens(text: &str) -> usize {
    pieces::pieces(text).map(|piece| vocabulary::count(piece.as_bytes())).sum()
}

/// Shortens a text until it has at most `limit` tokens.
pub fn clip_to_tokens(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let mut clipped = clip(text, limit.saturating_mul(CHARS_PER_TOKEN_AT_MOST));
    loop {
        let (tokens, chars) = (count_tokens(&clipped), clipped.chars().count());
        if tokens <= limit {
            return clipped;
        } else if chars <= 1 {
            return String::new();
        }
        clipped = clip(&clipped, (chars * limit / tokens).min(chars - 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_what_tiktoken_counts() {
        let parts = "a|the| |  |\n|\r\n|\t|\u{a0}|\u{3000}|'s|'LL|'|ſ|É|é|e\u{301}|1|2024|½|٣|.|[|—|€|🎂|鬱|장바구니|หน้า|कि|\0|ing|aaaaaaa";
        let (parts, mut rng): (Vec<_>, _) = (parts.split('|').collect(), fastrand::Rng::with_seed(3));
        let random = (0..5000).map(|_| (0..rng.usize(..12)).map(|_| parts[rng.usize(..parts.len())]).collect());
        let whole = [
            include_str!("../../../README.md"),
            include_str!("../../../locales/ko.yaml"),
            include_str!("../../../locales/zh.yaml"),
        ];
        for text in random.chain(whole.map(String::from)).chain(["ab".repeat(2000)]) {
            assert_eq!(count_tokens(&text), tiktoken_rs::cl100k_base_singleton().count_ordinary(&text), "{text:?}");
        }
    }

    #[test]
    fn clips_any_script_to_the_limit() {
        for text in ["plain words again ", "鬱蒼とした森", "🎂"] {
            for limit in [0, 1, 7, 50] {
                let tokens = count_tokens(&clip_to_tokens(&text.repeat(100), limit));
                assert!(tokens <= limit && tokens + 12 >= limit, "{text}: {tokens} of {limit}");
            }
        }
    }
}
