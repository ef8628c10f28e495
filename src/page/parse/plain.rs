//! Reads text that has no markup.

use html5ever::{LocalName, local_name};

use super::error::PageError;
use super::input::Input;
use crate::page::snapshot::{Builder, Snapshot};

/// Blank lines part the paragraphs.
pub fn read(input: &Input) -> Result<Snapshot, PageError> {
    input.as_text(|text| {
        let (mut builder, mut nodes, mut in_paragraph) = (start(input), 0, false);
        for line in text.lines() {
            let is_blank = line.trim().is_empty();
            match (in_paragraph, is_blank) {
                (false, true) => continue,
                (true, true) => builder.close(),
                (false, false) => open(&mut builder, local_name!("p")),
                (true, false) => {
                    open(&mut builder, local_name!("br"));
                    builder.close();
                }
            }
            in_paragraph = !is_blank;
            if in_paragraph {
                builder.text(line, None);
                nodes += 2;
            }
            if nodes > input.limits.nodes {
                return Err(PageError::TooManyNodes(input.limits.nodes));
            }
        }
        Ok(builder.finish())
    })
}

/// Data keeps its lines, as one block of code.
pub fn read_verbatim(input: &Input) -> Result<Snapshot, PageError> {
    input.as_text(|text| {
        let mut builder = start(input);
        open(&mut builder, local_name!("pre"));
        builder.text(text, None);
        Ok(builder.finish())
    })
}

fn start(input: &Input) -> Builder {
    let mut builder = Builder::new(input.url.clone(), None, None);
    [local_name!("html"), local_name!("body"), local_name!("main")].into_iter().for_each(|tag| open(&mut builder, tag));
    builder
}

fn open(builder: &mut Builder, tag: LocalName) {
    builder.open(tag, [], None);
}
