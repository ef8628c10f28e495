//! A list turns its page, in new nodes or in its old ones.

use serde_json::json;

use crate::live::client::{Client, assert_has};
use crate::live::site::Site;

type Rows = Vec<Vec<String>>;

/// Of a list, its rows and their cells.
const MAKES: [[&str; 3]; 3] = [["table", "tr", "td"], ["ul", "li", "span"], ["div", "div", "div"]];

fn rows(rows: &[&str]) -> Rows {
    rows.iter().map(|row| row.split('|').map(String::from).collect()).collect()
}

/// Says for each way of drawing whether the ref of the first Delete in Gus's row works after the change.
fn follows(client: &mut Client, make: usize, before: &Rows, after: &Rows) -> [bool; 2] {
    let site = Site::new();
    [false, true].map(|reuses| {
        let page = format!(
            "<title>untouched</title><h1>Orders</h1><nav><button onclick='show(after, reuses)'>Next page</button></nav><script>
            const [before, after, reuses, [list, row, cell]] = {};
            const holder = document.body.appendChild(document.createElement(list));
            const draw = cells => `<${{row}} class=row>${{[...cells, '<button onclick=tell(this)>Delete</button>'].map(text => `<${{cell}}>${{text}}</${{cell}}> `).join('')}}</${{row}}>`;
            const fill = (node, cells) => cells ? cells.forEach((text, at) => node.children[at].firstChild.data = text) : node.remove();
            function show(rows, reuses) {{
              if (reuses) holder.querySelectorAll('.row').forEach((node, at) => fill(node, rows[at]));
              else holder.innerHTML = rows.map(draw).join('');
            }}
            show(before); const tell = button => document.title = button.closest('.row').innerText</script>",
            json!([before, after, reuses, MAKES[make % MAKES.len()]])
        );
        client.open(&site.page("/", &page));
        let place = before.iter().position(|row| row.contains(&"Gus".into())).unwrap();
        let reference = client.find("Next page") + 1 + place as u32;
        client.click("Next page");
        let is_taken = client.try_call("execute_action", json!({"ref": reference})).is_ok();
        assert_has(&client.title(), &[if is_taken { "Gus" } else { "untouched" }]);
        is_taken
    })
}

#[test]
fn no_kind_of_number_lets_a_ref_pass_to_the_same_customer_on_the_next_page() {
    let long = "Standing order for the northern warehouse, packed on pallets and sent by the usual carrier, no. 10@";
    let kinds = [
        "Order 10@",
        "@",
        "2026-03-@",
        "@ March",
        "@ Mar 2026",
        "3/@",
        "12:@",
        "$@.00",
        "1.@",
        "@ High St",
        "Order: @",
        "Order @ shipped",
        long,
    ];
    let mut client = Client::new();
    for (index, kind) in kinds.into_iter().enumerate() {
        let page = |names: &[&str], first: usize| -> Rows {
            let cells = |(name, number): (&&str, usize)| {
                let mut cells = vec![name.to_string(), kind.replace('@', &number.to_string())];
                cells.rotate_left(index % 2);
                cells
            };
            names.iter().zip(first..).map(cells).collect()
        };
        let all = ["Gus", "Ann", "Bob"];
        for (before, after) in [(&all[..], &all[..]), (&all, &all[..1]), (&all[..1], &all[..1])] {
            // One card alone is not known to be a list.
            let make = if before.len() == 1 { index % 2 } else { index };
            assert_eq!(follows(&mut client, make, &page(before, 11), &page(after, 14)), [false; 2], "{kind} {after:?}");
        }
    }
}

