//! A plan replays under the conditions that it was recorded in.

use pagelens::Toolset;
use serde_json::json;

use super::{IN_TOKYO, in_tokyo, web};
use crate::live::client::{BROWSER, Client, assert_has, assert_lacks};
use crate::live::plans::{column, export, run};

#[test]
fn a_plan_keeps_its_conditions_and_flags_change_those_that_it_starts_in() {
    let (web, mut client) = (web(), Client::with(&BROWSER, &[Toolset::Core, Toolset::Emulation, Toolset::Plans]));
    client.call("emulate", in_tokyo());
    client.open(&web.url("/1"));
    client.click("Menu");
    client.call("emulate", json!({"locale": "fr"}));
    client.open(&web.url("/2"));
    client.call("emulate", json!({"reset": true}));
    client.open(&web.url("/3"));
    let (plan, own) = (export(&mut client), client.title());
    assert_eq!(plan.matches("emulation:").count(), 3, "{plan}");
    assert_eq!(column(&run(&plan, &["--yes"]), "title"), [IN_TOKYO, IN_TOKYO, "fr fr Asia/Tokyo iPhone true", &own]);

    let titles = column(&run(&plan, &["--yes", "--timezone=America/Lima", "--locale=it"]), "title");
    assert_eq!([&titles[0], &titles[2]], ["it it America/Lima iPhone true", "fr fr America/Lima iPhone true"]);
    run(&plan.replace("Asia/Tokyo", "Asia/Tokio"), &["--dry-run"]).assert_fails(1, "`Asia/Tokyo`");

    client.call("plan", json!({"action": "clear"}));
    assert_lacks(&export(&mut client), &["emulation"]);
    client.call("emulate", json!({"viewport": "400x700"}));
    client.call("plan", json!({"action": "clear"}));
    assert_has(&export(&mut client), &["400x700"]);
}
