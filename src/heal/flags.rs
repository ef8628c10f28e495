//! The flags that name a model. No other tool's variable does, so that no page leaves by accident.

use std::time::Duration;

use reqwest::header::HeaderValue;
use url::Url;

use super::model::{Endpoint, KEY_VARIABLE};
use crate::NetOptions;

const URL_VARIABLE: &str = "PAGELENS_HEAL_URL";
const CHAT_PATH: &str = "/chat/completions";

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Healing")]
pub struct ModelFlags {
    /// An OpenAI-style API, such as http://localhost:11434/v1, whose model picks a control where the matcher cannot. Its key goes in PAGELENS_HEAL_KEY
    #[arg(long, env = URL_VARIABLE, value_name = "URL", hide_env_values = true)]
    heal_url: Option<String>,
    /// The name of that model
    #[arg(long, env = "PAGELENS_HEAL_MODEL", value_name = "NAME")]
    heal_model: Option<String>,
    /// How long the model may take. A server allows 9 at most, since shadow-web's client waits 10
    #[arg(long, env = "PAGELENS_HEAL_TIMEOUT", value_name = "SECONDS", default_value_t = 7, value_parser = clap::value_parser!(u64).range(1..=600))]
    heal_timeout: u64,
}

impl ModelFlags {
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.heal_timeout)
    }

    /// Whether this one command was given the address, and did not merely inherit it.
    pub fn is_on_command_line(&self) -> bool {
        self.heal_url.is_some() && self.heal_url != std::env::var(URL_VARIABLE).ok()
    }

    /// Nothing if no model is set. An error says how to mend the flags, and repeats none of them.
    pub fn endpoint(&self, net: &NetOptions) -> Result<Option<Endpoint>, String> {
        let given = |text: &Option<String>| Some(text.as_deref()?.trim().to_owned()).filter(|text| !text.is_empty());
        let (url, model) = match (given(&self.heal_url), given(&self.heal_model)) {
            (Some(url), Some(model)) => (chat_address(&url)?, model),
            (None, None) => return Ok(None),
            _ => return Err("--heal-url and --heal-model go together; give both, or neither".into()),
        };
        let key = given(&std::env::var(KEY_VARIABLE).ok()).map(|key| HeaderValue::try_from(format!("Bearer {key}")));
        let mut key = key.transpose().map_err(|_| format!("{KEY_VARIABLE} must be one line; set it again"))?;
        key.iter_mut().for_each(|key| key.set_sensitive(true));
        Endpoint::new(url, model, key, self.timeout(), net).map(Some)
    }
}

/// Takes an API's base address, or the whole one.
fn chat_address(written: &str) -> Result<Url, String> {
    let url = Url::parse(written).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or("--heal-url needs an address with its scheme, such as http://localhost:11434/v1")?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(format!("--heal-url takes no user or password; put the key in {KEY_VARIABLE}"));
    }
    let path = format!("{}{CHAT_PATH}", url.path().trim_end_matches('/').trim_end_matches(CHAT_PATH));
    url.set_path(&path);
    Ok(url)
}
