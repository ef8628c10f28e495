//! The programs and the library, used from outside. One test program, so that it links once.

mod application;
mod batch;
mod content;
#[cfg(feature = "crawl")]
mod crawl;
mod cut_text;
#[cfg(feature = "discover")]
mod discover;
#[cfg(feature = "cli")]
mod documents;
mod extract;
mod files;
mod find;
#[cfg(all(feature = "cli", feature = "som"))]
mod formats;
mod hostile;
mod layers;
mod limits;
mod lists;
#[cfg(feature = "cli")]
mod live;
mod lookup;
mod main_text;
#[cfg(feature = "cli")]
mod manual;
mod map;
#[cfg(feature = "cli")]
mod network;
mod program;
#[cfg(feature = "cli")]
mod published;
mod read_cases;
#[cfg(all(feature = "http", feature = "inspect", feature = "plans", feature = "storage"))]
mod released;
#[cfg(feature = "cli")]
mod rules;
#[cfg(feature = "cli")]
mod setup;
mod structure;
