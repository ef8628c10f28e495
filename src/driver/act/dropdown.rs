//! Chooses an option from a dropdown or a list that is no `select`.

use std::collections::HashSet;
use std::sync::Arc;

use super::choices::{Choice, best, has_exactly, pick};
use super::field::unless_gone;
use super::mouse::click;
use super::ready::{Device, Reach, ready, unless_interrupted};
use super::typing::search_for;
use crate::browser::{Entry, Patience, element, focused, loading};
use crate::driver::answer::{Advice, Cause, Result, quote};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, Item, Spot, View};
use crate::text::fold;

/// Gives the text of the option.
pub async fn choose(tab: &mut Tab, reach: Reach, wanted: &str) -> Result<String> {
    // The list must have opened, however little the caller waits for what comes of the choice.
    let (goal, pace) = (reach.goal, tab.page.pace(false));
    let (before, spot) = locate(tab, goal).await?;
    let mut choices = owned_options(&before, &spot);
    if choices.is_empty() {
        click(tab, reach).await?;
        choices = offered(tab, goal, &before).await?;
    }
    if !has_exactly(&choices, wanted) {
        let is_absent = best(&choices, wanted).is_empty();
        match search_box(tab, goal, &before).await? {
            Some(search) if is_absent => {
                search_for(tab, Reach { goal: search, ..reach }, wanted).await?;
                choices = offered(tab, goal, &before).await?;
            }
            _ if scroll_to(tab, &choices, wanted, &spot).await? => {
                choices = offered(tab, goal, &before).await?;
                reveal(tab, Reach { goal: pick(&choices, wanted, &spot)?.what, ..reach }).await?;
                choices = offered(tab, goal, &before).await?;
            }
            _ => {}
        }
    }
    let (option, open) = (pick(&choices, wanted, &spot)?, tab.look().await?);
    if !is_marked(&open, option.what) {
        drop(pace);
    }
    // In a list of several choices, a click would take it back.
    if !is_marked(&open, option.what) || !takes_several(&open, option.what) {
        click(tab, Reach { goal: option.what, ..reach }).await?;
        // Not every such list says that it is one.
        let is_taken_back = |now: Arc<View>| now.spot(option.what).is_some() && !is_marked(&now, option.what);
        if is_marked(&open, option.what) && unless_gone(tab.look().await)?.is_some_and(is_taken_back) {
            click(tab, Reach { goal: option.what, ..reach }).await?;
        }
    }
    tab.touch(goal);
    // A menu's entries do things, and leave no value behind.
    if matches!(spot.role, "combobox" | "listbox") && !tab.page.is_hurried() {
        confirm(tab, reach, option, [&before, &open]).await?;
    }
    Ok(option.text.clone())
}

/// The dropdown itself if it takes text, or else a field that its opening brought and gave the focus.
async fn search_box(tab: &mut Tab, goal: Goal, before: &View) -> Result<Option<Goal>> {
    let (page, view) = (tab.page.clone(), tab.look().await?);
    let is_new = |&goal: &Goal| goal.reference().is_some() && before.spot(goal).is_none();
    let focus = focused(&page).await?.and_then(|handle| view.spot(Goal::Node(handle)));
    for goal in std::iter::once(goal).chain(focus.map(|spot| view.goal(spot.node)).filter(is_new)) {
        if let Some(spot) = view.spot(goal)
            && matches!(element(&page, spot.handle).await?.entry().await?, Entry::Line | Entry::Lines)
        {
            return Ok(Some(goal));
        }
    }
    Ok(None)
}

/// Scrolls a list that has not drawn all its options to the wanted one. False if it is no such list.
async fn scroll_to(tab: &mut Tab, drawn: &[Choice<Goal>], wanted: &str, spot: &Spot) -> Result<bool> {
    let (page, view) = (tab.page.clone(), tab.look().await?);
    let spots: Vec<_> = drawn.iter().filter_map(|choice| view.spot(choice.what)).collect();
    let Some(last) = spots.last() else { return Ok(false) };
    let Some(list) = element(&page, last.handle).await?.list_around().await? else { return Ok(false) };
    let height = spots.iter().filter_map(|spot| view.snapshot.live(spot.node)?.rect).map(|rect| rect.height).sum();
    // A list may also load more once its end is reached.
    if !best(drawn, wanted).is_empty() && !list.has_undrawn_rows(height).await? {
        return Ok(false);
    }
    let (seen, is_unfinished) = list.read_list(wanted).await?;
    let mut known = HashSet::new();
    let seen = seen.into_iter().filter(|(text, _)| known.insert(text.clone()));
    let all: Vec<_> = seen.map(|(text, top)| Choice { text, value: None, what: top }).collect();
    if is_unfinished {
        let what = format!(
            "Nothing was selected. It is not among the first {} options. Scroll the list, and try again.",
            all.len()
        );
        return Err(Cause::Limit.says(what).about(&spot.label).into());
    }
    // A list may hand its nodes to other options once more when the scrolling has ended.
    let watch = loading::watch(&page, Some(&list)).await?;
    list.scroll_list(pick(&all, wanted, spot)?.what).await?;
    watch.settle(Patience::Brief).await?;
    Ok(true)
}

/// Scrolls an option into sight, at which a virtual list may draw it anew.
async fn reveal(tab: &mut Tab, option: Reach) -> Result<()> {
    let page = tab.page.clone();
    let watch = loading::watch(&page, None).await?;
    unless_gone(ready(tab, &page, option, Device::Mouse).await.map(drop))?;
    Ok(watch.settle(Patience::Brief).await?)
}

fn item(view: &View, goal: Goal) -> Option<&Item> {
    view.controls().iter().find(|item| Some(item.reference) == goal.reference())
}

