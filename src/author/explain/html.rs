//! An explanation as one HTML file, with each block of the page's text marked as kept or dropped.
//!
//! Nothing of the page gets in but escaped text, and the file's policy forbids scripts and fetches besides.

use html_escape::encode_safe as escaped;

use super::{Explanation, Reason, Verdict, place};
use crate::author::shared::inventory::Subject;
use crate::author::shared::show;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>rules explain</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; color: #1c1c1c; }
details { margin: 2px 0; padding: .3rem .6rem; border-left: 4px solid #ccc; overflow-wrap: anywhere; }
summary { cursor: pointer; }
.kept { border-color: #1a7f37; background: #eefaf0; }
.dropped { color: #666; }
td, th { padding: 0 1rem 0 0; text-align: left; vertical-align: top; }
details td, small { font: 13px ui-monospace, monospace; }
</style>
<h1>rules explain</h1>
"#;

impl Explanation<'_> {
    /// Whether a file starts as a report of any release does.
    pub fn is_html(start: &str) -> bool {
        start.starts_with("<!doctype html>")
            && start.lines().take(10).any(|line| line == "<title>rules explain</title>")
    }

    pub fn html(&self) -> String {
        let row = |(key, value): &(_, String)| format!("<tr><th>{key}<td>{}\n", escaped(value));
        let mut html = format!("{HEAD}<table>\n{}</table>\n", self.summary.iter().map(row).collect::<String>());
        for (heading, verdicts) in &self.parts {
            html += &format!("<h2>{heading}</h2>\n");
            html.extend(verdicts.iter().map(|Verdict { name, outcome, holds, reasons }| {
                details(*holds, &format!("<b>{}</b>: {}", escaped(name), escaped(outcome)), reasons)
            }));
        }
        format!("{html}<h2>Text blocks</h2>\n<p>Open a block to see its signals.</p>\n{}</html>\n", self.blocks())
    }

    fn blocks(&self) -> String {
        let (analysis, document) = (&self.analysis, self.analysis.document());
        analysis.page.renew_steps();
        let (scorer, candidates) =
            (analysis.rules.content_for(analysis.page_type()), Subject::Blocks.candidates(analysis));
        let signals = scorer.signals.iter();
        let signals: Vec<_> = signals
            .map(|(name, signal)| (name, place(&signal.origin), signal.weight, analysis.strengths(signal, &candidates)))
            .collect();
        let blocks = document.blocks().all().iter().zip(analysis.judged_blocks()).enumerate();
        let written = blocks.map(|(index, (block, judged))| {
            let scored =
                signals.iter().map(|(name, place, weight, strengths)| (name, place, weight * strengths[index]));
            let reasons = scored.filter(|(.., points)| *points != 0.0).map(|(name, place, points)| Reason {
                effect: format!("{points:+.2}"),
                name: (*name).to_owned(),
                place: place.clone(),
                found: String::new(),
            });
            let verdict = match (judged.kept, judged.is_copy) {
                (true, _) => "kept",
                (false, true) => "dropped as a copy",
                (false, false) => "dropped",
            };
            let label = format!("{verdict} {:.2} {}", judged.probability, show::node(document.tree, block.node));
            let summary = format!("<small>{}</small> {}", escaped(&label), escaped(&block.line(document)));
            details(judged.kept, &summary, &reasons.collect::<Vec<_>>())
        });
        written.collect()
    }
}

/// `summary` is HTML already.
fn details(kept: bool, summary: &str, reasons: &[Reason]) -> String {
    let row = |Reason { effect, name, place, found }: &Reason| {
        format!("<tr>{}", [effect, name, place, found].map(|cell| format!("<td>{}", escaped(cell))).concat())
    };
    let (class, rows) = (if kept { "kept" } else { "dropped" }, reasons.iter().map(row).collect::<String>());
    format!("<details class=\"{class}\"><summary>{summary}</summary><table>{rows}</table></details>\n")
}
