//! Which elements count as controls, and with what state.

use pagelens::{Action, Options, Packs, Snapshot};

use super::client::{BROWSER, Client, RUNTIME, assert_has, control_lines};
use super::site::Site;

fn lines(body: &str) -> Vec<String> {
    control_lines(&Client::new().open(&Site::new().page("/", body))).map(|(_, line)| line.to_owned()).collect()
}

#[test]
fn listeners_and_cursors_make_controls_but_their_containers_do_not() {
    let found = lines(
        "<div id=root><p>Plain words</p><div style='cursor: pointer'><b>By</b> <i>cursor</i></div><div id=down>By pointerdown</div>
         <ul id=list><li>Delegated one<li>Delegated two</ul><div id=wrap><button>Real</button></div>
         <div contenteditable aria-label=Editor><p>Its <b>text</b></div></div>
         <script>root.onclick = list.onclick = wrap.onclick = down.onpointerdown = () => {}</script>",
    );
    let buttons = ["By cursor", "By pointerdown", "Delegated one", "Delegated two", "Real"]
        .map(|name| format!("button: {name} (click)"));
    assert_eq!(found, [&buttons[..], &["textbox: Editor (type) = Its text".into()]].concat());
}

#[test]
fn hover_menus_picture_maps_and_the_far_side_of_a_page_can_be_reached() {
    let mut client = Client::at(&Site::new().page("/", "<html dir=rtl><style>li button { opacity: 0 } li:hover button { opacity: 1 }</style>
        <ul><li>Milk <button>Strike</button><li>Eggs <button>Strike</button></ul><div tabindex=0>Focusable</div>
        <img usemap=#m width=200 height=200 src='data:image/svg+xml,<svg xmlns=\"http://www.w3.org/2000/svg\"/>'>
        <map name=m><area shape=circle coords=60,130,8 href=#north alt=North></map>
        <div style='width: 4000px'><button style='float: left'>Far</button></div>
        <script>onclick = ({target}) => document.title += `${target.alt ?? target.closest('li, div').innerText};`</script>"));
    for control in ["button: Strike (click) — Eggs", "button: Focusable", "link: North", "button: Far"] {
        client.click(control);
    }
    assert_eq!(client.title(), "Eggs Strike;Focusable;North;Far;");
}

#[test]
fn state_is_given_and_secrets_are_not() {
    let found = lines(
        "<input aria-label=Code aria-invalid=true aria-errormessage=why required value=x><p id=why>Too short</p>
         <input aria-label=Card autocomplete=cc-number value=4000000000000002>
         <fieldset disabled><label><input type=checkbox checked>Gift</label></fieldset>
         <details><summary>More</summary></details><div role=tab aria-selected=true>Reviews</div>
         <span style='position: relative'>Tea<select aria-label=Drink style='opacity: 0; position: absolute; inset: 0'><option>Tea<option>Milk</select></span>",
    );
    let expected = [
        "textbox: Code (type, required, invalid: Too short) = x",
        "textbox: Card (type) = ••••",
        "checkbox: Gift (click, checked, disabled)",
        "button: More (click, collapsed)",
        "tab: Reviews (click, selected)",
        "combobox: Drink (select) = Tea [Tea, Milk]",
    ];
    assert_eq!(found, expected);
}

#[test]
fn the_library_acts_on_a_live_page_and_saves_it_as_a_fixture() {
    let url = Site::new().page(
        "/",
        "<span id=s>Open</span><p id=p hidden>Opened</p><script>s.onclick = () => p.hidden = false</script>",
    );
    let saved = RUNTIME.block_on(async {
        let mut session = BROWSER.session();
        session.map(Some(&url), &Options::default()).await.unwrap();
        let reference = session.json().await.unwrap()["actions"][0]["ref"].as_u64().unwrap() as u32;
        assert_has(&session.act(reference, Action::Click).await.unwrap().to_string(), &["> Opened"]);
        session.snapshot(None).await.unwrap().save()
    });
    let loaded = Snapshot::from_bytes(saved.as_bytes(), None).unwrap();
    assert_has(pagelens::map(&loaded, &Packs::embedded(), &Options::default()).text(), &["button: Open", "Opened"]);
}
