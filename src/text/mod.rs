//! Reads plain text: words, amounts, dates and token counts. What the words are comes from packs.

mod clean;
mod decode;
mod language;
mod suffixes;
mod tokens;
mod values;
mod wildcard;
mod words;

pub use clean::{JOINT, cards_in, is_card_number, merged, replace_places};
#[cfg(feature = "browser")]
pub use clean::{Pair, Redaction, keys_in, printable, scrub, scrub_sparingly, scrub_with, secret_names};
pub use clean::{Shift, Tidy, clip, inert, inert_literal, quote, tidy};
pub use decode::{Damage, Decoded, decode, decode_page, read_text};
pub use language::Language;
#[cfg(feature = "cli")]
pub use suffixes::{has_known_suffix, public_suffix};
pub use suffixes::{registered_domain, without_registry_suffix};
pub use tokens::{clip_to_tokens, count_tokens};
pub use values::{Calendar, Currencies, Currency, Durations, Money, MoneyReader, NumberHabits};
pub use wildcard::fits;
pub use words::{
    COLONS, Lexicon, Likeness, Said, Scripts, Term, ends_sentence, fold, is_unspaced, lead_length, similarity,
    split_identifier,
};
