//! Applies rules to a page: `(Snapshot, RuleSet) -> Reading`. Pure: no I/O and no clock.
//!
//! An [`Analysis`] works out each result (type, barriers, forms, fields, content, controls) when it is first
//! asked for, by a caller or by a rule. [`Analysis::read`] gathers them into a [`Reading`].
//! The engine knows no site, word or weight.

mod analysis;
mod costs;
mod findings;
mod locale;
mod options;
#[cfg(all(test, feature = "cli"))]
mod properties;
mod reading;
mod score;
#[cfg(test)]
mod tests;

pub use analysis::Analysis;
#[cfg(feature = "crawl")]
pub use analysis::UNKNOWN;
#[cfg(feature = "cli")]
pub use findings::content::{best_cut, probability};
pub use findings::groups::{Group, Groups};
pub use findings::retry::Wait;
pub use options::{Options, Task};
pub use reading::{
    Action, Barrier, Canvas, Caution, Datum, Form, FormField, Listing, Mark, Passage, Provenance, Reading, Row, Unit,
};
