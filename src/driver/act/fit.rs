//! Which controls each action suits.

use super::tick::position;
use crate::action::Action;
use crate::driver::answer::{Cause, Result};
use crate::driver::view::{Goal, Spot, View};

/// Refuses an action that a control is not made for, before anything is sent.
pub fn check_fit(action: &Action<Goal>, view: &View, spot: &Spot) -> Result<()> {
    let (tree, item) = (&view.snapshot, view.item(view.goal(spot.node)));
    let (tag, role) = (tree.tag(spot.node), spot.role);
    let attr = |name| tree.attr(spot.node, name);
    let is_file = tag == "input" && attr("type").is_some_and(|kind| kind.eq_ignore_ascii_case("file"));
    let takes_text = matches!(role, "textbox" | "searchbox" | "spinbutton" | "slider" | "combobox") && tag != "select";
    let unfolds = ["aria-haspopup", "aria-expanded", "aria-autocomplete", "readonly"]
        .into_iter()
        .any(|name| attr(name).is_some());
    // A dropdown made of bare divs looks like any other div with a listener.
    let is_bare = attr("role").is_none() && !matches!(tag, "a" | "button" | "input" | "textarea");
    let has_state = item.is_some_and(|item| position(item).is_some() || item.state.mixed);
    let fits = match action {
        Action::Click => tag != "select" && !is_file,
        Action::Check(wanted) => (has_state || role.ends_with("checkbox")) && (*wanted || role != "radio"),
        Action::Toggle if role.ends_with("radio") && spot.checked == Some(true) => {
            let what = "Nothing was done: a radio button that is on cannot be turned off. Choose another of its group.";
            return Err(Cause::Unfit.says(what).about(&spot.label).into());
        }
        Action::Toggle => has_state,
        Action::Clear => takes_text && role != "slider" || tag == "select" || is_file,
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
