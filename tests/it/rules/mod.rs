//! The `rules` program, used as a pack author uses it.

mod check;
mod docs;
mod inspect;
#[cfg(unix)]
mod installed;
mod list;
mod names;
mod new;
mod outputs;
mod project;
mod publishing;
mod record;
pub mod scratch;
mod suggest;
mod test;
mod untrusted;
mod write;
