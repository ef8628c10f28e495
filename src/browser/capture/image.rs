//! One whole image of a part of a page, for a file.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::framing::{Area, Reach};
use super::screenshot::{MAX_SIDE, encode, pixel_ratio};
use crate::browser::page::Page;
use crate::browser::{Error, Result};
use crate::page::Rect;

/// Half a gigabyte while it is put together.
const MAX_PIXELS: f64 = 128e6;
const QUALITY: u8 = 90;

/// How an image is compressed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Without loss.
    #[default]
    Png,
    /// At quality 90.
    Jpeg,
    /// At quality 90, and of at most 16,383 pixels a side.
    Webp,
}

impl ImageFormat {
    fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Jpeg => "jpeg",
            Self::Webp => "webp",
        }
    }

    /// WebP's and JPEG's are their own. A canvas takes little more than JPEG's.
    fn longest_side(self) -> f64 {
        if self == Self::Webp { 16_383.0 } else { 65_500.0 }
    }
}

/// The image's bytes, or why the area is too large for one. It has the screen's pixels if they fit, and else CSS pixels.
pub async fn image(page: &Page, area: Area, format: ImageFormat) -> Result<std::result::Result<Vec<u8>, String>> {
    let (width, height, ratio) = (f64::from(area.rect.width), f64::from(area.rect.height), pixel_ratio(page).await?);
    let longest = format.longest_side();
    let fits = |density: &f64| width.max(height) * density <= longest && width * height * density.powi(2) <= MAX_PIXELS;
    let Some(density) = [ratio, 1.0].into_iter().find(fits) else {
        let (name, million) = (format.name(), MAX_PIXELS / 1e6);
        return Ok(Err(format!(
            "it would be {width:.0} by {height:.0} pixels, and a {name} file may have {longest} a side and {million} million in all"
        )));
    };
    let base64 = if width.max(height) * density <= MAX_SIDE {
        // Without a clip, a page that a phone has zoomed out is pictured as its screen shows it.
        let is_screen = area.reach == Reach::Window && density == ratio;
        let mut params = if is_screen { json!({}) } else { area.clip(density / ratio) };
        (params["format"], params["quality"]) = (format.name().into(), QUALITY.into());
        encode(page, &params).await?
    } else {
        in_tiles(page, area, format, density, ratio).await?
    };
    decoded("Page.captureScreenshot", &base64).map(Ok)
}

async fn in_tiles(page: &Page, area: Area, format: ImageFormat, density: f64, ratio: f64) -> Result<String> {
    let (document, whole) = (page.top_document().await?, area.rect);
    let pixels = |length: f32| json!((f64::from(length) * density).round());
    page.run::<()>(&document, "beginMosaic", &[pixels(whole.width), pixels(whole.height)]).await?;
    // At the usual densities, such as 2.625 or 1.1, this many CSS pixels are a whole number of the screen's.
    let step = ((MAX_SIDE / density / 40.0) as usize).max(1) * 40;
    let starts = move |length: f32| (0..length.ceil() as usize).step_by(step).map(|start| start as f32);
    for top in starts(whole.height) {
        for left in starts(whole.width) {
            let (width, height) = ((whole.width - left).min(step as f32), (whole.height - top).min(step as f32));
            let tile = Area { rect: Rect { x: whole.x + left, y: whole.y + top, width, height }, ..area };
            let mut params = tile.clip(density / ratio);
            params["optimizeForSpeed"] = true.into();
            let tile = encode(page, &params).await?;
            page.run::<()>(&document, "addTile", &[tile.into(), pixels(left), pixels(top)]).await?;
        }
    }
    let settings = [json!(format!("image/{}", format.name())), json!(f64::from(QUALITY) / 100.0)];
    page.run(&document, "endMosaic", &settings).await
}

pub(super) fn decoded(method: &'static str, base64: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(base64).map_err(|error| Error::Protocol { method, message: error.to_string() })
}
