//! Keeps a visit going: tabs, refs, diffs and flows. Only here do rules meet a browser.
//!
//! A [`Browser`] hands out [`Session`]s. A session's calls give typed outcomes and refusals, and name no tool.
//! Each folder uses only those above it:
//!
//! | Folder | Job |
//! |---|---|
//! | `answer` | What calls give: outcomes, refusals and advice |
//! | `privacy` | Secrets, what was typed in confidence, and the gate that every answer passes |
//! | `har` | The network log as a file, with no credential in it |
//! | `launch` | The shared browser and its options |
//! | `view` | A snapshot as the rules read it, with refs that stay with their controls |
//! | `tab` | One tab and its latest view |
//! | `act` | Input to one control |
//! | `flows` | The packs' flows: consent and the cart |
//! | `tabs` | A session's tabs: popups, cookies, recycling and recovery |
//! | `session` | The calls, their deadline, and putting an answer together |
//! | `inspect`, `storage`, `plans` | The calls behind the toolsets of those names |

mod act;
pub(crate) mod answer;
mod flows;
#[cfg(feature = "inspect")]
mod har;
#[cfg(feature = "inspect")]
pub(crate) mod inspect;
mod launch;
#[cfg(feature = "plans")]
pub(crate) mod plans;
mod privacy;
mod session;
mod size;
#[cfg(feature = "storage")]
pub(crate) mod storage;
mod tab;
mod tabs;
mod view;

pub use answer::{Advice, Answer, BrowserError, Cause, LiveError, Refusal};
#[cfg(feature = "inspect")]
pub use har::Har;
#[cfg(feature = "inspect")]
pub use inspect::{Amendment, Logs, Mock, Rewrite, Route, RouteEffect};
pub use launch::{Browser, BrowserOptions, Consent, Recycling};
pub use privacy::Secrets;
#[cfg(feature = "som")]
pub use session::SomRefs;
#[cfg(feature = "cli")]
pub(crate) use session::address;
pub use session::{Extent, Image, OnTab, Session, Shot};
pub(crate) use tabs::{Guest, Terms};

#[cfg(feature = "storage")]
pub use crate::browser::StorageState;
pub use crate::browser::capture::{ImageFormat, Paper, PdfOptions};
pub use crate::browser::{CdpHeader, Cookie, Picture, Screenshot};
