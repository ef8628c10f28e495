//! Moves the mouse with its button held. Chromium makes an HTML drag of that where the page has one.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::pointer::MouseEvent::{MouseMoved, MousePressed, MouseReleased};
use super::pointer::{Aim, Aimed, MouseButton, send};
use crate::action::{Place, Point};
use crate::browser::Result;
use crate::browser::element::Element;
use crate::browser::page::{Page, decode};

/// Pages start a drag only once the mouse has gone some way, and follow it from move to move.
const LIFT_PIXELS: f64 = 12.0;
const STEP_PIXELS: f64 = 24.0;
const STEPS: (f64, f64) = (4.0, 24.0);

/// Some pages wait for a held button, and lists ignore the mouse while their rows slide.
const PAUSE: Duration = Duration::from_millis(260);

/// The mouse while its button is down. If it is dropped, the button is let go where the drag began.
pub struct Grip<'p> {
    page: &'p Page,
    start: Point,
    at: Point,
    is_held: bool,
}

impl<'p> Grip<'p> {
    pub async fn take(page: &'p Page, Aim(start): Aim) -> Result<Self> {
        let grip = Self { page, start, at: start, is_held: true };
        send(page, MousePressed, start, (MouseButton::Left, 1), 1).await?;
        Ok(grip)
    }

    /// Waits as a hand does, and goes far enough for a drag to begin.
    pub async fn lift(&mut self, towards: Option<Aim>) -> Result<()> {
        sleep(PAUSE).await;
        let (across, down) = towards.map_or((0.0, 1.0), |Aim(end)| (end.x - self.at.x, end.y - self.at.y));
        let share = LIFT_PIXELS / across.hypot(down).max(1.0);
        let share = if towards.is_some() { share.min(1.0) } else { share };
        self.move_by(Point { x: across * share, y: down * share }).await
    }

    pub async fn move_by(&mut self, way: Point) -> Result<()> {
        self.move_to(Aim(Point { x: self.at.x + way.x, y: self.at.y + way.y })).await
    }

    pub async fn move_to(&mut self, Aim(end): Aim) -> Result<()> {
        let from = self.at;
        let steps = ((end.x - from.x).hypot(end.y - from.y) / STEP_PIXELS).clamp(STEPS.0, STEPS.1).ceil();
        for step in 1..=steps as u32 {
            let along = |from: f64, to: f64| from + (to - from) * f64::from(step) / steps;
            self.at = Point { x: along(from.x, end.x), y: along(from.y, end.y) };
            send(self.page, MouseMoved, self.at, (MouseButton::Left, 1), 0).await?;
        }
        Ok(())
    }

    /// Rests over the target and stirs, since the first move over it only enters it.
    pub async fn linger(&mut self) -> Result<()> {
        for _ in 0..2 {
            sleep(PAUSE / 2).await;
            for at in [Point { x: self.at.x + 1.0, ..self.at }, self.at] {
                send(self.page, MouseMoved, at, (MouseButton::Left, 1), 0).await?;
            }
        }
        Ok(())
    }

    pub async fn release(mut self) -> Result<()> {
        self.is_held = false;
        send(self.page, MouseReleased, self.at, (MouseButton::Left, 0), 1).await
    }
}

impl Drop for Grip<'_> {
    fn drop(&mut self) {
        if self.is_held {
            let (connection, Point { x, y }) = (&self.page.host.connection, self.start);
            connection.send(&self.page.session, "Input.cancelDragging", json!({}));
            for (kind, held) in [("mouseMoved", 1), ("mouseReleased", 0)] {
                let event = json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": held});
                connection.send(&self.page.session, "Input.dispatchMouseEvent", event);
            }
        }
    }
}

impl Element<'_> {
    /// Where `dragged` is let go on this element. Only with `reveal` is it scrolled to.
    ///
    /// Unless `direct` is set, a place beside a row is reached without passing over that row.
    pub async fn drop_point(&self, dragged: &Self, place: Option<Place>, reveal: bool, direct: bool) -> Aimed {
        let options = json!({"value": {"place": place, "reveal": reveal, "direct": direct}});
        self.sight("dropPoint", std::iter::once(options).chain(self.neighbour(dragged).await).collect()).await
    }

    /// How many rows after another it stands, if both are in one list.
    pub async fn rows_after(&self, other: &Self) -> Result<Option<i64>> {
        let Some(other) = self.neighbour(other).await else { return Ok(None) };
        decode(self.invoke("rowsAfter", vec![other], true).await?)
    }

    /// The way from a slider's thumb to a share of its track.
    pub async fn way_along_track(&self, share: f64) -> Result<Point> {
        self.run("wayAlongTrack", &[share.into()]).await
    }

    /// Another element as an argument for our script, if it is in the same document.
    async fn neighbour(&self, other: &Self) -> Option<Value> {
        if other.document == self.document { self.argument(other.node).await.ok() } else { None }
    }
}
