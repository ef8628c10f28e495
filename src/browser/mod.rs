//! Takes snapshots of pages in Chromium and acts on their nodes. Knows no rules.
//!
//! A [`Chrome`] holds [`Context`]s, each with its own cookies, and a context holds [`Page`]s. A page only carries
//! commands and events. What is done with one lives in the module of that job, each of which uses only those before it:
//! `protocol`, [`downloads`], `page`, `element`, [`capture`], [`loading`], [`input`], `chrome`, [`storage`], `inspect`.

pub mod capture;
mod chrome;
pub mod downloads;
mod element;
mod error;
pub mod input;
#[cfg(feature = "inspect")]
pub mod inspect;
pub mod loading;
mod lock;
mod page;
mod protocol;
pub mod storage;

pub use capture::{Attention, Picture, Screenshot, Stamp};
#[cfg(feature = "lightpanda")]
pub use chrome::Sweeper;
pub use chrome::{CdpHeader, Chrome, Context, Cookie, Launch, Loan, PersonsTab, Remote};
pub use element::{Element, Entry, Held, choose_files, element, focused};
pub use error::{Error, Result};
pub use input::{Aim, Chord, Obstacle};
pub use loading::{Health, Patience};
pub use lock::lock;
pub use page::{
    Dialog, Emulator, Fate, FilePolicy, Message, Notice, Page, Reaction, RequestReport, Unfinished, is_write,
};
pub use protocol::{Connection, FOREIGN_IDS, Received};
#[cfg(feature = "lightpanda")]
pub use protocol::{items, text};
#[cfg(feature = "storage")]
pub use storage::{SameSite, StorageState, StoredCookie, WebStorage};
