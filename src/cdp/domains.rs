//! The methods that we add to the protocol: `Pagelens.*`, and the readers of `Plasmate.*`.

use std::sync::Arc;

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{Command, Fault, Outcome, Params};
use crate::driver::Guest;
use crate::render::{Format, SMALLEST_BUDGET};
use crate::tools::{Part, Request, Toolbox};
use crate::{Advice, Options, Som, SomRefs, Toolset};

/// Each method, with the names of its parameters and of its results.
pub const METHODS: [(&str, &[&str], &[&str]); 9] = [
    ("Pagelens.getMap", &["format", "budget", "task"], &["map"]),
    ("Pagelens.act", &["ref", "action", "value"], &["text", "done", "news", "page", "map", "popups"]),
    ("Plasmate.getSom", &["selector"], &["som", "url"]),
    (
        "Plasmate.getInteractiveElements",
        &["id", "role", "action", "label", "exact", "enabledOnly", "offset", "limit"],
        &["elements", "count", "filtered_count", "total_interactive_count"],
    ),
    ("Plasmate.getStructuredData", &[], &["structured_data", "url"]),
    ("Plasmate.getMarkdown", &[], &["markdown", "url"]),
    ("Plasmate.getText", &[], &["text", "url"]),
    ("Plasmate.getLinks", &[], &["links", "count", "url"]),
    ("Plasmate.listPlugins", &[], &["plugins", "count"]),
];

pub fn has(command: &Command) -> bool {
    METHODS.iter().any(|(method, ..)| *method == command.method)
}

/// One page of a client's, with the refs and ids that have been given out for it.
pub struct Reader {
    guest: Arc<Guest>,
    tab: String,
    toolbox: Toolbox,
    som_refs: SomRefs,
}

#[derive(Deserialize)]
struct GetMap {
    format: Option<String>,
    budget: Option<usize>,
    task: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct ElementFilter {
    id: Option<String>,
    role: Option<String>,
    action: Option<String>,
    label: Option<String>,
    exact: bool,
    enabled_only: bool,
    offset: usize,
    limit: Option<usize>,
}

impl Reader {
    pub fn new(guest: Arc<Guest>, tab: String) -> Self {
        let toolbox = Toolbox::new(guest.browser.isolated_session(), &[Toolset::Core], Advice::plain);
        Self { guest, tab, toolbox, som_refs: SomRefs::default() }
    }

    pub async fn run(&mut self, command: &Command) -> Outcome {
        let params = known_params(command)?;
        self.toolbox.session().await.join(&self.guest, &self.tab).await?;
        match &*command.method {
            "Pagelens.getMap" => self.map(command.read()?).await,
            "Pagelens.act" => self.act(params).await,
            "Plasmate.getSom" => {
                let som = self.som().await?;
                let som = match params.get("selector") {
                    Some(Value::String(selector)) => som.select(selector),
                    Some(_) => return Err(Fault::params("`selector` is a string")),
                    None => som,
                };
                Ok(json!({"url": som.url, "som": som}))
            }
            "Plasmate.getInteractiveElements" => Ok(command.read::<ElementFilter>()?.apply(&self.som().await?)),
            "Plasmate.getStructuredData" => {
                let som = self.som().await?;
                Ok(json!({"structured_data": som.structured_data, "url": som.url}))
            }
            "Plasmate.getMarkdown" => self.content("markdown", Format::Markdown).await,
            "Plasmate.getText" => self.content("text", Format::Plain).await,
            "Plasmate.getLinks" => {
                let mut result = self.content("links", Format::Links).await?;
                let links: Vec<_> = result["links"].as_str().unwrap_or_default().lines().map(str::to_owned).collect();
                result["count"] = links.len().into();
                result["links"] = links.into();
                Ok(result)
            }
            "Plasmate.listPlugins" => Ok(json!({"plugins": [], "count": 0})),
            method => Err(Fault::no_method(method)),
        }
    }

    async fn map(&mut self, GetMap { format, budget, task }: GetMap) -> Outcome {
        let (format, task) = (choice("format", format)?, choice("task", task)?);
        let options = Options { budget: budget.unwrap_or(Options::default().budget), task, ..Options::default() };
        if options.budget < SMALLEST_BUDGET {
            return Err(Fault::params(format!("`budget` must be at least {SMALLEST_BUDGET} tokens")));
        }
        // Whatever the format, this is the look that the next action's changes are counted from.
        let answer = self.toolbox.session().await.map(None, &options).await?;
        let map = match format {
            Format::Text => answer.to_string().into(),
            Format::Som => json!(self.som().await?),
            format => self.toolbox.session().await.render(format).await?,
        };
        Ok(json!({"map": map}))
    }

