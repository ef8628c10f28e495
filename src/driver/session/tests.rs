//! What only shows from inside: roles and names beside Chromium's accessibility tree, and the caches.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use crate::driver::launch::{Browser, BrowserOptions};
use crate::driver::tab::Tab;
use crate::page::WIDGET_ROLES;
use crate::{NetOptions, Packs};

fn browser() -> Browser {
    let net = NetOptions { allow_hosts: vec!["localhost".parse().unwrap()], ..NetOptions::default() };
    Browser::new(Packs::embedded(), BrowserOptions { net, ..BrowserOptions::default() })
}

async fn write(tab: &Tab, html: &str) {
    let frame = tab.page.call("Page.getFrameTree", json!({})).await.unwrap()["frameTree"]["frame"]["id"].take();
    tab.page.call("Page.setDocumentContent", json!({"frameId": frame, "html": html})).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_is_captured_only_if_it_changed_and_read_only_if_it_differs() {
    let browser = browser();
    let mut session = browser.session();
    let tab = session.tabs.active_or_first().await.unwrap();
    write(tab, "<p>One").await;
    let first = tab.look().await.unwrap();
    let mut looks = Vec::new();
    // Chromium may still lay a new page out once or twice by itself.
    for _ in 0..10 {
        looks.push(tab.look().await.unwrap());
    }
    assert!(looks.windows(2).any(|pair| Arc::ptr_eq(&pair[0], &pair[1])));

    write(tab, "<p>One").await;
    let rewritten = tab.look().await.unwrap();
    assert!(!Arc::ptr_eq(&first.snapshot, &rewritten.snapshot) && Arc::ptr_eq(&looks[9].study, &rewritten.study));
    write(tab, "<p>Two").await;
    assert!(tab.look().await.unwrap().shows("two"));
    browser.close().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn roles_and_names_are_those_of_the_accessibility_tree() {
    let browser = browser();
    let mut session = browser.session();
    let tab = session.tabs.active_or_first().await.unwrap();
    write(tab, include_str!("../../../tests/pages/live/controls.html")).await;

    let view = tab.look().await.unwrap();
    let ours =
        view.controls().iter().map(|control| (view.handle(control.node).node, control.role, control.name.as_str()));
    let tree = tab.page.call("Accessibility.getFullAXTree", json!({})).await.unwrap();
    let theirs = tree["nodes"].as_array().unwrap().iter().filter_map(|node| {
        // The options of a `select` are part of its state here.
        let role = node["role"]["value"].as_str().filter(|role| *role != "option" && WIDGET_ROLES.contains(role))?;
        Some((node["backendDOMNodeId"].as_i64()?, role, node["name"]["value"].as_str()?.trim()))
    });
    let (ours, theirs): (BTreeSet<_>, BTreeSet<_>) = (ours.collect(), theirs.collect());
    assert!(theirs.len() >= 40, "{theirs:?}");
    assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), [&(0, "", ""); 0]);
    browser.close().await;
}
