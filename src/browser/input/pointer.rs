//! Aims the mouse at an element, and clicks only if that element is what the click reaches.

use std::time::Duration;

use futures::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use self::MouseEvent::{MouseMoved, MousePressed, MouseReleased};
use crate::action::Point;
use crate::browser::element::Element;
use crate::browser::page::{Page, decode};
use crate::browser::{Error, Result};
use crate::page::Handle;

/// Where to scroll an element to, in turn: a sticky bar may cover it in one place and not another.
const PLACES: [Option<&str>; 4] = [None, Some("center"), Some("end"), Some("start")];

/// How long the browser may take to close a prompt.
const PROMPT_LIMIT: Duration = Duration::from_secs(2);

/// Controls inside the target that a click must miss. Each costs a command.
const MAX_AVOIDED: usize = 24;

/// How to click.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Click {
    Single,
    Double,
    Right,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(clippy::enum_variant_names, reason = "the protocol's names")]
pub(super) enum MouseEvent {
    MouseMoved,
    MousePressed,
    MouseReleased,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MouseButton {
    None,
    Left,
    Right,
}

/// A spot at which an element is on top.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Aim(pub(super) Point);

/// Why an element cannot take input yet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle {
    Hidden,
    Disabled,
    Moving,
    Covered(Option<Handle>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sighting {
    At(Point),
    /// It may show once the mouse is at this spot.
    Near(Point),
    Detached,
    Hidden,
    Disabled,
    Moving,
    Covered,
}

/// What our script saw of a press.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Reached,
    /// It was about to land elsewhere, and was kept from the page.
    Stopped,
    Unseen,
}

pub(super) type Aimed = Result<std::result::Result<Aim, Obstacle>>;

impl Element<'_> {
    /// Scrolls to the element if need be, and finds a spot that is on it and on none of `avoid`.
    ///
    /// For the keyboard, a field's own decoration (a floating label, an icon) is not in the way.
    pub async fn aim(&self, avoid: &[Handle], for_keyboard: bool) -> Aimed {
        let avoid = self.arguments(avoid).await;
        let mut worst = Obstacle::Hidden;
        for place in PLACES {
            let options = json!({"value": {"place": place, "forKeyboard": for_keyboard}});
            match self.sight("aim", std::iter::once(options).chain(avoid.clone()).collect()).await? {
                Err(Obstacle::Hidden) => {}
                Err(covered @ Obstacle::Covered(_)) => worst = covered,
                settled => return Ok(settled),
            }
        }
        Ok(Err(worst))
    }

    /// Like [`Self::aim`] for the mouse, but where the element lies now.
    pub async fn aim_in_place(&self, avoid: &[Handle]) -> Aimed {
        let options = json!({"value": {"place": null, "forKeyboard": false}});
        self.sight("aim", std::iter::once(options).chain(self.arguments(avoid).await).collect()).await
    }

    /// Scrolls to a point of the element if need be.
    pub async fn aim_at(&self, point: Point) -> Aimed {
        self.sight("aimAt", vec![json!({"value": point})]).await
    }

    /// Its width and height.
    pub async fn size(&self) -> Result<Point> {
        self.run("sizeOf", &[]).await
    }

    /// Whether the spot holds. It does not scroll, which would chase a node that a list keeps handing on.
    pub async fn is_still_at(&self, aim: Aim, avoid: &[Handle]) -> Result<bool> {
        Ok(self.aim_in_place(avoid).await? == Ok(aim))
    }

    async fn arguments(&self, nodes: &[Handle]) -> Vec<Value> {
        let own = nodes.iter().filter(|other| other.document == self.document.number).take(MAX_AVOIDED);
        join_all(own.map(|other| self.argument(other.node))).await.into_iter().flatten().collect()
    }

    /// Finds a spot in the element's own frame, then follows it up through the frames around.
    pub(super) async fn sight(&self, function: &str, arguments: Vec<Value>) -> Aimed {
        let mut sighting = decode(self.invoke(function, arguments, true).await?)?;
        let (mut seer, is_near) = (self, matches!(sighting, Sighting::Near(_)));
        for frame in &self.frames {
            let (Sighting::At(Point { x, y }) | Sighting::Near(Point { x, y })) = sighting else { break };
            (sighting, seer) = (frame.run("throughFrame", &[x.into(), y.into()]).await?, frame);
        }
        Ok(match sighting {
            Sighting::At(point) if !is_near => Ok(Aim(point)),
            Sighting::At(point) | Sighting::Near(point) => {
                mouse(self.page, MouseMoved, Aim(point)).await?;
                Err(Obstacle::Hidden)
            }
            Sighting::Detached => return Err(Error::Detached),
            Sighting::Hidden => Err(Obstacle::Hidden),
            Sighting::Disabled => Err(Obstacle::Disabled),
            Sighting::Moving => Err(Obstacle::Moving),
            Sighting::Covered => Err(Obstacle::Covered(seer.cover().await)),
        })
    }

