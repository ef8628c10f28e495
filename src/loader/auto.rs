//! Tries the engines from the lightest on, until one has the page's content.

use tokio::time::{Instant, timeout};
use url::Url;

use super::engine::chromium_only;
use super::plain::{Fetch, aside};
use super::verdict::Verdict;
use super::{Engine, LoadError, Loader};
use crate::net::Visit;
use crate::{NetError, Snapshot};

pub async fn load(loader: &Loader, address: &Url) -> Result<Snapshot, LoadError> {
    let (options, began) = (loader.browser.options(), Instant::now());
    if loader.lightest == Engine::Chromium || chromium_only(options).is_some() {
        return Ok(loader.by_chromium(address).await?.with_engine(Engine::Chromium.name()));
    } else if let Some(page) = without_chromium(loader, address).await? {
        return Ok(page);
    }
    let left = options.timeout.saturating_sub(began.elapsed());
    // Chromium asks for the page anew.
    match (loader.visit, loader.browser.network().await?) {
        (Visit::Single, _) => {}
        (Visit::Crawl, network) => network.wait_for_turn(address, options.timeout).await?,
        (Visit::Site { .. }, network) => tokio::time::sleep(network.crawl_delay(address)).await,
    }
    // Its start is no part of a page's time.
    loader.browser.start_now().await?;
    let late = |_| LoadError::late(format!("No engine had the page within {} s.", options.timeout.as_secs()));
    Ok(timeout(left, loader.by_chromium(address)).await.map_err(late)??.with_engine(Engine::Chromium.name()))
}

async fn without_chromium(loader: &Loader, address: &Url) -> Result<Option<Snapshot>, LoadError> {
    let mut fetch = Fetch::begin(loader, address).await?;
    let first = fetch.get(address).await?;
    if loader.lightest == Engine::Http {
        let (page, packs) = (fetch.read(first.clone()).await?, loader.browser.packs().clone());
        let page = match loader.let_out(page) {
            Err(NetError::Digest { .. }) => return Ok(None),
            page => page?,
        };
        if let (Verdict::Whole | Verdict::Wall, page) = aside(move || (Verdict::of(&page, &packs), page)).await {
            return Ok(Some(page.with_engine(Engine::Http.name())));
        }
    }
    #[cfg(feature = "lightpanda")]
    return by_lightpanda(&mut fetch, first).await;
    #[cfg(not(feature = "lightpanda"))]
    Ok(None)
}

#[cfg(feature = "lightpanda")]
async fn by_lightpanda(
    fetch: &mut Fetch<'_>,
    first: std::sync::Arc<crate::net::Fetched>,
) -> Result<Option<Snapshot>, LoadError> {
    use super::lightpanda::Lightpanda;
    let time = fetch.loader.browser.options().timeout / 3;
    let loading = async { Lightpanda::start(fetch, time)?.load(fetch, first).await };
    match loading.await {
        Ok((page, Verdict::Wall)) => Ok(Some(page)),
        Ok((page, _)) => Ok(Some(page).filter(|page| page.lacks().count() == 0)),
        Err(LoadError::Open(crate::LiveError::Net(error))) => Err(error.into()),
        Err(error @ LoadError::Read { .. }) => Err(error),
        Err(error) => {
            tracing::debug!("Lightpanda is passed over: {error}");
            Ok(None)
        }
    }
}
