//! Over random pages, a CommonMark parser reads from the Markdown what the model holds.

use fastrand::Rng;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::Snapshot;
use crate::page::{Block, BlockKind, Container, Content, Detail, Document, Gap, Inline, Label, Marks};

const PIECES: &str = "word¦Name¦7¦ ¦ ¦ ¦*¦**¦_¦__¦~¦~~¦~~~¦`¦```¦[¦]¦(¦)¦[x]¦[ ] ¦[^1]¦](/a)¦]:¦!¦<¦>¦<b>¦<!--¦&¦amp;¦&#35;¦&copy;¦\\¦|¦#¦\
    ## ¦-¦- ¦---¦+ ¦=¦===¦:¦:-:¦1. ¦2)¦.¦\"¦ $5 ¦é¦語¦。¦“¦😀¦\n¦\t¦\u{a0}";
const FORMULA: &str = "x^2";

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

fn text(random: &mut Rng) -> String {
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    html_escape::encode_quoted_attribute(&(0..random.usize(1..4)).map(|_| pick(random, &pieces)).collect::<String>())
        .into()
}

/// In a pattern, `@` is text, `%` inlines and `$` blocks.
fn filled(random: &mut Rng, patterns: &[&str], depth: usize) -> String {
    const INLINES: [&str; 17] = [
        "@",
        "@",
        "@",
        "@",
        "@<br>",
        "<b>%</b>",
        "<em>%</em>",
        "<del>%</del>",
        "<code>%</code>",
        "<sup>@</sup>",
        "<sub>@</sub>",
        "<span style='text-decoration:line-through'>%</span>",
        "<a href='/@'>@<i>@</i></a>",
        "<sup><a href=#n>3</a></sup>",
        "<img src='/p@' alt='@'>",
        "<ruby>@<rt>@</rt></ruby>",
        "<math><msup><mi>x</mi><mn>2</mn></msup></math>",
    ];
    const BLOCKS: [&str; 14] = [
        "<p>%</p>",
        "<p>%</p>",
        "<h2>%</h2>",
        "<pre>@\n  @</pre>",
        "<table><tr><th>w%<th>%<tr><td rowspan=2>%<td>w%<tr><td>w%</table>",
        "<blockquote>$</blockquote>",
        "<ul><li>%<li>$</ul>",
        "<ol><li>%$<li>%</ol>",
        "<ol start=9><li>$<li>%</ol>",
        "<ol reversed><li>%<li>$</ol>",
        "<ol type=a><li>%<li>%$</ol>",
        "<ul><li>%</li><ul><li>%</ul></ul>",
        "<ul><li><input type=checkbox checked>%<li><input type=checkbox>%$</ul>",
        "<div>%$%</div>",
    ];
    let patterns = if patterns.is_empty() { &BLOCKS } else { patterns };
    let patterns = if depth > 3 { &patterns[..4] } else { patterns };
    let chosen: String = (0..random.usize(1..4)).map(|_| pick(random, patterns)).collect();
    let fill = |c: char| match c {
        '@' => text(random),
        '%' => filled(random, &INLINES, depth + 1),
        '$' => filled(random, &BLOCKS, depth + 1),
        c => c.into(),
    };
    chosen.chars().map(fill).collect()
}

/// A paragraph, a heading, a block of code or a cell, with what matters of each character that is not white space.
#[derive(Debug, Default, PartialEq)]
struct Said {
    /// How many quotes and items it stands in.
    depth: usize,
    text: String,
    struck: String,
    code: String,
    linked: String,
}

impl Said {
    fn push(&mut self, text: &str, [struck, code, linked]: [bool; 3]) {
        self.text += text;
        for (own, applies) in [(&mut self.struck, struck), (&mut self.code, code), (&mut self.linked, linked)] {
            own.extend(text.chars().filter(|c| applies && !c.is_whitespace()));
        }
    }
}

fn said(depth: usize, inlines: &[Inline]) -> Said {
    let mut said = Said { depth, ..Said::default() };
    for Inline { gap, content, struck, link, .. } in inlines {
        said.text += if said.text.is_empty() { Gap::None } else { *gap }.as_str();
        match content {
            Content::Text(text) => said.push(text, [*struck, false, link.is_some()]),
            Content::Code(code) => said.push(code, [*struck, true, link.is_some()]),
            Content::Formula { tex, .. } => said.push(&format!("${tex}$"), [*struck, false, false]),
            Content::Note(label) => said.push(&format!("[^{label}]"), [*struck, false, false]),
            Content::Picture(_) => said.push("🖼", [*struck, false, link.is_some()]),
        }
    }
    said
}

