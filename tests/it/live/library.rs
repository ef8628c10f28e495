//! A session as a Rust program uses it: typed outcomes and refusals, named tabs, and the gate.

use pagelens::outcome::{Done, News, Sight};
use pagelens::{
    Action, Advice, Answer, Browser, BrowserOptions, Cause, LiveError, Options, Packs, Secrets, Session, Target,
};
use serde_json::json;

use super::client::{BROWSER, RUNTIME, assert_has, assert_lacks, options};
use super::site::Site;

/// Chromium drags the card by HTML's events, and the page's own script the knob by the pointer's.
pub const BOARD: &str = "<title>Board</title>
    <div role=button draggable=true ondragstart=\"event.dataTransfer.setData('text/plain', 'Card')\">Card</div>
    <button onpointerdown='held = true; moves = 0'>Knob</button>
    <div role=button style='margin-top: 200px' ondragover='event.preventDefault()'
        ondrop=\"document.title = 'Dropped ' + event.dataTransfer.getData('text/plain')\"
        onpointerup=\"if (held && moves > 3) document.title = 'Slid'\">Bin</div>
    <div role=button style='margin-top: 3000px' draggable=true
        ondragstart=\"event.dataTransfer.setData('text/plain', 'Cellar')\">Cellar</div>
    <script>var held, moves; onpointermove = event => moves += event.buttons</script>";

async fn open(session: &mut Session, url: &str) -> Answer {
    session.map(Some(url), &Options::default()).await.unwrap()
}

async fn reference(session: &mut Session, name: &str) -> u32 {
    session.find(name).await.unwrap().controls[0].reference
}

async fn place(session: &mut Session) -> (String, String) {
    let Some(Sight::State { tab, .. }) = session.state().await.unwrap().page else { panic!("no page is open") };
    (tab.name, tab.heading.title)
}

fn reason(error: LiveError) -> (Cause, Option<Advice>) {
    error.refusal().map(|refusal| (refusal.cause, refusal.advice)).unwrap()
}

#[test]
fn outcomes_and_refusals_are_data_that_names_no_tool() {
    let site = Site::new();
    let url = site.page("/", "<button onclick='alert(`Hi`); this.remove()'>Greet</button> <input aria-label=Name>");
    RUNTIME.block_on(async {
        let mut session = BROWSER.session();
        assert_eq!(reason(session.back().await.unwrap_err()), (Cause::NoPage, Some(Advice::OpenFirst)));
        assert!(matches!(open(&mut session, &url).await.page, Some(Sight::Map(_))));
        let (greet, name) = (reference(&mut session, "Greet").await, reference(&mut session, "Name").await);

        let answer = session.act(greet, Action::Click).await.unwrap();
        let control = json!({"ref": greet, "line": format!("[{greet}] button: Greet")});
        assert_eq!(json!(answer.done), json!([{"did": "clicked", "control": control, "at": null}]));
        assert_eq!(answer.news, [News::Alert { message: "Hi".into() }]);

        let gone = session.act(greet, Action::Click).await.unwrap_err();
        assert_has(&gone.to_string(), &["is gone. Look at the page as it is now.\nIt was button: Greet"]);
        assert_eq!(reason(gone), (Cause::Gone, Some(Advice::SeePageAsItIs)));

        let steps = [(name.into(), Action::Type("Ada".into())), (Target::Ref(99), Action::Click)];
        let Err(LiveError::Stopped(stopped)) = session.fill(&steps).await else { panic!("it should stop") };
        let [Done::Typed { .. }, Done::Skipped { targets }] = &stopped.answer.done[..] else { panic!("{stopped:?}") };
        assert_eq!(*targets, [Target::Ref(99)]);
        assert_eq!((stopped.step, reason(stopped.error).0), (2, Cause::UnknownControl));

        assert_eq!(session.perform(None, Action::Click).await.unwrap_err().to_string(), "`click` needs a control.");
        assert_eq!(session.act(name, Action::Back).await.unwrap_err().to_string(), "`back` takes no control.");
    });
}

