//! Pictures of a page, cut and compressed to what a model accepts.

use serde_json::{Value, json};

use crate::browser::Result;
use crate::browser::page::Page;
use crate::browser::protocol::text;
use crate::page::Rect;

/// The height of one part in CSS pixels. A taller picture gets scaled down until its text is lost.
const PART_HEIGHT: f64 = 2000.0;
const MAX_WIDTH: f64 = 2000.0;
const PARTS_PER_CALL: usize = 4;

/// Of Base64, for all parts of one call together.
const MAX_BYTES: usize = 4_800_000;

/// One image.
#[derive(Debug, Clone)]
pub struct Picture {
    /// `image/png`, or `image/jpeg` where a PNG would be too large.
    pub media_type: &'static str,
    /// The image's bytes in Base64.
    pub base64: String,
}

/// Some parts of a page, top to bottom.
#[derive(Debug, Clone)]
pub struct Screenshot {
    /// The parts that were taken.
    pub pictures: Vec<Picture>,
    /// How many parts the whole page has.
    pub parts: usize,
}

/// Pictures the viewport, or the whole page from the part `first` on (counted from 0), with numbers drawn on boxes.
pub async fn screenshot(page: &Page, first: Option<usize>, labels: &[(u32, Rect)]) -> Result<Screenshot> {
    if labels.is_empty() {
        return take_parts(page, first).await;
    }
    let document = page.top_document().await?;
    page.run::<()>(&document, "drawLabels", &[json!(labels)]).await?;
    let screenshot = take_parts(page, first).await;
    page.run::<()>(&document, "drawLabels", &[json!([])]).await?;
    screenshot
}

async fn take_parts(page: &Page, first: Option<usize>) -> Result<Screenshot> {
    let metrics = page.call("Page.getLayoutMetrics", json!({})).await?;
    // On a dense screen Chromium would give several pixels for each CSS pixel.
    let scale = 1.0 / pixel_ratio(page).await?.max(1.0);
    let Some(first) = first else {
        let shown = &metrics["cssVisualViewport"];
        let clip = json!({
            "x": shown["pageX"], "y": shown["pageY"], "width": shown["clientWidth"], "height": shown["clientHeight"],
            "scale": scale,
        });
        let params = if scale < 1.0 { json!({"clip": clip}) } else { json!({}) };
        return Ok(Screenshot { pictures: vec![picture(page, params, MAX_BYTES).await?], parts: 1 });
    };
    let size = |side: &str| metrics["cssContentSize"][side].as_f64().unwrap_or(1.0).max(1.0);
    let parts = (size("height") / PART_HEIGHT).ceil() as usize;
    let wanted = first..parts.min(first.saturating_add(PARTS_PER_CALL));
    let mut pictures = Vec::new();
    for top in wanted.clone().map(|part| part as f64 * PART_HEIGHT) {
        let (width, height) = (size("width").min(MAX_WIDTH), PART_HEIGHT.min(size("height") - top));
        let clip = json!({"x": 0, "y": top, "width": width, "height": height, "scale": scale});
        pictures
            .push(picture(page, json!({"clip": clip, "captureBeyondViewport": true}), MAX_BYTES / wanted.len()).await?);
    }
    Ok(Screenshot { pictures, parts })
}

/// Read in our own world, where the page cannot change it.
async fn pixel_ratio(page: &Page) -> Result<f64> {
    let world = page.world(&page.top_document().await?).await?;
    let answer = page.call("Runtime.evaluate", json!({"expression": "devicePixelRatio", "contextId": world})).await?;
    Ok(answer["result"]["value"].as_f64().unwrap_or(1.0))
}

async fn picture(page: &Page, mut params: Value, max_bytes: usize) -> Result<Picture> {
    let mut picture = Picture { media_type: "image/png", base64: encode(page, &params).await? };
    for quality in [75, 40, 15, 1] {
        if picture.base64.len() <= max_bytes {
            break;
        }
        (params["format"], params["quality"]) = ("jpeg".into(), quality.into());
        picture = Picture { media_type: "image/jpeg", base64: encode(page, &params).await? };
    }
    Ok(picture)
}

async fn encode(page: &Page, params: &Value) -> Result<String> {
    Ok(text(&page.call("Page.captureScreenshot", params.clone()).await?["data"]).to_owned())
}
