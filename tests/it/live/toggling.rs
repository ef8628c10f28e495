//! `toggle` and `clear`.

use super::client::{Client, assert_has};
use super::site::Site;

const SWITCHES: &str = r#"<title>Start</title><label><input type=checkbox id=news onchange="document.title = 'news ' + checked"> News</label>
<button role=switch aria-checked=true onclick="ariaChecked = ariaChecked != 'true'">Dark</button>
<button aria-pressed=false onclick="ariaPressed = ariaPressed != 'true'">Bold</button>
<details id=terms ontoggle="document.title = `news ${news.checked}, terms ${open}`"><summary>Terms</summary>Small print</details>
<button aria-expanded=false onclick="rest.hidden = !rest.hidden; ariaExpanded = !rest.hidden; innerText = rest.hidden ? 'Show more' : 'Show less'">Show more</button>
<p id=rest hidden>The rest</p> <button aria-expanded=false>Stuck</button> <button onclick="document.title = 'paid'">Pay</button>
<label><input type=radio name=r checked> Post</label> <label><input type=radio name=r> Courier</label>"#;

fn at(body: &str) -> Client {
    Client::at(&Site::new().page("/", body))
}

#[test]
fn a_toggle_tells_the_new_state() {
    let mut client = at(SWITCHES);
    for (control, states) in [
        ("News", ["Checked", "Unchecked"]),
        ("Dark", ["Unchecked", "Checked"]),
        ("Bold", ["Checked", "Unchecked"]),
        ("Terms", ["Expanded", "Collapsed"]),
        ("button: Show", ["Expanded", "Collapsed"]),
    ] {
        for state in states {
            assert_has(&client.try_act(control, "toggle", None).unwrap(), &[&format!("{state} [")]);
        }
    }
    assert_has(&client.act("Terms", "toggle", "false"), &["Already as wanted"]);
    assert_has(&client.try_act("Courier", "toggle", None).unwrap(), &["Checked ["]);
}

#[test]
fn what_has_no_other_state_is_not_toggled() {
    let mut client = at(SWITCHES);
    for (control, why) in [("Pay", "does not suit"), ("Post", "cannot be turned off"), ("Stuck", "still collapsed")] {
        assert_has(&client.try_act(control, "toggle", None).unwrap_err(), &[why]);
    }
    assert_has(&client.try_act("News", "toggle", Some("perhaps")).unwrap_err(), &["true, false"]);
    assert_eq!(client.title(), "Start");
}

#[test]
fn clear_empties_each_kind_of_field_and_the_page_hears_of_it() {
    let mut client =
        at(r#"<form oninput="document.title = [...new FormData(this).values(), rich.innerText.trim()].join('|')">
        <label>Name <input name=a value=Ada></label> <label>Note <textarea name=b>one
        two</textarea></label> <label>Day <input name=c type=date value=2031-01-01></label>
        <label>Count <input name=d type=number value=3></label>
        <label>Land <select name=e><option value="">Choose<option selected>Chad</select></label>
        <label>Tags <select name=f multiple><option selected>x<option selected>y</select></label>
        <div id=rich contenteditable aria-label=Story><p>Once</p><p>upon</p></div></form>"#);
    for field in ["Name", "Note", "Day", "Count", "Land", "Tags", "Story"] {
        assert_has(&client.try_act(field, "clear", None).unwrap(), &["Cleared ["]);
    }
    assert_eq!(client.title(), "|||||");
}

#[test]
fn clear_also_takes_what_is_no_text() {
    let mut client = at(
        r#"<div contenteditable aria-label=Story oninput="document.title = 'images ' + document.images.length">
        <img width=40 height=40 src=/missing.png></div>
        <div contenteditable role=spinbutton aria-label=Year aria-valuenow=2031 onkeydown="if (event.key == 'Backspace') {
          ariaValueNow = ariaValueNow.slice(0, -1) || null; innerText = ariaValueNow ?? 'yyyy'; return false }">2031</div>
        <input type=file id=scan aria-label=Scan onchange="document.title = 'files ' + files.length">
        <script>const given = new DataTransfer(); given.items.add(new File(['a'], 'a.txt')); scan.files = given.files</script>"#,
    );
    client.try_act("Story", "clear", None).unwrap();
    assert_eq!(client.title(), "images 0");
    assert_has(&client.try_act("Year", "clear", None).unwrap(), &["= yyyy"]);
    client.try_act("Scan", "clear", None).unwrap();
    assert_eq!(client.title(), "files 0");
}

#[test]
fn a_field_that_stays_full_is_not_called_cleared() {
    let mut client = at(
        r#"<label>Qty <input value=1 oninput="value ||= 1"></label> <label>Fixed <input value=x readonly></label>
        <label>Size <select><option>S<option>M</select></label> <label>Level <input type=range></label> <button>Go</button>"#,
    );
    for (control, why) in [
        ("Qty", "It holds: \"1\""),
        ("Fixed", "read-only"),
        ("Size", "no blank option"),
        ("Level", "suit"),
        ("Go", "suit"),
    ] {
        assert_has(&client.try_act(control, "clear", None).unwrap_err(), &[why]);
    }
}

#[cfg(feature = "plans")]
#[test]
fn a_recorded_toggle_replays_to_the_same_state_from_either() {
    use pagelens::Toolset;

    use super::client::BROWSER;
    use super::plans::{column, export, run};

    let (site, page) = (Site::new(), format!("<input aria-label=Name value=Ada>{SWITCHES}"));
    let mut client = Client::with(&BROWSER, &[Toolset::Core, Toolset::Plans]);
    client.open(&site.page("/", &page));
    for (control, action) in [("Name", "clear"), ("News", "toggle"), ("Terms", "toggle")] {
        client.try_act(control, action, None).unwrap();
    }
    let plan = export(&mut client);
    site.page("/", &page.replace("id=news", "id=news checked"));
    for (plan, title) in [
        (plan.clone(), "news true, terms true"),
        (plan.replace("action: tick", "action: toggle"), "news false, terms true"),
    ] {
        assert_eq!(column(&run(&plan, &["--yes"]), "title").last().unwrap(), title);
    }
}
