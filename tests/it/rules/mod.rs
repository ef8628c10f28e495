//! The `rules` program, used as a pack author uses it.

mod check;
mod docs;
mod inspect;
mod names;
mod project;
mod record;
pub mod scratch;
mod suggest;
mod test;
mod untrusted;
