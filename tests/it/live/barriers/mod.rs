//! Barriers that only layout gives away.

mod headers;

use super::client::{Client, assert_has, assert_lacks};
use super::site::Site;

const OFFER: &str = "<p>Ten per cent off</p><button onclick='cover.remove()'>No thanks</button>";

fn page(extra: &str) -> String {
    let story = "<p>The ferry leaves twice a day in winter, and only when the swell at the bar has dropped.</p>";
    format!("<html lang=en><title>Ferry</title><main><h1>The winter ferry</h1>{}</main>{extra}", story.repeat(4))
}

#[test]
fn an_unnamed_cover_is_a_popup_until_its_ref_is_clicked() {
    let cover = format!("<div id=cover style='position: fixed; inset: 0; background: white'>{OFFER}</div>");
    let (site, mut client) = (Site::new(), Client::new());
    let map = client.open(&site.page("/", &page(&cover)));
    assert_has(&map, &["Barrier: popup_overlay", &format!("click [{}] to close it", client.find("No thanks"))]);
    client.click("No thanks");
    assert_lacks(&client.look(), &["Barrier:"]);
}

#[test]
fn what_is_pinned_but_leaves_the_page_free_is_no_barrier() {
    let harmless = [
        format!("<div style='position: fixed; inset: 0 0 auto; height: 90px'>{OFFER}</div>"),
        format!("<div role=dialog aria-modal=true style='position: fixed; inset: 0; translate: 100%'>{OFFER}</div>"),
        format!("<div style='position: fixed; inset: 0; visibility: hidden'>{OFFER}</div>"),
        "<div style='position: fixed; inset: 0; z-index: -1; background: ivory'></div>".to_owned(),
    ];
    let (site, mut client) = (Site::new(), Client::new());
    for extra in harmless {
        assert_lacks(&client.open(&site.page("/", &page(&extra))), &["Barrier:"]);
    }
}

#[test]
fn a_cover_is_named_by_what_it_asks() {
    let questions = [
        ("age_verification", "<p>Are you over 18?</p><button>No</button><button>Yes</button>"),
        ("cookie_consent", "<p>We use cookies.</p><button>Got it</button>"),
        ("login_required", "<input name=user aria-label=Username><input type=password><button>Log in</button>"),
    ];
    let (site, mut client) = (Site::new(), Client::new());
    for (kind, question) in questions {
        let cover = format!("<div style='position: fixed; inset: 0; background: white'>{question}</div>");
        let map = client.open(&site.page("/", &page(&cover)));
        assert_has(&map, &[&format!("Barrier: {kind}")]);
        assert_lacks(&map, &["popup_overlay"]);
    }
}
