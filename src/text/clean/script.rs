//! Spells raised and lowered text on one line, so that it stays apart from its base.

const LEVEL: &str = "0123456789+-−–=()";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shift {
    Up,
    Down,
}

impl Shift {
    /// The text in Unicode's raised or lowered digits and signs, if it has no other characters.
    pub fn digits(self, text: &str) -> Option<String> {
        let forms = if self == Self::Up { RAISED } else { LOWERED };
        text.chars()
            .map(|c| LEVEL.chars().zip(forms.chars()).find_map(|(level, form)| (level == c).then_some(form)))
            .collect()
    }

    /// As `⁶`, `^n` or `_(i+1)`. Signs such as `®`, and what has brackets of its own, need no mark.
    pub fn spell(self, text: &str) -> String {
        let mark = if self == Self::Up { '^' } else { '_' };
        match self.digits(text) {
            Some(digits) => digits,
            None if !text.contains(char::is_alphanumeric) || text.starts_with('[') => text.to_owned(),
            None if text.chars().count() == 1 || is_bracketed(text) => format!("{mark}{text}"),
            None => format!("{mark}({text})"),
        }
    }
}

fn is_bracketed(text: &str) -> bool {
    text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).is_some_and(|inner| !inner.contains(['(', ')']))
}

#[cfg(test)]
mod tests {
    use super::Shift::{Down, Up};

    #[test]
    fn digits_shift_and_letters_get_a_mark() {
        let spelt =
            [Up.spell("−12"), Down.spell("2"), Up.spell("n"), Down.spell("i+1"), Up.spell("(k)"), Up.spell("®")];
        assert_eq!(spelt, ["⁻¹²", "₂", "^n", "_(i+1)", "^(k)", "®"]);
    }
}
