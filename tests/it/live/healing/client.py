"""Orders through shadow-web's published client, on a page that is redesigned after each map."""

import sys

from playwright.sync_api import sync_playwright
from shadow_web.wrapper import ShadowPage

url, heal_url, chromium = sys.argv[1:]
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
    page = browser.new_page()
    page.goto(url)
    shadow = ShadowPage(page, heal_api_url=heal_url, api_key="key-of-ann", prefer_webmcp=False)

    def sid(label):
        return next(action["id"] for action in shadow.action_map if action.get("label") == label)

    shadow.refresh()
    shadow.fill(sid("Your name"), "Ann")
    for label, redesign in [("Add one more!", "first()"), ("Send this order", "second()")]:
        known = sid(label)
        page.evaluate(redesign)
        shadow.click(known)
    print(page.title())
    browser.close()
