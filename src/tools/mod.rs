//! The one table of tools that every front end offers. It knows no protocol.
//!
//! A front end lists a [`Toolbox`]'s tools, passes calls on, and says how it words advice. A toolset is a module with
//! a `tools()` function, named in [`Toolset`].

#[cfg(feature = "cli")]
mod authoring;
pub mod boundary;
mod core;
#[cfg(feature = "discover")]
mod discover;
mod emulation;
mod extract;
mod files;
#[cfg(feature = "inspect")]
mod inspect;
mod json;
mod lenient;
#[cfg(feature = "plans")]
mod plans;
#[cfg(any(feature = "storage", feature = "plans"))]
mod saved;
mod schema;
mod shop;
#[cfg(feature = "storage")]
mod storage;
mod tool;
mod toolbox;

pub use self::core::Mapped;
#[cfg(feature = "http")]
pub use extract::Wanted;
pub use files::SavedFile;
pub use tool::{Effect, Part, Progress, Tool};
pub use toolbox::{Request, Response, Toolbox, Toolset};
#[cfg(feature = "plasmate")]
pub use {lenient::conform, schema::of as schema_of};
