//! Takes any one action in a session, and shows it to the recorder.

use std::sync::Arc;
use std::time::Duration;

use super::address::address;
use super::leaving;
use super::unread;
use super::waiting::{self, Conditions};
use crate::action::{Action, Target};
use crate::browser::{Cookie, loading};
use crate::driver::act::{self, Performed};
use crate::driver::answer::{Advice, Cause, Done, LiveError, Result};
use crate::driver::flows::{cart, clear_late_banner};
use crate::driver::tab::{Tab, reference};
use crate::driver::tabs::{Deed, Tabs, borrowing, recycle_if_due};
use crate::driver::view::{Goal, View};
use crate::engine::Options;
use crate::net::Visit;

/// What some actions need that is no part of them, and so is never recorded.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// How a page that is opened is to be read.
    pub options: Option<&'a Options>,
    /// What a new tab starts with.
    pub cookies: &'a [Cookie],
}

/// Refuses an action that makes no sense as given. Otherwise says what it adds to the call's deadline.
pub fn allowance(target: Option<&Target>, action: &Action) -> Result<Duration> {
    let verb = action.verb();
    match (target, action) {
        (None, _) if verb.needs_control() => Err(LiveError::invalid(format!("`{verb}` needs a control."))),
        (Some(_), _) if !verb.takes_control() => Err(LiveError::invalid(format!("`{verb}` takes no control."))),
        (_, Action::Wait(wait) | Action::WaitUntil { wait, .. }) => Ok(wait.limit),
        (_, Action::AddToCart { options, quantity }) => cart::allowance(options, *quantity),
        _ => Ok(Duration::ZERO),
    }
}

/// Gives what there is to tell of it, which for a move to another page is nothing.
pub async fn take(
    tabs: &mut Tabs,
    target: Option<&Target>,
    action: &Action,
    setting: Setting<'_>,
) -> Result<Option<Done>> {
    let inputs = |tabs: &mut Tabs| tabs.active().ok().map(|tab| tab.page.inputs());
    let before = inputs(tabs);
    match take_and_record(tabs, target, action, setting).await {
        Err(error) if action.verb().is_input() || matches!(action, Action::Scroll(_) | Action::AddToCart { .. }) => {
            Err(unread::during(error, inputs(tabs) != before))
        }
        taken => taken,
    }
}

async fn take_and_record(
    tabs: &mut Tabs,
    target: Option<&Target>,
    action: &Action,
    setting: Setting<'_>,
) -> Result<Option<Done>> {
    let tab = tabs.named.clone();
    if let Some(target) = target
        && !matches!(action, Action::Scroll(_))
        && tabs.active()?.page.dialog().is_some()
    {
        let (done, answer) = act::act_in_dialog(tabs.active()?, target, action).await?;
        if let Some(action) = answer {
            tabs.witness.did(Deed { action, control: None, focus: None, view: None, tab }).await?;
        }
        return Ok(Some(done));
    }
    let (control, second) = (goal(tabs, target).await?, goal(tabs, action.second()).await?);
    let mut action = action.clone().with_second(second).ok_or_else(LiveError::bug)?;
    let (done, view, focus) = if action.verb().is_input() {
        let (clipboard, page) = (tabs.clipboard.clone(), tabs.active()?.page.clone());
        // Beforehand, since the same input may leave the page.
        if leaving::enters(&action) {
            page.note_entry();
        }
        let Performed { done, view, focus } =
            Box::pin(act::perform_anywhere(tabs.active()?, control, &action, &clipboard)).await?;
        if view.as_deref().zip(control).is_some_and(|(view, control)| leaving::is_a_choice(view, control)) {
            page.note_entry();
        }
        (Some(done), view, focus)
    } else {
        let (done, view) = Box::pin(carry_out(tabs, control, &action, setting)).await?;
        (done, view, None)
    };
    if let Action::Open(url) | Action::OpenTab { url, .. } = &mut action {
        *url = tabs.recordable(&address(url)?);
    }
    tabs.witness.did(Deed { action, control, focus, view, tab }).await?;
    Ok(done)
}

