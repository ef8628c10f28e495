//! Builds a snapshot from Lightpanda's nodes. Parsing their HTML again would move what scripts have nested freely.

use html5ever::{LocalName, local_name};
use serde::Deserialize;
use url::Url;

use crate::page::{Builder, Lack, LinkedSheets};
use crate::{Limits, PageError, Snapshot};

/// As `page.js` writes them, in document order.
#[derive(Deserialize)]
#[serde(untagged)]
enum Step {
    Text(String),
    /// A tag, and then each attribute's name and value.
    Open(Vec<String>),
    /// The content of the frame with this number.
    Frame(usize),
    Close(()),
}

/// The steps of each frame, the top one first.
pub struct Tree(Vec<Vec<Step>>);

impl Tree {
    pub fn read(frames: &[String]) -> Option<Self> {
        frames.iter().map(|steps| serde_json::from_str(steps).ok()).collect::<Option<_>>().map(Self)
    }

    pub fn snapshot(
        &self,
        url: Option<Url>,
        sheets: &LinkedSheets,
        lacks: &[(Lack, String)],
        limits: &Limits,
    ) -> Result<Snapshot, PageError> {
        let mut builder = Builder::new(url, None, None);
        let mut unread: Vec<_> = self.0.iter().map(Some).collect();
        let mut enter = |frame: usize| Some(unread.get_mut(frame)?.take()?.iter());
        let mut frames = Vec::from_iter(enter(0));
        let (mut nodes, mut depth, mut room, mut is_in_sheet) = (0, 0, limits.bytes / 2, false);
        while let Some(steps) = frames.last_mut() {
            match steps.next() {
                None => drop(frames.pop()),
                Some(Step::Frame(frame)) => frames.extend(enter(*frame)),
                Some(Step::Text(text)) => {
                    nodes += 1;
                    match is_in_sheet {
                        true => builder.text(&sheets.with_imports(text, &mut room), None),
                        false => builder.text(text, None),
                    }
                }
                Some(Step::Open(element)) => {
                    (nodes, depth) = (nodes + 1, depth + 1);
                    is_in_sheet = element.first().is_some_and(|tag| tag == "style");
                    open(&mut builder, element, sheets, &mut room);
                }
                Some(Step::Close(())) => {
                    (depth, is_in_sheet) = (usize::saturating_sub(depth, 1), false);
                    builder.close();
                }
            }
            if nodes > limits.nodes {
                return Err(PageError::TooManyNodes(limits.nodes));
            } else if depth > limits.depth {
                return Err(PageError::TooDeep(limits.depth));
            }
        }
        builder.note_lacks(lacks);
        Ok(builder.finish().with_node_limit(limits.nodes))
    }
}

/// A link becomes the style sheet that it brings, as in a file.
fn open(builder: &mut Builder, element: &[String], sheets: &LinkedSheets, room: &mut usize) {
    let tag = element.first().map_or("", String::as_str);
    // Names with a space are those of our own notes.
    let pairs = element.get(1..).unwrap_or_default().chunks_exact(2).filter(|pair| !pair[0].contains(' '));
    let attribute = |name: &str| pairs.clone().find(|pair| pair[0] == name).map(|pair| pair[1].as_str());
    match (tag == "link").then(|| sheets.linked(attribute, room)).flatten() {
        Some((sheet, media)) => {
            let kept = [(local_name!("media"), media), (local_name!("rel"), attribute("rel"))];
            builder.open(local_name!("style"), kept.into_iter().filter_map(|(name, value)| Some((name, value?))), None);
            builder.text(&sheet, None);
        }
        None => builder.open(tag.into(), pairs.map(|pair| (LocalName::from(&*pair[0]), &*pair[1])), None),
    }
}
