//! Reads the data that pages embed for machines, each format into the same [`Json`].

mod attributes;
mod json;
mod jsonld;
mod lenient;
mod scripts;
mod untag;

pub use attributes::{MICRODATA, RDFA, items};
pub use json::Json;
pub use jsonld::LinkedData;
pub use lenient::JsonReader;
pub use scripts::{assigned, flight};
pub use untag::untagged;
