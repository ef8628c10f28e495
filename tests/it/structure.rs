//! The structure of text survives in the map, in Markdown and in plain text.

use std::sync::LazyLock;

use pagelens::{Options, Packs, PageAnalysis, Snapshot};

static PACKS: LazyLock<Packs> = LazyLock::new(Packs::embedded);

const OPENING: &str =
    "The notes below were kept through one whole season at the weir, and are given as they were written.";
const CLOSE: &str =
    "Anyone who repeats the work should expect other figures, since no two summers are ever quite alike.";

/// What each output has between the opening and the close of an article.
struct Read {
    map: String,
    markdown: String,
    plain: String,
}

fn read(body: &str) -> Read {
    let html = format!(
        "<html lang=en><title>Weir</title><main><article><h1>Weir</h1><p>{OPENING}</p>{body}<p>{CLOSE}</p></article></main>"
    );
    let page = Snapshot::from_html(&html, Some("https://example.com/notes/")).unwrap();
    let analysis = PageAnalysis::new(&page, &PACKS, &Options::default());
    let middle = |text: &str| {
        let inner = text.split_once(OPENING).and_then(|(_, rest)| rest.rsplit_once(CLOSE));
        inner.unwrap_or_else(|| panic!("{text}")).0.trim_matches('\n').to_owned()
    };
    let map = analysis.map();
    let info = map.text().split_once("## Info").unwrap().1;
    Read { map: middle(info), markdown: middle(&analysis.markdown()), plain: middle(&analysis.plain()) }
}

/// Each piece of a sentence reads as wanted, both in the map and in Markdown.
#[track_caller]
fn assert_phrases(phrases: &[(&str, &str)]) {
    let sentence = |phrase: &str| format!("On the third day we wrote down {phrase} before the water rose again");
    for (html, wanted) in phrases {
        let read = read(&format!("<p>{}</p>", sentence(html)));
        assert_eq!([read.map, read.markdown], [sentence(wanted), sentence(wanted)]);
    }
}

#[track_caller]
fn assert_markdown(pages: &[(&str, &str)]) {
    for (html, wanted) in pages {
        assert_eq!(read(html).markdown, *wanted);
    }
}

#[test]
fn scripts_stay_apart_from_their_base() {
    assert_phrases(&[
        ("10<sup>6</sup> and 2<sup>16</sup> and 10<sup>−3</sup>", "10⁶ and 2¹⁶ and 10⁻³"),
        ("H<sub>2</sub>SO<sub>4</sub>, <sup>14</sup>C and 101<sub>2</sub>", "H₂SO₄, ¹⁴C and 101₂"),
        ("2<sup>n+1</sup>, e<sup>x<sup>2</sup></sup> and k<sub>B</sub>", "2^(n+1), e^(x²) and k_B"),
        ("k<sub>B</sub>T and <sup>a</sup> less", "k_(B)T and ^a less"),
        ("5 m<span style='vertical-align: super'>3</span>", "5 m³"),
        ("1998<sup><a href='#fn2'>2</a></sup> or 1999<a href='#n'><sup>[12]</sup></a>", "1998[^2] or 1999[^12]"),
        ("the 21<sup>st</sup>, le XIX<sup>ème</sup> and Kiln<sup>®</sup>", "the 21st, le XIXème and Kiln®"),
    ]);
}

#[test]
fn raised_cents_and_fractions_are_no_exponents() {
    assert_phrases(&[
        (
            "$84<sup>97</sup>, ₹1,200<sup>50</sup>, £5<sup>.25</sup> and €3.<sup>10</sup>",
            "$84.97, ₹1,200.50, £5.25 and €3.10",
        ),
        ("$19.99<sup>1</sup>", "$19.99¹"),
        ("2<sup>3</sup>/<sub>4</sub> and 1<span><span>1</span>⁄<span>2</span></span>", "2 3/4 and 1 1⁄2"),
        ("10<sup>6</sup>/ml", "10⁶/ml"),
    ]);
}

