//! The structure of text on a page that a browser has laid out.

use serde_json::json;

use super::client::{Client, assert_has};
use super::site::Site;

#[test]
fn layout_neither_splits_a_sentence_nor_loses_a_formula() {
    let page = "<meta charset=utf-8><style>.row { display: flex } .gone { text-decoration: line-through }</style><main>\
        <p><span style='float: left; font-size: 3em'>T</span>he <ruby>堰<rt>せき</rt></ruby> holds \
        <math><msup><mi>x</mi><mn>2</mn></msup></math> on <span class=gone>Friday</span> Sunday, says <b>Weir</b><i>Watch</i>.</p>\
        <math display=block><mi>Q</mi><mo>=</mo><mi>v</mi></math>\
        <pre><span class=row><span>if</span><span> wet:</span></span><span class=row><span>    wait</span><span>(2)</span></span></pre>\
        <ul><li><input type=checkbox id=done> Open the sluice</ul></main><script>done.checked = true</script>";
    let mut client = Client::at(&Site::new().page("/", page));
    let wanted = [
        "The 堰(せき) holds $x^2$ on ~~Friday~~ Sunday, says **Weir**Watch.",
        "\n$$Q=v$$\n",
        "```\nif wet:\n    wait(2)\n```",
        "- [x] Open the sluice",
    ];
    assert_has(&client.call("read_page", json!({"selector": "main"})), &wanted);
}
