"""Measures pagelens and its peers in one run, and prints a Markdown table."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import live
import offline
from offline import BATCH_JOBS, ROOT, SCALING_JOBS
from pages import pages_in

import crawl
import shell

FIXTURES = ROOT / "tests/pages"
MORE_PACKS = 1_000
PEERS = {"playwright": "Playwright MCP", "pagemap": "PageMap", "bare": "a bare load and snapshot"}
LIVE_ROWS = {
    "ready": ("Start, up to the tool list", "ms"),
    "first_map": ("Start, up to the first map", "ms"),
    "navigate_map": ("Open a page and map it", "ms"),
    "same_template": ("The next page of the same template", "ms"),
    "map_again": ("Map it again", "ms"),
    "click_seen": ("Click and see the result", "ms"),
    "peak": ("Peak memory, without the browser", "MB"),
    "map_tokens": ("A map", "tokens"),
    "tools_tokens": ("The tool list", "tokens"),
}


def row(work: str, ours: float, other: str, theirs: float, unit: str) -> str:
    figures = [f"{value:,.{1 if value < 100 else 0}f} {unit}" for value in (ours, theirs)]
    return f"| {work} | {figures[0]} | {other} | {figures[1]} | {ours / theirs:.2f} |"


def file_rows(articles: Path, products: Path, packs: Path) -> Iterator[str]:
    times = offline.one_thread(articles, packs)
    yield row("Map an article", times["map"], "a bare `scraper` parse", times["bare_parse"], "ms")
    yield row("Plain text of an article", times["plain"], "rs-trafilatura", times["rs_trafilatura"], "ms")
    yield row(f"Map with {MORE_PACKS:,} more site packs", times["map_with_more_packs"], "without", times["map"], "ms")
    ours = offline.one_thread(products, packs)["map"]
    yield row("Map a product page", ours, "PageMap offline", offline.pagemap(pages_in(products)), "ms")


def batch_rows(pagelens: Path, articles: Path, packs: Path) -> Iterator[str]:
    one, two = (offline.batch(pagelens, pages_in(articles), SCALING_JOBS, cores)[0] for cores in (1, 2))
    yield row(f"{SCALING_JOBS:,} articles in a batch on two cores", two, "one core", one, "s")
    peaks = offline.batch(pagelens, pages_in(FIXTURES), BATCH_JOBS, 2)[1]
    yield row(f"Peak memory after {BATCH_JOBS:,} jobs", peaks[-1], f"after {BATCH_JOBS // 10:,}", peaks[0], "MB")
    reload = offline.reload(pagelens, packs)
    work = f"Reload a changed site pack ({reload['one_renewed']} compiled)"
    yield row(work, reload["one_ms"], f"all {reload['all_renewed']:,}", reload["all_ms"], "ms")


def live_rows(pagelens: Path, products: Path, count: int, folder: Path) -> Iterator[str]:
    pages = pages_in(products)
    spaced = [pages[index * len(pages) // count] for index in range(count)]
    results = live.measure(pagelens, Path(os.environ["PEERS"]), spaced, folder)
    for key, (work, unit) in LIVE_ROWS.items():
        for peer in (peer for peer in PEERS if key in results[peer]):
            yield row(work, results["pagelens"][key], PEERS[peer], results[peer][key], unit)


def shell_rows(pagelens: Path, products: Path, folder: Path) -> Iterator[str]:
    folder.mkdir()
    by_shell, by_mcp = shell.measure(pagelens, pages_in(products)[0], folder)
    for key, ours in by_shell.items():
        yield row(f"{LIVE_ROWS[key][0]}, by a shell command", ours, "over MCP", by_mcp[key], "ms")


def crawl_rows(pagelens: Path, folder: Path) -> Iterator[str]:
    ours, theirs = crawl.measure(pagelens, folder)
    work = f"Crawl {crawl.PAGES:,} static pages to Markdown"
    yield row(work, crawl.PAGES / ours, "crawl4ai", crawl.PAGES / theirs, "s")


def main() -> None:
    parser = argparse.ArgumentParser("benches/side-by-side", description=__doc__)
    parser.add_argument("--articles", type=Path, default=FIXTURES, metavar="DIR", help="pages of any kind")
    parser.add_argument("--products", type=Path, default=FIXTURES, metavar="DIR", help="product pages")
    parser.add_argument("--live-pages", type=int, default=12, metavar="N", help="how many of those open in Chromium")
    parser.add_argument("--only", choices=["files", "batch", "crawl", "live", "shell"], help="one part of the table")
    options = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    pagelens = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/pagelens"
    articles, products = options.articles.resolve(), options.products.resolve()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        packs = Path(scratch, "packs")
        offline.write_site_packs(packs, MORE_PACKS)
        parts = {
            "files": file_rows(articles, products, packs),
            "batch": batch_rows(pagelens, articles, packs),
            "crawl": crawl_rows(pagelens, Path(scratch, "crawl")),
            "live": live_rows(pagelens, products, options.live_pages, Path(scratch)),
            "shell": shell_rows(pagelens, products, Path(scratch, "shell")),
        }
        print("| Work | pagelens | Against | Its figure | Ratio |\n|---|--:|---|--:|--:|")
        for name in [options.only] if options.only else parts:
            for line in parts[name]:
                print(line, flush=True)


if __name__ == "__main__":
    main()