    /// The element that was last found in the way.
    async fn cover(&self) -> Option<Handle> {
        self.page.handle(&self.document, &self.invoke("obstacle", Vec::new(), false).await.ok()?).await
    }

    /// Moves the mouse to the spot, and says whether it arrived in the element's frame.
    ///
    /// Just after a scroll, the browser may still route it by where the frames were before.
    pub async fn hover(&self, aim: Aim) -> Result<bool> {
        let has_arrived = self.sees_move(aim).await?;
        if !has_arrived && self.frames.is_empty() && self.page.end_password_prompt() {
            let start = Instant::now();
            while !self.sees_move(aim).await? && start.elapsed() < PROMPT_LIMIT {
                sleep(PROMPT_LIMIT / 20).await;
            }
        }
        Ok(has_arrived || self.frames.is_empty())
    }

    async fn sees_move(&self, aim: Aim) -> Result<bool> {
        self.run::<()>("guard", &["move".into()]).await?;
        mouse(self.page, MouseMoved, aim).await?;
        Ok(self.run::<Verdict>("verdict", &[]).await? != Verdict::Unseen)
    }

    /// Clicks the spot. False means that the page moved and saw nothing of the click, so it is safe to try again.
    pub async fn click(&self, aim: Aim, click: Click) -> Result<bool> {
        if click == Click::Right {
            self.run::<()>("keepMenuShut", &[]).await?;
        }
        for element in self.frames.iter().chain([self]) {
            let mode = if std::ptr::eq(element, self) { "press" } else { "block" };
            element.run::<()>("guard", &[mode.into()]).await?;
        }
        // From here on the click may have had its effect, so no failure may lead to a second one.
        let sent = async {
            press_and_release(self.page, aim, click, 1).await?;
            if click == Click::Double { press_and_release(self.page, aim, click, 2).await } else { Ok(()) }
        };
        if let Err(error @ (Error::Unresponsive | Error::Crashed | Error::Disconnected)) = sent.await {
            return Err(error);
        }
        let verdicts =
            join_all(self.frames.iter().chain([self]).map(|element| element.run::<Verdict>("verdict", &[]))).await;
        Ok(!verdicts.iter().any(|verdict| matches!(verdict, Ok(Verdict::Stopped))))
    }
}

/// Moves the mouse off the page, which closes what its resting place held open.
pub async fn rest_mouse(page: &Page) -> Result<()> {
    mouse(page, MouseMoved, Aim(Point { x: -1.0, y: -1.0 })).await
}

pub async fn window_size(page: &Page) -> Result<Point> {
    page.run(&page.top_document().await?, "windowSize", &[]).await
}

/// Clicks whatever lies at a point of the window.
pub async fn click_window(page: &Page, point: Point, click: Click) -> Result<()> {
    if click == Click::Right {
        page.run::<()>(&page.top_document().await?, "keepMenuShut", &[]).await?;
    }
    mouse(page, MouseMoved, Aim(point)).await?;
    press_and_release(page, Aim(point), click, 1).await?;
    if click == Click::Double { press_and_release(page, Aim(point), click, 2).await } else { Ok(()) }
}

async fn press_and_release(page: &Page, Aim(point): Aim, click: Click, count: i64) -> Result<()> {
    let (button, held) = if click == Click::Right { (MouseButton::Right, 2) } else { (MouseButton::Left, 1) };
    let (pressed, released) = tokio::join!(
        send(page, MousePressed, point, (button, held), count),
        send(page, MouseReleased, point, (button, 0), count)
    );
    pressed.and(released)
}

async fn mouse(page: &Page, kind: MouseEvent, Aim(point): Aim) -> Result<()> {
    send(page, kind, point, (MouseButton::None, 0), 0).await
}

/// `button` is the one that the event is about, and `held` the bits of those that are down after it.
pub(super) async fn send(
    page: &Page,
    kind: MouseEvent,
    Point { x, y }: Point,
    (button, held): (MouseButton, i64),
    count: i64,
) -> Result<()> {
    let event = json!({"type": kind, "x": x, "y": y, "button": button, "buttons": held, "clickCount": count});
    page.call("Input.dispatchMouseEvent", event).await.map(drop)
}
