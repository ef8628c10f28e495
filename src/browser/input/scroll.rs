//! Scrolls a page's main scroll area, wherever that is.

use futures::future::join_all;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::action::Distance;
use crate::browser::Result;
use crate::browser::element::Element;
use crate::browser::page::{Document, Page};

/// Where a scroll area stands, in CSS pixels.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Position {
    pub top: f64,
    /// The largest that `top` can be.
    pub range: f64,
    /// How much of the window the area takes up.
    area: f64,
}

fn argument(distance: Distance) -> Value {
    match distance {
        Distance::Pages(pages) => json!({"pages": pages, "pixels": 0}),
        Distance::Pixels(pixels) => json!({"pages": 0, "pixels": pixels}),
    }
}

/// Scrolls the area around an element, or else the main one, and says where it stands.
pub async fn scroll(page: &Page, around: Option<&Element<'_>>, distance: Distance) -> Result<Position> {
    match around {
        Some(element) => element.run("scrollArea", &[argument(distance)]).await,
        None => scroll_in(page, &scrolling_document(page).await?, distance).await,
    }
}

async fn scroll_in(page: &Page, document: &Document, distance: Distance) -> Result<Position> {
    page.unless_stalled(&document.session, page.run(document, "scrollArea", &[Value::Null, argument(distance)])).await
}

/// The document with the largest area that can scroll: some pages are only a shell around a frame.
async fn scrolling_document(page: &Page) -> Result<Document> {
    let mut documents = page.documents().await?;
    let positions = join_all(documents.iter().map(|document| scroll_in(page, document, Distance::Pixels(0.0)))).await;
    let areas =
        positions.into_iter().map(|position| position.ok().filter(|at| at.range > 0.0).map_or(0, |at| at.area as u64));
    let largest = areas.enumerate().rev().max_by_key(|&(_, area)| area).map_or(0, |(index, _)| index);
    Ok(documents.swap_remove(largest))
}