#[test]
fn the_only_row_of_a_page_is_not_that_of_the_next() {
    let mut client = Client::new();
    for (index, [before, after]) in
        [["Gus|Order KXA", "Gus|Order MQB"], ["Gus|注文１００２", "Gus|注文１００６"]].into_iter().enumerate()
    {
        assert_eq!(follows(&mut client, index, &rows(&[before]), &rows(&[after])), [false; 2], "{after}");
    }
    let [before, after] = ["Gus|Order 1002|Open", "Gus|Order 1002|Sent"].map(|row| rows(&[row]));
    assert!(follows(&mut client, 0, &before, &after)[1]);
}

#[test]
fn counters_quantities_and_ages_cost_no_ref() {
    let changes: [[&[&str]; 2]; 9] = [
        [&["Ann|3 minutes ago", "Gus|59 minutes ago"], &["Ann|4 minutes ago", "Gus|1 hour ago"]],
        [&["Ann|3件", "Gus|5件"], &["Ann|4件", "Gus|6件"]],
        [&["Ann|3m", "Gus|5m"], &["Ann|4m", "Gus|6m"]],
        [&["Ann|2 hours ago", "Gus|just now"], &["Ann|2 hours ago", "Gus|1 minute ago"]],
        [&["Ann|3 likes", "Gus|5 likes"], &["Ann|4 likes", "Gus|17 likes"]],
        [&["Ann|1|$5", "Gus|2|$20", "Bob|1|$7"], &["Ann|1|$5", "Gus|3|$30", "Bob|1|$7"]],
        [&["Ann|Qty 1", "Gus|Qty 2"], &["Ann|Qty 1", "Gus|Qty 3"]],
        [&["Ann|Order 1001|$5", "Gus|Order 1002|$20"], &["Ann|Order 1001|$6", "Gus|Order 1002|$24"]],
        [&["Gus|Order 1002|5 minutes ago"], &["Gus|Order 1002|6 minutes ago"]],
    ];
    let mut client = Client::new();
    for (index, [before, after]) in changes.into_iter().enumerate() {
        assert_eq!(follows(&mut client, index, &rows(before), &rows(after)), [true; 2], "{after:?}");
    }
}

#[test]
fn twins_show_the_part_that_tells_them_apart() {
    let map = |rows: &[&str]| {
        let card = |row: &&str| {
            format!("<div><h3>Gus</h3><p>{}</p><button>Delete</button></div>", row.replace('|', "</p><p>"))
        };
        let page = format!("<h1>Orders</h1><main>{}</main>", rows.iter().map(card).collect::<String>());
        Client::at(&Site::new().page("/", &page)).call("find", json!({"query": "Delete"}))
    };
    assert_has(
        &map(&["Paid|Post|Order 1002", "Paid|Post|Order 1006", "Open|Van|Order 1007"]),
        &["Order 1002", "Order 1006"],
    );
    let long =
        ["Standing order for the northern warehouse no. 1002", "Standing order for the northern warehouse no. 1006"];
    assert_has(&map(&long), &["Gus | …1002", "Gus | …1006"]);
}

#[test]
fn a_row_that_is_itself_the_control_is_known_by_its_cells() {
    let mut client = Client::new();
    for (before, after, is_kept) in [
        ("Order 11", "Order 16", false),
        ("11 March", "16 March", false),
        ("$35", "$90", false),
        ("3 likes", "4 likes", true),
        ("3", "4", true),
    ] {
        for change in [
            "list.innerHTML = list.innerHTML.replaceAll(was, is)",
            "for (const cell of list.querySelectorAll('i')) cell.innerText = is",
        ] {
            let row = |name| format!("<li><button><b>{name}</b> <i>{before}</i></button>");
            let page = format!(
                "<script>const [was, is] = {}</script><button onclick=\"{change}\">Next page</button><ul id=list>{}{}</ul>",
                json!([before, after]),
                row("Ann"),
                row("Gus")
            );
            client.open(&Site::new().page("/", &page));
            let gus = client.find("Gus");
            client.click("Next page");
            assert_eq!(client.try_call("execute_action", json!({"ref": gus})).is_ok(), is_kept, "{after}: {change}");
        }
    }
}
