//! Says where a page is paused in the debugger, which stands in place of its map.

use super::credentials::redactor;
use super::state::Tab;
use crate::browser::Page;
use crate::browser::inspect::{Frame, Script, debugger};
use crate::driver::answer::Result;
use crate::driver::privacy::redact::{Redactor, indented};

const STACK_FRAMES: usize = 8;
const LINE_CHARS: usize = 200;
pub const VALUE_CHARS: usize = 300;
/// Lines on each side of the one paused at.
const PAUSE_LINES: u64 = 2;

/// The stack and the source, if the page is paused.
pub async fn pause_place(tab: &Tab) -> Result<Option<String>> {
    let Some(pause) = debugger::pause(&tab.page) else { return Ok(None) };
    let redactor = redactor(tab, Vec::new()).await?;
    let mut lines = Vec::new();
    lines.extend(pause.breakpoint.map(|number| format!("Breakpoint: {number}")));
    lines.extend(pause.exception.as_ref().map(|thrown| format!("Thrown: {}", redactor.code(thrown, VALUE_CHARS))));
    // A frame without a script is ours, or the caller's.
    for (index, frame) in pause.frames.iter().enumerate().take(STACK_FRAMES) {
        let Some(script) = &frame.script else { continue };
        let function = if frame.function.is_empty() { "(anonymous)" } else { &frame.function };
        let (function, url) = (redactor.code(function, 60), redactor.code(&script.url, LINE_CHARS));
        lines.push(format!("Frame {index}: {function} at {url}:{}:{}", frame.line, frame.column));
    }
    lines.extend(
        (pause.frames.len() > STACK_FRAMES).then(|| format!("+ {} more frames", pause.frames.len() - STACK_FRAMES)),
    );
    if let Some(Frame { script: Some(script), line, column, .. }) = pause.frames.first() {
        lines.extend(excerpt(&tab.page, script, (*line, *column), PAUSE_LINES, &redactor).await.ok());
    }
    Ok(Some(lines.join("\n")))
}

/// The lines around a place. Of a long line there, the part around the column.
pub async fn excerpt(
    page: &Page,
    script: &Script,
    (line, column): (u64, u64),
    around: u64,
    redactor: &Redactor,
) -> Result<String> {
    /// Far wider than what is shown, so that no cut in sight splits a secret.
    const MARGIN: usize = 4000;
    let source = debugger::source(page, script).await?;
    let near = (script.lines.0..).zip(source.split('\n')).filter(|(number, _)| number.abs_diff(line) <= around);
    let shown = near.map(|(number, text)| {
        let from = if number == line && text.len() > LINE_CHARS {
            (column as usize).saturating_sub(LINE_CHARS / 2)
        } else {
            0
        };
        let skipped = from.saturating_sub(MARGIN);
        let wide: String = text.chars().skip(skipped).take(from - skipped + MARGIN).collect();
        let part: String = redactor.conceal(&wide).chars().skip(from - skipped).take(LINE_CHARS + 1).collect();
        let (mark, lead) = (if number == line { ">" } else { " " }, if from > 0 { "…" } else { "" });
        format!("{mark} {number} | {lead}{}", crate::text::clip(&indented(&part), LINE_CHARS))
    });
    Ok(shown.collect::<Vec<_>>().join("\n"))
}
