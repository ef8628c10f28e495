//! An answer that is JSON for a model as well.

use serde::Serialize;
use serde_json::Value;

use crate::driver::answer::{Worded, Wording};

#[derive(Serialize)]
#[serde(transparent)]
pub struct JsonText(pub Value);

impl Worded for JsonText {
    /// What could pass for a mark of ours or of a chat template is escaped, which changes no value.
    fn worded(&self, _: Wording) -> String {
        let escaped = |json: String, rest: &str| json.replace(&format!("<{rest}"), &format!("\\u003c{rest}"));
        ["|", "untrusted", "/untrusted"].into_iter().fold(self.0.to_string(), escaped)
    }
}
