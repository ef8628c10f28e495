//! Controls have the names that a person would give them.

use super::client::Client;
use super::site::Site;

const STYLE: &str = "<style>.sr { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0) }
    .shut { display: none } i { display: inline-block; width: 16px; height: 16px }</style>";

/// The lines of all controls of a role, in page order and without their refs.
pub fn lines_of(client: &mut Client, role: &str) -> Vec<String> {
    let found = client.call("find", serde_json::json!({"query": format!("type:{role}")}));
    let mut lines: Vec<_> = super::client::control_lines(&found).collect();
    lines.sort_unstable();
    lines.into_iter().map(|(_, line)| line.split(" (id: ").next().unwrap_or(line).to_owned()).collect()
}

fn names(role: &str, body: &str) -> Vec<String> {
    let lines = lines_of(&mut Client::at(&Site::new().page("/", &format!("{STYLE}{body}"))), role);
    let name = |line: &String| line[role.len() + 2..].split(" (").next().unwrap().to_owned();
    lines.iter().map(name).collect()
}

#[test]
fn a_name_has_what_is_shown_and_what_is_said_but_no_closed_menu() {
    let found = names(
        "button",
        "<button>Remove<span class=sr> wool hat</span></button>
         <button><img alt=Star width=9 height=9> Rate</button> <button><img alt='Ada' width=9 height=9> Ada</button>
         <button aria-label='Submit the order'>Pay now</button> <button aria-label=Inbox><i></i>12</button>
         <style>#n::after { content: '4' }</style><button id=n>Alerts</button>
         <div tabindex=0 role=menu aria-expanded=false>Sort<div class=shut><a href=/a>Oldest</a><a href=/b>Newest</a></div></div>
         <div tabindex=0 aria-haspopup=menu><i class=icon-kebab></i><div class=shut><a href=/c>Copy</a><a href=/d>Quote</a></div></div>",
    );
    let expected =
        ["Remove wool hat", "Star Rate", "Ada", "Pay now, Submit the order", "Inbox 12", "Alerts 4", "Sort", "More"];
    assert_eq!(found, expected);
}

#[test]
fn a_class_names_only_a_known_icon_and_otherwise_the_place_is_given() {
    let body = "<h2>Shelf</h2><ul><li>Atlas <button class='tw-ml-auto my-0'><i class=gt-ellipsis></i></button>
        <button class=my-0><i class='bi bi-trash-fill'></i></button></ul>";
    let mut client = Client::at(&Site::new().page("/", &format!("{STYLE}{body}")));
    assert_eq!(
        lines_of(&mut client, "button").join("\n").lines().collect::<std::collections::BTreeSet<_>>(),
        ["button: Delete (click)", "button: unnamed (click) — Atlas"].into()
    );
}

#[test]
fn a_label_in_sight_beats_a_placeholder_but_other_text_does_not() {
    let mut found = names(
        "textbox",
        "<h1>Parcel</h1><div><label>Town</label><div><input placeholder='e.g. Leeds'></div></div>
         <div><span>Street</span><input placeholder='1 High St'></div>
         <div><input placeholder=' '><label>Floor</label></div>
         <div><p>We write once a month.</p><input placeholder=Email><button>Join</button></div>
         <table><tr><th>Item<th>Weight<th>Note<tr><td><a href=/hat>Hat</a><td><input name=a1b><td></table>
         <label>Photo</label><section><h2 onclick=''>Greeting</h2><button>Clear</button><div contenteditable>Dear</div></section>",
    );
    found.sort();
    assert_eq!(found, ["Email", "Floor", "Greeting", "Street", "Town", "Weight"]);
}

#[test]
fn a_box_without_a_label_is_named_by_its_row_and_may_be_mixed() {
    let mut client = Client::at(&Site::new().page(
        "/",
        "<table><thead><tr><th><input type=checkbox id=select-all><th>Number<th>Title</thead>
         <tr><td><input type=checkbox checked><td>41<td><a href=/41>Silent River</a>
         <tr><td><input type=checkbox><td>42<td>Golden Atlas</table><p><input type=checkbox> Wrap as a <b>gift</b></p>
         <script>document.getElementById('select-all').indeterminate = true</script>",
    ));
    let mut found = lines_of(&mut client, "checkbox");
    found.sort();
    let expected = [
        "checkbox: Golden Atlas (click, unchecked)",
        "checkbox: Select all (click, mixed)",
        "checkbox: Silent River (click, checked)",
        "checkbox: Wrap as a gift (click, unchecked)",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_drawn_dropdown_is_one_combobox_with_the_label_of_the_list_that_it_replaces() {
    let mut client = Client::at(&Site::new().page(
        "/",
        &format!(
            "{STYLE}<p><label for=a>Shelf</label><select id=a class=sr aria-hidden=true><option>Travel</select>
             <span><span role=combobox tabindex=0 aria-labelledby=shown><span id=shown role=textbox aria-readonly=true>Travel</span></span></span>
             <p><label for=b>Binding</label><select id=b class=shut><option>Cloth</select><button>Cloth</button></p>
             <div role=combobox tabindex=0><b>Assignees</b><div class=shut role=listbox><div role=option>Ada</div></div></div>"
        ),
    ));
    let expected =
        ["combobox: Shelf (select) = Travel", "combobox: Binding (select) = Cloth", "combobox: Assignees (select)"];
    let mut found = lines_of(&mut client, "combobox");
    found.sort_by_key(|line| expected.iter().position(|wanted| wanted == line));
    assert_eq!(found, expected);
    assert_eq!(super::client::control_lines(&client.look()).count(), 3);
}

#[test]
fn a_search_dropdown_has_the_choice_that_its_box_shows_but_not_the_words_beside_it() {
    let mut client = Client::at(&Site::new().page(
        "/",
        "<div><label>Colour</label><div style='position: relative; cursor: pointer'>
         <input role=combobox style='position: absolute; inset: 0; background: none'><span>Red</span></div></div>
         <div><label>Tags</label><div><span>Wool <button aria-label=Remove></button></span><input role=combobox></div></div>
         <div onclick=''><span>From</span> <input role=combobox></div>",
    ));
    let mut found = lines_of(&mut client, "combobox");
    found.sort();
    assert_eq!(found, ["combobox: Colour (select) = Red", "combobox: From (select)", "combobox: Tags (select) = Wool"]);
}
