//! Which controls each action suits.

use crate::action::Action;
use crate::driver::answer::{Cause, Result};
use crate::driver::view::{Goal, Spot};
use crate::page::Snapshot;

/// Refuses an action that a control is not made for, before anything is sent.
pub fn check_fit(action: &Action<Goal>, tree: &Snapshot, spot: &Spot) -> Result<()> {
    let (tag, role) = (tree.tag(spot.node), spot.role);
    let attr = |name| tree.attr(spot.node, name);
    let is_file = tag == "input" && attr("type").is_some_and(|kind| kind.eq_ignore_ascii_case("file"));
    let takes_text = matches!(role, "textbox" | "searchbox" | "spinbutton" | "slider" | "combobox") && tag != "select";
    let unfolds = ["aria-haspopup", "aria-expanded", "aria-autocomplete", "readonly"]
        .into_iter()
        .any(|name| attr(name).is_some());
    // A dropdown made of bare divs looks like any other div with a listener.
    let is_bare = attr("role").is_none() && !matches!(tag, "a" | "button" | "input" | "textarea");
    let fits = match action {
        Action::Click => tag != "select" && !is_file,
        Action::Check(wanted) => (spot.checked.is_some() || role.ends_with("checkbox")) && (*wanted || role != "radio"),
        Action::Type(_) | Action::Append(_) => takes_text || role.is_empty(),
        Action::Select(_) => matches!(role, "combobox" | "listbox") || unfolds || is_bare && role != "textbox",
        Action::Upload(_) => is_file || matches!(role, "button" | "link" | "") && attr("type") != Some("submit"),
        _ => true,
    };
    let instead = match () {
        () if fits => return Ok(()),
        () if is_file => "upload",
        () if tag == "select" => "select",
        () if takes_text => "type",
        () => "click, with no value",
    };
    let what = format!("That action does not suit this control. Use {instead}.");
    Err(Cause::Unfit.says(what).about(&spot.label).into())
}
