//! The person's tabs in an attached browser: lists them, takes over the one that is named, and hands it back.

use futures::future::join_all;

use super::list::{FIRST_TAB, Tabs};
use crate::browser::{self, PersonsTab};
use crate::driver::answer::{Advice, Cause, Done, Heading, Holder, News, Refusal, Result, TabInfo, quote};
use crate::driver::tab::{Tab, judged_address, refused_address};
use crate::text::scrub;

const MAX_CANDIDATES: usize = 12;

/// The person's tabs that the address policy allows, and how many web pages it keeps out of sight.
#[derive(Default)]
struct Offer {
    tabs: Vec<(TabInfo, PersonsTab)>,
    withheld: usize,
}

/// Every tab that a call can name: the session's with the current one first, then the person's.
pub async fn list(tabs: &mut Tabs) -> Result<Vec<TabInfo>> {
    let (mut listed, offer) = (held(tabs).await?, offer(tabs).await?);
    tabs.news.extend(offer.news());
    listed.extend(offer.tabs.into_iter().map(|(info, _)| info));
    Ok(listed)
}

/// Makes a tab current by its name. In the person's browser, a part of its title or address does too.
pub async fn switch(tabs: &mut Tabs, wanted: &str) -> Result<Done> {
    // A name that the session has given must never come to mean a tab of the person's.
    let is_name = tabs.position(wanted).is_ok() || wanted == FIRST_TAB || tabs.former_names.contains(wanted);
    if is_name || wanted.trim().is_empty() || !tabs.may_borrow() {
        return tabs.switch(wanted).map(|()| Done::SwitchedTab { name: wanted.into() });
    }
    let (held, offer) = (held(tabs).await?, offer(tabs).await?);
    let chosen @ TabInfo { name, .. } = choose(&held, &offer, wanted.trim())?;
    match offer.tabs.iter().find(|(info, _)| std::ptr::eq(info, chosen)) {
        Some((_, tab)) => take(tabs, name, tab).await.map(|()| Done::TookOverTab { name: name.clone() }),
        None => tabs.switch(name).map(|()| Done::SwitchedTab { name: name.clone() }),
    }
}

fn choose<'a>(held: &'a [TabInfo], offer: &'a Offer, wanted: &str) -> std::result::Result<&'a TabInfo, Refusal> {
    let (all, part) = (|| held.iter().chain(offer.tabs.iter().map(|(info, _)| info)), wanted.to_lowercase());
    let mut fitting: Vec<_> = all().filter(|tab| tab.name.to_lowercase() == part).collect();
    if fitting.is_empty() {
        // Only what the list shows is searched, or a key in an address could be guessed letter by letter.
        let shown = quote(&scrub(wanted), usize::MAX).to_lowercase();
        let fits = |text: &String| text.to_lowercase().contains(&shown);
        fitting =
            all().filter(|tab| !shown.is_empty() && (fits(&tab.heading.title) || fits(&tab.heading.url))).collect();
    }
    let lines = |tabs: Vec<&TabInfo>| {
        let more = (tabs.len() > MAX_CANDIDATES).then(|| format!("+ {} more", tabs.len() - MAX_CANDIDATES));
        tabs.iter().take(MAX_CANDIDATES).map(|tab| tab.line(false)).chain(more).collect::<Vec<_>>()
    };
    match fitting.len() {
        1 => Ok(fitting[0]),
        0 => Err(Cause::NoTab
            .says(format!("No tab has {wanted:?} as its name, or in its title or address. Give a tab's name."))
            .listing(offer.news().map(|news| news.to_string()))
            .listing(lines(all().collect()))),
        count => Err(Cause::Ambiguous
            .says(format!("{count} tabs fit {wanted:?}, so none was chosen. Give one's name."))
            .listing(lines(fitting))),
    }
}

async fn take(tabs: &mut Tabs, name: &str, tab: &PersonsTab) -> Result<()> {
    tabs.check_room()?;
    let context = tabs.home().await?;
    let page = context.borrow_page(&tab.id).await?;
    let is_file = match page.learn_past().await {
        Err(browser::Error::Unresponsive | browser::Error::Dialog | browser::Error::Crashed) => {
            let what = format!(
                "Tab {name:?} does not respond, and was left as it is. If it shows a dialog, the person must answer that first."
            );
            return Err(Cause::Dialog.says(what).into());
        }
        learnt => learnt?,
    };
    tabs.news.extend(is_file.then_some(News::FileInViewer));
    tabs.open.push(tabs.tab(name, page, context));
    Ok(())
}

/// Hands back the tabs that have gone to a refused address between two calls. The person may have led them there, so
/// they are not sent back. Fails if the call was to work in one.
pub async fn hand_back_strays(tabs: &mut Tabs) -> Result<()> {
    let active = tabs.active_name();
    let borrowed = tabs.open.iter().filter(|tab| tab.page.is_borrowed() && !tab.page.is_guests());
    let mut outcome = Ok(());
    for (name, why) in join_all(borrowed.map(strayed)).await.into_iter().flatten() {
        tabs.close(&name)?;
        let is_active = active.as_ref() == Some(&name);
        let news = News::HandedBack { name: Some(name), why };
        if is_active {
            outcome = Err(Cause::NotAllowed.says(news.to_string()).advising(Advice::SeePageOrTabs).into());
        } else {
            tabs.news.push(news);
        }
    }
    outcome
}

async fn strayed(tab: &Tab) -> Option<(String, String)> {
    let (address, _) = tab.page.address_and_title().await.ok()?;
    let refusal = refused_address(&tab.browser, judged_address(&tab.page, &address)).await?;
    Some((tab.name.clone(), refusal.to_string()))
}

async fn held(tabs: &Tabs) -> Result<Vec<TabInfo>> {
    let mut listed = Vec::new();
    for tab in tabs.all().iter().rev() {
        let heading = match tab.page.is_borrowed() {
            true => scrubbed(tabs, tab.page.address_and_title().await?),
            false => tab.heading().await?,
        };
        listed.push(tab.info(heading));
    }
    Ok(listed)
}

async fn offer(tabs: &mut Tabs) -> Result<Offer> {
    let mut offer = Offer::default();
    if !tabs.may_borrow() {
        return Ok(offer);
    }
    let found = tabs.home().await?.persons_tabs().await?;
    let refusals = join_all(found.iter().map(|tab| refused_address(&tabs.browser, &tab.url))).await;
    for (tab, refusal) in found.into_iter().zip(refusals) {
        if refusal.is_some() {
            // No flag would open the browser's own pages.
            offer.withheld += usize::from(tab.url.starts_with("http"));
        } else if !tab.url.is_empty() {
            // Made of the browser's id, a name means one tab for as long as that is open, in every session.
            let name = format!("tab-{}", tab.id.chars().take(6).collect::<String>().to_lowercase());
            let heading = scrubbed(tabs, (tab.url.clone(), tab.title.clone()));
            offer.tabs.push((TabInfo { name, heading, holder: Holder::Person }, tab));
        }
    }
    Ok(offer)
}

/// The title of a page that has none is its address.
fn scrubbed(tabs: &Tabs, (url, title): (String, String)) -> Heading {
    let shown = |text: &str, limit| quote(&scrub(&tabs.conceal(text)), limit);
    Heading { url: shown(&url, 300), title: shown(&title, 200) }
}

impl Offer {
    fn news(&self) -> Option<News> {
        (self.withheld > 0).then_some(News::TabsWithheld { count: self.withheld })
    }
}
