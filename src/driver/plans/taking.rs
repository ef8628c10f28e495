//! Takes one step of a plan, through the same call as any client's action.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::seeking::{POLL, Search, Taken, await_controls};
use crate::action::{Action, Verb};
use crate::driver::act::{chord, uploadable};
use crate::driver::answer::{Cause, Done, LiveError, Result, quote};
use crate::driver::privacy::Secrets;
use crate::driver::session::{Session, address};
use crate::driver::view::parse_selector;
use crate::engine::Options;
use crate::page::MASK;
use crate::plan::Step;

/// Refuses a step that could never be taken. It starts no browser, and looks up no host.
pub async fn vet_step(session: &Session, step: &Step) -> Result<()> {
    let (options, value) = (session.browser().options(), step.value.as_deref().unwrap_or_default());
    if step.url.iter().chain(&step.value).chain(&step.options).any(|text| text.contains(MASK)) {
        return Err(LiveError::invalid(format!("{MASK} stands for what was not recorded; write it in")));
    }
    if let Some(url) = step.destination().map(address).transpose()? {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(crate::net::NetError::Scheme { scheme: url.scheme().into() }.into());
        }
        session.browser().network().await?.policy().check_name(url.host_str().unwrap_or_default()).await?;
    }
    match step.to_action() {
        Ok(Action::WaitUntil { selector: Some(written), .. }) => parse_selector(&written).map(drop),
        Ok(Action::Press(key)) => chord(&key).map(drop),
        Ok(Action::Upload(files)) => uploadable(&files, options.upload_dir.as_deref()).map(drop),
        _ => match Secrets::names_in(value).find(|name| !options.secrets.names().contains(name)) {
            Some(name) => {
                Err(LiveError::invalid(format!("the secret {name} is not loaded; give it with --secrets FILE")))
            }
            None => options.check_value(value),
        },
    }
}

/// Takes a step, apart from its check. It waits up to the search's limit for a control, a dialog or a text.
pub async fn take_step(
    session: &mut Session,
    step: &Step,
    next: Option<&Step>,
    search: Search<'_>,
    taken: &mut Taken,
) -> Result<()> {
    let limit = search.limit;
    let mut action = step.to_action().map_err(|lacking| LiveError::invalid(lacking.to_string()))?;
    match &mut action {
        _ if step.is_only_a_check() => return Ok(()),
        Action::Wait(wait) | Action::WaitUntil { wait, .. } => wait.limit = limit,
        Action::AcceptDialog(_) | Action::DismissDialog => await_dialog(session, limit).await?,
        _ => {}
    }
    let [target, second] = await_controls(session, step, search, taken).await?;
    let answer = session.perform(target, action.with_second(second).ok_or_else(LiveError::bug)?).await?;
    // A plan that leaves a page means to, unless it has an answer of its own to the page's question.
    let has_answer = next.is_some_and(|next| matches!(next.action, Verb::AcceptDialog | Verb::DismissDialog));
    if !has_answer && session.tabs.active().is_ok_and(|tab| tab.page.asks_before_leaving()) {
        session.perform(None, Action::AcceptDialog(None)).await?;
    }
    let status = session.tabs.active().ok().and_then(|tab| tab.told.as_ref()?.snapshot.status());
    let failure = session.tabs.active().ok().and_then(|tab| tab.told.as_ref()?.snapshot.failure_to_load());
    if let Some(why) = failure.filter(|_| step.action.is_input() && step.check.is_none()) {
        return Err(Cause::Absent.says(format!("No page came: {why}.")).into());
    }
    match status.filter(|status| *status >= 400 && step.destination().is_some()) {
        // A step with a check says for itself what it expects.
        _ if step.check.is_some() => Ok(()),
        Some(status) => Err(Cause::Declined.says(format!("The server answered with status {status}.")).into()),
        None if answer.done.contains(&Done::CartUnconfirmed) => {
            Err(Cause::Absent.says("The cart button was pressed, but nothing shows that the item was added.").into())
        }
        None => Ok(()),
    }
}

/// The address and title that the last answer showed.
pub fn last_page(session: &mut Session) -> Option<(String, String)> {
    let reading = &session.tabs.active().ok()?.told.as_ref()?.study.reading;
    Some((quote(&reading.url, 2000), quote(&reading.title, 200)))
}

/// Brings [`last_page`] up to date, after a wait.
pub async fn look_again(session: &mut Session) {
    // If the page cannot be read, the last one seen is the best account.
    let _ = session.map(None, &Options::default()).await;
}

async fn await_dialog(session: &mut Session, limit: Duration) -> Result<()> {
    let start = Instant::now();
    while session.tabs.active()?.page.dialog().is_none() && start.elapsed() < limit {
        sleep(POLL).await;
    }
    Ok(())
}
