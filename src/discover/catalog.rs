//! Checks the entries of an ARD catalog, by version 0.91 of Agentic Resource Discovery.

use std::collections::HashSet;
use std::sync::LazyLock;

use jsonschema::Validator;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use crate::text::clip;

pub const SPEC: &str = "0.91";
pub const URN: &str = "urn:air:";
const MOST_REASONS: usize = 10;

/// The shapes of an entry's terms. Any other term is allowed, since publishers may add namespaces.
static ENTRY: LazyLock<Validator> = LazyLock::new(|| {
    let (text, uri) = (json!({"type": "string"}), json!({"type": "string", "format": "uri"}));
    let list = |items: &Value| json!({"type": "array", "items": items});
    let object = |required: &[&str], terms: Value| json!({"type": "object", "required": required, "properties": terms});
    let framework =
        json!({"identifier": text, "version": text, "governanceUri": uri, "verificationMethods": list(&text)});
    let attestation = object(&["type", "uri"], json!({"type": text, "uri": uri, "mediaType": text, "digest": text}));
    let origin = object(&["relation", "sourceId"], json!({"relation": text, "sourceId": text, "sourceDigest": text}));
    let trust = json!({
        "identity": text, "identityType": text, "signature": text, "trustSchema": object(&[], framework),
        "attestations": list(&attestation), "provenance": list(&origin),
    });
    let terms = json!({
        "identifier": {"type": "string", "pattern": format!("^{URN}[a-zA-Z0-9.-]+(:[a-zA-Z0-9._-]+)+$")},
        "displayName": text, "type": text, "description": text, "version": text, "@id": text,
        "@context": {"type": ["string", "object", "array"], "format": "uri"},
        "url": uri, "data": {"type": "object"}, "updatedAt": {"type": "string", "format": "date-time"},
        "representativeQueries": list(&text), "capabilities": list(&text), "tags": list(&text),
        "metadata": {"type": "object", "additionalProperties": {"type": ["string", "number", "boolean", "null"]}},
        "trustManifest": object(&["identity"], trust),
    });
    let schema = object(&["identifier", "displayName", "type"], terms);
    jsonschema::options().should_validate_formats(true).build(&schema).expect("the schema is valid")
});

/// An entry that breaks a rule.
#[derive(Serialize, JsonSchema)]
pub struct Rejected {
    /// Its place in `entries`, from 0.
    index: usize,
    identifier: Option<String>,
    reasons: Vec<String>,
}

/// Parts the entries that are sound from those that are not. An address may be plain http only if `allows_http`.
pub fn sift(entries: Vec<Value>, allows_http: bool) -> (Vec<Value>, Vec<Rejected>) {
    let (mut accepted, mut rejected, mut taken) = (Vec::new(), Vec::new(), HashSet::new());
    for (index, entry) in entries.into_iter().enumerate() {
        let identifier = entry["identifier"].as_str();
        let mut reasons = faults(&entry, allows_http);
        if identifier.is_some_and(|own| taken.contains(own)) {
            reasons.push("identifier: it is a duplicate of an earlier entry's".into());
        }
        if reasons.is_empty() {
            taken.extend(identifier.map(String::from));
            accepted.push(entry);
        } else {
            rejected.push(Rejected { index, identifier: identifier.map(|own| clip(own, 200)), reasons });
        }
    }
    (accepted, rejected)
}

fn faults(entry: &Value, allows_http: bool) -> Vec<String> {
    let told = |error: jsonschema::ValidationError| {
        let path = error.instance_path().to_string();
        let place = path.strip_prefix('/').unwrap_or("entry");
        format!("{}: {}", clip(place, 100), error.masked())
    };
    let mut faults: Vec<_> = ENTRY.iter_errors(entry).take(MOST_REASONS).map(told).collect();
    if entry.is_object() && entry.get("url").is_some() == entry.get("data").is_some() {
        faults.push("entry: it must have exactly one of url and data".into());
    }
    let url = entry["url"].as_str().and_then(|url| Url::parse(url).ok());
    if url.is_some_and(|url| url.scheme() != "https" && !(allows_http && url.scheme() == "http")) {
        faults.push("url: it is no https address".into());
    }
    faults
}

/// What the specification advises against, but lets pass.
pub fn warnings(catalog: &Value, accepted: &[Value]) -> Vec<String> {
    let version = catalog.get("specVersion").filter(|version| *version != "1.0");
    let version = version.map(|version| format!("specVersion is {}, and not \"1.0\"", clip(&version.to_string(), 40)));
    let is_short = |entry: &&Value| !(2..=5).contains(&entry["representativeQueries"].as_array().map_or(0, Vec::len));
    let short = Some(accepted.iter().filter(is_short).count()).filter(|&count| count > 0);
    let short = short.map(|count| format!("entries without 2 to 5 representativeQueries: {count}"));
    version.into_iter().chain(short).collect()
}
