//! What only a browser knows about a node: its box, computed style and current state.

use serde::{Deserialize, Serialize};

use super::colour::Paint;

/// Keeps the `href` of a link in a frame as it is written, which is what plans know it by. No page can write this name.
#[cfg(feature = "browser")]
pub const WRITTEN_HREF: &str = "written href";

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The browser's facts about one element or text node.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Live {
    /// Means nothing outside the browser that gave it, so it is not saved.
    #[serde(skip)]
    pub handle: Handle,
    /// Absent when the node is not laid out (`display: none` or `contents`).
    #[serde(skip_serializing_if = "is_default")]
    pub rect: Option<Rect>,
    /// The place in paint order: a higher layer is drawn over a lower one. All of a frame has its `iframe`'s.
    #[serde(skip_serializing_if = "is_default")]
    pub layer: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub style: Style,
    #[serde(skip_serializing_if = "is_default")]
    pub state: State,
}

/// How the browser finds a node again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Handle {
    /// The browser layer's number for the node's document.
    pub document: u32,
    /// CDP's backend node id.
    pub node: i64,
}

/// A box in CSS pixels, from the top left corner of the top document.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn area(&self) -> f32 {
        self.width * self.height
    }

    /// How much of another box this one covers, from 0 to 1.
    pub fn share_of(&self, other: Self) -> Option<f32> {
        let width = (self.x + self.width).min(other.x + other.width) - self.x.max(other.x);
        let height = (self.y + self.height).min(other.y + other.height) - self.y.max(other.y);
        (other.area() > 0.0).then(|| width.max(0.0) * height.max(0.0) / other.area())
    }
}

/// The few computed styles that reading needs. A text node has its parent's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Style {
    /// `display` is one of the `inline` kinds.
    #[serde(skip_serializing_if = "is_default")]
    pub inline: bool,
    /// `visibility` is `hidden` or `collapse`.
    #[serde(skip_serializing_if = "is_default")]
    pub invisible: bool,
    /// `opacity` is zero, or nearly.
    #[serde(skip_serializing_if = "is_default")]
    pub transparent: bool,
    /// `overflow` cuts off what does not fit.
    #[serde(skip_serializing_if = "is_default")]
    pub clips: bool,
    /// `overflow` lets a person scroll to what does not fit.
    #[serde(skip_serializing_if = "is_default")]
    pub scrolls: bool,
    /// `clip` or `clip-path` leaves nothing to see.
    #[serde(skip_serializing_if = "is_default")]
    pub clipped: bool,
    /// `content-visibility` is `auto`: what it holds is laid out only near the viewport.
    #[serde(skip_serializing_if = "is_default")]
    pub deferred: bool,
    /// In the top layer, as a modal `dialog` is.
    #[serde(skip_serializing_if = "is_default")]
    pub topmost: bool,
    /// `pointer-events` is `none`.
    #[serde(skip_serializing_if = "is_default")]
    pub untouchable: bool,
    /// `position` is `absolute`.
    #[serde(skip_serializing_if = "is_default")]
    pub absolute: bool,
    /// `position` is `fixed`.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// `cursor` is `pointer`.
    #[serde(skip_serializing_if = "is_default")]
    pub pointer: bool,
    /// `cursor` is `text`.
    #[serde(skip_serializing_if = "is_default")]
    pub text_cursor: bool,
    /// `cursor` is `grab`, `move` or the like.
    #[serde(skip_serializing_if = "is_default")]
    pub grab: bool,
    /// `text-decoration-line` holds `line-through`.
    #[serde(skip_serializing_if = "is_default")]
    pub struck: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub font_size: Option<f32>,
    /// One less the element's own opacity.
    #[serde(skip_serializing_if = "is_default")]
    pub fade: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub paint: Paint,
}

/// What a person or a script has changed, which attributes do not show.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The current text of an `input` or `textarea`.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<String>,
    /// A ticked checkbox or radio button, or a selected `option`.
    #[serde(skip_serializing_if = "is_default")]
    pub checked: bool,
    /// A checkbox that is half ticked.
    #[serde(skip_serializing_if = "is_default")]
    pub mixed: bool,
    /// The node has a listener for clicks.
    #[serde(skip_serializing_if = "is_default")]
    pub listens: bool,
    /// It has one for a button going down, with which a drag starts.
    #[serde(skip_serializing_if = "is_default")]
    pub hears_press: bool,
    /// It has one for the pointer coming or moving over it.
    #[serde(skip_serializing_if = "is_default")]
    pub hears_hover: bool,
    /// It has one for what is dropped on it.
    #[serde(skip_serializing_if = "is_default")]
    pub hears_drop: bool,
    /// It has listeners of every kind, on behalf of all that it holds.
    #[serde(skip_serializing_if = "is_default")]
    pub relays: bool,
    /// A listener above it picks out its clicks.
    #[serde(skip_serializing_if = "is_default")]
    pub delegated: bool,
    /// A style rule for a hover undoes what hides it.
    #[serde(skip_serializing_if = "is_default")]
    pub shows_on_hover: bool,
    /// The words that its `::before` and `::after` draw.
    #[serde(skip_serializing_if = "is_default")]
    pub generated: Option<Box<str>>,
    /// The browser's message on a value that fails the field's constraints.
    #[serde(skip_serializing_if = "is_default")]
    pub refusal: Option<String>,
}
