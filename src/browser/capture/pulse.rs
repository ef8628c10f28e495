//! What our script sees of a document's life, without a capture.

use serde::Deserialize;

use crate::browser::Result;
use crate::browser::page::{Document, Message, Page};
use crate::page::{Handle, Rect};

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Pulse {
    /// Moves with each mutation.
    pub changes: u64,
    /// A hash of what the fields hold.
    pub fields: i64,
    /// Moves with each scroll.
    pub scrolled: String,
    /// The browser's messages on fields whose value it refuses.
    pub refusals: Vec<String>,
    pub url: String,
    pub status: u16,
    /// The size of the document as it came, after gunzip.
    pub bytes: usize,
    pub elements: usize,
    /// The document is in design mode: all of it can be edited, and no attribute says so.
    pub designed: bool,
    pub loaded: bool,
    /// An animation that will end is running.
    pub animating: bool,
    /// How many busy marks, spinners and skeletons show.
    pub marks: usize,
    /// One of them has much of the window to itself.
    pub starting: bool,
    /// The page shows next to nothing, but has scripts that may change that.
    pub blank: bool,
    /// The page has little text.
    pub thin: bool,
    /// The box around the canvases in the window.
    pub canvas: Option<Rect>,
    /// Differs from one element with the focus to the next.
    pub focus: Option<u32>,
    pub caret: Caret,
}

/// Where the text cursor is in the field that has the focus, and how many characters are selected.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub struct Caret {
    /// The node that it is in, and its offset.
    pub place: Option<(u32, usize)>,
    pub selected: usize,
}

/// Where a person's keys would go.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Attention {
    pub focus: Option<Handle>,
    pub caret: Caret,
}

#[derive(Deserialize)]
struct Report {
    #[serde(flatten)]
    pulse: Pulse,
    messages: Vec<Message>,
}

pub(in crate::browser) async fn pulse(page: &Page, document: &Document) -> Result<Pulse> {
    let Report { pulse, messages } = page.unless_stalled(&document.session, page.peek(document, "pulse")).await?;
    page.reaction().note(messages);
    Ok(pulse)
}

/// The attention in the first of some documents that has the focus, or else the selection in the top one.
pub(super) async fn attention(page: &Page, pulses: Vec<(&Document, &Pulse)>) -> Attention {
    let Some((document, pulse)) = pulses.iter().find(|(_, pulse)| pulse.focus.is_some()) else {
        return Attention { focus: None, caret: pulses.first().map(|(_, pulse)| pulse.caret).unwrap_or_default() };
    };
    let focus = async {
        let world = page.world(document).await.ok()?;
        let element = page.invoke(&document.session, &world, "focusHolder", Vec::new(), false).await.ok()?;
        page.handle(document, &element).await
    };
    Attention { focus: focus.await, caret: pulse.caret }
}