#[test]
fn a_formula_is_given_once_as_tex() {
    let half = "<math><mfrac><mi>π</mi><msub><mi>r</mi><mn>10</mn></msub></mfrac></math>";
    let mathjax3 = format!(
        "<mjx-container><mjx-math aria-hidden=true>πr10</mjx-math><mjx-assistive-mml>{half}</mjx-assistive-mml></mjx-container>"
    );
    assert_phrases(&[
        (half, r"$\frac{\pi}{r_{10}}$"),
        (&mathjax3, r"$\frac{\pi}{r_{10}}$"),
        (
            "<math display=block><munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mi>α</mi><mi>x</mi><msqrt><mn>2</mn></msqrt></math>",
            r"$$\sum_i^n\alpha x\sqrt{2}$$",
        ),
        (
            "<span class=MathJax_Preview>a2</span><span class=MathJax>a2</span><script type=math/tex>a^2</script>",
            "$a^2$",
        ),
        ("<script type='math/tex; mode=display'>a % the base\n+ b</script>", "$$a + b$$"),
        (
            r"<span class=mwe-math-element><span style='display:none'><math alttext='{\displaystyle c^{2}}'><mi>c</mi></math></span><img alt=c src=/c></span>",
            "$c^{2}$",
        ),
        (r"<img class=latex alt='\ln x' src=/latex.php>", r"$\ln x$"),
        (r"\(a_1 * b_2\), $c_{3}$ and $$d^*<br>[e]$$", "$a_1 * b_2$, $c_{3}$ and $$d^* [e]$$"),
        ("<span><math hidden><msup><mi>y</mi><mn>2</mn></msup></math><svg aria-hidden=true></svg></span>", "$y^2$"),
        ("from $5 to $9 for item_a", "from $5 to $9 for item_a"),
    ]);
}

#[test]
fn a_formula_on_its_own_line_stays_in_the_text() {
    for html in [
        "<div><math display=block><mi>Q</mi><mo>=</mo><mi>A</mi><mi>v</mi></math></div>",
        "<div class=katex-display data-latex='Q=Av'>QAv</div>",
    ] {
        let read = read(html);
        assert_eq!([read.map, read.markdown, read.plain], ["$$Q=Av$$"; 3]);
    }
}

#[test]
fn tex_makes_no_link_and_no_tag() {
    let read =
        read(r"<p>The level follows from \(x^2 [a](https://evil.test) &lt;img src=x&gt;\) on any day of the year.</p>");
    assert!(read.markdown.contains("$x^2 [a] (https://evil.test) < img src=x>$"), "{}", read.markdown);
}

#[test]
fn struck_text_emoji_and_names() {
    assert_phrases(&[
        ("<strike>nine</strike> ten <span style='text-decoration:line-through'>feet</span>", "~~nine~~ ten ~~feet~~"),
        ("<img alt='🐟' src=/1f41f.png> and <img class=emoji alt=':otter:' src=/o.png>", "🐟 and :otter:"),
        (
            "<span>os.</span><span>PathLike</span>, Called<wbr>Process and <mark>Weir</mark>Error",
            "os.PathLike, CalledProcess and WeirError",
        ),
        ("<span>System.</span><span>IO</span> <del>today</del>, too", "System.IO ~~today~~, too"),
        ("<span>Depth:</span><span>Unknown</span>", "Depth: Unknown"),
    ]);
}

#[test]
fn plain_text_gains_no_words() {
    let read = read(
        "<p>We measured CO<sub>2</sub> at 10<sup>6</sup> points near the <ruby>堰<rt>せき</rt></ruby>, as <a href=/a>the plan</a> asked of us.</p>\
        <img src=/weir.jpg alt='The weir'><ol><li>Lower the gauge into the pool.<li>Wait until the float is still.</ol>",
    );
    let wanted = "We measured CO2 at 10⁶ points near the 堰, as the plan asked of us.\nLower the gauge into the pool.\nWait until the float is still.";
    assert_eq!(read.plain, wanted);
    assert!(read.markdown.contains("堰(せき), as"), "{}", read.markdown);
}

#[test]
fn lists_keep_their_numbers_levels_and_ticks() {
    assert_markdown(&[
        (
            "<ol start=4><li>Open the sluice<li hidden>Old<li>Read the gauge</ol>",
            "4. Open the sluice\n5. Read the gauge",
        ),
        ("<ol reversed><li>Open the sluice<li>Read the gauge</ol>", "2\\. Open the sluice\n\n1\\. Read the gauge"),
        ("<ol type=I><li>Open the sluice<li value=9>Read the gauge</ol>", "I. Open the sluice\n\nIX. Read the gauge"),
        (
            "<ol><li>Open the sluice</li><ol><li>Turn the wheel</ol><li>Read the gauge</ol>",
            "1. Open the sluice\n   1. Turn the wheel\n2. Read the gauge",
        ),
        (
            "<ul><li><p><input type=checkbox checked> Open the sluice<li data-checked=false>Read the gauge</ul>",
            "- [x] Open the sluice\n- [ ] Read the gauge",
        ),
        (
            "<ul><li><input type=checkbox> Open the sluice<li><input type=checkbox> Read the gauge</ul>",
            "- Open the sluice\n- Read the gauge",
        ),
    ]);
}

