//! `pagelens crawl`: a record for each page of a site.

use super::{Failure, Settings};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments, _: &Settings) -> Result<(), Failure> {
    todo!()
}
