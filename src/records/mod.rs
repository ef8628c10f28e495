//! Lists of pages in, and tables of their data out.
//!
//! `sheet` reads the rows of a CSV file and `layout` finds the addresses in them. `job` reads one line of JSON, and
//! `jobs` a list in any of these forms. `columns` makes rows of records, and `cell` writes them as CSV.

mod cell;
mod columns;
mod job;
mod jobs;
mod layout;
mod sheet;

pub use cell::csv_line;
pub use columns::{Column, Columns};
pub use job::{Entry, Job};
pub use jobs::Jobs;
pub use sheet::read_sheet;
