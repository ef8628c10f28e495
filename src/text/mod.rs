//! Reads plain text: words, amounts, dates and token counts. What the words are comes from packs.

mod date;
mod decode;
mod fold;
mod inert;
mod language;
mod lexicon;
mod money;
mod number;
mod script;
#[cfg(feature = "mcp")]
mod scrub;
mod sentence;
mod tidy;
mod tokens;
mod wildcard;

pub use date::Calendar;
pub use decode::{Damage, Decoded, decode, read_text};
pub use fold::{Likeness, fold, is_unspaced, similarity, split_identifier};
pub use inert::inert;
pub use language::Language;
pub use lexicon::{Lexicon, Said, Term};
pub use money::{Currencies, Currency, Money, MoneyReader};
pub use number::NumberHabits;
pub use script::Scripts;
#[cfg(feature = "mcp")]
pub use scrub::scrub;
pub use sentence::lead_length;
pub use tidy::{Tidy, clip, tidy};
pub use tokens::{clip_to_tokens, count_tokens};
pub use wildcard::fits;