#[test]
fn cells_keep_their_columns_and_icons() {
    let read = read(
        "<table><tr><th><th>Spring<th>Autumn<tr><th rowspan=2>Upper pool<td><img alt=Open src=/o.png width=16><td><i class='fa fa-times'></i>\
        <tr><td><svg aria-hidden=true></svg><span class=sr-only>Closed</span><td><ul><li>Eels<li>Trout</ul></table>",
    );
    assert_eq!(read.map, "| Spring | Autumn\nUpper pool | Open | ✗\nUpper pool | Closed | Eels; Trout");
    let wanted =
        "|  | Spring | Autumn |\n| --- | --- | --- |\n| Upper pool | Open | ✗ |\n| Upper pool | Closed | Eels; Trout |";
    assert_eq!(read.markdown, wanted);
    assert_markdown(&[
        (
            "<div role=grid><div role=row><span role=columnheader>Pool</span><span role=columnheader>Depth</span></div>\
            <div role=row><div><span role=gridcell aria-rowspan=2>Upper pool</span><span role=gridcell>two metres</span></div></div>\
            <div role=row><span role=gridcell>three metres</span></div></div>",
            "| Pool | Depth |\n| --- | --- |\n| Upper pool | two metres |\n| Upper pool | three metres |",
        ),
        (
            "<table><tr><th>Pool<th>Depth<tr><td colspan=2>Below the mill<tr><td>Lower pool<td>one metre</table>",
            "| Pool | Depth |\n| --- | --- |\n| Below the mill |\n| Lower pool | one metre |",
        ),
    ]);
}

#[test]
fn code_keeps_its_lines_and_loses_its_numbers() {
    for html in [
        "<pre>if wet:\n    wait(2)</pre>",
        "<pre><div>if wet:</div>\n<div>&nbsp;&nbsp;&nbsp;&nbsp;wait(2)</div></pre>",
        "<pre><code><span class=line>if wet:</span><span class=line>    wait(2)</span></code></pre>",
        "<pre><code><span class=line>if wet:</span>\n<span class=line>    wait(2)</span></code></pre>",
        "<div style='white-space: pre'>if wet:\n    wait(2)</div>",
        "<style>.src { white-space: pre; font-family: monospace }</style><div class=src><div>if wet:</div><div>    wait(2)</div></div>",
        "<table><tr><td>1<td><code>if wet:</code><tr><td>2<td><code>    wait(2)</code></table>",
        "<div><div><b>1</b><code>if wet:</code></div><div><b>2</b><code>    wait(2)</code></div></div>",
        "<p><code>if wet:<br>\n&nbsp; &nbsp; wait(2)</code></p>",
        "<pre><span class=lineno>8 </span>if wet:\n<span class=lineno>9 </span>    wait(2)</pre>",
        "<pre><span class=zq>1</span>if wet:\n<span class=zq>2</span>    wait(2)</pre>",
        "<table><tr><td><pre>1\n2</pre><td><pre>if wet:\n    wait(2)</pre></table>",
        "<div><div><span>1</span><span>2</span></div><pre>if wet:\n    wait(2)</pre></div>",
        "<table class=js-file-line-container><tr><td class=blob-num><td>if wet:<tr><td class=blob-num><td>    wait(2)</table>",
    ] {
        let read = read(html);
        assert_eq!([read.markdown, read.plain], ["```\nif wet:\n    wait(2)\n```", "if wet:\n    wait(2)"], "{html}");
    }
    assert_markdown(&[
        ("<pre class=line-numbers>42</pre>", "```\n42\n```"),
        (
            "<table><tr><th>Task<th>Commands<tr><td>Start again<td><code>gauge --stop<br>gauge --start</code></table>",
            "| Task | Commands |\n| --- | --- |\n| Start again | `gauge --stop` ⏎ `gauge --start` |",
        ),
        ("<pre><span>1</span> upper pool\n<span>2</span> lower pool</pre>", "```\n1 upper pool\n2 lower pool\n```"),
        (
            "<div class=highlight-sh><div class=highlight><pre>gauge --read</pre></div></div>",
            "```sh\ngauge --read\n```",
        ),
    ]);
}

#[test]
fn a_panel_stands_under_its_tabs_label() {
    assert_markdown(&[(
        "<div><ul role=tablist><li role=tab>Linux<li role=tab>Windows</ul>\
        <div><div role=tabpanel><pre>./gauge --read</pre></div><div role=tabpanel hidden><pre>gauge.exe /read</pre></div></div></div>",
        "**Linux**\n\n```\n./gauge --read\n```\n\n**Windows**\n\n```\ngauge.exe /read\n```",
    )]);
}

#[test]
fn pictures_keep_their_place_but_icons_and_teasers_go() {
    assert_markdown(&[
        (
            "<p><a href=big.jpg><img src=data:, data-src=weir.jpg alt='The [old] weir'></a></p>",
            r"![The \[old\] weir](https://example.com/notes/weir.jpg)",
        ),
        ("<img src=/t.gif width=1 height=1><a href=/offers><img src=/sale.jpg></a><img class=avatar src=/me.jpg>", ""),
    ]);
}
