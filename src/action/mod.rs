//! What can be done in a browser, said once for tools, plans and flows. Does none of it.

mod place;
mod spelling;
mod target;
mod values;
mod verb;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use place::{Place, Point};
pub use spelling::{Lacking, Spelling};
pub use target::Target;
pub use values::{FieldValue, FormValues, Submit, flag};
pub use verb::Verb;

/// Something to do to a control, a page or a tab.
///
/// The control that it is done to is given beside it. `T` is how it names a second one.
/// Serialised, it has the keys of a plan's step: `{"action": "type", "value": "Ada"}`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Spelling<T>", try_from = "Spelling<T>")]
#[serde(bound(serialize = "T: Serialize + Clone", deserialize = "T: Deserialize<'de>"))]
#[non_exhaustive]
pub enum Action<T = Target> {
    /// Clicks the control once.
    Click,
    /// Clicks once at a point of the control, or else of the window.
    ClickAt(Point),
    /// Clicks twice: the control, or a point as for [`Self::ClickAt`].
    DoubleClick(Option<Point>),
    /// Clicks with the right button: the control, or a point as for [`Self::ClickAt`].
    RightClick(Option<Point>),
    /// Clicks a checkbox, radio button or switch unless it already has this state. For a disclosure, `true` is open.
    Check(bool),
    /// Gives a checkbox, switch, pressed button or disclosure its other state, and says which that is.
    Toggle,
    /// Empties a field or an editor. A `select` goes to its blank option.
    Clear,
    /// Replaces the text of the field, or else of the one that has the focus. Dates and times are given as ISO 8601,
    /// and a number sets a slider.
    Type(String),
    /// Types at the end of the text of the field, or else of the one that has the focus.
    Append(String),
    /// Chooses the option with this text or value.
    Select(String),
    /// Rests the mouse on the control.
    Hover,
    /// Presses a key, such as `Enter` or `Shift+Tab`, on the control or else on whatever has the focus.
    Press(String),
    /// Gives the control files from under the upload folder.
    Upload(Vec<PathBuf>),
    /// Drags the control onto the middle of another.
    Drag(T),
    /// Drags the control to a point of another, or beside its row.
    DragTo(T, Place),
    /// Scrolls the area around the control, or else the main one.
    Scroll(Distance),
    /// Waits until a text is in sight or gone, whatever its case, and until the control can be used.
    /// Given neither, it waits until the page has settled.
    Wait(Wait),
    /// Waits like [`Self::Wait`], and also for an element or an address.
    WaitUntil {
        /// The texts, if any, and the limit.
        wait: Wait,
        /// A CSS selector that must pick an element in sight.
        selector: Option<String>,
        /// A part of the address that the page must have. `*` stands for anything.
        url: Option<String>,
    },
    /// Answers the open confirm or prompt with OK, after typing this text into a prompt.
    AcceptDialog(Option<String>),
    /// Answers the open confirm or prompt with Cancel.
    DismissDialog,
    /// Puts the page's product in the cart.
    AddToCart {
        /// Each a name, which may be empty, and a value.
        options: Vec<(String, String)>,
        /// By default, what the page offers.
        quantity: Option<u32>,
    },
    /// Opens an address.
    Open(String),
    /// Goes back one page.
    Back,
    /// Goes forward one page.
    Forward,
    /// Loads the page again, unless that would send a form again.
    Reload,
    /// Opens an address in a new tab with cookies of its own, and makes that current.
    OpenTab {
        /// The new tab's name.
        name: String,
        /// The address.
        url: String,
    },
    /// Makes the tab with this name current.
    SwitchTab(String),
    /// Closes the tab with this name.
    CloseTab(String),
}

/// How far to scroll. Down is positive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Distance {
    /// Heights of the scroll area.
    Pages(f64),
    /// CSS pixels.
    Pixels(f64),
}

impl Distance {
    pub(crate) const DIRECTIONS: &str = "That is no direction. Give down, up, top or bottom.";

