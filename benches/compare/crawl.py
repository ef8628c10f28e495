"""Crawls one static site to Markdown with pagelens and with crawl4ai, and checks that each got every page."""

import asyncio
import json
import os
import re
import subprocess
import time
from pathlib import Path

from static_site import path_of, served_site

PAGES = 2_000
LAST_LINE = re.compile(r"This is where note (\d+) ends")


def rate(texts: list[str], seconds: float) -> float:
    ends = sorted(int(number) for text in texts for number in LAST_LINE.findall(text))
    if ends != list(range(PAGES)):
        raise SystemExit(f"a crawl gave {len(ends)} whole pages, {len(set(ends))} of them distinct, and not {PAGES}")
    return PAGES / seconds


def by_pagelens(pagelens: Path, origin: str, folder: Path) -> float:
    """From the start address alone, with the program's start, and into a file that a killed crawl could go on with."""
    out = folder / "pages.jsonl"
    flags = ["--engine=http", "--format=markdown", "--allow-local", f"--limit={PAGES}", f"--out={out}"]
    start = time.perf_counter()
    subprocess.run([pagelens, "crawl", origin, *flags], stderr=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - start
    return rate([json.loads(line)["output"] for line in out.read_bytes().splitlines()], seconds)


async def by_crawl4ai(origin: str, folder: Path) -> float:
    """With no browser, cache, log or pause, and every address given. Its import and its start are not counted."""
    os.environ["CRAWL4_AI_BASE_DIRECTORY"] = str(folder)
    os.environ.update(CRAWL4AI_NO_CLOUD_NOTICE="1", LITELLM_LOCAL_MODEL_COST_MAP="True")
    from crawl4ai import AsyncWebCrawler, BrowserConfig, CacheMode, CrawlerRunConfig, SemaphoreDispatcher
    from crawl4ai.async_crawler_strategy import AsyncHTTPCrawlerStrategy

    config = CrawlerRunConfig(cache_mode=CacheMode.DISABLED, verbose=False)
    addresses = [origin + path_of(number) for number in range(PAGES)]
    strategy = AsyncHTTPCrawlerStrategy(max_connections=16)
    async with AsyncWebCrawler(crawler_strategy=strategy, config=BrowserConfig(verbose=False)) as crawler:
        start = time.perf_counter()
        results = await crawler.arun_many(addresses, config, dispatcher=SemaphoreDispatcher(semaphore_count=16))
        seconds = time.perf_counter() - start
    return rate([str(result.markdown) for result in results], seconds)


def measure(pagelens: Path, folder: Path) -> tuple[float, float]:
    """The pages a second of each."""
    folder.mkdir()
    with served_site(PAGES) as origin:
        return by_pagelens(pagelens, origin, folder), asyncio.run(by_crawl4ai(origin, folder))
