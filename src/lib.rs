//! Eyes and hands on the web for AI agents.
//!
//! pagelens turns a page into a short [`Map`]: what kind of page it is, what is in the way, its key facts and its
//! numbered controls. All that it knows of the web is in YAML rule [`Packs`].
//!
//! ```
//! use pagelens::{Options, Packs, Snapshot};
//!
//! let html = "<h1>Field jacket</h1> <p class=price>€89.00</p> <button>Add to cart</button>";
//! let page = Snapshot::from_html(html, Some("https://shop.example.com/products/jacket"))?;
//! let map = pagelens::map(&page, &Packs::embedded(), &Options::default());
//!
//! assert!(map.text().contains("[1] button: Add to cart"));
//! assert_eq!(map.data()["price"], "89.00");
//! # Ok::<(), pagelens::PageError>(())
//! ```
//!
//! Your own packs are laid over the built-in ones:
//!
//! ```
//! use pagelens::{Options, Packs, Snapshot};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! std::fs::write(folder.join("kiln.yaml"), "
//! format: 2
//! site: kiln
//! hosts: [kiln.example]
//! fields:
//!   product.sku: {from: {shelf: css('.shelf-mark').text()}}
//! ")?;
//! let packs = Packs::load(&[folder])?;
//!
//! let html = "<h1>Teapot</h1> <p class=price>£42.00</p> <button>Add to cart</button> <p class=shelf-mark>TP-204</p>";
//! let page = Snapshot::from_html(html, Some("https://kiln.example/products/teapot"))?;
//! assert_eq!(pagelens::map(&page, &packs, &Options::default()).json()["data"]["sku"], "TP-204");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | Maps, [`markdown`], [`plain`] text and an [`Extractor`]'s data, of HTML that you have. No browser, MCP or HTTP code. |
//! | `pdf` | PDFs. A program that reads those of strangers calls `isolate_pdfs` first. |
//! | `som` | The page in Plasmate's Semantic Object Model. |
//! | `browser` | Live pages in Chromium. `Browser` has an example. |
//! | `mcp` | `Server`, which offers a session's calls as MCP tools. |
//! | `inspect`, `storage`, `plans`, `discover` | The toolsets of those names. |
//! | `heal` | shadow-web's routes on the HTTP server, and a model's help in `pagelens run`. |
//! | `cli`, `http` | The two programs, and `pagelens serve --transport http`. |
//! | `cdp`, `awp`, `plasmate` | `pagelens serve --protocol cdp` and `awp`, and `pagelens mcp`. |
//! | `crawl` | `pagelens crawl`. |
//! | `lightpanda` | `--engine lightpanda`. |
//!
//! All are on by default.

// Parts of the lower layers serve only the programs or one toolset. The default build finds what is really unused.
#![cfg_attr(not(all(feature = "inspect", feature = "plans", feature = "storage")), allow(dead_code, unused_imports))]

// Pages and text, as data.
mod diagnostic;
mod page;
mod text;

// Packs, and the maps that they make of a page.
mod action;
mod dsl;
mod engine;
mod extract;
mod pack;
mod render;

// Live pages: reaching them, and acting on them.
#[cfg(feature = "browser")]
mod browser;
#[cfg(feature = "browser")]
mod chromium;
#[cfg(feature = "crawl")]
mod crawl;
#[cfg(feature = "discover")]
mod discover;
#[cfg(feature = "browser")]
mod disk;
#[cfg(feature = "browser")]
mod driver;
#[cfg(any(feature = "browser", test, fuzzing))]
mod emulation;
#[cfg(feature = "cli")]
mod loader;
#[cfg(feature = "browser")]
mod net;
#[cfg(any(feature = "plans", test, fuzzing))]
mod plan;
#[cfg(feature = "cli")]
mod records;
#[cfg(feature = "plans")]
mod replay;
#[cfg(feature = "plans")]
mod watch;

