//! Says whether a field holds what it was given, its own formatting aside.

use crate::browser::Held;

/// What masks put between digits, and take out of them.
const SEPARATORS: &str = " \u{a0}\u{202f}-./():,+_'";

/// For a field of one line, which may be masked, one of several boxes, or the end of a row of chips.
pub fn line_holds(held: &Held, before: &Held, wanted: &str) -> bool {
    let is_spread = (2..=held.boxes.len()).any(|boxes| is_formatted(&held.boxes[..boxes].concat(), wanted));
    let passed_on = wanted.strip_suffix(held.text.trim()).map(essence).filter(|passed| !passed.is_empty());
    let is_chipped = passed_on.is_some_and(|passed| {
        let count = |held: &Held| essence(&held.beside).matches(&passed).count();
        wanted.contains([',', ';', ' ']) && count(held) > count(before)
    });
    is_formatted(&held.text, wanted)
        || held.typed.as_ref().is_some_and(|typed| is_formatted(typed, wanted))
        || is_spread
        || is_chipped
}

/// Whether a mask could have made `held` of `wanted` without changing what it says.
fn is_formatted(held: &str, wanted: &str) -> bool {
    let (held, wanted) = (held.trim().to_lowercase(), wanted.trim().to_lowercase());
    if held == wanted {
        return true;
    }
    // To lose a point or a sign, or to gain one, changes an amount.
    let amount = held.trim_matches(|sign: char| !sign.is_ascii_digit() && sign != '-');
    let (helds, wanteds) = (readings(amount), readings(&wanted));
    if !helds.is_empty() && !wanteds.is_empty() {
        return helds.iter().any(|held| wanteds.contains(held));
    }
    let (kept, given) = (essence(&held), essence(&wanted));
    let is_numeric = 2 * given.chars().filter(char::is_ascii_digit).count() >= given.chars().count();
    let may_go = |sign: char| if is_numeric { SEPARATORS.contains(sign) } else { sign.is_whitespace() || sign == '-' };
    let mut rest = held.chars();
    let has_all = wanted.chars().filter(|&sign| !may_go(sign)).all(|sign| rest.any(|other| other == sign));
    let has_dialling_code =
        held.starts_with('+') && !given.is_empty() && kept.strip_suffix(&given).is_some_and(|code| code.len() <= 3);
    has_all && (kept == given || has_dialling_code)
}

/// The numbers that a text can be, with a point or with a comma before its decimals.
fn readings(text: &str) -> Vec<f64> {
    let read = |point: char| {
        let (whole, decimals) = text.split_once(point).unwrap_or((text, "0"));
        let groups: Vec<_> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
        let is_grouped = groups[1..].iter().all(|group| (2..=3).contains(&group.len()))
            && (groups.len() == 1 || groups[groups.len() - 1].len() == 3);
        let number = format!("{}.{decimals}", groups.concat());
        // Beyond this many digits it is a code, which a float would round.
        let is_plain = number.len() <= 16 && number.chars().all(|sign| sign.is_ascii_digit() || "-.".contains(sign));
        number.parse().ok().filter(|_| is_grouped && is_plain && !text.is_empty())
    };
    ['.', ','].into_iter().filter_map(read).collect()
}

fn essence(text: &str) -> String {
    text.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The lines that say something. Editors differ in whether paragraphs have an empty line between them.
pub fn lines(text: &str) -> Vec<String> {
    let plain = text.replace('\u{a0}', " ").replace(['\u{200b}', '\u{2060}', '\u{feff}'], "");
    plain.lines().map(str::trim_end).filter(|line| !line.is_empty()).map(String::from).collect()
}

/// Like [`lines`], less the marks that an editor of rich text turns into formatting or into typography.
pub fn prose(text: &str) -> Vec<String> {
    let unmarked = |line: &String| {
        let numbered = line.trim_start_matches(|sign: char| sign.is_ascii_digit()).strip_prefix(". ");
        let line = numbered.or(line.strip_prefix("- ")).unwrap_or(line).trim_start_matches(['#', '>', '*']);
        let line = line.replace("...", "…").replace("--", "-").replace(['–', '—'], "-");
        let line = line.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace(['*', '_', '`', '~'], "");
        line.strip_prefix(' ').filter(|rest| !rest.starts_with(' ')).unwrap_or(&line).to_owned()
    };
    lines(text).iter().map(unmarked).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_may_format() {
        for (wanted, held) in [
            ("7305518246", "730-551-8246"),
            ("555-010-0123", "+1 (555) 010-0123"),
            ("4111 1111 1111 1111", "4111111111111111"),
            ("n1 9gu", "N1 9GU"),
            ("1250", "$1,250.00"),
            ("12.5", "12,50 €"),
            ("03", "3"),
            ("01022031", "01.02.2031"),
            ("123456789", "123 456 789"),
            ("", "___-___"),
        ] {
            assert!(is_formatted(held, wanted), "{wanted} as {held}");
        }
    }

    #[test]
    fn a_mask_may_not_change_what_is_said() {
        for (wanted, held) in [
            ("12.50", "1250"),
            ("1250", "12.50"),
            ("-5", "5"),
            ("150", "100"),
            ("HARVEST-2031-EXTRA", "HARVEST-2031"),
            ("ada.byron@example.test", "adabyronexampletest"),
            ("2031-05-14", "2031-05-12"),
            ("new", "oldnew"),
            ("", "old"),
            ("?", ""),
            ("41111111111111111", "41111111111111112"),
        ] {
            assert!(!is_formatted(held, wanted), "{wanted} as {held}");
        }
    }

    #[test]
    fn text_that_went_on_to_boxes_or_chips_counts() {
        let boxes =
            Held { text: "4".into(), boxes: ["4", "0", "2", "Ada"].map(String::from).into(), ..Held::default() };
        assert!(line_holds(&boxes, &Held::default(), "402"));
        assert!(!line_holds(&boxes, &Held::default(), "4029"));
        let chips = Held { text: "blue".into(), beside: "Tags red ×".into(), ..Held::default() };
        assert!(line_holds(&chips, &Held::default(), "red, blue"));
        assert!(!line_holds(&chips, &chips, "red, blue"));
    }

    #[test]
    fn indentation_counts_and_typography_does_not() {
        assert_eq!(prose("# It's **so**...\n\n- one"), prose("It’s so…\none"));
        assert_ne!(prose("if a:\n    b"), prose("if a:\nb"));
    }
}
