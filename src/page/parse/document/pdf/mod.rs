//! Writes a PDF as a page, with a mark where each of its pages starts and wherever something could not be read.

mod blocks;
mod breaks;
mod extract;
mod isolate;
mod streams;
mod tables;

pub use isolate::isolate_pdfs;

use super::html::{self, Written};
use crate::page::parse::error::PageError;
use crate::page::parse::input::Input;

pub fn write(input: &Input) -> Result<Written, PageError> {
    let pdf = isolate::extract(input.bytes, input.limits)?;
    let title = pdf.title.unwrap_or_else(|| input.title());
    Ok(Written { html: html::page("PDF", &title, &pdf.body), damage: None })
}
