//! Finds the part of a page that a picture is to show: the window, all of it, or one control.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::browser::Result;
use crate::browser::element::Element;
use crate::browser::page::Page;
use crate::page::Rect;

/// A frame of another process scrolls those around it a moment later, and an animated control never rests.
const MAX_MEASURES: usize = 6;
/// Less than this is lost to rounding, or to a border.
const SLACK: f32 = 2.0;

/// How an area lies to the window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Window,
    Inside,
    Beyond,
}

/// A part of the page, in CSS pixels from its top left corner.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub rect: Rect,
    pub(super) reach: Reach,
    /// It is only a part of its control, which a box or a frame around that cuts off.
    pub is_cut: bool,
    /// What the browser's user has set for the site.
    pub(super) zoom: f32,
}

/// A control's box and the part of it that nothing cuts off, from the corner of a window.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Showing {
    whole: Rect,
    shown: Rect,
}

pub struct Layout {
    pub window: Area,
    pub page: Area,
    /// Where the corner lies that scripts measure from. On a phone the window may show only a part of what they call one.
    pub(super) origin: (f32, f32),
}

pub async fn layout(page: &Page) -> Result<Layout> {
    let metrics = page.call("Page.getLayoutMetrics", json!({})).await?;
    let number = |of: &str, name: &str| metrics[of][name].as_f64().unwrap_or_default() as f32;
    let [x, y] = [("pageX", "offsetX"), ("pageY", "offsetY")].map(|(place, offset)| {
        let exact = number("cssVisualViewport", place) - number("cssVisualViewport", offset);
        let rounded = number("cssLayoutViewport", place);
        // The exact one counts from the right on a page that is written from there.
        if (exact - rounded).abs() < SLACK { exact } else { rounded }
    });
    let origin = (x, y);
    let [x, y, width, height] =
        ["offsetX", "offsetY", "clientWidth", "clientHeight"].map(|name| number("cssVisualViewport", name));
    let window = Rect { x: origin.0 + x, y: origin.1 + y, width, height };
    let [width, height] = ["width", "height"].map(|side| number("cssContentSize", side).max(1.0));
    // With a zoom, the page's size is rounded down and the window's is not.
    let width = width.max(window.width);
    let zoom = metrics["cssVisualViewport"]["zoom"].as_f64().unwrap_or(1.0) as f32;
    Ok(Layout {
        window: Area { rect: window, reach: Reach::Window, is_cut: false, zoom },
        page: Area { rect: Rect { x: 0.0, y: 0.0, width, height }, reach: Reach::Beyond, is_cut: false, zoom },
        origin,
    })
}

impl Element<'_> {
    /// Scrolls to it if need be, and gives its area. None if nothing of it is drawn.
    pub async fn frame_for_picture(&self) -> Result<Option<Area>> {
        for element in self.frames.iter().chain([self]) {
            element.run::<()>("noteScrolls", &[]).await?;
        }
        self.run::<()>("bringIntoView", &[]).await?;
        let mut showing = self.showing_at_rest().await?;
        let window = layout(self.page).await?.window.rect;
        if let Some(Showing { shown, .. }) = showing.filter(|showing| showing.shown.height > window.height) {
            // Fixed bars are drawn where the window is, so it moves off. A frame is drawn only while it touches it.
            let line = shown.y + if self.frames.is_empty() { 0.0 } else { 1.0 };
            self.page.run::<()>(&self.page.top_document().await?, "endWindowAt", &[line.into()]).await?;
            showing = self.showing_at_rest().await?;
        }
        let Some(Showing { whole, shown }) = showing else { return Ok(None) };
        let Layout { window, page, origin } = layout(self.page).await?;
        let rect = whole_pixels(Rect { x: shown.x + origin.0, y: shown.y + origin.1, ..shown }, page);
        let is_less = |part: Rect, all: Rect, by: f32| part.width < all.width - by || part.height < all.height - by;
        Ok((rect.width >= 1.0 && rect.height >= 1.0).then(|| Area {
            rect,
            reach: if is_less(whole_pixels(rect, window), rect, 0.1) { Reach::Beyond } else { Reach::Inside },
            is_cut: is_less(rect, whole, SLACK),
            zoom: page.zoom,
        }))
    }

    /// Undoes the scrolling of [`Self::frame_for_picture`].
    pub async fn scroll_back(&self) -> Result<()> {
        for element in std::iter::once(self).chain(&self.frames) {
            element.run::<()>("restoreScrolls", &[]).await?;
        }
        Ok(())
    }

    async fn showing_at_rest(&self) -> Result<Option<Showing>> {
        let mut last = self.showing().await?;
        for _ in 1..MAX_MEASURES {
            if std::mem::replace(&mut last, self.showing().await?) == last {
                break;
            }
        }
        Ok(last)
    }

    async fn showing(&self) -> Result<Option<Showing>> {
        let mut showing: Option<Showing> = self.run("showing", &[]).await?;
        for frame in &self.frames {
            let Some(inner) = showing else { break };
            showing = frame.run("showingThrough", &[json!(inner)]).await?;
        }
        Ok(showing)
    }
}

/// The part of a box that lies in an area, with its edges where Chromium paints them.
fn whole_pixels(rect: Rect, Area { rect: within, zoom, .. }: Area) -> Rect {
    let snap = |edge: f32| (edge * zoom).round() / zoom;
    let (x, y) = (snap(rect.x.max(within.x)), snap(rect.y.max(within.y)));
    let right = snap((rect.x + rect.width).min(within.x + within.width));
    let bottom = snap((rect.y + rect.height).min(within.y + within.height));
    Rect { x, y, width: right - x, height: bottom - y }
}

impl Area {
    /// The parameters of `Page.captureScreenshot`. At a scale of 1 it has the screen's pixels.
    pub(super) fn clip(&self, scale: f64) -> Value {
        let Rect { x, y, width, height } = self.rect;
        // A clip counts in zoomed pixels.
        let [left, top, right, bottom] = [x, y, x + width, y + height].map(|edge| (edge * self.zoom).round());
        let clip = json!({"x": left, "y": top, "width": right - left, "height": bottom - top, "scale": scale});
        json!({"clip": clip, "captureBeyondViewport": self.reach == Reach::Beyond})
    }
}
