//! Pictures of a page, cut and compressed to what a model accepts.

use serde_json::{Value, json};

use super::framing::{Area, Layout, layout};
use crate::browser::Result;
use crate::browser::page::Page;
use crate::browser::protocol::text;
use crate::page::Rect;

/// The height of one part in CSS pixels. A taller picture gets scaled down until its text is lost.
const PART_HEIGHT: f32 = 2000.0;
const MAX_WIDTH: f32 = 2000.0;
const PARTS_PER_CALL: usize = 4;
/// Models take no more pixels a side. Past its largest texture, which may be little more, a graphics card repeats the top.
pub(super) const MAX_SIDE: f64 = 8000.0;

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
    /// It shows only a part of its control, since a box or a frame around that cuts off the rest.
    pub is_cut: bool,
}

/// Draws numbers on boxes, in place of any drawn before.
pub async fn draw_labels(page: &Page, labels: &[(u32, Rect)]) -> Result<()> {
    page.run(&page.top_document().await?, "drawLabels", &[json!(labels)]).await
}

/// Pictures the viewport, or the whole page from the part `first` on (counted from 0).
pub async fn screenshot(page: &Page, first: Option<usize>) -> Result<Screenshot> {
    let (Layout { window, page: whole, .. }, scale) = (layout(page).await?, css_scale(page).await?);
    let Some(first) = first else {
        let params = if scale < 1.0 { window.clip(scale) } else { json!({}) };
        return Ok(Screenshot { pictures: vec![picture(page, params, MAX_BYTES).await?], parts: 1, is_cut: false });
    };
    let parts = (whole.rect.height / PART_HEIGHT).ceil() as usize;
    let wanted = first..parts.min(first.saturating_add(PARTS_PER_CALL));
    let mut pictures = Vec::new();
    for top in wanted.clone().map(|part| part as f32 * PART_HEIGHT) {
        let (width, height) = (whole.rect.width.min(MAX_WIDTH), PART_HEIGHT.min(whole.rect.height - top));
        let part = Area { rect: Rect { x: 0.0, y: top, width, height }, ..whole };
        pictures.push(picture(page, part.clip(scale), MAX_BYTES / wanted.len()).await?);
    }
    Ok(Screenshot { pictures, parts, is_cut: false })
}

/// Pictures a control's area in one piece, scaled down if a model would not take it.
pub async fn screenshot_of(page: &Page, area: Area) -> Result<Screenshot> {
    let shrinking = (MAX_SIDE / f64::from(area.rect.width.max(area.rect.height))).min(1.0);
    let params = area.clip(css_scale(page).await? * shrinking);
    Ok(Screenshot { pictures: vec![picture(page, params, MAX_BYTES).await?], parts: 1, is_cut: area.is_cut })
}

/// On a dense screen Chromium would give several pixels for each CSS pixel.
async fn css_scale(page: &Page) -> Result<f64> {
    Ok(1.0 / pixel_ratio(page).await?.max(1.0))
}

/// Read in our own world, where the page cannot change it.
pub(super) async fn pixel_ratio(page: &Page) -> Result<f64> {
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

pub(super) async fn encode(page: &Page, params: &Value) -> Result<String> {
    Ok(text(&page.call("Page.captureScreenshot", params.clone()).await?["data"]).to_owned())
}
