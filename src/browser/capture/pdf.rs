//! Prints a page to a PDF.

use std::str::FromStr;

use serde_json::json;

use super::image::decoded;
use crate::browser::Result;
use crate::browser::page::{Page, hindrance};
use crate::browser::protocol::text;

const CHUNK_BYTES: usize = 1 << 20;
const MM_PER_INCH: f64 = 25.4;

/// Each name with its width and height in millimetres.
const PAPERS: [(&str, f64, f64); 11] = [
    ("Letter", 215.9, 279.4),
    ("Legal", 215.9, 355.6),
    ("Tabloid", 279.4, 431.8),
    ("Ledger", 431.8, 279.4),
    ("A0", 841.0, 1189.0),
    ("A1", 594.0, 841.0),
    ("A2", 420.0, 594.0),
    ("A3", 297.0, 420.0),
    ("A4", 210.0, 297.0),
    ("A5", 148.0, 210.0),
    ("A6", 105.0, 148.0),
];

/// A size of paper, parsed from its name in any case: Letter, Legal, Tabloid, Ledger, or A0 to A6.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    inches: (f64, f64),
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(written: &str) -> std::result::Result<Self, String> {
        let found = PAPERS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(written.trim()));
        let paper = found.map(|(_, width, height)| Self { inches: (width / MM_PER_INCH, height / MM_PER_INCH) });
        paper.ok_or_else(|| format!("give one of {}", PAPERS.map(|(name, ..)| name).join(", ")))
    }
}

/// How to print. With neither set, the page's own `@page` size holds, or else Letter.
#[derive(Debug, Clone, Copy, Default)]
pub struct PdfOptions {
    /// The size of each sheet.
    pub paper: Option<Paper>,
    /// Turns the sheets on their side.
    pub landscape: bool,
}

pub async fn pdf(page: &Page, PdfOptions { paper, landscape }: PdfOptions) -> Result<Vec<u8>> {
    let mut params = json!({
        "printBackground": true, "landscape": landscape, "preferCSSPageSize": paper.is_none() && !landscape,
        "transferMode": "ReturnAsStream",
    });
    if let Some(Paper { inches: (width, height) }) = paper {
        (params["paperWidth"], params["paperHeight"]) = (width.into(), height.into());
    }
    // A long page is silent for longer than other commands may be.
    let printed = tokio::select! {
        printed = page.host.connection.call(&page.session, "Page.printToPDF", params) => printed?,
        error = page.until(hindrance) => return Err(error),
    };
    let (stream, mut bytes) = (&printed["stream"], Vec::new());
    loop {
        let chunk = page.call("IO.read", json!({"handle": stream, "size": CHUNK_BYTES})).await?;
        let data = text(&chunk["data"]);
        bytes.extend(if chunk["base64Encoded"] == true { decoded("IO.read", data)? } else { data.into() });
        if chunk["eof"] == true {
            page.host.connection.send(&page.session, "IO.close", json!({"handle": stream}));
            return Ok(bytes);
        }
    }
}

/// Like [`pdf`], with every text that the page's documents held meanwhile, shown or not.
pub async fn pdf_with_texts(page: &Page, options: PdfOptions) -> Result<(Vec<u8>, Vec<String>)> {
    for document in page.documents().await? {
        page.unless_stalled(&document.session, page.run::<()>(&document, "watchPrinting", &[])).await?;
    }
    let (printed, mut texts) = (pdf(page, options).await, Vec::new());
    for document in page.documents().await? {
        let taken = page.run::<Vec<String>>(&document, "takePrintable", &[]);
        texts.extend(page.unless_stalled(&document.session, taken).await?);
    }
    Ok((printed?, texts))
}
