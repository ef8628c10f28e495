//! The `authoring` toolset: the pack author's tools on the current page, so that an agent can draft a site's pack.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::lenient::{Json, pairs};
use super::schema::JsonObject;
use super::tool::{Call, Effect, Reply, Tool, page_text};
use crate::author::{self, Detail, Explanation, Prompt, Sample, Workspace};
use crate::driver::{Cause, LiveError};
use crate::pack::{RuleSet, files};
use crate::page::Snapshot;
use crate::text::{clip_to_tokens, count_tokens};

const ANSWER_TOKENS: usize = 4000;
const ITEMS: usize = 20;
const RULES: usize = 4;
const DRAFT: &str = "draft.yaml";

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "explain",
            Effect::Touches,
            "Why the current page got its type, barriers and values: each signal's points and each source tried, with pack and line.",
            explain,
        ),
        Tool::new(
            "eval",
            Effect::Touches,
            "Try a rule-pack expression (not JavaScript) on the current page, such as css('h1').text(), jsonld('Product').get('offers.price').money() or assigned('state').find('sku').",
            eval,
        ),
        Tool::new(
            "suggest",
            Effect::Touches,
            "Find where known values live on the current page. Answers with ranked rules as YAML for a site pack.",
            suggest,
        ),
        Tool::new(
            "check",
            Effect::Touches,
            "Check a draft pack, and show what its fields give on the current page. Nothing is saved. A site pack is `format: 2`, `site: NAME`, `hosts: [HOST]` and the rules from suggest.",
            check,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Explain {
    /// Only parts with this in their name, such as price, types or barriers
    only: Option<String>,
    /// A draft pack's YAML to apply
    pack: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Eval {
    expression: String,
    /// A draft pack's YAML, whose `let` names the expression may read
    pack: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Suggest {
    /// JSON object of right values by field, such as {"price": "89.00", "sku": "FJ-1"}. For a list: {"list.items": [{"name": "Cup", "price": "9.50"}, ...]}
    values: Json<JsonObject>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Check {
    /// The pack's YAML
    pack: String,
}

async fn explain(call: Call<'_>, Explain { only, pack }: Explain) -> Reply {
    on_page(call, pack, |page, set| Ok(Explanation::new(page, set, &Detail { all: false, only }).to_string())).await
}

async fn eval(call: Call<'_>, Eval { expression, pack }: Eval) -> Reply {
    on_page(call, pack, move |page, set| Prompt::new(page, set).answer(&expression, ITEMS).map_err(refusal)).await
}

async fn suggest(call: Call<'_>, Suggest { values }: Suggest) -> Reply {
    let values: Vec<_> = pairs(values.0).collect();
    if values.is_empty() {
        return Err(LiveError::invalid("Give `values`: at least one field with its right value."));
    }
    on_page(call, None, |page, set| {
        Ok(author::suggest(&[Sample { page, values }], set, RULES).map_err(refusal)?.to_string())
    })
    .await
}

async fn check(call: Call<'_>, Check { pack }: Check) -> Reply {
    let rules = call.session.browser().packs().current();
    // A draft can be checked with no page open.
    let page = call.session.snapshot(None).await.ok();
    off_thread(move || {
        let space = workspace(&rules, &pack)?;
        let checked = author::check(&space);
        let set = space.compile().ok().filter(|_| checked.passed(false)).ok_or_else(|| refusal(&checked))?;
        let Some(page) = page.map(|page| author::record::scrub(&page, &set)) else { return Ok(checked.to_string()) };
        Ok(format!("{checked}\n\n{}", Explanation::new(&page, &set, &Detail::default()).of_pack(DRAFT)))
    })
    .await
}

/// The page is scrubbed first, since an expression could read what the map masks.
async fn on_page(
    call: Call<'_>,
    draft: Option<String>,
    work: impl FnOnce(&Snapshot, &RuleSet) -> Result<String, LiveError> + Send + 'static,
) -> Reply {
    let (rules, page) = (call.session.browser().packs().current(), call.session.snapshot(None).await?);
    off_thread(move || {
        let set = match draft {
            Some(draft) => Arc::new(workspace(&rules, &draft)?.compile().map_err(refusal)?),
            None => rules,
        };
        work(&author::record::scrub(&page, &set), &set)
    })
    .await
}

fn workspace(rules: &RuleSet, draft: &str) -> Result<Workspace, LiveError> {
    Ok(Workspace::with_draft(rules, files::decode(DRAFT.into(), draft.as_bytes()).map_err(refusal)?))
}

async fn off_thread(work: impl FnOnce() -> Result<String, LiveError> + Send + 'static) -> Reply {
    let failed = |_| LiveError::bug();
    let answer = tokio::task::spawn_blocking(work).await.map_err(failed)??;
    let note = if count_tokens(&answer) > ANSWER_TOKENS { "\nThe rest is cut: ask for less." } else { "" };
    Ok(page_text(clip_to_tokens(&answer, ANSWER_TOKENS) + note))
}

fn refusal(fault: impl ToString) -> LiveError {
    let fault = clip_to_tokens(&fault.to_string(), ANSWER_TOKENS);
    Cause::Argument.says("That has a fault. Mend it and call again.").about(fault).into()
}
