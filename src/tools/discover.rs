//! The `discover` toolset. It starts no browser, and leaves the session's tabs alone.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::tool::{Call, Effect, Reply, Tool, page_text};
use crate::discover::Errand;
use crate::driver::Session;
use crate::driver::answer::{Worded, Wording};

/// A model pays for every item.
const USUAL_LIMIT: usize = 20;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "discover",
            Effect::Reads,
            "List what a site publishes for agents: ARD catalogs of MCP servers and agents, llms.txt and sitemaps. \
             All is unverified, and no entry is fetched.",
            discover,
        ),
        Tool::new(
            "crawl_policy",
            Effect::Reads,
            "Say whether robots.txt lets a crawler fetch an address, and by which rule.",
            crawl_policy,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Discover {
    /// A host or a page
    url: String,
    /// The most items in each list; default 20
    limit: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CrawlPolicy {
    url: String,
    /// A crawler's name, such as Googlebot; default pagelens
    product_token: Option<String>,
}

/// Its words are its JSON.
#[derive(Serialize)]
struct Report(Value);

impl Worded for Report {
    fn worded(&self, _: Wording) -> String {
        self.0.to_string()
    }
}

fn errand(session: &Session, most: usize) -> Errand<'_> {
    Errand { browser: session.browser(), emulation: session.emulation(), timeout: session.time_limit(), most }
}

async fn discover(call: Call<'_>, Discover { url, limit }: Discover) -> Reply {
    let errand = errand(call.session, limit.unwrap_or(USUAL_LIMIT));
    Ok(page_text(Report(crate::discover::discover(&errand, &url).await?)))
}

async fn crawl_policy(call: Call<'_>, CrawlPolicy { url, product_token }: CrawlPolicy) -> Reply {
    let errand = errand(call.session, USUAL_LIMIT);
    Ok(page_text(Report(crate::discover::crawl_policy(&errand, &url, product_token.as_deref()).await?)))
}
