//! Finds where the first sentence of a text ends.

use icu_properties::CodePointSetData;
use icu_properties::props::SentenceTerminal;

/// Fewer bytes than this say too little to stand alone, or to be worth leaving out.
const SHORTEST_PART: usize = 40;
/// A text with no sentence end within this many bytes is parted at a space.
const LONGEST_LEAD: usize = 500;
/// What ends a label, or a line that leads in the next.
pub const COLONS: [char; 2] = [':', '：'];
const CLOSERS: [char; 6] = ['"', '”', '’', ')', '」', '）'];

/// The length of the first sentence, or of the whole text if little follows that. A question goes with its answer.
pub fn lead_length(text: &str) -> usize {
    let searched = &text[..text.floor_char_boundary(LONGEST_LEAD)];
    let terminals = CodePointSetData::new::<SentenceTerminal>();
    let mut marks = searched
        .char_indices()
        .filter(|&(at, c)| at >= SHORTEST_PART && terminals.contains(c) && !matches!(c, '?' | '？' | '؟'));
    let end = marks.find_map(|(at, mark)| {
        let rest = text[at + mark.len_utf8()..].trim_start_matches(CLOSERS);
        let opens_next = rest.strip_prefix(' ').is_some_and(|next| !next.starts_with(char::is_lowercase));
        (!mark.is_ascii() || (opens_next && !ends_in_abbreviation(&text[..at]))).then_some(text.len() - rest.len())
    });
    let at_space = || searched.rfind(' ').filter(|_| searched.len() < text.len());
    end.or_else(at_space).filter(|end| text.len() - end >= SHORTEST_PART).unwrap_or(text.len())
}

/// Whether a text ends with a full stop or the like, before any closing quote or bracket.
pub fn ends_sentence(text: &str) -> bool {
    let last = text.trim_end_matches(CLOSERS).chars().next_back();
    last.is_some_and(|last| CodePointSetData::new::<SentenceTerminal>().contains(last))
}

/// As in `Mrs`, `J` or `e.g`.
fn ends_in_abbreviation(text: &str) -> bool {
    let word = text.rsplit(' ').next().unwrap_or_default();
    word.len() <= 3 && (word.starts_with(char::is_uppercase) || word.contains('.'))
}

#[cfg(test)]
mod tests {
    fn lead(text: &str) -> &str {
        &text[..super::lead_length(text)]
    }

    #[test]
    fn ends_at_a_sentence_but_not_at_an_abbreviation_or_a_decimal() {
        let first = "The old ferry on the northern route, says Dr. Vik, costs 4.50 \"at most.\"";
        assert_eq!(lead(&format!("{first} It sails twice a day in summer and once in winter.")), first);
        let first = "この橋は三週間早く土曜日の朝に再び開通します。";
        assert_eq!(lead(&format!("{first}床板はすべて新しいものに取り替えられました。")), first);
    }

    #[test]
    fn a_question_is_not_parted_from_its_answer() {
        let first = "Do two kilns on the same circuit share one fuse? No, each has its own.";
        assert_eq!(lead(&format!("{first} Ask an electrician before you add a third one to the shed.")), first);
    }

    #[test]
    fn a_short_rest_stays_and_an_endless_sentence_is_parted() {
        let text = "The footbridge by the mill reopens on Saturday. Not for bikes.";
        assert_eq!(lead(text), text);
        assert_eq!(lead(&"word ".repeat(200)).len(), 499);
    }
}
