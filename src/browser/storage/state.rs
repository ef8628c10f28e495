//! Cookies and local storage as Playwright's `storageState` files hold them.

use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use url::Url;

use crate::browser::protocol::text;

/// Chromium gives one origin 10 MB of local storage.
const MAX_BYTES: usize = 64 << 20;
/// Each origin costs a page load.
const MAX_ORIGINS: usize = 1000;
const FORM: &str =
    r#"{"cookies": [{"name", "value", "domain", ...}], "origins": [{"origin", "localStorage": [{"name", "value"}]}]}"#;
/// The `expires` of a cookie that ends with the browser.
const SESSION: f64 = -1.0;

/// Cookies and local storage, in the format of Playwright's `storageState`.
#[derive(Clone, Default)]
pub struct StorageState {
    pub(crate) cookies: Vec<StoredCookie>,
    pub(crate) origins: Vec<StoredOrigin>,
    /// The file also had what is not carried over, such as IndexedDB.
    pub(crate) has_more: bool,
}

#[derive(Deserialize)]
struct File {
    cookies: Option<Vec<StoredCookie>>,
    origins: Option<Vec<StoredOrigin>>,
    #[serde(flatten)]
    more: Map<String, Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredCookie {
    pub name: String,
    pub value: String,
    /// With a leading dot, the subdomains get it too.
    pub domain: String,
    #[serde(default = "root")]
    pub path: String,
    /// In seconds since 1970.
    #[serde(default, with = "expiry")]
    pub expires: Option<f64>,
    #[serde(default)]
    pub http_only: bool,
    #[serde(default)]
    pub secure: bool,
    #[serde(default)]
    pub same_site: SameSite,
    /// The top-level site of a partitioned cookie.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partition_key: Option<String>,
    #[serde(rename = "_crHasCrossSiteAncestor", default, skip_serializing_if = "Option::is_none")]
    pub has_cross_site_ancestor: Option<bool>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub enum SameSite {
    #[serde(alias = "strict")]
    Strict,
    #[default]
    #[serde(alias = "lax")]
    Lax,
    #[serde(alias = "none")]
    None,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredOrigin {
    pub origin: String,
    #[serde(default)]
    pub local_storage: Vec<StoredItem>,
    #[serde(flatten, skip_serializing)]
    more: Map<String, Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredItem {
    pub name: String,
    pub value: String,
}

fn root() -> String {
    "/".into()
}

mod expiry {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(expires: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
        match expires {
            Some(seconds) => serializer.serialize_f64(*seconds),
            None => serializer.serialize_i64(super::SESSION as i64),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
        Ok(Option::<f64>::deserialize(deserializer)?.filter(|seconds| *seconds != super::SESSION))
    }
}

impl StorageState {
    /// Reads a file that Playwright or pagelens wrote. An error never quotes the file's values.
    pub fn load(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| format!("cannot read it ({error})"))?;
        Self::parse(&bytes)
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("it is larger than the limit of {} MB", MAX_BYTES >> 20));
        }
        let unfit = |place: String| format!("{place} does not fit Playwright's storageState, which is {FORM}");
        let text = crate::text::decode(bytes).whole().map_err(|damage| format!("{damage}; save it as UTF-8"))?;
        let file: File = serde_json::from_str(&text)
            .map_err(|error| unfit(format!("line {}, column {}", error.line(), error.column())))?;
        if file.cookies.is_none() && file.origins.is_none() {
            return Err(unfit("it".into()));
        }
        let mut origins = file.origins.unwrap_or_default();
        if origins.len() > MAX_ORIGINS {
            return Err(format!("it has more than the limit of {MAX_ORIGINS} origins"));
        }
        for (number, stored) in (1..).zip(&mut origins) {
            let url = Url::parse(&stored.origin).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            let url = url.ok_or_else(|| format!("its origin number {number} is no http or https address"))?;
            stored.origin = url.origin().ascii_serialization();
        }
        let mut more = file.more.values().chain(origins.iter().flat_map(|origin| origin.more.values()));
        let has_more = more.any(|part| part.as_array().is_some_and(|items| !items.is_empty()));
        Ok(Self { cookies: file.cookies.unwrap_or_default(), origins, has_more })
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({"cookies": self.cookies, "origins": self.origins})
    }
}

/// Shows no values.
impl fmt::Debug for StorageState {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "StorageState({} cookies, {} origins)", self.cookies.len(), self.origins.len())
    }
}

impl StoredOrigin {
    pub fn new(origin: String, entries: Vec<(String, String)>) -> Self {
        let local_storage = entries.into_iter().map(|(name, value)| StoredItem { name, value }).collect();
        Self { origin, local_storage, more: Map::new() }
    }
}

impl StoredCookie {
    /// From the protocol's `Network.Cookie`.
    pub(in crate::browser) fn from_protocol(cookie: &Value) -> Self {
        let owned = |key: &str| text(&cookie[key]).to_owned();
        Self {
            name: owned("name"),
            value: owned("value"),
            domain: owned("domain"),
            path: owned("path"),
            expires: cookie["expires"].as_f64().filter(|_| cookie["session"] != true),
            http_only: cookie["httpOnly"] == true,
            secure: cookie["secure"] == true,
            same_site: SameSite::deserialize(&cookie["sameSite"]).unwrap_or_default(),
            partition_key: cookie["partitionKey"]["topLevelSite"].as_str().map(str::to_owned),
            has_cross_site_ancestor: cookie["partitionKey"]["hasCrossSiteAncestor"].as_bool(),
        }
    }

    /// As the protocol's `Network.CookieParam`.
    pub(in crate::browser) fn to_protocol(&self) -> Value {
        let mut param = json!({
            "name": self.name, "value": self.value, "domain": self.domain, "path": self.path,
            "httpOnly": self.http_only, "secure": self.secure, "sameSite": self.same_site,
        });
        if let Some(expires) = self.expires {
            // The protocol takes a time before 1970 for no expiry at all.
            param["expires"] = expires.max(1.0).into();
        }
        if let Some(site) = &self.partition_key {
            let is_embedded = self.has_cross_site_ancestor.unwrap_or(true);
            param["partitionKey"] = json!({"topLevelSite": site, "hasCrossSiteAncestor": is_embedded});
        }
        param
    }
}

#[cfg(test)]
mod tests {
    use super::StorageState;

    #[test]
    fn a_state_opens_however_it_was_saved() {
        let state = r#"{"cookies": [{"name": "who", "value": "Zoë", "domain": "shop.test"}]}"#;
        let marked = format!("\u{feff}{state}\r\n");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
        for bytes in [marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            assert_eq!(StorageState::parse(&bytes).unwrap().cookies[0].value, "Zoë");
        }
    }

    #[test]
    fn a_broken_file_is_explained_without_its_values() {
        for (text, why) in [
            ("{\"cookies\": [\n\"hunter2\"]}", "line 2"),
            (r#"{"name": "hunter2"}"#, "does not fit"),
            (r#"{"origins": [{"origin": "file:///hunter2"}]}"#, "no http or https address"),
            ("", "line 1"),
        ] {
            let error = StorageState::parse(text.as_bytes()).unwrap_err();
            assert!(error.contains(why) && !error.contains("hunter2"), "{error}");
        }
    }
}
