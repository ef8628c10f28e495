//! Values as people write them.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use pagelens::{ColorScheme, Device, Emulation, Geolocation, Locale, Timezone, UserAgent, Viewport};

use crate::live::client::assert_has;

#[track_caller]
fn check<T: FromStr<Err = String> + Display + Debug>(read: &[(&str, &str)], refused: &[(&str, &str)]) {
    for (written, meant) in read {
        assert_eq!(written.parse::<T>().map(|value| value.to_string()).as_deref(), Ok(*meant));
    }
    for (written, help) in refused {
        assert_has(&written.parse::<T>().unwrap_err(), &[help]);
    }
}

#[test]
fn sizes_and_places() {
    let sizes = ["1280x800", "1280,800", " 1280 X 800 ", "1280×800", "1280px, 800px"].map(|size| (size, "1280x800"));
    let wild = ["", "1280", "0x800", "-5x800", "99999x800", "1x2x3", "1280.5x800"].map(|size| (size, "100 to 7680"));
    check::<Viewport>(&sizes, &wild);
    let wild = ["91,0", "0,181", "NaN,0", "inf,0", "52", "52,5 13,4", "Berlin"].map(|place| (place, "latitude"));
    check::<Geolocation>(&[("-33.9, 151.2", "-33.9,151.2"), ("0 0", "0,0"), ("−1.5°,+2°", "-1.5,2")], &wild);
}

#[test]
fn names() {
    check::<Locale>(
        &[
            ("de_de", "de-DE"),
            ("EN", "en"),
            ("zh-hant-tw", "zh-Hant-TW"),
            ("es-419", "es-419"),
            ("fil_PH.utf8", "fil-PH"),
        ],
        &[
            ("jp", "ja-JP"),
            ("en-UK", "no country"),
            ("German", "no language"),
            ("de-DE-x", "code"),
            ("de\r\nA: b", "code"),
        ],
    );
    check::<Timezone>(
        &[("utc", "UTC"), ("america/new york", "America/New_York"), ("Asia/Calcutta", "Asia/Calcutta")],
        &[("tokyo", "`Asia/Tokyo`"), ("Europe/Berln", "`Europe/Berlin`"), ("GMT+2", "IANA"), ("", "IANA")],
    );
    check::<Device>(
        &[
            ("iphone-15-pro", "iPhone 15 Pro"),
            ("IPAD_MINI Landscape", "iPad Mini landscape"),
            ("galaxy s9+", "Galaxy S9+"),
        ],
        &[("Pixle 7", "`Pixel 7`"), ("galaxy", "Galaxy S24"), ("Desktop Chrome landscape", "Known"), ("", "iPhone 15")],
    );
    check::<ColorScheme>(&[("DARK", "dark"), ("no-preference", "light")], &[("blue", "dark")]);
    check::<UserAgent>(&[(" A/1 (b) ", "A/1 (b)")], &[("a\nb: c", "one line"), ("a\0", "one line"), ("", "one line")]);
}

#[test]
fn every_device_is_whole_and_has_a_name_of_its_own() {
    assert!(Device::all().count() > 50);
    for device in Device::all() {
        assert_eq!(device.to_string().parse(), Ok(device));
        assert_has(&Emulation { device: Some(device), ..Emulation::default() }.to_string(), &["scale"]);
    }
}
