//! Tells whether canvases were drawn on, which no node shows. A page without one in its window pays nothing.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use serde_json::json;
use tokio::time::timeout;

use crate::browser::capture::Pulse;
use crate::browser::page::{Page, Pixels};
use crate::browser::protocol::text;
use crate::page::Rect;

/// A tab that draws no frames gives no picture.
const PICTURE_LIMIT: Duration = Duration::from_secs(2);

/// The canvases of the top document, whose pulse comes first. A frame's boxes are its own, so for those the window.
pub(super) async fn canvases(page: &Page, pulses: &[Pulse]) -> Option<Pixels> {
    let (top, frames) = pulses.split_first()?;
    let is_in_frame = frames.iter().any(|pulse| pulse.canvas.is_some());
    picture(page, if is_in_frame { None } else { Some(top.canvas?) }).await
}

pub async fn were_redrawn(page: &Page, before: Pixels) -> bool {
    picture(page, before.part).await.is_some_and(|now| now != before)
}

/// Only a screenshot sees what WebGL has drawn, or a picture from another site.
async fn picture(page: &Page, part: Option<Rect>) -> Option<Pixels> {
    let mut params = json!({"optimizeForSpeed": true});
    if let Some(Rect { x, y, width, height }) = part {
        params["clip"] = json!({"x": x, "y": y, "width": width, "height": height, "scale": 1});
    }
    let answer = timeout(PICTURE_LIMIT, page.call("Page.captureScreenshot", params)).await.ok()?.ok()?;
    let mut hasher = DefaultHasher::new();
    text(&answer["data"]).hash(&mut hasher);
    Some(Pixels { part, hash: hasher.finish() })
}
