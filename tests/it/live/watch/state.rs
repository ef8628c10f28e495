//! The file that a watch keeps between runs.

use std::fs::File;

use super::shop::{Shop, TEAPOTS, category, mug, product};
use crate::live::client::assert_has;

#[test]
fn another_list_of_pages_or_fields_is_no_change_and_loses_none() {
    let shop = Shop::new();
    let [a, b] = ["/p/a", "/p/b"].map(|path| shop.page(path, &mug("12.00")));
    shop.lines(&[&a, &b, "--field=price"]);
    shop.page("/p/b", &mug("9.50"));
    shop.assert_quiet(&[&a, "--field=name,price"]);
    shop.assert_quiet(&[&b, "--field=name"]);
    assert_eq!(shop.lines(&[&b, &a, "--field=price,currency"]), ["/p/b price: 12.00 -> 9.50 | currency: EUR"]);
}

#[test]
fn another_expression_or_column_is_no_change() {
    let shop = Shop::new();
    let url = shop.page("/teapots", &category(&TEAPOTS));
    let lines = |fields: &str| {
        let schema =
            shop.write("pots.yaml", &format!("each: css('.card')\nfields: {{price: it.css('.price'), {fields}}}"));
        shop.lines(&[&url, "--schema", &schema])
    };
    lines("name: it.css('h3')");
    assert_eq!(lines("name: it.css('h3').lower()"), [""; 0]);
    shop.page("/teapots", &category(&TEAPOTS).replace("23.00", "19.00"));
    let changes = lines("name: it.css('h3').lower(), link: it.css('a').link()");
    assert_eq!(changes, ["/teapots items: cedar teapot > price: €23.00 -> €19.00"]);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_left_as_it_is() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    shop.write("state.json", "");
    shop.lines(&[&url]);
    let whole = shop.read("state.json");
    for (text, words) in [
        (&whole[..whole.len() / 2], "damaged"),
        ("{\"name\": \"my-package\"}", "no state of `pagelens watch`"),
        ("url,price\n", "no state of `pagelens watch`"),
        ("{\"pagelens_watch\": 1, \"pages\": 7}", "damaged"),
        ("{\"pagelens_watch\": 2}", "it has format 2"),
    ] {
        shop.write("state.json", text);
        shop.watch(&[&url]).assert_fails(1, words);
        assert_eq!(shop.read("state.json"), text);
    }
}

#[test]
fn a_second_run_is_kept_out() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    let lock = File::create(shop.file("state.json.lock")).unwrap();
    lock.lock().unwrap();
    shop.watch(&[&url]).assert_fails(1, "another watch is using it");
    lock.unlock().unwrap();
    assert_eq!(shop.lines(&[&url]).len(), 1);
}

#[test]
fn secrets_are_masked_and_the_file_is_private() {
    let shop = Shop::new();
    let secrets = shop.write("secrets.yaml", "secrets: {PIN: {value: s3cret_*word*, hosts: [127.0.0.1]}}");
    let page = product("Mug for s3cret_*word*", "", "12.00");
    let a = shop.page("/p/mug?token=firsttoken123", &page);
    let b = shop.page("/p/mug?token=othertoken456", &page.replace("12.00", "13.00"));
    let arguments = [&a, &b, "--field=name,price", "--section=h1", "--secrets", &secrets];
    let told = shop.lines(&arguments).concat();
    assert!(shop.lines(&arguments).is_empty());
    for text in [told, shop.read("state.json")] {
        assert_has(&text, &["{{secret:PIN}}", "token=***", "12.00", "13.00"]);
        assert!(["s3cret", "firsttoken", "othertoken"].iter().all(|secret| !text.contains(secret)), "{text}");
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(std::fs::metadata(shop.file("state.json")).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_change_that_could_not_be_printed_is_told_by_the_next_run() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    shop.lines(&[&url, "--field=price"]);
    shop.page("/p/mug", &mug("9.50"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pagelens"));
    command.args(["watch", &url, "--once", "--no-browser", "--allow-local", "--state", &shop.file("state.json")]);
    command.stdout(writer).status().unwrap();
    assert_eq!(shop.lines(&[&url, "--field=price"]), ["/p/mug price: 12.00 -> 9.50"]);
}
