//! Waits until a page shows a text, a control or an element, is at an address, or has settled.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::action::Wait;
use crate::driver::answer::{Advice, Cause, Done, Result};
use crate::driver::tab::{awaited_requests, check_may_return, come_to_rest};
use crate::driver::tabs::{Tabs, catch_up};
use crate::driver::view::{Goal, View, off_thread, parse_selector};
use crate::page::Selector;
use crate::text::tidy;

const POLL: Duration = Duration::from_millis(50);

/// All of them must hold at once. With none, the page must have settled.
pub struct Conditions {
    text: Option<String>,
    text_gone: Option<String>,
    control: Option<Goal>,
    selector: Option<Selector>,
    address: Option<String>,
    limit: Duration,
}

impl Conditions {
    pub fn new(wait: &Wait, control: Option<Goal>, selector: Option<&str>, address: Option<&str>) -> Result<Self> {
        let given = |text: Option<&str>| text.map(tidy).filter(|text| !text.is_empty());
        let plain = |text: &Option<String>| given(text.as_deref()).map(|text| text.to_lowercase());
        let selector = selector.filter(|written| !written.trim().is_empty()).map(parse_selector).transpose()?;
        Ok(Self {
            text: plain(&wait.text),
            text_gone: plain(&wait.text_gone),
            control,
            selector,
            address: given(address),
            limit: wait.limit,
        })
    }

    /// What an answer says once they hold. None if there are none.
    fn outcome(&self, view: &View) -> Option<Done> {
        let ready = self.control.and_then(|goal| Some(Done::Ready { control: view.spot(goal)?.labelled(goal) }));
        ready
            .or(self.text.as_ref().map(|_| Done::TextShown))
            .or(self.text_gone.as_ref().map(|_| Done::TextGone))
            .or(self.selector.as_ref().map(|_| Done::ElementShown))
            .or(self.address.as_ref().map(|_| Done::AtAddress))
    }

    fn is_empty(&self) -> bool {
        self.control.is_none()
            && self.selector.is_none()
            && [&self.text, &self.text_gone, &self.address].iter().all(|text| text.is_none())
    }

    /// The first that does not hold, as the start of a sentence.
    fn unmet(&self, view: &View) -> Option<&'static str> {
        let control = self.control.map(|goal| view.item(goal));
        Some(match control {
            _ if self.address.as_ref().is_some_and(|wanted| !has_parts(view.url(), wanted)) => {
                "The page is at another address"
            }
            _ if self.text.as_ref().is_some_and(|text| !view.shows(text)) => "The text has not shown",
            _ if self.text_gone.as_ref().is_some_and(|text| view.shows(text)) => "The text is still there",
            _ if self.selector.as_ref().is_some_and(|selector| !view.shows_element(selector)) => {
                "The selector matches nothing in sight"
            }
            Some(None) => "The control is gone or hidden",
            Some(Some(control)) if control.state.disabled => "The control is still disabled",
            Some(Some(control)) if control.covered => "The control is still covered",
            _ => return None,
        })
    }
}

/// Whether an address holds the pattern's text, in which `*` stands for anything.
fn has_parts(address: &str, pattern: &str) -> bool {
    pattern.split('*').try_fold(address, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

/// Also gives the view in which the conditions held.
pub async fn wait(tabs: &mut Tabs, conditions: Conditions) -> Result<(Option<Done>, Option<Arc<View>>)> {
    let (start, limit, conditions) = (Instant::now(), conditions.limit, Arc::new(conditions));
    loop {
        let tab = tabs.active()?;
        let judged = async {
            if conditions.is_empty() {
                let is_at_rest = come_to_rest(tab, limit.saturating_sub(start.elapsed())).await?;
                return Ok(if is_at_rest { Ok((Done::Settled, None)) } else { Err("The page is still loading") });
            }
            let (view, conditions) = (tab.look().await?, conditions.clone());
            conditions.control.into_iter().try_for_each(|goal| check_may_return(tab, &view, goal))?;
            off_thread(move || match conditions.unmet(&view) {
                Some(problem) => Err(problem),
                None => Ok((conditions.outcome(&view).unwrap_or(Done::Settled), Some(view))),
            })
            .await
        };
        let problem = match judged.await {
            Ok(Ok((done, view))) => return Ok((Some(done), view)),
            Ok(Err(problem)) => problem,
            Err(error) if error.is_interruption() && !tab.page.is_held() => "The page could not be read",
            Err(error) => return Err(error),
        };
        if start.elapsed() >= limit {
            let what = format!("{problem} after {} s.", limit.as_secs_f64());
            let awaited = awaited_requests(tabs.active()?).into_iter().map(|request| request.to_string());
            return Err(Cause::Absent.says(what).advising(Advice::SeePage).listing(awaited).into());
        }
        sleep(POLL).await;
        catch_up(tabs).await?;
    }
}

#[cfg(test)]
mod tests {
    use super::has_parts;

    #[test]
    fn an_address_is_matched_by_its_parts_in_order() {
        let address = "https://shop.test/orders/1001/receipt?new";
        assert!(["/orders/", "**/orders/*/receipt", address].iter().all(|pattern| has_parts(address, pattern)));
        assert!(!["/cart", "receipt*orders"].iter().any(|pattern| has_parts(address, pattern)));
    }
}
