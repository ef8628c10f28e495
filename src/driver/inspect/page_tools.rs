//! Lists and calls the tools that a page declares by WebMCP.

use std::time::Duration;

use serde_json::Value;

use super::guards::redactor;
use super::outcome::{Effect, Sheet};
use super::script::{Ran, result};
use crate::browser::{Patience, inspect, loading};
use crate::driver::answer::{Advice, Cause, Result};
use crate::driver::session::Session;

const CALL_LIMIT: Duration = Duration::from_secs(20);
/// A form that waits to be sent answers sooner only to refuse its input.
const FILL_LIMIT: Duration = Duration::from_millis(300);

pub async fn page_tools(session: &mut Session, page: usize) -> Result<Sheet> {
    session
        .within_deadline(async |tabs| {
            tabs.active()?.glance().await?;
            let (redactor, tools) = (redactor(tabs).await?, inspect::page_tools(&tabs.active()?.page));
            let mut lines = vec![format!("The page declares {} tool(s).", tools.len())];
            for tool in &tools {
                let own = [(tool.awaits_submit, "fills in a form"), (tool.is_in_frame(), "in a frame")];
                let own = own.into_iter().filter(|(holds, _)| *holds).map(|(_, hint)| hint);
                let hints = tool.hints.iter().map(String::as_str).chain(own).collect::<Vec<_>>().join(", ");
                let hints = if hints.is_empty() { hints } else { format!(" ({hints})") };
                lines.push(format!(
                    "- {}{hints}: {}",
                    redactor.prose(&tool.name, 128),
                    redactor.prose(&tool.description, 600)
                ));
                lines.extend(
                    tool.schema
                        .is_object()
                        .then(|| format!("  Input: {}", redactor.code(&tool.schema.to_string(), 4000))),
                );
            }
            Sheet::of(&lines.join("\n"), page)
        })
        .await
}

pub async fn call_page_tool(session: &mut Session, name: &str, input: Value) -> Result<Effect<Ran>> {
    session.browser().options().check_value(&input.to_string())?;
    session
        .within_deadline(async |tabs| {
            let tab = tabs.active()?;
            tab.glance().await?;
            let page = tab.page.clone();
            let tool = inspect::page_tools(&page).into_iter().find(|tool| tool.name == name).ok_or_else(|| {
                Cause::Argument
                    .says(format!("The page declares no tool named {name:?}."))
                    .advising(Advice::ListPageTools)
            })?;
            let watch = loading::watch(&page, None).await?;
            let answer =
                inspect::call_page_tool(&page, &tool, input, if tool.awaits_submit { FILL_LIMIT } else { CALL_LIMIT })
                    .await?;
            watch.settle(Patience::Brief).await?;
            let outcome = match answer {
                Some(outcome) => result(tabs, "The page's tool failed.", outcome).await?,
                None if tool.awaits_submit => Ran::FormFilled,
                None => Ran::NoResult,
            };
            Effect::on_page(tabs, outcome).await
        })
        .await
}
