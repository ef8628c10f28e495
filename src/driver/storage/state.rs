//! Takes all cookies and local storage out of a session, and puts them in.

use std::time::Duration;

use url::Url;

use super::cookies::allowed_cookies;
use super::jar::{conceal, jar, start_if_idle};
use super::outcome::Stored;
use crate::browser::{StorageState, storage};
use crate::driver::answer::{Result, texts};
use crate::driver::session::Session;
use crate::driver::tabs::Tabs;
use crate::driver::tabs::seed::{Imported, allowance};

const EXPORT_ALLOWANCE: Duration = Duration::from_secs(60);

// A masked login would be of no use. It goes whole into a file, and into an answer only if it is not confidential.
texts!(none in StorageState);

/// All cookies, and the local storage of the origins that tabs with these cookies have shown.
pub async fn export_state(session: &mut Session) -> Result<StorageState> {
    start_if_idle(session).await?;
    session
        .within(EXPORT_ALLOWANCE, async |tabs| {
            let jar = jar(tabs).await?;
            for tab in tabs.all().iter().filter(|tab| std::sync::Arc::ptr_eq(&tab.context, &jar)) {
                jar.note_origins(tab.wear.origins().chain(storage::origins(&tab.page).await?));
            }
            let mut origins = Vec::new();
            for origin in jar.noted_origins() {
                origins.extend(allows_origin(tabs, &origin).await?.then_some(origin));
            }
            let cookies = allowed_cookies(tabs, jar.cookies().await?).await?;
            Ok(StorageState { cookies, origins: jar.read_origins(origins).await?, has_more: false })
        })
        .await
}

/// Whether a state holds a secret, or something that was typed in confidence.
pub fn is_confidential(session: &Session, state: &StorageState) -> bool {
    let items = state.origins.iter().flat_map(|origin| &origin.local_storage).map(|item| [&item.name, &item.value]);
    let cookies = state.cookies.iter().map(|cookie| [&cookie.name, &cookie.value]);
    items.chain(cookies).flatten().any(|text| conceal(&session.tabs, text) != *text)
}

/// Adds a state to what the current tab has, and says how much of it was taken.
pub async fn import_state(session: &mut Session, state: StorageState) -> Result<Stored> {
    start_if_idle(session).await?;
    session
        .within(allowance(&state), async |tabs| {
            let (all_cookies, all_origins) = (state.cookies.len(), state.origins.len());
            let mut origins = Vec::new();
            for stored in state.origins {
                origins.extend(allows_origin(tabs, &stored.origin).await?.then_some(stored));
            }
            let allowed = StorageState {
                cookies: allowed_cookies(tabs, state.cookies).await?,
                origins,
                has_more: state.has_more,
            };
            let mut imported = Imported::of(&*jar(tabs).await?, &allowed).await?;
            (imported.cookies.1, imported.origins.1) = (all_cookies, all_origins);
            Ok(Stored::Imported(imported))
        })
        .await
}

async fn allows_origin(tabs: &Tabs, origin: &str) -> Result<bool> {
    let Ok(url) = Url::parse(origin) else { return Ok(false) };
    let policy = tabs.browser.network().await?.policy();
    Ok(matches!(url.scheme(), "http" | "https") && policy.check_name(url.host_str().unwrap_or_default()).await.is_ok())
}
