//! The network log of a session or of a whole browser, as a HAR 1.2 file with no credential in it.

mod entry;
mod journal;
mod scrubber;

pub use journal::{Har, Journal};
