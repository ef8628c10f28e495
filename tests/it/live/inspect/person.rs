//! `ask_human` in a headed browser under Xvfb, with xdotool as the person's mouse.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use super::served;
use crate::live::client::{Client, assert_has, assert_lacks};
use crate::live::site::Site;

struct Screen {
    server: Child,
    name: String,
}

impl Screen {
    fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]);
        let mut server =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb should be installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, name: format!(":{number}") }
    }

    /// Asks, while the person clicks these spots in turn until the answer comes.
    fn ask(&self, client: &mut Client, request: Value, spots: &[(i32, i32)]) -> Result<String, String> {
        let answered = AtomicBool::new(false);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for (x, y) in spots.iter().cycle() {
                    std::thread::sleep(Duration::from_millis(1500));
                    if answered.load(Ordering::Relaxed) {
                        break;
                    }
                    let click = ["mousemove", &x.to_string(), &y.to_string(), "sleep", "0.2", "click", "1"];
                    Command::new("xdotool")
                        .args(click)
                        .env("DISPLAY", &self.name)
                        .status()
                        .expect("xdotool should be installed");
                }
            });
            let answer = client.try_call("ask_human", request);
            answered.store(true, Ordering::Relaxed);
            answer
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Unlike a kill, this lets it remove its socket.
        let _ = Command::new("kill").arg(self.server.id().to_string()).status();
        let _ = self.server.wait();
    }
}

/// The title tells where the window's bottom right corner is on the screen.
const LOGIN: &str = "<body style='margin: 0'><p style='position: fixed; right: 300px; bottom: 100px; width: 200px; height: 100px; margin: 0'>Terms</p>
<form method=post action=/account><input type=hidden name=kennwort value=human-credential>
<button style='position: fixed; right: 0; bottom: 100px; width: 200px; height: 100px' onclick='return location.search.length > 0'><b>Sign in</b></button></form>
<script>setInterval(() => document.title = `${screenX + outerWidth} ${screenY + outerHeight}`, 50)</script>";

#[test]
fn a_person_points_declines_and_finishes_a_login() {
    let (site, screen) = (Site::new(), Screen::start());
    let greeting = "<dialog id=hello><a href=/orders>Orders</a></dialog><script>hello.showModal()</script>";
    site.page("/account", &format!("<title>Account</title><h1>Welcome back</h1>{greeting}"));
    let mut client = served(&["--headed", "--chrome-arg=--ozone-platform=x11"], &[("DISPLAY", &screen.name)]);
    client.open(&site.page("/", LOGIN));
    let request = |action: &str, seconds: u32| json!({"action": action, "message": "Please help", "timeout": seconds});
    assert_has(&screen.ask(&mut client, request("finish", 1), &[]).unwrap_err(), &["Nobody answered"]);
    let corner: Vec<i32> = client.title().split(' ').map(|number| number.parse().unwrap()).collect();
    let at = |left: i32, up: i32| (corner[0] - left, corner[1] - up);
    let (button, terms, done, decline) = (at(100, 150), at(400, 150), at(60, 28), at(180, 28));

    let sign_in = format!("[{}] button: Sign in", client.find("Sign in"));
    assert_has(&screen.ask(&mut client, request("point", 100), &[button]).unwrap(), &[&sign_in]);
    let pointed = screen.ask(&mut client, request("point", 100), &[terms]).unwrap();
    let selector = pointed.lines().find_map(|line| line.strip_prefix("Selector: ")).unwrap();
    assert_has(&client.call("inspect_element", json!({"action": "html", "selector": selector})), &["Terms</p>"]);
    assert_has(&screen.ask(&mut client, request("point", 100), &[done]).unwrap_err(), &["declined"]);
    assert_has(&screen.ask(&mut client, request("finish", 100), &[decline]).unwrap_err(), &["declined"]);

    client.open(&site.url("/?armed"));
    let map = screen.ask(&mut client, request("finish", 100), &[button, button, done]).unwrap();
    assert_has(&map, &["The person has finished.", "Title: Account", "link: Orders"]);
    assert_lacks(&map, &["Please help"]);
    let log = client.call("logs", json!({"action": "network", "filter": "POST"}));
    let id: u64 = log.lines().find_map(|line| line.strip_prefix('#')?.split(' ').next()?.parse().ok()).unwrap();
    assert_has(&client.call("logs", json!({"action": "request", "id": id, "bodies": true})), &["sent by a person"]);
}

#[test]
fn on_a_dense_screen_a_screenshot_has_one_pixel_for_each_of_the_page() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let flags = ["--headed", "--chrome-arg=--ozone-platform=x11", "--chrome-arg=--force-device-scale-factor=2"];
    let (site, screen) = (Site::new(), Screen::start());
    let mut client = served(&flags, &[("DISPLAY", &screen.name)]);
    let page = "<body style='margin: 0; height: 2500px'>Tall<script>setInterval(() => document.title = `${devicePixelRatio} ${innerHeight}`, 50)</script>";
    client.open(&site.page("/", page));
    let heights = |arguments| {
        let result = client.result("take_screenshot", arguments);
        let files = result.content.iter().filter_map(|part| BASE64_STANDARD.decode(&part.as_image()?.data).ok());
        files.map(|png| u32::from_be_bytes(png[20..24].try_into().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(heights(json!({"full_page": true})), [2000, 500]);
    let shown = heights(json!({}))[0];
    let title = client.title();
    assert!(shown.abs_diff(title.strip_prefix("2 ").unwrap().parse().unwrap()) <= 1, "{shown} for {title}");
}
