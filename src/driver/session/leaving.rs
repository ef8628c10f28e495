//! Keeps what was entered in a page from being lost without the page's question.

use crate::action::Action;
use crate::driver::answer::{Done, Result};
use crate::driver::tabs::Tabs;
use crate::driver::view::{Goal, View};

/// Keys that only move about or submit.
const PASSING_KEYS: [&str; 6] = ["tab", "enter", "escape", "esc", "pageup", "pagedown"];

/// Whether an action puts something into the page, whatever control it is done to.
pub fn enters<T>(action: &Action<T>) -> bool {
    use Action::*;
    match action {
        Press(key) => !PASSING_KEYS.iter().any(|passing| key.trim().eq_ignore_ascii_case(passing)),
        // A click at a point is how one draws.
        Type(_) | Append(_) | Clear | Select(_) | Check(_) | Upload(_) | Drag(_) | DragTo(..) | ClickAt(_) => true,
        _ => false,
    }
}

/// Whether to press this control is to make a choice.
pub fn is_a_choice(view: &View, control: Goal) -> bool {
    view.spot(control).is_some_and(|spot| spot.checked.is_some() || matches!(spot.role, "option" | "slider"))
}

/// Closes a tab, or hands it back if it was the person's. If its page asks first, nothing is done yet, and the tab
/// becomes current so that it can be answered.
pub async fn close_tab(tabs: &mut Tabs, name: &str) -> Result<Option<Done>> {
    let tab = tabs.all().iter().find(|tab| tab.name == name);
    if tab.is_some_and(|tab| tab.is_taken_over()) {
        return tabs.close(name).map(|()| Some(Done::HandedBackTab { name: name.into() }));
    }
    if let Some(page) = tab.map(|tab| tab.page.clone()) {
        if page.objects_to_closing().await? {
            tabs.named = None;
            return tabs.switch(name).map(|()| None);
        }
        page.make_own();
    }
    tabs.close(name).map(|()| Some(Done::ClosedTab { name: name.into() }))
}