async fn goal(tabs: &mut Tabs, target: Option<&Target>) -> Result<Option<Goal>> {
    let Some(target) = target else { return Ok(None) };
    let tab = tabs.active()?;
    let _pace = tab.page.pace(false);
    let reference = reference(tab, target).await?;
    clear_late_banner(tab, reference).await?;
    Ok(Some(Goal::Ref(reference)))
}

/// Does what is no input to a page. Also gives the view that [`Deed`] asks for.
async fn carry_out(
    tabs: &mut Tabs,
    control: Option<Goal>,
    action: &Action<Goal>,
    setting: Setting<'_>,
) -> Result<(Option<Done>, Option<Arc<View>>)> {
    let done = match (action, control) {
        (Action::Scroll(distance), around) => {
            return act::scroll(tabs.active()?, *distance, around).await.map(|(done, view)| (Some(done), view));
        }
        (Action::Wait(wait), _) => return waiting::wait(tabs, Conditions::new(wait, control, None, None)?).await,
        (Action::WaitUntil { wait, selector, url }, _) => {
            return waiting::wait(tabs, Conditions::new(wait, control, selector.as_deref(), url.as_deref())?).await;
        }
        (Action::Open(url), None) => return open(tabs, url, setting.options).await.map(|()| (None, None)),
        (Action::Back, None) => return travel(tabs.active()?, -1, "earlier").await.map(|()| (None, None)),
        (Action::Forward, None) => return travel(tabs.active()?, 1, "later").await.map(|()| (None, None)),
        (Action::Reload, None) => return reload(tabs.active()?).await.map(|()| (None, None)),
        (Action::AcceptDialog(reply), None) => act::answer_dialog(tabs.active()?, true, reply.as_deref()).await?,
        (Action::DismissDialog, None) => act::answer_dialog(tabs.active()?, false, None).await?,
        (Action::AddToCart { options, quantity }, None) => cart::add(tabs.active()?, options, *quantity).await?,
        (Action::OpenTab { name, url }, None) => open_tab(tabs, name, url, setting.cookies).await?,
        (Action::SwitchTab(name), None) => {
            let done = borrowing::switch(tabs, name).await?;
            tabs.named = None;
            done
        }
        (Action::CloseTab(name), None) => return leaving::close_tab(tabs, name).await.map(|done| (done, None)),
        _ => return Err(LiveError::bug()),
    };
    Ok((Some(done), None))
}

async fn open(tabs: &mut Tabs, url: &str, options: Option<&Options>) -> Result<()> {
    let url = address(url)?;
    recycle_if_due(tabs, &url).await?;
    let tab = tabs.active_or_first().await?;
    tab.options = options.cloned().unwrap_or_default();
    tab.open(&url, Visit::Single).await
}

async fn reload(tab: &mut Tab) -> Result<()> {
    if loading::reload(&tab.page).await? {
        return Ok(());
    }
    let what = "Nothing was done: this page is the answer to a form, which reloading would send again.";
    Err(Cause::NotAllowed.says(what).advising(Advice::OpenToGoOn).into())
}

async fn travel(tab: &mut Tab, steps: isize, which: &str) -> Result<()> {
    if loading::travel(&tab.page, steps).await? {
        return Ok(());
    }
    Err(Cause::Absent.says(format!("This tab has no {which} page.")).advising(Advice::OpenOrClose).into())
}

async fn open_tab(tabs: &mut Tabs, name: &str, url: &str, cookies: &[Cookie]) -> Result<Done> {
    let url = address(url)?;
    if let Err(error) = tabs.add(name, cookies, &url).await?.open(&url, Visit::Single).await {
        tabs.close(name)?;
        return Err(error);
    }
    tabs.named = None;
    Ok(Done::OpenedTab { name: name.into() })
}
