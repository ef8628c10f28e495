//! What `rules record` keeps out of the files that are meant for publishing.

use super::scratch::{Scratch, page};
use crate::live::client::{assert_has, assert_lacks};

/// All of it is in the map, so trimming would keep it.
const PERSONAL: &str = r#"<p>Signed in as ann.heron@mail.example, who pays with 4012 8888 8888 1881.</p>
    <p>Second card: <b>5105</b> <b>1051</b> <b>0510</b> <b>5100</b>, for the book 9783161484100.</p>
    <p>Your key is sk_live_madeUpOtter4417, and the shop's is AKIAMADEUPOTTER44170.</p>
    <dl><dt>Zugangscode</dt><dd>otter-7731</dd><dt>Token name</dt><dd>deploy-2031</dd></dl>
    <a href="/back?code=otter1&zipcode=12345&to=ann.heron%40mail.example">Back to the shop</a></main>"#;

#[test]
fn a_fixture_and_its_test_hold_no_card_key_code_or_email() {
    let scratch = Scratch::new();
    scratch.write("page.html", page("Stoneware teapot", "TP-204", 42).replace("</main>", PERSONAL));
    scratch.pack("fields: {product.brand: {from: {own: css('main a').link()}}}\n");
    let url = "https://kiln.example/p/teapot?code=OTTER&who=ann.heron%40mail.example&colour=red";
    scratch.run(&["record", "page.html", "--url", url], 0);
    let (fixture, pack) = (scratch.read("tests/pages/kiln/teapot.json"), scratch.read("sites/kiln.yaml"));
    assert_has(
        &fixture,
        &["removed@example.com", "9999 9999 9999 9999", "9783161484100", "deploy-2031", "zipcode=12345"],
    );
    assert_has(&pack, &["colour=red"]);
    assert_lacks(&(fixture + &pack).to_lowercase(), &["heron", "mail.example", "otter", "8888", "5105", "0510"]);
    assert_has(&scratch.run(&["test"], 0), &["1 passed"]);
}
