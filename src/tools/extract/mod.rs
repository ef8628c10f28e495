//! The `extract` tool.

mod pages;
mod wanted;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::json::JsonText;
use super::tool::{Call, Effect, Reply, Tool, own_text, page_text};
use crate::driver::answer::LiveError;

pub use wanted::Wanted;

/// Half of what clients accept in one answer.
const PAGE_TOKENS: usize = 10_000;

pub fn tool() -> Tool {
    Tool::new("extract", Effect::Changes, "Get the page's data as JSON. Give schema, examples or tables.", extract)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arguments {
    url: Option<String>,
    /// JSON Schema, or {"each":CSS,"fields":{name:CSS}}
    #[schemars(with = "Option<String>")]
    schema: Option<Value>,
    /// JSON {name: value on the page}; two values each for a list
    #[schemars(with = "Option<String>")]
    examples: Option<Value>,
    #[serde(default)]
    tables: bool,
    page: Option<usize>,
}

async fn extract(call: Call<'_>, Arguments { url, schema, examples, tables, page }: Arguments) -> Reply {
    let wanted =
        Wanted::new(schema, examples, tables).map_err(|why| LiveError::invalid(format!("Wrong request: {why}.")))?;
    let url = url.as_deref().filter(|url| !url.trim().is_empty());
    let extraction = call.session.extract_by(url, move |page| wanted.extract(page)).await?;
    let split = tokio::task::spawn_blocking(move || pages::split(json!(extraction), PAGE_TOKENS));
    let mut pages = split.await.map_err(|_| LiveError::bug())??;
    let (number, count) = (page.unwrap_or(1), pages.len());
    if !(1..=count).contains(&number) {
        return Err(LiveError::invalid(format!("Give a `page` from 1 to {count}.")));
    }
    let mut reply = page_text(JsonText(pages.swap_remove(number - 1)));
    if count > 1 {
        let next = if number < count {
            format!(" For more, ask again with page: {} and no url.", number + 1)
        } else {
            String::new()
        };
        reply.extend(own_text(format!("Page {number} of {count}.{next}")));
    }
    Ok(reply)
}
