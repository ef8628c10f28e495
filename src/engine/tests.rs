//! Expressions and layers, run on small pages.

use std::sync::Arc;

use super::{Analysis, Options};
use crate::diagnostic::Source;
use crate::pack::RuleSet;
use crate::{Packs, Snapshot, dsl};

fn sample() -> Snapshot {
    let html = include_str!("../dsl/functions/sample.html");
    Snapshot::from_html(html, Some("https://shop.example.com/p/jacket?size=M")).unwrap()
}

fn evaluate(page: &Snapshot, set: &RuleSet, text: &str) -> Result<String, String> {
    let expression = dsl::compile(text, None, &mut set.names(&Default::default())).map_err(|fault| fault.message)?;
    let analysis = Analysis::new(page, set, &Options::default());
    let value = analysis.page.bounded(|| analysis.evaluator().run(&expression, None)).ok_or("out of steps")?;
    Ok(value.iter().map(|item| analysis.page.text(item)).collect::<Vec<_>>().join(", "))
}

fn compile(files: &[&str]) -> Result<RuleSet, String> {
    let source =
        |(index, text): (usize, &&str)| Arc::new(Source { name: format!("{index}.yaml"), text: text.to_string() });
    RuleSet::compile(files.iter().enumerate().map(source)).map_err(|faults| faults.to_string())
}

#[test]
fn every_function_gives_what_its_example_says() {
    let (page, set) = (sample(), Packs::embedded().current());
    for function in dsl::functions() {
        let (expression, expected) = function.example;
        assert!(expression.contains(&format!("{}(", function.name)), "{expression}");
        assert_eq!(evaluate(&page, &set, expression).as_deref(), Ok(expected), "{expression}");
    }
}

#[test]
fn operators_bind_as_documented() {
    let (page, set) = (sample(), RuleSet::default());
    for (expression, expected) in [
        ("1 + 2 * 3 - -1", "8"),
        ("(1 + 2) * 3", "9"),
        ("status() ?? 1 + 1 == 2", "true"),
        ("not 1 == 2 and not false or false", "true"),
        ("css('li') == 'M' and css('li') != 'M'", "true"),
        ("css('table') != 'M'", "false"),
        ("1 / 0", ""),
        ("if css('h1') then 1 else 2 + 3", "1"),
        ("if css('h9') then 1 else if false then 2 else 3", "3"),
        ("(if css('h9') then 'a') ?? 'b'", "b"),
        ("css('li').each(if it == 'M' then 'medium')", "medium"),
        ("[css('h9').all(false), css('h9').any(true)]", "true, false"),
        ("[css('h1'), 'x']", "Field jacket, x"),
        ("css('ul').each(it.children().where(it.parent() == outer).count())", "4"),
    ] {
        assert_eq!(evaluate(&page, &set, expression).as_deref(), Ok(expected), "{expression}");
    }
}

#[test]
fn zero_is_false_and_still_a_value() {
    let (page, set) = (sample(), RuleSet::default());
    for (expression, expected) in [
        ("not css('h9').count()", "true"),
        ("[0, 2, 0.5].where(it)", "2, 0.5"),
        ("'yes'.when('0.00'.money())", ""),
        ("'[0, 3]'.json().where(it)", "3"),
        ("0 ?? 1", "0"),
    ] {
        assert_eq!(evaluate(&page, &set, expression).as_deref(), Ok(expected), "{expression}");
    }
}

#[test]
fn an_amount_in_cents_keeps_them() {
    let (page, set) = (sample(), Packs::embedded().current());
    for (expression, expected) in [
        ("'4200'.money() / 100", "42.00"),
        ("'4250'.money() / 100", "42.50"),
        ("'4990'.money() / 1", "4990"),
        ("'₩420000'.money() / 100", "4200"),
    ] {
        assert_eq!(evaluate(&page, &set, expression).as_deref(), Ok(expected), "{expression}");
    }
}

#[test]
fn a_chain_of_lets_works_up_to_the_limit_and_is_refused_past_it() {
    let chain = |length: usize, backwards: bool| {
        let mut lets: Vec<_> = (1..=length).map(|step| format!("  a{step}: $a{}\n", step - 1)).collect();
        if backwards {
            lets.reverse();
        }
        compile(&[&format!("format: 2\nlet:\n  a0: title().count()\n{}", lets.concat())])
    };
    for backwards in [false, true] {
        assert_eq!(evaluate(&sample(), &chain(20, backwards).unwrap(), "$a20").as_deref(), Ok("1"));
        for length in [21, 30, 3000] {
            assert!(chain(length, backwards).unwrap_err().contains("limit of 20"), "{length}");
        }
    }
}

#[test]
fn any_locale_may_hide() {
    let set = compile(&["format: 2\nlocale: de\nhidden: .versteckt"]).unwrap();
    for (language, expected) in [("de", "a"), ("fr", "a, b")] {
        let page = Snapshot::from_html(&format!("<html lang={language}><p>a<p class=versteckt>b"), None).unwrap();
        assert_eq!(evaluate(&page, &set, "css('p').visible()").as_deref(), Ok(expected));
    }
}

