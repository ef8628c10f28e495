//! `fill_form` with an object of names and values.

use pagelens::{Browser, BrowserOptions, Cause, FormValues, Options, Packs, Secrets, Submit};
use serde_json::{Value, json};

use super::client::{BROWSER, Client, RUNTIME, assert_has, assert_lacks, options};
use super::site::Site;

/// Shows what a form would send, and by which button.
const SENT: &str = "<title>Start</title><script>onsubmit = event => { event.preventDefault();
    document.title = [...new FormData(event.target, event.submitter)].map(pair => pair.join('=')).join(' ') }</script>";

const TWINS: &str = r#"<form id=login><h2>Sign in</h2><label>E-mail address <input name=user type=email></label>
    <label>Password <input name=pass type=password></label><button>Sign in</button></form>
    <form name=news><label>Email <input name=email></label><label>City <input name=town></label></form>
    <form id=order><fieldset><legend>Billing</legend><label>City <input name=bill[city]></label></fieldset>
    <fieldset><legend>Shipping</legend><label>City <input name=ship[city]></label></fieldset>
    <button name=do value=a>Apples</button><button name=do value=b>Pears</button></form>"#;

fn at(body: &str) -> Client {
    Client::at(&Site::new().page("/", &format!("{SENT}{body}")))
}

fn send(client: &mut Client, values: Value) -> String {
    client.call("fill_form", json!({"values": values.to_string(), "submit": true}));
    client.title()
}

