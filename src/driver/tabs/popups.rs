//! Follows the tabs that pages open and close by themselves.

use super::list::Tabs;
use crate::browser::{self, Page, loading};
use crate::driver::answer::{News, Result};
use crate::driver::tab::{Tab, judged_address, refused_address};

/// Catches up with popups that opened and tabs that closed. Says whether another tab is active now.
pub async fn catch_up(tabs: &mut Tabs) -> Result<bool> {
    if let Some(gone @ browser::Error::Disconnected) = tabs.loss() {
        return Err(gone.into());
    }
    let before = tabs.active_name();
    adopt_popups(tabs).await?;
    while let Some(closed) = tabs.open.iter().find(|tab| matches!(tab.page.ended(), Some(browser::Error::Closed))) {
        let name = closed.name.clone();
        tabs.close(&name)?;
        tabs.news.push(News::TabClosed { name, current: tabs.open.last().map(|tab| tab.name.clone()) });
    }
    Ok(tabs.active_name() != before)
}

async fn adopt_popups(tabs: &mut Tabs) -> Result<()> {
    let current = tabs.open.last().map(|tab| tab.name.clone());
    let opened = |tab: &Tab| {
        tab.page.take_popups().into_iter().map(|page| (page, tab.name.clone(), tab.context.clone())).collect::<Vec<_>>()
    };
    for (page, opener, context) in tabs.open.iter().flat_map(opened).collect::<Vec<_>>() {
        let limit = tabs.browser.options().max_tabs;
        if tabs.open.len() >= limit {
            tabs.news.push(refused(&page, format!("the limit of {limit} tabs is reached")));
            continue;
        }
        tabs.popups += 1;
        let name = format!("popup-{}", tabs.popups);
        let mut tab = tabs.tab(&name, page, context);
        let (page, in_front) = (tab.page.clone(), current.as_ref() == Some(&opener));
        tab.opener = Some(opener.clone());
        // A tab in the background may not take the place of the one being worked in.
        tabs.open.insert(if in_front { tabs.open.len() } else { 0 }, tab);
        loading::await_first_page(&page).await;
        if in_front {
            loading::settle_load(&page).await?;
        }
        let (address, _) = page.address_and_title().await.unwrap_or_default();
        if let Some(refusal) = refused_address(&tabs.browser, judged_address(&page, &address)).await {
            tabs.close(&name)?;
            tabs.news.push(refused(&page, refusal.to_string()));
        } else if page.ended().is_some() || page.is_only_a_download() {
            page.make_own();
            tabs.close(&name)?;
        } else {
            tabs.news.push(if in_front { News::Popup { name } } else { News::BackgroundPopup { name, opener } });
            // In an attached browser it may have come before we could hold it. The answer to a form cannot come again.
            if in_front && page.learn_past().await.unwrap_or(false) && !loading::reload(&page).await? {
                tabs.news.push(News::FileInViewer);
            }
        }
    }
    Ok(())
}

/// One that a tab of the person's has opened stays open, since they may have asked for it.
fn refused(popup: &Page, why: String) -> News {
    if popup.is_borrowed() { News::HandedBack { name: None, why } } else { News::PopupRefused { why } }
}
