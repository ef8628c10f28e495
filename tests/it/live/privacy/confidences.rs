//! What was typed in confidence stays out of answers wherever the page repeats it, and nothing else does.

use serde_json::json;

use crate::live::client::{Client, assert_has, assert_lacks};
use crate::live::site::Site;

fn whole_page(client: &mut Client) -> String {
    client.call("read_page", json!({"selector": "html"}))
}

#[test]
fn a_typed_card_is_masked_in_any_grouping_and_other_numbers_stay() {
    let page = r#"<title>Pay</title><p>Booking 7300 1122 3344 5567</p><label>Card <input id=card autocomplete=cc-number></label>
        <button onclick="review(card.value.match(/\d{4}/g))">Review</button><div id=out></div><script>
        function review(groups) {
          const lines = [' ', '-', '.', '\u2009', ' · ', '</b>\n  <b>'].map(gap => `<p>From <b>${groups.join(gap)}</b> today.</p>`);
          out.innerHTML = lines.join('') + `<p>Ending in ${groups[3]}</p><button aria-label="Use ${groups.join(' ')}">+</button>`;
          document.title = 'Card ' + groups.join(' ');
          alert('Charging ' + groups.join('-'));
        }</script>"#;
    let site = Site::new();
    let mut client = Client::at(&site.page("/", page));
    client.act("Card", "type", "5105105105105100");
    assert_has(&client.click("Review"), &["Charging ••••", "Use ••••"]);
    let text = whole_page(&mut client);
    assert_has(&text, &["7300 1122 3344 5567", "Ending in 5100"]);
    assert!(text.matches("••••").count() >= 6, "{text}");
    assert_eq!(client.title(), "Card ••••");
    assert_lacks(&client.answers.join("\n").replace(&site.url(""), ""), &["5105", "1051", "0510"]);
}

#[test]
fn a_card_or_a_key_inside_a_text_is_masked_and_the_field_shows_its_next_text() {
    let site = Site::new();
    let mut client = Client::at(&site.page("/", "<label>Note <input size=60></label>"));
    assert_has(&client.act("Note", "type", "use 3782 822463 10005 please"), &["= use •••• please"]);
    assert_has(&client.act("Note", "type", "try ghp_madeUpHeron4417xyz now"), &["= try •••• now"]);
    assert_has(&client.act("Note", "type", "4242424242424242"), &["= ••••"]);
    assert_has(&client.act("Note", "type", "ring twice"), &["= ring twice"]);
}

#[test]
fn codes_in_plain_fields_stay_out_of_the_page_and_of_the_next_address() {
    let site = Site::new();
    site.page("/done", "<p>Thank you <a id=more>Again</a><script>more.href = location.search + '&page=2'</script>");
    let page = "<html lang=en><form action=/done accept-charset=shift_jis>\
        <label>PIN <input name=a oninput=\"said.textContent = 'Got ' + value + ' for €' + value + '.50'\"></label>\
        <label>Einmalcode <input name=b oninput=\"coded.textContent = value.replace(/.../, '$& ')\"></label>\
        <label>Passphrase <input name=c></label><label>API key <input name=d value='heron/77 x'></label>\
        <label>Town <input name=e></label><button>Send</button></form><p id=said></p><p id=coded></p>";
    let mut client = Client::at(&site.page("/", page));
    assert_has(&client.act("PIN", "type", "4417"), &["Got •••• for €4417.50"]);
    client.act("PIN", "type", "9052");
    client.act("Einmalcode", "type", "204816");
    client.act("Passphrase", "type", "川獺 grün");
    client.act("Town", "type", "Leeds");
    assert_has(&client.click("Send"), &["/done?a=***&b=***&c=***&d=***&e=Leeds"]);
    client.call("get_page_state", json!({}));
    client.look();
    whole_page(&mut client);
    let answers = client.answers.join("\n").replace(&site.url(""), "");
    assert_lacks(&answers, &["=9052", "Got 9052", "204816", "204 816", "川獺", "%90", "heron"]);
}

#[test]
fn a_password_is_masked_wherever_a_script_puts_it_in_an_address_of_any_tab() {
    let site = Site::new();
    site.page("/done", "<title>Done</title><p>Thank you");
    let page = "<input id=word type=password aria-label=Word><button onclick=\"const once = encodeURIComponent(word.value);\
        window.open(`/done?next=${encodeURIComponent('/a?p=' + once)}&data=${btoa(JSON.stringify({p: word.value}))}&n=1#/in/${once}`)\">Send</button>";
    let mut client = Client::at(&site.page("/", page));
    client.act("Word", "type", "otter & 77/31");
    client.click("Send");
    client.wait_for("Thank you");
    assert_has(&client.look(), &["/done?next=***&data=***&n=1#/in/***"]);
    assert_lacks(&client.answers.join("\n"), &["otter", "eyJw"]);
}

#[test]
fn a_weak_password_and_a_short_code_leave_the_pages_own_words_alone() {
    let site = Site::new();
    let page = "<p>Boeing 737 model</p><label>Your password <input type=password></label><label>CVV <input oninput=\"said.textContent = 'CVV: ' + value\"></label>\
        <p id=said></p><a href=/reset-password>Forgot password</a>";
    let mut client = Client::at(&site.page("/", page));
    client.act("Your password", "type", "password");
    client.act("CVV", "type", "737");
    assert_has(&client.look(), &["textbox: Your password", "link: Forgot password"]);
    assert_has(&whole_page(&mut client), &["Boeing 737 model", "CVV: ••••"]);
    assert_has(&client.click("Forgot password"), &["/reset-password"]);
}

#[test]
fn numbers_that_only_pass_the_luhn_check_are_shown() {
    let site = Site::new();
    let mut client = Client::at(&site.page("/", "<label>Number <input></label>"));
    for number in NO_CARDS {
        let digits = number.chars().rev().filter_map(|digit| digit.to_digit(10)).enumerate();
        let sum: u32 = digits.map(|(at, digit)| if at % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit }).sum();
        assert_eq!(sum % 10, 0, "{number} would prove nothing");
        assert_has(&client.act("Number", "type", number), &[&format!("= {number}")]);
    }
}

/// An ISBN, an EAN, an IMEI, an order's number and a parcel's.
pub const NO_CARDS: [&str; 5] =
    ["9783161484094", "4006381333023", "356938035643809", "402-1234567-7654328", "1002 3004 5006 7004"];

#[test]
fn a_field_that_does_not_keep_its_text_is_quoted_without_what_was_typed_in_confidence() {
    let site = Site::new();
    let page = "<input id=word type=password aria-label=Word><input aria-label=Note oninput=\"value = 'for ' + word.value\">\
        <input aria-label=Link oninput=\"value = '/in?p=' + encodeURIComponent(encodeURIComponent(word.value))\">";
    let mut client = Client::at(&site.page("/", page));
    client.act("Word", "type", "otter & 7731");
    assert_has(&client.try_act("Note", "type", Some("hello")).unwrap_err(), &["It holds", "for ••••"]);
    assert_has(&client.try_act("Link", "type", Some("hello")).unwrap_err(), &["It holds", "/in?p="]);
    assert_lacks(client.answers.last().unwrap(), &["otter"]);
}
