//! What only layout tells of a page to work in: shades, panels that do not show, canvases and the scrolling.

use serde_json::json;

use super::client::{Client, assert_has, assert_lacks};
use super::site::Site;

const MENU: &str = "<nav><a href=/stock>Stock</a> <a href=/staff>Staff</a> <a href=/logout>Sign out</a></nav>";

#[test]
fn a_tour_over_a_shade_is_a_popup_and_what_it_covers_is_counted() {
    let shades = [
        "<div style='position: absolute; inset: 0; background: #0008'></div>",
        "<svg style='position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none'>
        <path d='M0 0H1280V800H0Z' style='pointer-events: auto; opacity: .5'/></svg>",
    ];
    let (site, mut client) = (Site::new(), Client::new());
    for shade in shades {
        let step = "<div style='position: absolute; top: 300px; background: white'><p>Welcome aboard</p><button>Skip</button></div>";
        let map = client.open(&site.page("/", &format!("{MENU}<button>Deploy</button>{shade}{step}")));
        assert_has(&map, &["Barrier: popup_overlay", "button: Skip", "Welcome aboard", "+ 4 covered"]);
        assert_lacks(&map, &["Deploy"]);
    }
}

#[test]
fn a_pane_that_nearly_fills_the_window_covers_nothing_beside_it() {
    let (site, mut client) = (Site::new(), Client::new());
    for position in ["fixed", "absolute"] {
        let pane = format!(
            "<main style='position: {position}; inset: 0 0 0 100px'><h1>Bays</h1><button>Deploy</button></main>"
        );
        let map = client.open(&site.page("/", &format!("<button>Tools</button>{pane}")));
        assert_has(&map, &["button: Tools", "button: Deploy"]);
        assert_lacks(&map, &["covered", "Barrier"]);
    }
}

#[test]
fn a_panel_that_is_not_showing_stays_out_of_the_map() {
    let tabs = "<button role=tab aria-controls=a>Open</button><button role=tab aria-controls=b>Done</button>
        <div role=tabpanel id=a><p>Three crates wait.</p></div><div role=tabpanel id=b hidden><p>Nine have left.</p></div>";
    let mut client = Client::new();
    let map = client.open(&Site::new().page("/", &format!("{MENU}{tabs}")));
    assert_has(&map, &["Three crates wait."]);
    assert_lacks(&map, &["Nine have left."]);
}

#[test]
fn a_canvas_is_mentioned_with_its_fallback() {
    let canvases = "<div><canvas width=400 height=200 aria-label='Crates by day'></canvas></div>
        <div><canvas width=400 height=200><table><tr><td>Monday<td>14<tr><td>Tuesday<td>9</table></canvas></div>
        <div><canvas hidden>Unseen</canvas><canvas width=2 height=2><p>Unseen</p></canvas></div>";
    let mut client = Client::new();
    let map = client.open(&Site::new().page("/", &format!("{MENU}{canvases}")));
    assert_has(&map, &["Canvas: Crates by day (", "Its fallback text:\nMonday | 14\nTuesday | 9"]);
    assert_has(&client.call("read_page", json!({})), &["Tuesday | 9"]);
    assert_lacks(&client.answers.concat(), &["Unseen"]);
}

#[test]
fn the_rows_of_a_long_table_follow_the_scrolling() {
    let row = |number: usize| format!("<tr style='height: 40px'><td><a href=/{number}>Crate {number}</a><td>Bay 4");
    let table = format!("{MENU}<table style='border-spacing: 0'>{}</table>", (0..400).map(row).collect::<String>());
    let mut client = Client::at(&Site::new().page("/", &table));
    assert_lacks(&client.look(), &["Crate 305"]);
    client.call("scroll_page", json!({"direction": "down", "amount": "12000"}));
    assert_has(&client.look(), &["link: Crate 305 — Bay 4", "more rows: use find or read_page\n["]);
}

#[test]
fn an_inert_page_is_offered_once_its_panel_closes() {
    let (site, mut client) = (Site::of("tests/cases/inert-background-not-listed"), Client::new());
    assert_lacks(&client.open(&site.url("/index.html")), &["button: Book the cabin", "textbox: Nights"]);
    client.click("Keep these dates");
    assert_has(&client.look(), &["button: Book the cabin", "textbox: Nights"]);
    client.click("Book the cabin");
    assert_eq!(client.title(), "booked");
}
