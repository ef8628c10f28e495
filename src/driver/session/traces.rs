//! What an action has left that a diff of text and controls does not show.

use crate::browser::{Message, Reaction, loading};
use crate::driver::answer::{News, quote};
use crate::driver::tab::Tab;
use crate::driver::view::{Diff, View};

const MAX_MESSAGES: usize = 3;
const MAX_MESSAGE_CHARS: usize = 200;

/// Adds the focus, and to a diff that says nothing else the first lesser change that there is.
pub async fn complete(diff: &mut Diff, tab: &Tab, views: (&View, &View), reaction: &Reaction, is_scroll: bool) {
    let (before, after) = views;
    let is_bare = diff.is_empty() && !is_scroll;
    diff.add_attention(before, after);
    if !is_bare {
        return;
    }
    if let Some(canvases) = reaction.canvases
        && loading::were_redrawn(&tab.page, canvases).await
    {
        return diff.add_line("Only pixels changed, on a canvas. A screenshot shows them.".into());
    }
    if reaction.has_scrolled && diff.is_empty() {
        return diff.add_line("The page scrolled, and shows no other change.".into());
    }
    diff.add_lesser_change(before, after);
}

/// The messages that neither view shows. On the way to another page, only those count that the page announced.
pub fn passed_messages(tab: &Tab, messages: &[Message], now: &View, is_same_page: bool) -> Vec<News> {
    let holds_confidence = tab.privacy.holds_secret() || tab.privacy.typed_texts().next().is_some();
    let counts = |message: &&Message| (message.announced || is_same_page) && !(message.typed && holds_confidence);
    let mut messages: Vec<_> = messages.iter().filter(counts).collect();
    if messages.is_empty() {
        return Vec::new();
    }
    let [earlier, shown] = [tab.told.as_deref(), Some(now)].map(|view| view.map(all_text).unwrap_or_default());
    // Words that gave way to a result only said that it was coming.
    let is_result =
        |message: &&&Message| shown.contains(&letters(&message.text)) && !earlier.contains(&letters(&message.text));
    let results: Vec<_> = messages.iter().filter(is_result).map(|message| message.source).collect();
    messages.retain(|message| message.announced || !results.contains(&message.source));
    messages.sort_by_key(|message| !message.announced);
    let (mut told, mut news) = (String::new(), Vec::new());
    for message in messages {
        let text = tab.privacy.conceal_typed(tab.browser.options().secrets.conceal(&message.text).into_owned());
        // A clock or a counter is the same message with another number.
        let letters = letters(&text);
        if news.len() < MAX_MESSAGES && ![&earlier, &shown, &told].iter().any(|known| known.contains(&letters)) {
            told += &letters;
            news.push(News::PassingMessage { text: quote(&text, MAX_MESSAGE_CHARS) });
        }
    }
    news
}

/// Every text that has a box, so that none is told that the rules have kept out of sight.
fn all_text(view: &View) -> String {
    let tree = &view.snapshot;
    let drawn =
        tree.ids().filter(|&node| tree.live(node).is_some_and(|live| live.rect.is_some() && !live.style.invisible));
    let mut end_of_faded = 0;
    let unfaded = drawn.filter(|&node| {
        if tree.live(node).is_some_and(|live| live.style.transparent) {
            end_of_faded = end_of_faded.max(tree.end(node));
        }
        node >= end_of_faded
    });
    letters(&unfaded.filter_map(|node| tree.own_text(node)).collect::<Vec<_>>().join(" "))
}

fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphabetic()).collect()
}
