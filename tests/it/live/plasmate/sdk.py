"""Usage: sdk.py PROGRAM CASE. Serves its own pages on loopback."""

import asyncio
import faulthandler
import json
import os
import socket
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from plasmate import AsyncPlasmate, Plasmate
from plasmate.query import find_by_id, find_by_role, find_by_tag, find_by_text, find_interactive, flat_elements
from plasmate.types import Som

PROGRAM, CASE = sys.argv[1:]
forbidden = socket.create_server(("127.0.0.1", 0))
SHUT = f"http://localhost:{forbidden.getsockname()[1]}/"

PAGES = {
    "/shop": """<title>Shop</title><nav><a href=cart>Cart</a></nav><main><h1>Pots</h1><p id=late></p>
        <details><summary>Care</summary>By hand.</details><div id=host></div><iframe src=/frame></iframe>
        <div style="cursor: pointer" id=like>Like</div>
        <form action=/ordered><label>Name <input name=name value=Nobody></label><label>Note <input name=note value=x></label>
        <label>Glaze <select name=glaze><option value=a>Ash<option value=s>Salt</select></label>
        <label><input type=checkbox name=gift> Gift</label><button class=btn-primary>Order</button></form>
        <p style="margin-top: 3000px">End</main>
        <script>late.textContent = 'Fresh from the kiln'; like.addEventListener('click', () => document.title = 'Liked');
        host.attachShadow({mode: 'open'}).innerHTML = '<button>Wrap</button>'</script>""",
    "/frame": "<base href=/parts/><a href=terms>Terms</a>",
    "/ordered": "<title>Ordered</title><p>Thank you",
    "/cart": """<title>Cart</title><ul>%s</ul><button onclick="if (confirm('All?')) document.title = 'Emptied'">Empty</button>"""
    % "".join(f"<li>{pot} <button onclick='this.parentNode.remove()'>Remove</button>" for pot in ["Squat", "Tall", "Round"]),
    "/long": "<title>Long</title><main>%s<button onclick=\"document.title = 'Read'\">Done</button></main>"
    % "".join(f"<p>Paragraph {number} says that “clay” is fired twice, and then left to cool for a day." for number in range(1200)),
    "/login": """<title>Login</title><label>Password <input type=password oninput="echo.textContent = this.value"></label><p id=echo>""",
    "/probing": f"""<title>Probing</title><img src={SHUT}image><iframe src={SHUT}frame></iframe><a href={SHUT}link>Follow</a>
        <script>fetch('{SHUT}fetch')</script>""",
}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.split("?")[0]
        page = f"<title>{self.headers['Cookie']}</title><p>Cookies" if path == "/cookies" else PAGES.get(path)
        self.send_response(302 if path == "/bounce" else 200 if page else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Location", SHUT)
        if path == "/ordered":
            self.send_header("Set-Cookie", "order=7")
        self.end_headers()
        self.wfile.write((page or "<p>Not here").encode())

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
threading.Thread(target=server.serve_forever, daemon=True).start()
SITE = f"http://127.0.0.1:{server.server_port}"


def start(client=Plasmate, **variables):
    os.environ.update({f"PAGELENS_{name}": value for name, value in {"ALLOW_LOCAL": "1", **variables}.items()})
    return client(binary=PROGRAM)


def controls(som, name):
    named = find_interactive(Som.model_validate(som))
    return [element.id for element in named if name in (element.text, element.label)]


def control(som, name):
    (only,) = controls(som, name)
    return only


def refusal(call, *arguments, **named):
    try:
        answer = call(*arguments, **named)
    except RuntimeError as error:
        return str(error)
    raise AssertionError(f"not refused: {answer}")


def the_sdk_orders_a_pot():
    with start(ALLOW_EVALUATE="1") as browser:
        opened = browser.open_page(f"{SITE}/shop")
        session, som = opened["session_id"], opened["som"]
        assert (opened["title"], opened["regions"]) == ("Shop", som["regions"])
        parsed = Som.model_validate(som)
        assert find_by_role(parsed, "form")[0].action == "/ordered"
        assert find_by_id(parsed, control(som, "Order")).hints == ["primary"]
        assert find_by_id(parsed, control(som, "Terms")).attrs.href == f"{SITE}/parts/terms"
        assert control(som, "Wrap") and control(som, "Order") == control(browser.fetch_page(f"{SITE}/shop"), "Order")

        def act(tool, name, **arguments):
            return browser._call_tool(tool, {"session_id": session, "element_id": control(som, name), **arguments})

        assert act("click", "Like")["title"] == "Liked"
        assert find_by_id(Som.model_validate(act("toggle", "Care")), control(som, "Care")).hints == ["expanded"]
        act("type_text", "Name", text="Ada")
        act("type_text", "Name", text=" King", append=True)
        act("clear", "Note")
        act("select_option", "Glaze", value="Salt")
        act("toggle", "Gift")
        scroll = lambda **arguments: browser._call_tool("scroll", {"session_id": session, **arguments})["scroll_position"]
        assert scroll(direction="Bottom") > 2000 and scroll(direction="top") == 0 and scroll() == 300
        assert "Ash" in refusal(act, "select_option", "Glaze", value="Tin")
        assert "No control" in refusal(browser.click, session, find_by_tag(parsed, "heading")[0].id)

        assert browser.evaluate(session, "({n: [1, 2.5], title: document.title})") == {"result": {"n": [1, 2.5], "title": "Liked"}}
        for script, value in [("'7'", "7"), ("1 + 1", 2), ("void 0", None), ("Promise.resolve(true)", True)]:
            assert browser.evaluate(session, script) == {"result": value}
        assert "nothing is not defined" in refusal(browser.evaluate, session, "nothing")

        assert browser.click(session, control(som, "Order"))["url"] == f"{SITE}/ordered?name=Ada+King&note=&glaze=s&gift=on"
        browser.close_page(session)
        assert "Session not found" in refusal(browser.click, session, control(som, "Order"))
        process = browser._process
    assert process.returncode == 0


async def the_async_sdk_acts_and_is_told_of_a_cut():
    async with start(AsyncPlasmate) as browser:
        opened = await browser.open_page(f"{SITE}/long")
        assert "elements dropped" in flat_elements(Som.model_validate(opened["som"]))[-1].text
        assert (await browser.click(opened["session_id"], control(opened["som"], "Done")))["title"] == "Read"
        await browser.close_page(opened["session_id"])
        assert find_by_text(Som.model_validate(await browser.fetch_page(f"{SITE}/long")), "truncated")
        assert (await browser.extract_text(f"{SITE}/long")).endswith("more characters]")
        assert (await browser.fetch_page(f"{SITE}/ordered"))["title"] == "Ordered"


def an_id_never_passes_to_another_control():
    with start() as browser:
        opened = browser.open_page(f"{SITE}/cart")
        session, (squat, tall, round_) = opened["session_id"], controls(opened["som"], "Remove")
        again = browser._call_tool("navigate_to", {"session_id": session, "url": f"{SITE}/cart"})
        assert (again.pop("session_id"), controls(again, "Remove")) == (session, [squat, tall, round_])
        assert controls(browser.click(session, squat), "Remove") == [tall, round_]
        assert "gone" in refusal(browser.click, session, squat)
        left = browser.click(session, round_)
        assert controls(left, "Remove") == [tall] and "Tall" in json.dumps(left)

        # The same hashes, for other rows.
        PAGES["/cart"] = PAGES["/cart"].replace("Remove</button>", "Remove</button> £5")
        other = browser._call_tool("navigate_to", {"session_id": session, "url": f"{SITE}/cart"})
        del other["session_id"]
        assert not {squat, tall, round_} & set(controls(other, "Remove"))
        refusal(browser.click, session, tall)

        asking = browser.click(session, control(other, "Empty"))
        assert find_by_text(Som.model_validate(asking), "All?")
        assert browser.click(session, control(asking, "OK"))["title"] == "Emptied"


def pages_are_read_whole_or_within_a_budget():
    with start() as browser:
        if sys.platform == "linux":
            assert browser.fetch_page(f"{SITE}/long")["meta"]["element_count"] == 1201
        cut = browser.fetch_page(f"{SITE}/long", budget=500)
        assert len(json.dumps(cut, separators=(",", ":"), ensure_ascii=False)) <= 2000
        assert control(cut, "Done") and "budget of 500 tokens" in flat_elements(Som.model_validate(cut))[-1].text
        assert "truncated" in json.dumps(browser.fetch_page(f"{SITE}/long", budget=1))

        assert "Fresh" in json.dumps(browser.fetch_page(f"{SITE}/shop"))
        assert "Fresh" not in json.dumps(browser.fetch_page(f"{SITE}/shop", javascript=False))
        assert browser.extract_text(f"{SITE}/shop").startswith("Shop\n\nCart\nPots\nFresh from the kiln\n")
        assert browser.extract_text(f"{SITE}/shop", max_chars=11) == "Shop\n\nCart…"
        part = {"url": f"{SITE}/shop", "selector": "nav"}
        assert [region["id"] for region in browser._call_tool("fetch_page", part)["regions"]] == ["r_navigation"]
        assert browser._call_tool("extract_text", part) == "Cart"
        assert browser._call_tool("extract_links", {"url": f"{SITE}/shop"}) == f"{SITE}/cart\n{SITE}/parts/terms"
        missed = browser._rpc("tools/call", {"name": "fetch_page", "arguments": {**part, "selector": "table"}})
        assert "matches nothing" in missed["content"][1]["text"]
        assert "status 404" in refusal(browser.fetch_page, f"{SITE}/missing")
        assert "unknown field `selecter`" in refusal(browser._call_tool, "fetch_page", {"url": SITE, "selecter": "nav"})


def sessions_are_apart_and_limited():
    with start(MAX_SESSIONS="2") as browser:
        assert "status 404" in refusal(browser.open_page, f"{SITE}/missing")
        first, second = browser.open_page(f"{SITE}/ordered"), browser.open_page(f"{SITE}/cookies")
        own = browser._call_tool("navigate_to", {"session_id": first["session_id"], "url": f"{SITE}/cookies"})
        assert [own["title"], second["title"], browser.fetch_page(f"{SITE}/cookies")["title"]] == ["order=7", "None", "None"]
        assert "PAGELENS_MAX_SESSIONS" in refusal(browser.open_page, f"{SITE}/cart")
        assert "PAGELENS_ALLOW_EVALUATE=1" in refusal(browser.evaluate, first["session_id"], "1")
        browser.close_page(first["session_id"])
        assert browser.open_page(f"{SITE}/cart")["title"] == "Cart"


def a_forbidden_address_stays_shut():
    with start(DENY_HOST="localhost", ALLOW_EVALUATE="1") as browser:
        for url in [SHUT, f"{SITE}/bounce"]:
            for call in [browser.fetch_page, browser.extract_text, browser.open_page]:
                assert "--deny-host" in refusal(call, url)
            assert "--deny-host" in refusal(browser.fetch_page, url, javascript=False)
        for javascript in [True, False]:
            assert "http" in refusal(browser.fetch_page, f"file://{os.path.abspath(__file__)}", javascript=javascript)
        opened = browser.open_page(f"{SITE}/probing")
        session = opened["session_id"]
        browser.evaluate(session, f"fetch('{SHUT}').then(() => 1, () => 0)")
        assert "--deny-host" in refusal(browser.click, session, control(opened["som"], "Follow"))
    forbidden.setblocking(False)
    try:
        forbidden.accept()
    except BlockingIOError:
        return
    raise AssertionError("the forbidden listener was reached")


def secrets_stay_masked():
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write("secrets: {PASS: {value: otter-7788, hosts: [127.0.0.1]}}")
        file.flush()
        with start(SECRETS=file.name, ALLOW_EVALUATE="1") as browser:
            opened = browser.open_page(f"{SITE}/login")
            field = {"session_id": opened["session_id"], "element_id": control(opened["som"], "Password")}
            for typed, value in [("{{secret:PASS}}", "otter-7788"), ("heron-1234", "heron-1234")]:
                som = browser._call_tool("type_text", {**field, "text": typed})
                assert browser.evaluate(opened["session_id"], "echo.textContent.length") == {"result": 10}
                echo = browser.evaluate(opened["session_id"], "[echo.textContent]")
                assert value not in json.dumps([som, echo]), [som, echo]


def a_log_that_nobody_reads_holds_nothing_up():
    with start(LOG="trace") as browser:
        for _ in range(4):
            assert browser.fetch_page(f"{SITE}/long", javascript=False)["title"] == "Long"
        process = browser._process
    assert len(process.stderr.read()) > 30_000, "the pipe was not filled"


# The SDK waits for ever, so a hang must end the test.
faulthandler.dump_traceback_later(300, exit=True)
outcome = globals()[CASE]()
if outcome:
    asyncio.run(outcome)
