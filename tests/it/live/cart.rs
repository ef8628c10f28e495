//! `add_to_cart` on small shops in three languages. Each shop writes what it received into its title.

use pagelens::{Server, Toolset};
use serde_json::json;

use super::client::{BROWSER, Client, RUNTIME, assert_has};
use super::site::Site;

const PRODUCT: &str = "<html lang=en><title>Mug</title><main><h1>Mug</h1><p>$12.00</p>";

fn shopper_at(url: &str) -> Client {
    let (ours, theirs) = tokio::io::duplex(1 << 16);
    let server = Server::new(BROWSER.session(), &[Toolset::Core, Toolset::Shop]);
    RUNTIME.spawn(async { server.serve(theirs).await.unwrap().waiting().await });
    let mut client = Client::over(ours);
    client.open(url);
    client
}

#[test]
fn native_selects_are_matched_loosely_and_the_count_confirms() {
    let site = Site::of("tests/pages/cart");
    let mut client = shopper_at(&site.url("/selects.html"));
    let sizes = "Choices (Size): S (KR 90), M (KR 95), L (KR 100) (sold out), XL (KR 105)";
    for (options, why) in [
        (json!({}), "Give a value for each option"),
        (json!({"size": "large"}), "\"large\" is sold out"),
        (json!({"size": "XXL"}), "No choice matches"),
        (json!({"colour": "green"}), "Several choices match"),
    ] {
        assert_has(&client.refusal("add_to_cart", json!({"options": options})), &["Stage: options needed", why, sizes]);
    }
    assert_eq!(client.title(), "Field jacket");

    let answer = client.call("add_to_cart", json!({"options": {"size": "medium", "color": "navy"}, "quantity": 2}));
    assert_has(&answer, &["Stage: added", "Chosen: M (KR 95), Navy", "the cart count went from 0 to 1"]);
    assert_eq!(client.title(), "Navy/M (KR 95)/2");
}

#[test]
fn swatches_are_pressed_once_and_the_message_decides() {
    let site = Site::of("tests/pages/cart");
    let mut client = shopper_at(&site.url("/swatches.html"));
    assert_has(&client.refusal("add_to_cart", json!({"options": ["groß"]})), &["is sold out", "S, M, L (sold out)"]);
    let refused = client.refusal("add_to_cart", json!({"options": {"Farbe": "grau", "Größe": "S"}}));
    assert_has(&refused, &["The shop refused", "konnte nicht hinzugefügt werden"]);

    let answer = client.call("add_to_cart", json!({"options": {"Farbe": "dunkelblau", "size": "mittel"}}));
    assert_has(&answer, &["Stage: added", "Zum Warenkorb hinzugefügt."]);
    assert_eq!(client.title(), "2 × Dunkelblau/M");
}

#[test]
fn a_drawer_is_opened_for_its_sizes_and_the_cart_drawer_confirms() {
    let site = Site::of("tests/pages/cart");
    let mut client = shopper_at(&site.url("/drawer.html"));
    assert_has(&client.refusal("add_to_cart", json!({})), &["Stage: options needed", "S (90), M (95)"]);
    assert_has(&client.call("add_to_cart", json!({"options": {"size": 95}})), &["Stage: added", "린넨 셔츠 M (95)"]);
    assert_eq!(client.title(), "1 × M (95)");
}

#[test]
fn the_cart_page_and_an_alert_are_evidence() {
    let site = Site::new();
    site.page("/cart", "<html lang=en><title>Your cart</title><h1>Your cart</h1><p>Mug $12.00<p>Total: $12.00</p><button>Check out</button>");
    let mut client = shopper_at(
        &site.page("/products/mug", &format!("{PRODUCT}<form action=/cart><button>Add to cart</button></form>")),
    );
    assert_has(&client.call("add_to_cart", json!({})), &["Stage: cart", "Type: checkout"]);
    assert_has(&client.refusal("add_to_cart", json!({})), &["Stage: cart. Nothing was added."]);

    client.open(&site.page(
        "/products/cup",
        &format!("{PRODUCT}<button onclick=\"alert('Added to your bag')\">Add to bag</button>"),
    ));
    assert_has(&client.call("add_to_cart", json!({})), &["Stage: added", "Added to your bag"]);
}

#[test]
fn it_never_orders_and_never_clicks_twice() {
    let site = Site::new();
    let mut client = shopper_at(
        &site.page("/products/a", &format!("{PRODUCT}<button onclick=\"document.title='ORDERED'\">Buy now</button>")),
    );
    assert_has(&client.refusal("add_to_cart", json!({})), &["No cart button"]);
    assert_eq!(client.title(), "Mug");

    client.open(
        &site.page("/products/b", &format!("{PRODUCT}<button onclick=\"document.title+='!'\">Add to cart</button>")),
    );
    assert_has(&client.refusal("add_to_cart", json!({"quantity": 3})), &["could not be set to 3"]);
    assert_has(&client.call("add_to_cart", json!({})), &["Stage: product", "nothing shows that the item was added"]);
    assert_eq!(client.title(), "Mug!");
}
