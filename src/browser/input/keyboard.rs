//! Key presses and typed text, sent to whatever has the focus.

use serde_json::json;

use super::chord::Chord;
use crate::browser::Result;
use crate::browser::element::Element;
use crate::browser::page::Page;

/// Longer text arrives in one piece, as if pasted, with only its end typed.
pub const MAX_KEYSTROKES: usize = 120;

/// Without a native key code, Chromium gives a key to the page alone, and never acts on it as a shortcut of its own.
pub async fn press(page: &Page, chord: Chord) -> Result<()> {
    let [down, up] = chord.events();
    page.call("Input.dispatchKeyEvent", down).await?;
    page.call("Input.dispatchKeyEvent", up).await.map(drop)
}

impl Element<'_> {
    /// Selects all by the key, which an editor with a model of its own needs to hear.
    pub async fn press_select_all(&self) -> Result<()> {
        self.press_for_platform(Chord::select_all).await
    }

    pub async fn press_to_end(&self) -> Result<()> {
        self.press_for_platform(Chord::to_end).await
    }

    async fn press_for_platform(&self, chord: fn(bool) -> Option<Chord>) -> Result<()> {
        if let Some(chord) = chord(self.run("isApple", &[]).await?) {
            press(self.page, chord).await?;
        }
        self.next_frame().await
    }
}

/// Removes the selected text.
pub async fn erase(page: &Page) -> Result<()> {
    match "Backspace".parse().ok() {
        Some(chord) => press(page, chord).await,
        None => insert(page, "").await,
    }
}

/// Types what a keyboard has keys for, and enters the rest as an input method would.
///
/// A line break is never the Enter key, which might send a form or a message.
pub async fn type_text(page: &Page, text: &str) -> Result<()> {
    let is_long = text.chars().count() > MAX_KEYSTROKES;
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            let stroke = json!({"type": "rawKeyDown", "key": "Unidentified", "commands": ["insertParagraph"]});
            page.call("Input.dispatchKeyEvent", stroke).await?;
        }
        let (pasted, typed) =
            line.split_at(if is_long { line.floor_char_boundary(line.len().saturating_sub(1)) } else { 0 });
        if !pasted.is_empty() {
            insert(page, pasted).await?;
        }
        strike(page, typed).await?;
    }
    Ok(())
}

async fn strike(page: &Page, mut rest: &str) -> Result<()> {
    let key_for = Chord::writing;
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(rest.find(|letter| key_for(letter).is_some()).unwrap_or(rest.len()).max(1));
        match key_for(first) {
            Some(chord) => press(page, chord).await?,
            None => insert(page, piece).await?,
        }
        rest = after;
    }
    Ok(())
}

/// Enters a text as an input method would.
async fn insert(page: &Page, text: &str) -> Result<()> {
    page.call("Input.insertText", json!({"text": text})).await.map(drop)
}
