//! `pagelens extract`: one page in, its data out.

mod examples;
mod request;

use super::{Failure, Settings};

pub use request::RequestFlags;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    request: RequestFlags,
}

pub fn run(_: &Arguments, _: &Settings) -> Result<(), Failure> {
    todo!()
}
