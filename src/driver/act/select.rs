//! Chooses an option, from a `select` or from a dropdown made of anything else.

use std::collections::HashSet;

use super::keyboard::type_into;
use super::mouse::click;
use super::ready::{Device, Reach, Ready, ready, unless_interrupted};
use crate::browser::{Entry, Patience, element, loading};
use crate::driver::answer::{Advice, Cause, Result, quote};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, Spot, View};
use crate::page::{Handle, NodeId, Snapshot};
use crate::text::{fold, tidy};

const MAX_LISTED: usize = 30;

/// One thing that could be chosen.
struct Choice<T> {
    text: String,
    value: Option<String>,
    what: T,
}

type Test<'a, T> = &'a dyn Fn(&Choice<T>) -> bool;

pub async fn select(tab: &mut Tab, reach: Reach, wanted: &str) -> Result<()> {
    let goal = reach.goal;
    let (view, spot) = locate(tab, goal).await?;
    if view.snapshot.tag(spot.node) == "select" {
        return select_native(tab, reach, wanted).await;
    }
    let mut choices = owned_options(&view, &spot);
    let is_open = !choices.is_empty();
    if !is_open {
        click(tab, reach).await?;
        choices = offered(tab, goal, &view).await?;
    }
    if best(&choices, wanted).is_empty() && takes_text(tab, goal).await {
        type_into(tab, reach, wanted).await?;
        choices = offered(tab, goal, &view).await?;
    }
    let option = pick(&choices, wanted, &spot)?;
    click(tab, Reach { goal: *option, ..reach }).await?;
    tab.touch(goal);
    Ok(())
}

async fn takes_text(tab: &mut Tab, goal: Goal) -> bool {
    let Ok((_, spot)) = locate(tab, goal).await else { return false };
    let Ok(element) = element(&tab.page, spot.handle).await else { return false };
    matches!(element.entry().await, Ok(Entry::Line))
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

async fn select_native(tab: &mut Tab, reach: Reach, wanted: &str) -> Result<()> {
    let page = tab.page.clone();
    let Ready { element, spot, view, .. } = ready(tab, &page, reach, Device::Keyboard).await?;
    let tree = &view.snapshot;
    let options = native_options(tree, spot.node);
    let several = tree.attr(spot.node, "multiple").is_some() && best(&options, wanted).is_empty();
    let mut chosen: Vec<Handle> = Vec::new();
    for wanted in if several { wanted.split([',', '\n']).collect() } else { vec![wanted] } {
        let &option = pick(&options, wanted, &spot)?;
        if tree.lineage(option).take(2).any(|node| tree.attr(node, "disabled").is_some()) {
            return Err(Cause::Disabled.says("That option is disabled. Choose another.").about(&spot.label).into());
        }
        chosen.extend(tree.live(option).map(|live| live.handle));
    }
    let watch = loading::watch(&page, Some(&element)).await?;
    tab.touch(reach.goal);
    unless_interrupted(element.choose(&chosen).await)?;
    Ok(watch.settle(Patience::Brief).await?)
}

fn native_options(tree: &Snapshot, select: NodeId) -> Vec<Choice<NodeId>> {
    let choice = |option| Choice {
        text: tree.attr(option, "label").map_or_else(|| tidy(&tree.source_text(option)), tidy),
        value: tree.attr(option, "value").map(str::to_owned),
        what: option,
    };
    tree.descendants(select).filter(|&node| tree.tag(node) == "option").map(choice).collect()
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

/// The choices that match by the strictest test that any passes.
fn best<'c, T>(choices: &'c [Choice<T>], wanted: &str) -> Vec<&'c Choice<T>> {
    let (wanted, folded) = (wanted.trim(), format!(" {} ", fold(wanted).trim()));
    let words = |choice: &Choice<T>| format!(" {} ", fold(&choice.text).trim());
    let tests: [Test<T>; 5] = [
        &|choice| choice.text == wanted,
        &|choice| choice.value.as_deref() == Some(wanted),
        &|choice| words(choice) == folded,
        &|choice| words(choice).starts_with(&folded),
        &|choice| words(choice).contains(&folded),
    ];
    let passing = tests.iter().map(|test| choices.iter().filter(|choice| test(choice)).collect::<Vec<_>>());
    passing.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

fn pick<'c, T>(choices: &'c [Choice<T>], wanted: &str, spot: &Spot) -> Result<&'c T> {
    let found = best(choices, wanted);
    let refuse = |cause: Cause, why: &str| cause.says(format!("Nothing was selected. {why}"));
    let (refusal, listed) = match found[..] {
        // A long list often repeats its most used entries at the top.
        [first, ..] if found.iter().all(|other| other.text == first.text && other.value == first.value) => {
            return Ok(&first.what);
        }
        [] if choices.is_empty() => {
            (refuse(Cause::Options, "It shows no options.").advising(Advice::SeeWhatOpened), Vec::new())
        }
        [] => (refuse(Cause::Options, "No option matches. Give one of those listed."), choices.iter().collect()),
        _ => (refuse(Cause::Ambiguous, "Several options match. Give the whole text of one."), found),
    };
    let mut texts: Vec<_> = listed.iter().take(MAX_LISTED).map(|choice| quote(&choice.text, 60)).collect();
    texts.extend((listed.len() > MAX_LISTED).then(|| format!("and {} more", listed.len() - MAX_LISTED)));
    Err(refusal.about(format!("{} [{}]", spot.label, texts.join(", "))).into())
}