fn of_model(document: &Document, block: &Block) -> Vec<Said> {
    let is_paragraph =
        |container: &Container| matches!(container, Container::Item { label: Label::Other { nests: false, .. }, .. });
    let depth = document.containers(block.node).iter().filter(|container| !is_paragraph(container)).count();
    match block.kind {
        BlockKind::Code => vec![Said { depth, text: block.code(document), ..Said::default() }],
        BlockKind::Row => block.columns(document, Detail::Whole).iter().map(|cell| said(depth, cell)).collect(),
        _ => vec![said(depth, &block.inlines(document, Detail::Whole))],
    }
}

fn of_markdown(markdown: &str) -> Vec<Said> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let (mut all, mut depth, mut struck, mut linked, mut in_picture) = (vec![Said::default()], 0, false, false, false);
    for event in Parser::new_ext(markdown, options) {
        let said = all.last_mut().unwrap();
        match &event {
            Event::Text(_) if in_picture => {}
            Event::Text(text) => said.push(text, [struck, false, linked]),
            Event::Code(code) => said.push(code, [struck, true, linked]),
            Event::HardBreak => said.text.push('\n'),
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => struck = !struck,
            Event::InlineHtml(tag) if matches!(&**tag, "<del>" | "</del>") => struck = !struck,
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => linked = !linked,
            Event::Start(Tag::Image { .. }) => in_picture = true,
            Event::End(TagEnd::Image) => {
                in_picture = false;
                said.push("🖼", [struck, false, linked]);
            }
            Event::Start(Tag::Emphasis | Tag::Strong) | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            Event::TaskListMarker(_) => {}
            Event::Start(_) | Event::End(_) => {
                depth += usize::from(matches!(event, Event::Start(Tag::Item | Tag::BlockQuote(_))));
                depth -= usize::from(matches!(event, Event::End(TagEnd::Item | TagEnd::BlockQuote(_))));
                said.text.truncate(said.text.trim_end().len());
                all.push(Said { depth, ..Said::default() });
            }
            other => said.text += &format!("{other:?}"),
        }
    }
    all
}

#[test]
fn markdown_gives_back_the_models_text() {
    // What Markdown cannot count is written as text before the item's own.
    let label = regex::Regex::new(r"^(([0-9a-z]\.|[☐☑])( |$))+").unwrap();
    let bare = |all: Vec<Said>| -> Vec<Said> {
        let all = all.into_iter().map(|said| Said { text: label.replace(&said.text, "").into(), ..said });
        // A picture may also stand between blocks.
        all.filter(|said| !said.text.replace('🖼', "").trim().is_empty()).collect()
    };
    let (mut compared, mut faults) = (0, Vec::new());
    for seed in 0..3000 {
        let html = filled(&mut Rng::with_seed(seed), &[], 1 + seed as usize % 3);
        let page = Snapshot::from_html(&html, Some("https://example.com/")).unwrap();
        let document = Document::new(&page, &Marks::default());
        let blocks = document.blocks().all();
        // Text that happens to spell TeX is given unescaped.
        let is_chance = |inline: &Inline| matches!(&inline.content, Content::Formula { tex, .. } if tex != FORMULA);
        if blocks.iter().any(|block| block.inlines(&document, Detail::Whole).iter().any(is_chance)) {
            continue;
        }
        let markdown = super::markdown(&document, blocks.iter());
        let wanted = bare(blocks.iter().flat_map(|block| of_model(&document, block)).collect());
        let got = bare(of_markdown(&markdown));
        let place = got.iter().zip(&wanted).take_while(|(got, wanted)| got == wanted).count();
        if got != wanted {
            faults.push(format!(
                "seed {seed}: got {:?}, wanted {:?}, in\n{markdown}",
                got.get(place),
                wanted.get(place)
            ));
        }
        compared += wanted.len();
    }
    faults.sort_by_key(String::len);
    assert!(
        faults.is_empty(),
        "{} faults, of which the shortest:\n{}",
        faults.len(),
        faults[..faults.len().min(20)].join("\n")
    );
    assert!(compared > 10_000, "{compared}");
}