fn is_marked(view: &View, option: Goal) -> bool {
    item(view, option).is_some_and(|item| item.state.selected || item.state.checked == Some(true))
}

fn takes_several(view: &View, option: Goal) -> bool {
    let is_list = |above| view.snapshot.attr(above, "aria-multiselectable") == Some("true");
    item(view, option)
        .is_some_and(|item| item.state.checked.is_some() || view.snapshot.ancestors(item.node).any(is_list))
}

/// Makes sure that the page shows some sign of the choice. Some lists hand it over only when they are left.
async fn confirm(tab: &mut Tab, reach: Reach, option: &Choice<Goal>, earlier: [&Arc<View>; 2]) -> Result<()> {
    let (page, goal) = (tab.page.clone(), reach.goal);
    for round in 0..3 {
        let Some(now) = unless_gone(tab.look().await)? else { return Ok(()) };
        let (Some(spot), Some(control)) = (now.spot(goal), item(&now, goal)) else { return Ok(()) };
        if shows_choice(&now, control, option, earlier) {
            return Ok(());
        } else if round == 2 || round == 1 && now.spot(option.what).is_none() {
            let held =
                control.state.value.as_deref().map_or("nothing".into(), |value| format!("{:?}", quote(value, 80)));
            let refusal = Cause::NotTaken.says("The option was clicked, but nothing shows that it was taken.");
            return Err(refusal
                .advising(Advice::SeePageAsItIs)
                .about(spot.label)
                .about(format!("It holds {held}."))
                .into());
        } else if round == 1 {
            unless_gone(click(tab, reach).await)?;
            continue;
        }
        let holder = element(&page, focused(&page).await?.unwrap_or(spot.handle)).await?;
        let watch = loading::watch(&page, Some(&holder)).await?;
        unless_interrupted(holder.blur().await)?;
        watch.settle(Patience::Brief).await?;
    }
    Ok(())
}

fn shows_choice(now: &View, control: &Item, option: &Choice<Goal>, [before, open]: [&Arc<View>; 2]) -> bool {
    let mentions = |text: &str| fold(text).contains(fold(&option.text).trim());
    let looks = |item: &Item| (item.name.clone(), item.state.value.clone());
    let is_like =
        |view: &View| item(view, Goal::Ref(control.reference)).is_some_and(|was| looks(was) == looks(control));
    let is_closed = now.spot(option.what).is_none();
    let is_changed = !is_like(before) && !is_like(open);
    let is_held = is_closed && (control.state.value.iter().any(|value| mentions(value)) || mentions(&control.name));
    // A chip or a label may stand beside the field, where the option's words are then new, or were all along.
    let tree = &now.snapshot;
    let wrapper = tree.ancestors(control.node).take(3).last().unwrap_or(control.node);
    let is_beside =
        is_closed && now.study.lines.iter().any(|line| tree.contains(wrapper, line.holder) && mentions(&line.text));
    let known: HashSet<_> = before.study.lines.iter().chain(&open.study.lines).map(|line| &line.text).collect();
    let count = |view: &View| view.study.lines.iter().filter(|line| mentions(&line.text)).count();
    let is_told = now.study.lines.iter().any(|line| !known.contains(&line.text))
        || count(now) > count(if is_closed { before } else { open });
    now.url() != before.url() || is_marked(now, option.what) || is_changed || is_held || is_beside || is_told
}

/// What an opened dropdown offers: the options that it names as its own, or else what has appeared since `before`.
async fn offered(tab: &mut Tab, goal: Goal, before: &View) -> Result<Vec<Choice<Goal>>> {
    let view = tab.look().await?;
    let owned = view.spot(goal).map(|spot| owned_options(&view, &spot)).unwrap_or_default();
    if !owned.is_empty() {
        return Ok(owned);
    }
    let known: HashSet<_> = before.controls().iter().map(|control| control.reference).collect();
    let appeared = view
        .controls()
        .iter()
        .filter(|control| !known.contains(&control.reference) && Goal::Ref(control.reference) != goal);
    let mut choices: Vec<_> = appeared
        .map(|control| Choice { text: control.name.clone(), value: None, what: Goal::Ref(control.reference) })
        .collect();
    // Bare divs under one delegated listener are only text.
    let seen: HashSet<_> = before.study.lines.iter().map(|line| (before.handle(line.holder), &line.text)).collect();
    let texts = view.study.lines.iter().filter(|line| !seen.contains(&(view.handle(line.holder), &line.text)));
    if choices.is_empty() {
        choices.extend(texts.map(|line| Choice { text: line.text.clone(), value: None, what: view.goal(line.holder) }));
    }
    Ok(choices)
}

/// The options in sight that lie inside a control, or inside the list that it points to.
fn owned_options(view: &View, spot: &Spot) -> Vec<Choice<Goal>> {
    let tree = &view.snapshot;
    let ids = ["aria-controls", "aria-owns"]
        .into_iter()
        .filter_map(|name| tree.attr(spot.node, name))
        .flat_map(str::split_whitespace);
    let lists: Vec<_> = ids.filter_map(|id| tree.by_id(id, spot.node)).chain([spot.node]).collect();
    let is_option = |role: &str| matches!(role, "option" | "treeitem") || role.starts_with("menuitem");
    let options = view
        .controls()
        .iter()
        .filter(|control| is_option(control.role) && lists.iter().any(|&list| tree.contains(list, control.node)));
    options
        .map(|option| Choice {
            text: option.name.clone(),
            value: tree.attr(option.node, "data-value").map(str::to_owned),
            what: Goal::Ref(option.reference),
        })
        .collect()
}
