//! The file format of a saved snapshot: versioned JSON with one node on each line.

use html5ever::LocalName;
use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::error::PageError;
use super::input::{Input, opening};
use super::limits::SNAPSHOT_VERSION;
use crate::page::snapshot::{Builder, Live, NodeId, Rect, Snapshot, is_private};

/// The key that holds the version, and marks the file as a snapshot.
const MARK: &str = "\"pagelens_snapshot\"";

#[derive(Deserialize)]
struct Header {
    pagelens_snapshot: u32,
}

/// Counts the nodes without the memory for them.
#[derive(Deserialize)]
struct Size {
    nodes: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Stored {
    url: Option<String>,
    status: Option<u16>,
    viewport: Option<Rect>,
    nodes: Vec<StoredNode>,
}

/// Nodes are flat, with their depth, so that no depth of page can overflow a reader's stack.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredNode {
    depth: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    tag: Option<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    attributes: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    live: Option<Live>,
}

pub fn is_stored(bytes: &[u8]) -> bool {
    opening(bytes).starts_with('{') && crate::text::decode(bytes).text.contains(MARK)
}

pub fn read(input: &Input) -> Result<Snapshot, PageError> {
    let mut snapshot = input.as_text(|text| load(text, input.limits.nodes))?;
    if let Some(url) = &input.url {
        snapshot.set_address(url.clone());
    }
    Ok(snapshot)
}

fn load(text: &str, node_limit: usize) -> Result<Snapshot, PageError> {
    let broken = |cause: serde_json::Error| PageError::BrokenSnapshot(cause.to_string());
    let version = serde_json::from_str::<Header>(text).map_err(broken)?.pagelens_snapshot;
    if version > SNAPSHOT_VERSION {
        return Err(PageError::NewerSnapshot(version));
    }
    if serde_json::from_str::<Size>(text).map_err(broken)?.nodes.len() >= node_limit {
        return Err(PageError::TooManyNodes(node_limit));
    }
    let stored: Stored = serde_json::from_str(text).map_err(broken)?;
    let mut builder = Builder::new(stored.url.and_then(|url| url.parse().ok()), stored.status, stored.viewport);
    let mut open = 0;
    for node in stored.nodes {
        while open >= node.depth.max(1) {
            builder.close();
            open -= 1;
        }
        if let Some(tag) = node.tag {
            let attributes = node.attributes.iter().map(|(name, value)| (LocalName::from(&**name), &**value));
            builder.open(tag.into(), attributes, node.live);
            open += 1;
        } else {
            builder.text(&node.text.unwrap_or_default(), node.live);
        }
    }
    Ok(builder.finish().with_node_limit(node_limit))
}

impl Snapshot {
    /// The snapshot as a file that [`Self::from_bytes`] reads, layout included and typed values left out.
    pub fn save(&self) -> String {
        self.written(false)
    }

    /// With what the fields hold, it is for another process of ours and no file.
    pub(crate) fn written(&self, with_values: bool) -> String {
        let line = |node| serde_json::json!(self.stored(node, with_values)).to_string();
        let nodes: Vec<String> = self.ids().map(line).collect();
        let [url, status] = [serde_json::json!(self.url()), serde_json::json!(self.status())];
        let viewport = serde_json::json!(self.viewport());
        format!(
            "{{{MARK}:{SNAPSHOT_VERSION},\"url\":{url},\"status\":{status},\"viewport\":{viewport},\"nodes\":[\n{}\n]}}\n",
            nodes.join(",\n")
        )
    }

    fn stored(&self, node: NodeId, with_values: bool) -> StoredNode {
        let mut live = self.live(node).cloned();
        if let Some(live) = live.as_mut().filter(|_| !with_values) {
            (live.state.value, live.state.refusal) = (None, None);
        }
        // Frameworks mirror what is typed into the attribute.
        let secret = is_private(self, node, self.attr(node, "value").unwrap_or_default());
        let kept = self.attributes(node).filter(|(name, _)| !(secret && &***name == "value"));
        StoredNode {
            depth: self.depth(node),
            tag: self.local_name(node).map(ToString::to_string),
            attributes: kept.map(|(name, value)| (name.to_string(), value.to_owned())).collect(),
            text: self.own_text(node).map(String::from),
            live,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_snapshot_loads_as_it_was() {
        let page = Snapshot::from_html("<ul id=a><li>one <b>two</b><li>three</ul>end", Some("https://example.com/"));
        let saved = page.unwrap().save();
        let loaded = Snapshot::from_bytes(saved.as_bytes(), None).unwrap();
        assert_eq!(loaded.save(), saved);
        assert_eq!(loaded.source_text(loaded.by_id("a", 0).unwrap()), "one twothree");
    }

    #[test]
    fn a_newer_version_is_refused_by_name() {
        let fault = Snapshot::from_bytes(br#"{"pagelens_snapshot": 99}"#, None).unwrap_err();
        assert_eq!(fault, PageError::NewerSnapshot(99));
    }
}
