//! What a person can see: by a browser's layout, or for a file by its markup and styles.

mod camouflage;
mod cropping;
mod declared;
mod layout;
mod look;
#[cfg(test)]
mod tests;

pub use look::{Look, Marks, Sight, looks};
