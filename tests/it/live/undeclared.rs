//! Controls that a person sees or can bring out, though their markup hides them or does not declare them.

use super::client::{Client, assert_has, assert_lacks};
use super::names::lines_of;
use super::site::Site;

const REPORT: &str = "<script>onclick = ({target}) => document.title += `${target.closest('[id]').id};`</script>";

fn at(body: &str) -> Client {
    Client::at(&Site::new().page("/", body))
}

#[test]
fn what_a_hover_shows_has_a_ref_however_it_is_hidden() {
    let mut client = at(&format!(
        "<style>.a {{ display: none }} p:hover .a {{ display: inline }} .b {{ visibility: hidden }} p:hover > .b {{ visibility: visible }}
         .c {{ opacity: 0; pointer-events: none; &:is(p:hover *) {{ opacity: 1; pointer-events: auto }} }}
         .d {{ position: relative; left: -9999px }} p:hover .d {{ position: static }} p:not(:hover) .e {{ display: none }}
         .never {{ opacity: 0 }}</style>
         <p>Milk <button class=a id=a>Strike</button><p>Eggs <span class=b><button id=b>Pin</button></span>
         <p>Tea <button class=c id=c>Brew</button><p>Jam <span class=d><a href=#d id=d>Spread</a></span>
         <p>Salt <button class=e id=e>Grind</button><p>Oil <button class=never>Decoy</button> <a href=/oil>More</a></p>{REPORT}"
    ));
    assert_lacks(&client.look(), &["Decoy"]);
    for control in ["button: Strike", "button: Pin", "button: Brew", "link: Spread", "button: Grind"] {
        client.click(control);
    }
    assert_eq!(client.title(), "a;b;c;d;e;");
}

#[test]
fn an_input_behind_a_drawn_widget_has_a_ref_and_a_trap_has_none() {
    let map = at("<style>.sr { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0) }
         .box { position: relative; width: 200px; height: 30px; background: gray; margin: 9px }</style>
         <div class=box><div class=sr><input type=range aria-label=Volume value=20></div></div>
         <div class=box><input class=sr type=checkbox aria-label=Loop></div>
         <div class=box><input type=file aria-label=Cover tabindex=-1 style='width: 0; height: 0; opacity: 0'></div>
         <div class=box><input class=sr aria-label=Website><input class=sr type=checkbox tabindex=-1 aria-label=Robot></div>")
    .look();
    assert_has(&map, &["slider: Volume (type) = 20", "checkbox: Loop (click, unchecked)", "button: Cover (upload)"]);
    assert_lacks(&map, &["Website", "Robot"]);
}

#[test]
fn items_that_share_a_tab_stop_or_a_distant_listener_have_refs() {
    let mut client = at("<ul><li><span class=file tabindex=0>one.txt</span><li><span class=file tabindex=-1>two.txt</span></ul>
         <h2 tabindex=-1>Seats</h2><p><span class=seat>Aisle</span> <span class=seat>Window</span> <span class=note>Taken</span>
         <script>document.onclick = event => { if (event.target.classList.contains('seat')) document.title = 'seat' }</script>");
    let mut found = lines_of(&mut client, "button");
    found.sort();
    assert_eq!(found, ["Aisle", "Window", "one.txt", "two.txt"].map(|name| format!("button: {name} (click)")));
}

#[test]
fn a_board_has_refs_for_its_cards_and_columns_wherever_its_listeners_are() {
    let map = at("<style>.board { display: flex } .column { width: 200px; min-height: 99px }</style>
         <div class=board><div class=column><b>Open</b><div><div draggable=true>Sweep</div></div></div><div class=column><b>Shut</b><div></div></div></div>
         <div><h2>Queue</h2><ul id=queue><li>Dust<li>Mop</ul></div>
         <svg width=200 height=60><g style='cursor: move'><rect id=shape width=120 height=40 fill=tan /><text x=9 y=25>Timer</text></g></svg>
         <script>queue.onpointerdown = queue.ondragover = shape.onmousedown = () => {}</script>")
    .look();
    assert_has(
        &map,
        &["listitem: Sweep (drag)", "group: Open (drop here)", "group: Shut (drop here)", "group: Queue (drop here)"],
    );
    assert_has(&map, &["button: Mop (click, drag)", "button: Timer (click, drag)"]);
}

#[test]
fn an_item_is_pressed_by_its_link_and_a_canvas_through_its_bare_layer() {
    let mut client = at(&format!(
        "<ul role=tree><li role=treeitem id=branch style='padding: 9px'><a href=#x id=boats>Boats</a>
         <ul role=group><li role=treeitem><a href=#y id=sloop>Sloop</a></ul></ul>
         <div role=tab id=tab>Draft <i title='Close Draft' id=close style='padding: 0 9px'></i></div>
         <div style='position: relative'><canvas aria-label=Chart width=200 height=100></canvas>
         <div id=layer onclick='' style='position: absolute; top: 0; width: 200px; height: 100px'></div></div>
         <script>layer.parentNode.onpointermove = () => {{}}</script>{REPORT}"
    ));
    for control in ["treeitem: Boats", "treeitem: Sloop", "tab: Draft", "button: Close Draft", "img: Chart"] {
        client.click(control);
    }
    assert_eq!(client.title(), "boats;sloop;tab;close;layer;");
}

#[test]
fn what_opens_a_menu_stays_a_control_while_it_is_open_but_a_mere_wrapper_is_none() {
    let mut client =
        at("<div onclick='' style='cursor: pointer'>File<div role=menu><div role=menuitem>Open</div></div></div>
         <div onclick=''><div role=menu><div role=menuitem>Cut</div></div></div>
         <div onclick=''><div role=dialog><button>Agree</button></div></div>");
    let mut found = lines_of(&mut client, "button");
    found.sort();
    assert_eq!(found, ["button: Agree (click)", "button: File (click)"]);
}