// What users call.
#[cfg(feature = "cli")]
mod author;
#[cfg(feature = "awp")]
mod awp;
#[cfg(feature = "cdp")]
mod cdp;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(feature = "heal")]
mod heal;
#[cfg(feature = "http")]
mod http;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "plasmate")]
mod plasmate;
#[cfg(feature = "cli")]
mod shell;
#[cfg(feature = "browser")]
mod tools;

#[cfg(feature = "browser")]
pub use action::{Action, Distance, FieldValue, FormValues, Place, Point, Submit, Target, Verb, Wait};
#[cfg(all(feature = "browser", feature = "som"))]
pub use driver::SomRefs;
#[cfg(feature = "storage")]
pub use driver::StorageState;
#[cfg(feature = "browser")]
pub use driver::{
    Advice, Answer, Browser, BrowserError, BrowserOptions, Cause, CdpHeader, Consent, Cookie, Extent, Image,
    ImageFormat, LiveError, OnTab, Paper, PdfOptions, Picture, Recycling, Refusal, Screenshot, Secrets, Session, Shot,
};
#[cfg(feature = "inspect")]
pub use driver::{Amendment, Har, Logs, Mock, Rewrite, Route, RouteEffect};
#[cfg(feature = "browser")]
pub use emulation::{ColorScheme, Device, Emulation, Geolocation, Locale, Timezone, UserAgent, Viewport};
pub use engine::{Options, Provenance, Task};
pub use extract::{Example, ExtractError, Extraction, Extractor, Learnt};
#[cfg(feature = "mcp")]
pub use mcp::Server;
#[cfg(feature = "browser")]
pub use net::{CaCert, HostPattern, NetError, NetOptions, Proxy, ProxyVariables, Resolver};
pub use pack::{PackError, Packs};
#[cfg(feature = "pdf")]
pub use page::isolate_pdfs;
pub use page::{Limits, PageError, Snapshot};
#[cfg(feature = "som")]
pub use render::som::{self, Som};
pub use render::{Barrier, Caution, Control, Form, FormField, Map, PageAnalysis, Pagination};
pub use render::{Found, LookupError, Match, Matches, Mention, Outline, OutlineEntry, Passage};
#[cfg(feature = "mcp")]
pub use tools::Toolset;

/// The parts of what a [`Session`]'s calls give, and how to put them into words.
#[cfg(feature = "browser")]
pub mod outcome {
    pub use crate::browser::Fate;
    pub use crate::driver::answer::{
        Candidates, Changes, Done, DownloadState, Evidence, Excerpt, Heading, Holder, Label, Lines, Match, Matches,
        News, Question, Sight, Sign, Stopped, TabInfo, Worded, Wording,
    };
    #[cfg(feature = "inspect")]
    pub use crate::driver::inspect::{ListedRoute, LoggedRequest, RouteList};
    #[cfg(feature = "storage")]
    pub use crate::driver::storage::{Share, Usage};
    pub use crate::render::Mention;
}

/// Maps a page. For more than one output of a page, use [`PageAnalysis`].
pub fn map(page: &Snapshot, packs: &Packs, options: &Options) -> Map {
    PageAnalysis::new(page, packs, options).map()
}

/// The whole main content of a page as Markdown, with its headings, lists, tables, links and code.
///
/// ```
/// let html = "<nav><a href=/>Home</a></nav> <main><h1>Owls</h1> <p>Count them <a href=/ear>by ear</a>.</p></main>";
/// let page = pagelens::Snapshot::from_html(html, Some("https://example.com/owls"))?;
/// let text = pagelens::markdown(&page, &pagelens::Packs::embedded());
/// assert_eq!(text.trim_end(), "# Owls\n\nCount them [by ear](https://example.com/ear).");
/// # Ok::<(), pagelens::PageError>(())
/// ```
pub fn markdown(page: &Snapshot, packs: &Packs) -> String {
    PageAnalysis::new(page, packs, &Options::default()).markdown()
}

/// The whole main content of a page as plain text, one block on each line.
pub fn plain(page: &Snapshot, packs: &Packs) -> String {
    PageAnalysis::new(page, packs, &Options::default()).plain()
}