    async fn act(&mut self, mut arguments: Params) -> Outcome {
        if let Some(reference) = arguments.get("ref").and_then(Value::as_str).and_then(|id| self.som_refs.reference(id))
        {
            arguments.insert("ref".into(), reference.into());
        }
        let tool = self.toolbox.tool("execute_action").ok_or_else(crate::LiveError::bug)?;
        let earlier_popups = self.guest.loan.popups_of(&self.tab);
        let response = self.toolbox.call(tool, Request { arguments, typed: true, ..Request::default() }).await?;
        let mut popups = self.guest.loan.popups_of(&self.tab);
        popups.retain(|popup| !earlier_popups.contains(popup));
        let said = response.parts.into_iter().filter_map(|part| match part {
            Part::Ours(text) | Part::Page(text) => Some(text),
            Part::Picture(_) => None,
        });
        let opened = popups.iter().map(|popup| format!("It opened another page, whose target id is {popup}."));
        let mut result = response.data.unwrap_or_default();
        result["text"] = said.chain(opened).collect::<Vec<_>>().join("\n").into();
        result["popups"] = popups.into();
        Ok(result)
    }

    async fn som(&mut self) -> Result<Som, Fault> {
        let som = self.toolbox.session().await.som().await?;
        self.som_refs.remember(&som);
        Ok(som)
    }

    async fn content(&mut self, name: &str, format: Format) -> Outcome {
        let content = self.toolbox.session().await.render(format).await?;
        Ok(json!({name: content, "url": self.toolbox.last_address()}))
    }
}

/// A parameter that went unheeded would give an answer to another question.
fn known_params(command: &Command) -> Result<Params, Fault> {
    let mut params: Params = command.read()?;
    params.retain(|_, value| !value.is_null());
    let known = METHODS.iter().find(|(method, ..)| *method == command.method).map_or(&[][..], |(_, known, _)| known);
    match params.keys().find(|name| !known.contains(&name.as_str())) {
        Some(name) if known.is_empty() => Err(Fault::params(format!("`{name}` is unknown, and there are none"))),
        Some(name) => Err(Fault::params(format!("`{name}` is none of {}", known.join(", ")))),
        None => Ok(params),
    }
}

fn choice<T: ValueEnum + Default>(name: &str, written: Option<String>) -> Result<T, Fault> {
    let Some(written) = written else { return Ok(T::default()) };
    T::from_str(written.trim(), true).map_err(|_| {
        let all = T::value_variants().iter().filter_map(|value| Some(value.to_possible_value()?.get_name().to_owned()));
        Fault::params(format!("`{name}` is one of {}", all.collect::<Vec<_>>().join(", ")))
    })
}

impl ElementFilter {
    fn apply(&self, som: &Som) -> Value {
        let all = som.interactive_elements();
        let described = all.iter().map(|element| {
            let mut described = json!(element);
            described["enabled"] = (described["attrs"]["disabled"] != true).into();
            described["ref"] = element.reference.into();
            described
        });
        let fitting: Vec<_> = described.filter(|element| self.fits(element)).collect();
        let elements: Vec<_> = fitting.iter().skip(self.offset).take(self.limit.unwrap_or(usize::MAX)).collect();
        json!({
            "elements": elements, "count": elements.len(), "filtered_count": fitting.len(),
            "total_interactive_count": all.len(),
        })
    }

    fn fits(&self, element: &Value) -> bool {
        let is =
            |wanted: &str, value: &Value| value.as_str().is_some_and(|own| own.eq_ignore_ascii_case(wanted.trim()));
        let names = || [&element["label"], &element["text"]].into_iter().filter_map(Value::as_str);
        let is_named = |wanted: &str| match self.exact {
            true => names().any(|name| name == wanted),
            false => names().any(|name| name.to_lowercase().contains(&wanted.to_lowercase())),
        };
        let actions = || element["actions"].as_array().into_iter().flatten();
        self.id.as_deref().is_none_or(|id| is(id, &element["id"]))
            && self.role.as_deref().is_none_or(|role| is(role, &element["role"]))
            && self.action.as_deref().is_none_or(|action| actions().any(|own| is(action, own)))
            && self.label.as_deref().is_none_or(is_named)
            && (!self.enabled_only || element["enabled"] == true)
    }
}