    /// This far up or down, or else all the way.
    pub(crate) fn towards(self, direction: &str) -> Option<Self> {
        /// Past the end of any page that Chromium can lay out.
        const ALL_THE_WAY: f64 = 1e9;
        Some(match (direction.trim().to_ascii_lowercase().as_str(), self) {
            ("down", _) => self,
            ("up", Self::Pages(pages)) => Self::Pages(-pages),
            ("up", Self::Pixels(pixels)) => Self::Pixels(-pixels),
            ("bottom", _) => Self::Pixels(ALL_THE_WAY),
            ("top", _) => Self::Pixels(-ALL_THE_WAY),
            _ => return None,
        })
    }
}

/// What to wait for. If both texts are given, both conditions must hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Wait {
    /// A text that must be in sight.
    pub text: Option<String>,
    /// A text that must not be.
    pub text_gone: Option<String>,
    /// When to give up.
    pub limit: Duration,
}

impl Wait {
    /// The limit of a wait that names none.
    pub(crate) const USUAL: Duration = Duration::from_secs(10);
}

impl<T> Action<T> {
    /// Its name, without its arguments.
    pub fn verb(&self) -> Verb {
        match self {
            Self::Click | Self::ClickAt(_) => Verb::Click,
            Self::DoubleClick(_) => Verb::DoubleClick,
            Self::RightClick(_) => Verb::RightClick,
            Self::Append(_) => Verb::Append,
            Self::Check(true) => Verb::Tick,
            Self::Check(false) => Verb::Untick,
            Self::Toggle => Verb::Toggle,
            Self::Clear => Verb::Clear,
            Self::Type(_) => Verb::Type,
            Self::Select(_) => Verb::Select,
            Self::Hover => Verb::Hover,
            Self::Press(_) => Verb::PressKey,
            Self::Upload(_) => Verb::Upload,
            Self::Drag(_) | Self::DragTo(..) => Verb::Drag,
            Self::Scroll(_) => Verb::Scroll,
            Self::Wait(_) | Self::WaitUntil { .. } => Verb::Wait,
            Self::AcceptDialog(_) => Verb::AcceptDialog,
            Self::DismissDialog => Verb::DismissDialog,
            Self::AddToCart { .. } => Verb::AddToCart,
            Self::Open(_) => Verb::Open,
            Self::Back => Verb::Back,
            Self::Forward => Verb::Forward,
            Self::Reload => Verb::Reload,
            Self::OpenTab { .. } => Verb::OpenTab,
            Self::SwitchTab(_) => Verb::SwitchTab,
            Self::CloseTab(_) => Verb::CloseTab,
        }
    }

    /// The second control that it names.
    pub(crate) fn second(&self) -> Option<&T> {
        if let Self::Drag(onto) | Self::DragTo(onto, _) = self { Some(onto) } else { None }
    }

    /// The same action with its second control named another way. None if it needs one and is given none.
    pub(crate) fn with_second<U>(self, second: Option<U>) -> Option<Action<U>> {
        Some(match self {
            Self::Drag(_) => Action::Drag(second?),
            Self::DragTo(_, place) => Action::DragTo(second?, place),
            Self::Click => Action::Click,
            Self::ClickAt(point) => Action::ClickAt(point),
            Self::DoubleClick(point) => Action::DoubleClick(point),
            Self::RightClick(point) => Action::RightClick(point),
            Self::Append(text) => Action::Append(text),
            Self::Check(wanted) => Action::Check(wanted),
            Self::Toggle => Action::Toggle,
            Self::Clear => Action::Clear,
            Self::Type(text) => Action::Type(text),
            Self::Select(option) => Action::Select(option),
            Self::Hover => Action::Hover,
            Self::Press(key) => Action::Press(key),
            Self::Upload(files) => Action::Upload(files),
            Self::Scroll(distance) => Action::Scroll(distance),
            Self::Wait(wait) => Action::Wait(wait),
            Self::WaitUntil { wait, selector, url } => Action::WaitUntil { wait, selector, url },
            Self::AcceptDialog(reply) => Action::AcceptDialog(reply),
            Self::DismissDialog => Action::DismissDialog,
            Self::AddToCart { options, quantity } => Action::AddToCart { options, quantity },
            Self::Open(url) => Action::Open(url),
            Self::Back => Action::Back,
            Self::Forward => Action::Forward,
            Self::Reload => Action::Reload,
            Self::OpenTab { name, url } => Action::OpenTab { name, url },
            Self::SwitchTab(name) => Action::SwitchTab(name),
            Self::CloseTab(name) => Action::CloseTab(name),
        })
    }
}
