//! Chooses options, and makes sure that a `select` keeps them.

use super::choices::{Choice, best, pick};
use super::dropdown;
use super::field::unless_gone;
use super::ready::{Device, Reach, Ready, ready, unless_interrupted};
use super::typing::is_masked;
use crate::browser::{Patience, loading};
use crate::driver::answer::{Advice, Cause, Result, quote};
use crate::driver::tab::{Tab, locate};
use crate::page::{Handle, MASK, NodeId, Snapshot};
use crate::text::tidy;

/// Gives what was chosen, as an answer may show it.
pub async fn select(tab: &mut Tab, reach: Reach, wanted: &str) -> Result<String> {
    let (view, spot) = locate(tab, reach.goal).await?;
    let chosen = match view.snapshot.tag(spot.node) {
        "select" => select_native(tab, reach, wanted).await?,
        _ => dropdown::choose(tab, reach, wanted).await?,
    };
    Ok(if is_private(tab, reach).await { MASK.into() } else { quote(&chosen, 200) })
}

/// Leaves a `select` with nothing chosen, or with its option that has no value.
pub async fn unselect(tab: &mut Tab, reach: Reach) -> Result<()> {
    let page = tab.page.clone();
    let Ready { element, spot, view, .. } = ready(tab, &page, reach, Device::Keyboard).await?;
    let (tree, mut chosen) = (&view.snapshot, Vec::new());
    let options = native_options(tree, spot.node);
    let blank = options.iter().find(|option| option.value.as_ref().unwrap_or(&option.text).is_empty());
    if tree.attr(spot.node, "multiple").is_none() {
        let none = || Cause::Unfit.says("Nothing was cleared: it has no blank option. Use select.").about(&spot.label);
        chosen.push(view.handle(blank.ok_or_else(none)?.what));
    }
    let watch = loading::watch(&page, Some(&element)).await?;
    tab.touch(reach.goal);
    unless_interrupted(element.choose(&chosen).await)?;
    watch.settle(Patience::Brief).await?;
    let now = unless_gone(element.chosen().await.map_err(Into::into))?.flatten().unwrap_or_default();
    if now.iter().all(|text| blank.is_some_and(|blank| blank.text == tidy(text))) {
        return Ok(());
    }
    let refusal = Cause::NotTaken.says("The choice was taken back, but the page set one again.");
    Err(refusal.advising(Advice::SeePageAsItIs).about(spot.label).into())
}

async fn is_private(tab: &mut Tab, reach: Reach) -> bool {
    // A look would wait for any page that the choice has led to.
    tab.page.is_hurried() || locate(tab, reach.goal).await.is_ok_and(|(view, spot)| is_masked(&view, &spot))
}

async fn select_native(tab: &mut Tab, reach: Reach, wanted: &str) -> Result<String> {
    let page = tab.page.clone();
    let Ready { element, spot, view, .. } = ready(tab, &page, reach, Device::Keyboard).await?;
    let tree = &view.snapshot;
    let options = native_options(tree, spot.node);
    let separator = if wanted.contains('\n') { '\n' } else { ',' };
    let several =
        tree.attr(spot.node, "multiple").is_some() && (separator == '\n' || best(&options, wanted).is_empty());
    let (mut chosen, mut texts): (Vec<Handle>, Vec<String>) = Default::default();
    for wanted in if several { wanted.trim().split(separator).collect() } else { vec![wanted] } {
        let option = pick(&options, wanted, &spot)?;
        if tree.lineage(option.what).take(2).any(|node| tree.attr(node, "disabled").is_some()) {
            return Err(Cause::Disabled.says("That option is disabled. Choose another.").about(&spot.label).into());
        }
        chosen.extend(tree.live(option.what).map(|live| live.handle));
        texts.push(option.text.clone());
    }
    let (watch, before) = (loading::watch(&page, Some(&element)).await?, element.chosen().await?);
    tab.touch(reach.goal);
    unless_interrupted(element.choose(&chosen).await)?;
    watch.settle(Patience::Brief).await?;
    // An option may be reworded once it is chosen, so only a return to the old choice is a refusal.
    let now = unless_gone(element.chosen().await.map_err(Into::into))?.flatten();
    match now.filter(|now| {
        Some(now) == before.as_ref() && !texts.iter().all(|text| now.iter().any(|own| tidy(own) == *text))
    }) {
        Some(now) => {
            let held = if is_private(tab, reach).await { MASK.into() } else { quote(&now.join(", "), 200) };
            let refusal = Cause::NotTaken.says("The option was chosen, but the page set the field back.");
            Err(refusal
                .advising(Advice::CheckBeforeRepeating)
                .about(spot.label)
                .about(format!("It holds {held:?}."))
                .into())
        }
        None => Ok(texts.join(", ")),
    }
}

pub fn native_options(tree: &Snapshot, select: NodeId) -> Vec<Choice<NodeId>> {
    let choice = |option| Choice {
        text: tree.attr(option, "label").map_or_else(|| tidy(&tree.source_text(option)), tidy),
        value: tree.attr(option, "value").map(str::to_owned),
        what: option,
    };
    tree.descendants(select).filter(|&node| tree.tag(node) == "option").map(choice).collect()
}
