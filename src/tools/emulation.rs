//! The `emulation` toolset.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::lenient::{Json, spelled};
use super::tool::{Call, Effect, Reply, Tool, page_text};
use crate::driver::answer::{LiveError, Result};
use crate::emulation::Emulation;

/// The values that put one setting back. Models and other tools have each of them.
const BACK: [&str; 4] = ["default", "reset", "auto", "none"];

pub fn tools() -> Vec<Tool> {
    vec![Tool::new(
        "emulate",
        Effect::Touches,
        "Set the screen, language, place or connection for all tabs, before or after opening a page. What is left out \
         stays, and the value `default` puts one back. Says what is in force and what changed on the page.",
        emulate,
    )]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Emulate {
    /// WIDTHxHEIGHT, such as 1920x1080
    viewport: Option<Json<Value>>,
    /// Such as iPhone 15, Pixel 7 landscape, iPad Mini or Desktop Chrome
    device: Option<String>,
    /// Such as de-DE
    locale: Option<String>,
    /// Such as Europe/Berlin
    timezone: Option<String>,
    /// light or dark
    color_scheme: Option<String>,
    /// LATITUDE,LONGITUDE. Also grants the permission
    geolocation: Option<Json<Value>>,
    offline: Option<bool>,
    user_agent: Option<String>,
    /// First put all back as the session began
    #[serde(default)]
    reset: bool,
}

/// Models also send two numbers as a list, or by the names that Playwright has for them.
fn pair(Json(value): Json<Value>, names: [&str; 2]) -> String {
    let parts = match value {
        Value::Object(named) if named.is_empty() => Vec::new(),
        Value::Object(named) => names.map(|name| named.get(name).cloned().unwrap_or_default()).into(),
        Value::Array(parts) => parts,
        text => vec![text],
    };
    parts.into_iter().map(spelled).collect::<Vec<_>>().join(",")
}

/// Puts one argument in its place, and says whether it named a value.
fn set<T>(name: &str, written: Option<String>, place: &mut Option<T>, at_start: Option<T>) -> Result<bool>
where
    T: FromStr<Err = String>,
{
    let Some(written) = written.filter(|written| !written.trim().is_empty()) else { return Ok(false) };
    if BACK.iter().any(|word| written.trim().eq_ignore_ascii_case(word)) {
        *place = at_start;
        return Ok(false);
    }
    let wrong = |why| LiveError::invalid(format!("Wrong `{name}`, so nothing was changed: {why}"));
    *place = Some(written.parse().map_err(wrong)?);
    Ok(true)
}

async fn emulate(call: Call<'_>, arguments: Emulate) -> Reply {
    let Emulate { viewport, device, locale, timezone, color_scheme, geolocation, offline, user_agent, reset } =
        arguments;
    let start = call.session.browser().options().emulation.clone();
    let mut next: Emulation = if reset { start.clone() } else { call.session.emulation() };
    if set("device", device, &mut next.device, start.device)? {
        // It brings its own.
        (next.viewport, next.user_agent) = (None, None);
    }
    let viewport = viewport.map(|size| pair(size, ["width", "height"]));
    let geolocation = geolocation.map(|place| pair(place, ["latitude", "longitude"]));
    set("viewport", viewport, &mut next.viewport, start.viewport)?;
    set("locale", locale, &mut next.locale, start.locale)?;
    set("timezone", timezone, &mut next.timezone, start.timezone)?;
    set("color_scheme", color_scheme, &mut next.color_scheme, start.color_scheme)?;
    set("geolocation", geolocation, &mut next.geolocation, start.geolocation)?;
    set("user_agent", user_agent, &mut next.user_agent, start.user_agent)?;
    next.offline = offline.unwrap_or(next.offline);
    Ok(page_text(call.session.emulate(next).await?))
}