#[test]
fn a_call_works_in_the_tab_that_it_names_and_the_current_one_stays() {
    let site = Site::new();
    let first = site.page("/a", "<title>A</title><button onclick='document.title = `Pressed`'>Press</button>");
    let (second, third) = (site.page("/b", "<title>B</title><p>Second"), site.page("/c", "<title>C</title><p>Third"));
    RUNTIME.block_on(async {
        let mut session = BROWSER.session();
        open(&mut session, &first).await;
        session.open_tab("other", &second, &[]).await.unwrap();

        let press = reference(&mut session.on("main"), "Press").await;
        assert_eq!(reason(session.act(press, Action::Click).await.unwrap_err()).0, Cause::UnknownControl);
        assert_has(&session.on("main").act(press, Action::Click).await.unwrap().to_string(), &["Title: Pressed"]);
        open(&mut session.on("main"), &third).await;
        assert_eq!(place(&mut session.on("main")).await, ("main".into(), "C".into()));
        assert_eq!(place(&mut session).await, ("other".into(), "B".into()));

        let unknown = session.on("nowhere").map(Some(&first), &Options::default()).await.unwrap_err();
        assert_eq!(unknown.to_string(), "No tab is named \"nowhere\". Open tabs: main, other.");
        assert_eq!(place(&mut session).await.1, "B");
    });
}

#[test]
fn a_named_tab_takes_input_behind_its_own_popup() {
    let site = Site::new();
    site.page("/popup", "<title>Popup</title><p>In front");
    let page = "<a href=/popup target=_blank>Open</a> <button onclick='document.title = `Pressed`'>Press</button>";
    let url = site.page("/", page);
    RUNTIME.block_on(async {
        let mut session = BROWSER.session();
        open(&mut session, &url).await;
        let (link, press) = (reference(&mut session, "Open").await, reference(&mut session, "Press").await);
        assert_eq!(session.act(link, Action::Click).await.unwrap().news, [News::Popup { name: "popup-1".into() }]);
        assert_has(&session.on("main").act(press, Action::Click).await.unwrap().to_string(), &["Title: Pressed"]);
        assert_eq!(place(&mut session).await, ("popup-1".into(), "Popup".into()));
    });
}

#[test]
fn a_live_snapshot_has_the_headers_that_it_came_with() {
    let site = Site::new();
    let page = RUNTIME.block_on(BROWSER.session().snapshot(Some(&site.page("/", "<p>Text")))).unwrap();
    assert!(page.headers().any(|header| header == ("content-type", "text/html; charset=utf-8")));
}

#[test]
fn a_drag_names_two_controls() {
    let site = Site::new();
    let url = site.page("/", BOARD);
    RUNTIME.block_on(async {
        let mut session = BROWSER.session();
        open(&mut session, &url).await;
        let bin = reference(&mut session, "Bin").await;
        for (name, title) in [("Card", "Title: Dropped Card"), ("Knob", "Title: Slid")] {
            let control = reference(&mut session, name).await;
            let told = format!("Dragged [{control}] button: {name} onto [{bin}] button: Bin");
            assert_has(&session.act(control, Action::Drag(bin.into())).await.unwrap().to_string(), &[&told, title]);
        }
        let cellar = reference(&mut session, "Cellar").await;
        let dropped = session.act(cellar, Action::Drag(bin.into())).await.unwrap().to_string();
        assert_has(&dropped, &["Title: Dropped Cellar"]);
    });
}

#[test]
fn a_program_gets_no_secret_and_no_answer_over_the_limit() {
    let (site, file) = (Site::new(), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, "secrets: {PASS: {value: otter-kettle-77, hosts: [127.0.0.1]}}").unwrap();
    // The alert is cut inside the secret, and a prompt offers it whole.
    let echo =
        "<button onclick=\"alert('x'.repeat(148) + ' otter-kettle-77'); prompt('Sure?', 'otter-kettle-77')\">Echo";
    let (url, long) = (site.page("/", echo), site.page("/long", &format!("<p>{}", "Many words. ".repeat(400))));
    let secrets = Secrets::load(file.path()).unwrap();
    let browser = Browser::new(Packs::embedded(), BrowserOptions { secrets, max_answer_bytes: 2000, ..options() });
    RUNTIME.block_on(async {
        let mut session = browser.session();
        session.snapshot(Some(&long)).await.unwrap();
        assert_eq!(reason(session.read(1, None).await.unwrap_err()).0, Cause::Limit);

        open(&mut session, &url).await;
        let button = reference(&mut session, "Echo").await;
        let mut told = json!(session.act(button, Action::Click).await.unwrap()).to_string();
        told += &json!(session.map(None, &Options::default()).await.unwrap()).to_string();
        assert_has(&told, &["xxx", "{{secret:PASS}}"]);
        assert_lacks(&told, &["otter"]);
        browser.close().await;
    });
}
