use super::{Marks, Sight, looks};
use crate::page::snapshot::Snapshot;

/// Whether the text of `<p id=own class="price md:gone">` shows under a sheet and an inline style.
fn shows(sheet: &str, inline: &str) -> bool {
    let html =
        format!("<style>{sheet}</style><main><p id=own class='price md:gone' style=\"{inline}\">68.00</p></main>");
    let tree = Snapshot::from_html(&html, None).unwrap();
    looks(&tree, &Marks::default()).0[tree.node_count() - 1].sight == Sight::Visible
}

#[test]
fn declarations_read_as_in_a_browser() {
    let assert = |wanted: bool, block: &str| {
        assert_eq!(shows("", block), wanted, "inline: {block}");
        assert_eq!(shows(&format!(".price {{ {block} }}"), ""), wanted, "in a sheet: {block}");
    };
    for harmless in [
        "font-size: 1.8vh",
        "font-size: 1.5VMIN",
        "font-size: 0.5cm",
        "font-size: 1.2cqw",
        "font-size: 1.2",
        "font-size: calc(0px + 1rem)",
        "font: 700 100%/0 serif",
        "color: red; /* a; display: none; */",
        "content: 'a;display:none;'",
        "background: url(a;display:none;.png)",
        "display: block !important; display: none",
        "display: none !ie",
        "--display: none",
        "clip: rect(0, 200px, 90px, 0)",
        "height: 1vh; overflow: hidden",
        "color: fff",
        "color: black !important; color: white",
    ] {
        assert(true, harmless);
    }
    for hiding in [
        "/* a script shows this; */ display:none!important",
        "DISPLAY /* x */ : /* y */ NONE ! IMPORTANT",
        "display: none !important; display: block",
        "*zoom: 1; broken; display: none",
        "a:hover { color: red } display: none",
        "displa\\79: none",
        "font: bold 0/0 serif",
        "font-size: 0.1vh",
        "left: -200vw",
        "opacity: 0%",
        "transform: rotate(5deg) SCALE( 0 )",
        "clip: rect( 1px 1px 1px 1px )",
        "height: 1px !important; overflow: hidden",
        "/* ink; */ color: hsl(0 0% 100%) /* as the paper */ !important",
    ] {
        assert(false, hiding);
    }
}

#[test]
fn sheets_read_as_in_a_browser() {
    for (sheet, inline, wanted) in [
        ("/* .price { display: none } */", "", true),
        ("/* { */ .price /* a, b */ { display: none }", "", false),
        ("a::after { content: '{' } .price { display: none }", "", false),
        ("[title='a, .price'] { display: none }", "", true),
        ("MAIN > P { display: none }", "", false),
        (".md\\:gone { display: none }", "", false),
        (".price::before, .price * { display: none }", "", true),
        (".price { display: none !important } #own { display: block }", "display: block", false),
        (".price { display: block !important }", "display: none", true),
        ("#own { display: none !important }", "display: block !important", true),
        (".price { opacity: 0 !important; transition: opacity 1s }", "", true),
        ("@import 'a'; @layer base { @MEDIA screen and (min-width: 40em) { .price { display: none } } }", "", false),
        ("@media print, (max-width: 600px) { .price { display: none } }", "", true),
        ("@media not print { .price { display: none } }", "", false),
        ("@media not (hover: hover) { .price { display: none } }", "", true),
        (".price { display: none } @media (width >= 48rem) { .price { display: block } }", "", true),
        ("@media (20em <= width < 40em) { .price { display: none } }", "", true),
        ("@keyframes fade { p { opacity: 0 } }", "", true),
    ] {
        assert_eq!(shows(sheet, inline), wanted, "{sheet} | {inline}");
    }
}

#[test]
fn no_depth_of_brackets_overflows_the_stack() {
    assert!(shows(&"@media all {".repeat(50_000), &format!("width: {}", "calc(".repeat(50_000))));
}