#[test]
fn a_runaway_rule_gives_nothing_and_warns() {
    let page = Snapshot::from_html(&"<p>x</p>".repeat(500), None).unwrap();
    let runaway = "css('p').where(css('p').where(css('p').where(it == outer).where(it == outer) and outer))";
    let set = compile(&[&format!(
        "groups: {{g: {{}}}}\nfields:\n  g.slow: {{from: {{a: \"{runaway}\"}}}}\n  g.fast: {{from: {{a: '1'}}}}"
    )]);
    let reading = Analysis::new(&page, &set.unwrap(), &Options::default()).read();
    assert_eq!(reading.warnings, ["fields/g.slow/from/a in 0.yaml ran out of steps and gave nothing"]);
    let map = crate::Map::new(reading.clone(), 2000, std::time::Duration::ZERO);
    assert!(map.text().contains("Caution: out_of_steps — fields/g.slow/from/a in 0.yaml ran out"), "{}", map.text());
    assert_eq!(reading.sections[0].sources.keys().collect::<Vec<_>>(), ["fast"]);
}

#[test]
fn a_site_goes_first_and_the_generic_rule_takes_over_when_it_fails() {
    let generic = "groups: {g: {}}\nfields:\n  g.a: {from: {plain: title()}}\n  g.b: {from: {plain: title()}}\n  g.c: {from: {plain: title()}}";
    let site = "site: s\nhosts: [example.com]\nfields:\n  g.a: {from: {own: css('h1')}}\n  g.b: {from: {own: css('h9')}}\n  g.c: null";
    let page = sample();
    let sections = Analysis::new(&page, &compile(&[generic, site]).unwrap(), &Options::default()).sections();
    let sources = &sections[0].sources;
    assert_eq!((&*sources["a"].pack, &*sources["a"].rule), ("1.yaml", "own"));
    assert_eq!(sources["b"].note.as_deref(), Some("took over from `own` of 1.yaml, which found nothing"));
    assert!(!sources.contains_key("c"));
}

#[test]
fn a_site_outranks_the_generic_guess_but_not_the_page() {
    let generic = "groups: {g: {}}\nfields:\n  g.a: {from: {guess: '1'}, confirm: '1', allow: '[1, 2]'}";
    let page = sample();
    let source_with = |own: &str| {
        let site = format!("site: s\nhosts: [example.com]\nfields:\n  g.a: {{from: {{own: '{own}'}}}}");
        let sections = Analysis::new(&page, &compile(&[generic, &site]).unwrap(), &Options::default()).sections();
        sections[0].sources["a"].clone()
    };
    assert_eq!(source_with("2").rule, "own");
    let note = source_with("3").note;
    assert_eq!(note.as_deref(), Some("took over from `own` of 1.yaml, which was contradicted by the page"));
}

#[test]
fn a_fault_shows_its_file_line_column_and_a_caret() {
    let shown = compile(&["let:\n  é: '1'\n"]).unwrap_err();
    assert!(shown.contains("0.yaml:2:3"), "{shown}");
    let shown = compile(&["# é\nlet:\n  a: >-\n    css('h1')\n    .txt()\n"]).unwrap_err();
    assert!(shown.contains("0.yaml:5:6") && shown.contains("^^^ did you mean `text`?"), "{shown}");
}

#[test]
fn cycles_are_refused() {
    for pack in ["let: {a: $b, b: $a}", "types: {t: {signals: {s: +1 if $a}}}\nlet: {a: $type}"] {
        assert!(compile(&[pack]).unwrap_err().contains("in a cycle"), "{pack}");
    }
}

#[test]
fn a_barrier_may_wait_for_the_type_or_give_way_to_another() {
    let pack = "
types:
  walled: {threshold: 1, signals: {wall: \"+1 if $barriers == 'wall'\"}}
  open: {threshold: 1}
barriers:
  fault: {unless: [wall]}
  wall: {}
  late: {types: [walled], threshold: 1, signals: {typed: \"+1 if $type == 'walled' and not $barriers == 'late'\"}}
  elsewhere: {types: [open]}";
    let (page, set) = (sample(), compile(&[pack]).unwrap());
    let barriers = Analysis::new(&page, &set, &Options::default()).barriers();
    assert_eq!(barriers.iter().map(|barrier| &barrier.kind).collect::<Vec<_>>(), ["wall", "late"]);
}

#[test]
fn a_purpose_that_reads_purposes_is_a_cycle() {
    let fault = compile(&["purposes: {odd: {signals: {own: '+1 if it.purpose()'}}}"]).err().unwrap();
    assert!(fault.contains("cycle"), "{fault}");
}

#[test]
fn images_are_those_of_the_content_at_their_real_addresses() {
    let page = Snapshot::from_html(include_str!("../../tests/pages/content/story.html"), None).unwrap();
    let images = evaluate(&page, &Packs::embedded().current(), "$images.image()");
    assert_eq!(images.as_deref(), Ok("/photos/jar.jpg, /photos/oven-1200.jpg"));
}
