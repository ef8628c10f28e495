//! `pagelens extract` on a session's page.

use serde_json::json;

use super::Shell;
use crate::live::extracting::{TEAS, teas};
use crate::live::site::Site;

#[test]
fn with_no_page_it_reads_the_sessions_as_it_is_now() {
    let (shell, site) = (Shell::new(), Site::new());
    shell.run(&["extract", "--tables"]).assert_fails(2, "pagelens open URL");
    assert!(shell.sessions().is_empty());

    shell.open(&site.page("/", TEAS));
    shell.ok(&["click", "1"]);
    shell.ok(&["fill-form", "Tins=4"]);
    let schema = teas().to_string();
    assert_eq!(
        shell.run(&["extract", "--schema", &schema]).json()["data"][2],
        json!({"name": "Matcha", "price": "21.00"})
    );
    assert_eq!(Vec::from_iter(shell.ok(&["extract", "--tables", "--csv"]).lines()), ["Tea,Tins", "Sencha,4"]);
    let called = shell.run(&["call", "extract", &format!("schema={schema}"), "--json"]).json();
    assert_eq!(called["result"]["data"][2]["name"], "Matcha");
    shell.run(&["extract", "--tables", "--session", "other"]).assert_fails(2, "\"other\"");
    shell.run(&["extract", "page.html", "--tables", "--session", "default"]).assert_fails(2, "cannot be used with");
}
