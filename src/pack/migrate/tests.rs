use std::sync::Arc;

use crate::diagnostic::Source;
use crate::pack::{PackFile, RuleSet};

const BASE: &str = "format: 2
public: {tiles: {type: Node, means: Cards.}, prices: {type: Node, means: Prices.}}
let: {inner: css('i')}
set: {prices: {among: $inner}}";

fn load(texts: &[&str]) -> Result<Vec<PackFile>, String> {
    let source =
        |(index, text): (usize, &&str)| Arc::new(Source { name: format!("{index}.yaml"), text: text.to_string() });
    let set =
        RuleSet::compile([BASE].iter().chain(texts).enumerate().map(source)).map_err(|faults| faults.to_string())?;
    Ok(set.all_units().flat_map(|unit| unit.files.clone()).skip(1).collect())
}

fn migrated(texts: &[&str]) -> Vec<String> {
    load(texts).unwrap().iter().filter_map(|file| Some(file.migrated()?.text.clone())).collect()
}

#[test]
fn each_layout_keeps_its_comments() {
    for (old, new) in [
        ("", "format: 2\n"),
        (
            "format: 1\nlet:\n  tiles: css('a')\n\npicks:\n  prices: {threshold: 1}\n\n# End.\n",
            "format: 2\nset:\n  tiles: css('a')\n  prices: {threshold: 1}\n\n# End.\n",
        ),
        ("# Only é.", "# Only é.\nformat: 2\n"),
        ("# Top.\nlet: {own: '1'}", "# Top.\nformat: 2\nlet: {own: '1'}\n"),
        ("format: 1 # Old.\n# Why.\nlet:\n  tiles: css('a')\n", "format: 2 # Old.\n# Why.\nset:\n  tiles: css('a')\n"),
        (
            "format: 1\nlet: # Names.\n    # Of é.\n    tiles: >-\n      css('a')\n      .visible()\n    own: $tiles # Mine.\n\n# End.\n",
            "format: 2\nlet: # Names.\n    own: $tiles # Mine.\n\nset:\n  # Of é.\n  tiles: >-\n    css('a')\n    .visible()\n\n# End.\n",
        ),
        (
            "format: 1\npicks:\n  prices:\n    signals:\n      # Trade.\n      t: -9 if it\nlet: {tiles: null} # None.\n",
            "format: 2\nset:\n  tiles: null\n  prices:\n    signals:\n      # Trade.\n      t: -9 if it\n# None.\n",
        ),
        (
            "format: 1\nlet: {tiles: \"css('a')\", own: '1'}\n",
            "format: 2\nlet: {own: '1'}\n\nset:\n  tiles: \"css('a')\"\n",
        ),
        ("format: 1\nlet: {\n  # Why.\n  tiles: css('a'),\n  }\n", "format: 2\nset:\n  tiles: css('a')\n# Why.\n"),
        ("{\"let\":{\"tiles\":\"css('a')\"},\"words\":{}}", "{format: 2, set: {tiles: \"css('a')\"}, \"words\":{}}\n"),
        ("{format: 1, let: {own: '1', tiles: css('a')}}", "{format: 2, let: {own: '1', }, set: {tiles: css('a')}}\n"),
        (
            "format: 1\nlet:\n  tiles: &cards css('a') # Both.\n  own: *cards\n",
            "format: 2\nset:\n  tiles: &cards css('a') # Both.\n\nlet:\n  own: *cards\n",
        ),
        (
            "format: 1\nlet:\n  intent_a: css('a')\n  intent_b: $intent_a\n",
            "format: 2\nlet:\n  intent_a: css('a')\n\nintents:\n  b: $intent_a\n  a: $intent_a\n",
        ),
        (
            "format: 1\ntypes:\n  a: {threshold: 1} # fixed\n  b:\n    threshold: 2 # fixed: by decree\n    signals:\n      one: +1 if true # fixed\n      two: +1 if true\n",
            "format: 2\ntypes:\n  a: {fixed: true, threshold: 1}\n  b:\n    fixed: [threshold, one]\n    threshold: 2 # fixed: by decree\n    signals:\n      one: +1 if true\n      two: +1 if true\n",
        ),
    ] {
        assert_eq!(migrated(&[old]), [new], "{old}");
        assert_eq!(migrated(&[new]), [""; 0], "{new}");
    }
}

#[test]
fn anchors_that_allow_no_edit_still_load() {
    let files =
        load(&["let:\n  a: &a css('a')\n  tiles: &b css('b')\n  b: *b\npicks:\n  prices: {among: *a}\n"]).unwrap();
    assert!(!files[0].migrated().unwrap().keeps_comments);
    assert_eq!(Vec::from_iter(files[0].written.set.keys()), ["tiles", "prices"]);
}

#[test]
fn a_name_that_two_packs_shared_stays_shared() {
    let generic = "format: 1\nlet:\n  stock: css('a')\n  alone: $stock\n";
    let sites =
        ["a", "b"].map(|name| format!("format: 1\nsite: {name}\nhosts: [{name}.example]\nlet:\n  twin: $stock\n"));
    let texts = migrated(&[generic, &sites[0], &(sites[1].clone() + "  stock: css('b')\n")]);
    assert_eq!(
        texts[0],
        "format: 2\nlet:\n  alone: $stock\n\npublic:\n  stock: {means: Other packs read or set it.}\n\nset:\n  stock: css('a')\n"
    );
    assert_eq!(texts[1], sites[0].replace("format: 1", "format: 2"));
    assert!(texts[2].ends_with("  twin: $stock\n\nset:\n  stock: css('b')\n"), "{}", texts[2]);
    // The files may be migrated one at a time, in any order.
    assert_eq!(migrated(&[generic, &texts[1], &texts[2]]), texts[..1]);
    assert_eq!(migrated(&[&texts[0], &sites[0]]), texts[1..2]);
}

#[test]
fn faults_are_shown_where_the_old_file_has_them() {
    for (old, place, cause) in [
        ("let:\n  tiles: $inner\n  own: '1'\n", "1.yaml:2:10", "`$inner` is not public: it belongs to 0.yaml"),
        ("let:\n  own: '1'\n  intent_a: css('a').txt()\n", "1.yaml:3:22", "no function `txt`"),
        ("picks:\n  price: {signals: {a: +1 if it}}\n", "1.yaml:2:3", "did you mean `prices`?"),
        ("set: {tiles: css('a')}\n", "1.yaml:1:1", "write `format: 2`"),
    ] {
        let shown = load(&[old]).unwrap_err();
        assert!(shown.contains(place) && shown.contains(cause), "{shown}");
    }
}
