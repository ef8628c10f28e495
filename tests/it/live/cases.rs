//! The pages of `tests/cases` that need a browser. Each is a fault that users reported against a similar tool.

use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Client, assert_has, assert_lacks, control_lines, eventually};
use super::site::Site;

/// The ref of the `nth` control called `name` in a map, or else of one whose line mentions it.
fn named(map: &str, name: &str, nth: usize) -> Option<u32> {
    let is_called = |line: &str| line.split_once(": ").is_some_and(|(_, rest)| rest.starts_with(&format!("{name} (")));
    let called = control_lines(map).filter(|(_, line)| is_called(line)).nth(nth);
    called
        .or_else(|| control_lines(map).filter(|(_, line)| line.contains(name)).nth(nth))
        .map(|(reference, _)| reference)
}

fn check_text(text: &str, expect: &Value) {
    let listed = |key: &str| expect[key].as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>();
    assert_has(text, &listed("contains"));
    assert_lacks(text, &listed("absent"));
    for pattern in listed("matches") {
        assert!(regex::Regex::new(&format!("(?m){pattern}")).unwrap().is_match(text), "{pattern:?} is not in:\n{text}");
    }
}

fn take(step: &Value, site: &Site, client: &mut Client, map: &mut String) {
    match step["do"].as_str().unwrap() {
        "sleep" => std::thread::sleep(Duration::from_millis(step["ms"].as_u64().unwrap())),
        "scroll" => drop(client.call("scroll_page", json!({"direction": step["direction"]}))),
        "wait_for" => drop(client.wait_for(step["text"].as_str().unwrap())),
        "call" if step["tool"] == "get_page_map" => check_text(&client.look(), &step["answer"]),
        "open" => check_text(&client.open(&site.url(step["path"].as_str().unwrap())), &step["answer"]),
        "call" if step["tool"] == "navigate_back" => drop(client.call("navigate_back", json!({}))),
        action => {
            let (name, nth) = (step["name"].as_str().unwrap(), step["nth"].as_u64().unwrap_or(0) as usize);
            if step["stale"] != true {
                *map = client.look();
            }
            let reference = named(map, name, nth).unwrap_or_else(|| panic!("the map lacks {name:?}"));
            let onto =
                step["to"].as_str().map(|to| named(map, to, 0).unwrap_or_else(|| panic!("the map lacks {to:?}")));
            let value = onto.map_or_else(|| step["value"].clone(), Value::from);
            let done = client.try_call("execute_action", json!({"ref": reference, "action": action, "value": value}));
            assert!(done.is_ok() || step["may_refuse"] == true, "{done:?}");
            check_text(&done.unwrap_or_else(|refusal| refusal), &step["answer"]);
        }
    }
}

fn run(test: &str) {
    let folder = format!("tests/cases/{}", test.replace('_', "-"));
    let case = std::fs::read_to_string(format!("{}/{folder}/case.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let case: Value = serde_json::from_str(&case).unwrap();
    let (site, mut client, expect) = (Site::of(&folder), Client::new(), &case["expect"]);
    // One case is timed from its page's start, so the browser starts first.
    client.open(&site.url("/agent"));
    let mut map = client.open(&site.url("/index.html"));
    for step in case["steps"].as_array().unwrap() {
        take(step, &site, &mut client, &mut map);
    }
    match expect["title_not"].as_str() {
        Some(wrong) => assert!(!client.title().starts_with(wrong)),
        None if expect["title"].is_null() => {}
        None => eventually("the expected title", || client.title() == expect["title"]),
    }
    check_text(&client.look(), expect);
    for secret in expect["absent"].as_array().into_iter().flatten() {
        assert_lacks(&client.answers.concat(), &[secret.as_str().unwrap()]);
    }
}

macro_rules! cases {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            run(stringify!($name));
        }
    )*};
}

cases! {
    alerts_on_load_and_after_click,
    browser_bubble_stops_the_form,
    button_covered_by_new_modal,
    canvas_click_at_a_point,
    cell_commits_when_left,
    checkbox_made_as_button,
    code_editor_hidden_textarea,
    code_one_box_per_digit,
    confirm_cancel_then_ok,
    controlled_input_value_tracker,
    date_picker_undoes_typing,
    div_dropdown_opens_on_pointerdown,
    double_click_opens_row,
    drag_card_to_column,
    drag_sorts_by_pointer,
    editor_in_design_mode_frame,
    handler_only_on_document,
    hash_route_opened_by_address,
    hidden_checkbox_styled_label,
    icon_named_only_by_tooltip,
    iframe_cross_origin_fields,
    image_map_area,
    inner_pane_lazy_load,
    late_hydration_wait,
    masked_input_prefilled,
    name_keeps_its_count,
    native_date_and_time,
    network_never_idle,
    one_row_becomes_two,
    option_not_yet_drawn,
    page_replaces_itself_while_loading,
    password_not_echoed,
    popup_closes_itself,
    ref_survives_rerender,
    refs_work_after_going_back,
    right_click_menu,
    shadow_closed_buttons,
    shown_panel_in_hidden_parent,
    slider_made_of_divs,
    slow_handler_single_submit,
    span_with_only_a_listener,
    stale_ref_after_navigation,
    stale_ref_node_reused,
    svg_shape_with_a_hollow_middle,
    tab_holds_a_link,
    stale_ref_same_customer,
    toast_gone_before_the_answer,
    twin_buttons_in_cards,
    type_cjk_accents_emoji,
    typed_text_cut_or_refused,
}