#[test]
fn each_control_takes_its_value_its_own_way() {
    let mut client = at(r#"<form><label>First name * <input name=a></label> <input name=last_name aria-label=Family>
        <input name=c id=zipCode aria-label=Where> <input name=d aria-label=Other placeholder="Your motto" value=old>
        <label>Reach me at <input name=e type=tel></label> <label>Guests (adults) <input name=f type=number></label>
        <label>Day <input name=g type=date></label>
        <label>Land <select name=h><option value=FR>Ile de France<option value=DE>Germany</select></label>
        <label>Tags <select name=i multiple><option value=1>Red, dark<option value=2>Red<option value=3>Blue</select></label>
        <label><input type=checkbox name=j> C++</label> <label><input type=checkbox name=k checked> C#</label>
        <fieldset><legend>Size</legend><label><input type=radio name=l value=s checked> Small</label>
          <label><input type=radio name=l value=xl> Huge</label></fieldset>
        <label><input type=radio name=pets value=p> Yes</label> <label><input type=radio name=pets value=q> No</label>
        <label><input type=checkbox name=top[] value=t1 checked> Ham</label>
        <label><input type=checkbox name=top[] value=t2> Egg</label> <label><input type=checkbox name=top[] value=t3> Fig</label>
        <p><div role=combobox aria-label=Seat aria-controls=seats id=seat onclick="seats.hidden = false">None</div></p>
        <div id=seats role=listbox hidden onclick="hidden = true; seat.innerText = m.value = event.target.innerText">
          <div role=option>Aisle</div><div role=option>Window</div></div><input type=hidden name=m id=m>
        <button type=button>Help</button> <button>Send</button></form>"#);
    let values = json!({
        "first NAME": "Ada", "lastName": "Byron", "zip_code": 10115, "your motto": "", "phone": "555", "Guests": 2.0,
        "day": "2031-03-09", "land": "de", "tags": ["Red, dark", "blue"], "C++": "on", "c#": false, "size": "huge",
        "pets": false, "top": ["egg", "T3"], "seat": "window", "absent": null,
    });
    assert_eq!(
        send(&mut client, values),
        "a=Ada last_name=Byron c=10115 d= e=555 f=2 g=2031-03-09 h=DE i=1 i=3 j=on l=xl pets=q top[]=t2 top[]=t3 m=Window"
    );
}

#[test]
fn what_is_known_not_to_work_is_refused_before_any_typing() {
    let mut client = at(&format!(
        "{TWINS}<label><input type=checkbox> Agree</label><label><input type=radio name=pay> Cash</label>"
    ));
    for (values, parts) in [
        (
            json!({"user": "ada", "nickname": "x"}),
            ["No field has the name \"nickname\"", "textbox: Password (name pass)"],
        ),
        (json!({"user": "ada", "city": "Rome"}), ["several fields", "(name town)"]),
        (json!({"user": "ada", "E-Mail Address": "b"}), ["a second one", "(name user)"]),
        (json!({"user": "ada", "agree": "perhaps"}), ["true or false", "Agree"]),
        (json!({"user": "ada", "pay": "card"}), ["No option matches", "Cash"]),
        (json!({"user": "ada", "town": ["a", "b"]}), ["no list", "City"]),
    ] {
        assert_has(&client.refusal("fill_form", json!({"values": values})), &parts);
    }
    let unclear = json!({"values": {"billing city": "ada"}, "submit": true});
    assert_has(&client.refusal("fill_form", unclear), &["which button", "Apples", "Pears"]);
    let lost = json!({"values": {"user": "ada"}, "form": "signup"});
    assert_has(&client.refusal("fill_form", lost), &["No form in sight", "form login", "form news"]);
    assert_lacks(&client.look(), &["= ada"]);
}

#[test]
fn twins_are_told_apart_by_their_form_their_part_or_the_other_names() {
    let mut client = at(TWINS);
    let answer = client.call("fill_form", json!({"fields": {"email": "a@b.test", "password": "otter-heron"}}));
    assert_lacks(&answer, &["otter-heron"]);
    assert_eq!(send(&mut client, json!({"user": "c@d.test"})).split(' ').next(), Some("user=c@d.test"));
    assert_has(&answer, &["E-mail address (type) = a@b.test"]);
    client.call("fill_form", json!({"values": {"city": "Rome"}, "form": "news", "submit": "true"}));
    client.call("fill_form", json!({"values": {"city": "Oslo"}, "form": "Shipping"}));
    client.call("fill_form", json!({"values": {"bill": {"city": "Bern"}}, "submit": "pears"}));
    assert_eq!(client.title(), "bill[city]=Bern ship[city]=Oslo do=b");
    assert_has(&client.look(), &["= Rome"]);
}

#[test]
fn fields_that_come_later_are_filled_in_any_order_and_one_that_never_comes_stops_the_rest() {
    let page = r#"<form><label><input type=checkbox name=firm onchange="setTimeout(() => more.innerHTML =
          '<label>VAT <input name=vat></label>', 200)"> Company</label><p id=more></p>
        <label>Code <input name=code onblur="last.innerHTML ||= '<label>Pin <input name=again></label>'; town.disabled = false"></label>
        <p id=last></p> <label>Town <input name=t id=town disabled></label> <button>Send</button></form>"#;
    let values = json!({"town": "Ulm", "vat": "DE1", "again": "2", "company": true, "code": "7"});
    assert_eq!(send(&mut at(page), values), "firm=on vat=DE1 code=7 again=2 t=Ulm");
    let mut client = at(page);
    let stopped = client.refusal("fill_form", json!({"values": {"company": true, "tax": "x"}, "submit": true}));
    assert_has(&stopped, &["Stopped at field 2 of 3", "(name vat)", "Checked", r#"Not done: "tax", "submit""#]);
    assert_eq!(client.title(), "Start");
}

#[test]
fn an_option_may_depend_on_a_later_name() {
    let mut client =
        at(r#"<form><select name=land aria-label=Land onchange="states.innerHTML = '<option>Texas<option>Ohio'">
        <option>None<option>USA</select><select name=part id=states aria-label=State><option>None</select>
        <input name=note aria-label=Note><button>Send</button></form>"#);
    assert_has(&client.refusal("fill_form", json!({"values": {"note": "a", "land": "Peru"}})), &["[None, USA]"]);
    assert_eq!(send(&mut client, json!({"state": "ohio", "land": "usa"})), "land=USA part=Ohio note=");
}

#[test]
fn a_suggestion_is_chosen_only_if_it_is_just_what_was_typed() {
    let page = r#"<form><input role=combobox name=city id=city aria-label=City aria-controls=towns aria-expanded=false
          oninput="towns.hidden = false; ariaExpanded = true"><input type=hidden name=key id=key><button>Send</button>
        <div id=towns role=listbox hidden onclick="hidden = true; city.ariaExpanded = false; key.value = event.target.id">
        <div role=option id=tx>Paris, Texas</div><div role=option id=fr>Paris</div></div></form>"#;
    assert_eq!(send(&mut at(page), json!({"city": "Paris"})), "city=Paris key=fr");
    assert_eq!(send(&mut at(page), json!({"city": "Texas"})), "city=Texas key=");
}

#[test]
fn a_secret_is_typed_on_its_own_host_only_and_never_shown() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "secrets: {PASS: {value: otter-heron, hosts: [127.0.0.1]}}").unwrap();
    let secrets = Secrets::load(file.path()).unwrap();
    let mut client = Client::of(&Browser::new(Packs::embedded(), BrowserOptions { secrets, ..options() }));
    let url =
        Site::new().page("/", "<input type=password aria-label=Password oninput='document.title = value.length'>");
    let order = json!({"values": {"password": "{{secret:PASS}}"}});
    client.open(&url);
    assert_lacks(&client.call("fill_form", order.clone()), &["otter"]);
    assert_eq!(client.title(), "11");
    client.open(&url.replace("127.0.0.1", "localhost"));
    assert_has(&client.refusal("fill_form", order), &["Nothing was typed"]);
}

#[test]
fn the_library_fills_a_form() {
    let url = Site::new().page("/", &format!("{SENT}{TWINS}"));
    RUNTIME.block_on(async {
        let mut session = BROWSER.isolated_session();
        session.map(Some(&url), &Options::default()).await.unwrap();
        let mut wanted = FormValues { values: vec![("City".into(), "Rome".into())], ..FormValues::default() };
        assert_eq!(session.fill_values(&wanted).await.unwrap_err().refusal().unwrap().cause, Cause::Ambiguous);
        (wanted.form, wanted.submit) = (Some("#order".into()), Submit::By("Apples".into()));
        wanted.values[0].0 = "Shipping city".into();
        session.fill_values(&wanted).await.unwrap();
        assert_has(&session.state().await.unwrap().to_string(), &["ship[city]=Rome do=a"]);
    });
}

#[test]
fn react_hears_of_values_of_a_cleared_field_and_of_a_toggle() {
    let mut client = Client::at(&super::frameworks::site().page("/", include_str!("../../pages/live/react.html")));
    let values =
        json!({"name": "Zoë", "phone": "5550100123", "day": "2031-03-09", "meal": "fish", "window seat": true});
    client.call("fill_form", json!({"values": values}));
    client.click("Book it");
    assert_eq!(client.title(), "Zoë|555-010-0123|2031-03-09|Fish|true");
    for (control, action) in [("Name", "clear"), ("Day", "clear"), ("Window seat", "toggle")] {
        client.try_act(control, action, None).unwrap();
    }
    client.click("Book it");
    assert_eq!(client.title(), "|555-010-0123||Fish|false");
}
