//! Compares words, and finds terms, sentences and writing systems.

mod fold;
mod lexicon;
mod script;
mod sentence;

pub use fold::{Likeness, fold, is_unspaced, similarity, split_identifier};
pub use lexicon::{Lexicon, Said, Term};
pub use script::Scripts;
pub use sentence::{COLONS, ends_sentence, lead_length};
