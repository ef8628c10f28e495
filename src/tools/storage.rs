//! The `storage` toolset: cookies, web storage, and whole states in Playwright's format.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::lenient::spelled;
use super::saved::Saved;
use super::tool::{Call, Effect, Reply, Tool, own_text, page_text};
use crate::browser::{SameSite, StorageState, StoredCookie};
use crate::disk::Access;
use crate::driver::{Cause, LiveError, storage};
use crate::text::count_tokens;

/// About what clients accept in one answer. A state that is cut would be of no use.
const STATE_TOKENS: usize = 20_000;
/// No text this long has so few tokens, and counting them takes time.
const STATE_BYTES: usize = 16 * STATE_TOKENS;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "cookies",
            Effect::Changes,
            "List, set or clear the current tab's cookies. A list cuts long values and masks logins; give `name` for a whole value.",
            cookies,
        ),
        Tool::new(
            "web_storage",
            Effect::Changes,
            "List, set or clear the current page's localStorage or sessionStorage. Give `key` for a whole value. usage gives the origin's quota and its bytes of each kind.",
            web_storage,
        ),
        Tool::new(
            "storage_state",
            Effect::Changes,
            "Export or import all cookies and localStorage as Playwright's storageState, to keep a login.",
            storage_state,
        ),
    ]
}

#[derive(Deserialize, JsonSchema, Default, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Operation {
    #[default]
    #[serde(alias = "get")]
    List,
    Set,
    #[serde(alias = "delete")]
    Clear,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Cookies {
    /// Default list
    #[serde(default)]
    action: Operation,
    /// Omit to list or clear all of the domain
    name: Option<String>,
    #[schemars(with = "Option<String>")]
    value: Option<Value>,
    /// Default the current page's host; .example.com includes subdomains; * is every site
    domain: Option<String>,
    /// This and the rest are for set
    path: Option<String>,
    /// Unix seconds; omit for a session cookie
    expires: Option<f64>,
    #[serde(default)]
    secure: bool,
    #[serde(default, alias = "httpOnly")]
    http_only: bool,
    #[serde(default, alias = "sameSite")]
    same_site: SameSite,
}

#[derive(Deserialize, JsonSchema, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Area {
    #[default]
    Local,
    Session,
}

#[derive(Deserialize, JsonSchema, Default)]
#[serde(rename_all = "lowercase")]
enum ItemOperation {
    #[default]
    #[serde(alias = "get")]
    List,
    Set,
    #[serde(alias = "delete")]
    Clear,
    Usage,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Items {
    /// Default list
    #[serde(default)]
    action: ItemOperation,
    /// Default local
    #[serde(default)]
    area: Area,
    /// Omit to list or clear all
    key: Option<String>,
    #[schemars(with = "Option<String>")]
    value: Option<Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Direction {
    Export,
    Import,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct State {
    action: Direction,
    /// A file's name under --save-dir. Without it, export answers with the JSON
    name: Option<String>,
    /// Replace a file of that name
    #[serde(default)]
    overwrite: bool,
    /// The JSON to import, in place of name
    #[schemars(with = "Option<String>")]
    state: Option<Value>,
}

async fn cookies(call: Call<'_>, arguments: Cookies) -> Reply {
    let Cookies { action, name, value, domain, path, expires, secure, http_only, same_site } = arguments;
    match (action, name, value) {
        (Operation::Set, Some(name), Some(value)) => {
            let cookie = StoredCookie {
                name,
                value: spelled(value),
                domain: domain.unwrap_or_default(),
                path: path.unwrap_or_else(|| "/".into()),
                expires: expires.filter(|seconds| *seconds >= 0.0),
                http_only,
                secure,
                same_site,
                ..StoredCookie::default()
            };
            storage::set_cookie(call.session, cookie).await
        }
        (Operation::Set, ..) => Err(LiveError::invalid("Give `name` and `value`.")),
        (_, _, value) if value.is_some() || path.is_some() => {
            Err(LiveError::invalid("`value` and `path` go with the action set."))
        }
        (Operation::List, name, _) => storage::list_cookies(call.session, domain.as_deref(), name.as_deref()).await,
        (Operation::Clear, name, _) => storage::clear_cookies(call.session, domain.as_deref(), name.as_deref()).await,
    }
    .map(page_text)
}

async fn web_storage(call: Call<'_>, Items { action, area, key, value }: Items) -> Reply {
    let is_local = area == Area::Local;
    match (action, key.as_deref(), value) {
        (ItemOperation::Usage, ..) => return call.session.storage_usage().await.map(page_text),
        (ItemOperation::Set, Some(key), Some(value)) => {
            storage::set_item(call.session, is_local, key, &spelled(value)).await
        }
        (ItemOperation::Set, ..) => Err(LiveError::invalid("Give `key` and `value`.")),
        (_, _, Some(_)) => Err(LiveError::invalid("`value` goes with the action set.")),
        (ItemOperation::List, key, None) => storage::list_items(call.session, is_local, key).await,
        (ItemOperation::Clear, key, None) => storage::clear_items(call.session, is_local, key).await,
    }
    .map(page_text)
}

async fn storage_state(call: Call<'_>, State { action, name, overwrite, state }: State) -> Reply {
    let file = name.map(|name| Saved::named(&name, "json", call.session.browser().options())).transpose()?;
    let state = match (action, file, state.filter(|state| state != "")) {
        (Direction::Export, file, None) => return export(call, file, overwrite).await,
        (Direction::Export, _, Some(_)) => return Err(LiveError::invalid("`state` goes with the action import.")),
        (Direction::Import, None, Some(state)) => StorageState::parse(spelled(state).as_bytes()),
        (Direction::Import, Some(file), None) => {
            let missing = || LiveError::invalid(format!("{} is no file under --save-dir. Export it first.", file.name));
            StorageState::load(&file.existing().ok_or_else(missing)?)
        }
        (Direction::Import, ..) => return Err(LiveError::invalid("Give either `name` or `state`.")),
    };
    let state = state.map_err(|why| LiveError::invalid(format!("Nothing was imported: {why}.")))?;
    Ok(own_text(storage::import_state(call.session, state).await?))
}

async fn export(call: Call<'_>, file: Option<Saved>, overwrite: bool) -> Reply {
    let state = storage::export_state(call.session).await?;
    if let Some(file) = file {
        file.write(format!("{:#}\n", state.to_json()), Access::Secret, overwrite, |path| {
            StorageState::load(path).is_ok()
        })
        .await?;
        let (cookies, origins, name) = (state.cookies.len(), state.origins.len(), file.name);
        return Ok(own_text(format!(
            "Saved {cookies} cookie(s) and the local storage of {origins} origin(s) as {name} under --save-dir."
        )));
    }
    let json = escaped(&state.to_json().to_string());
    let why = match () {
        () if json.len() > STATE_BYTES || count_tokens(&json) > STATE_TOKENS => "is too large for an answer",
        () if storage::is_confidential(call.session, &state) => "holds a secret, a password or a card number",
        () => return Ok(page_text(json)),
    };
    Err(Cause::NotAllowed
        .says(format!("The state {why}. Give `name` to save it under --save-dir, or clear some first."))
        .into())
}

/// The same JSON, without what could pass for our marks or hide from a reader. Respelling would change its values.
fn escaped(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for letter in json.chars() {
        if letter.is_ascii() && !matches!(letter, '<' | '\u{7f}') {
            escaped.push(letter);
        } else {
            escaped.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    escaped
}
