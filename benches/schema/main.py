"""Measures extraction by a JSON Schema on saved pages: how many values are right, wrong and missing.

main.py PAGELENS CORPUS tuning|held [--misses] [--suite SUITE]

CORPUS has a folder for each suite, with `labels.jsonl` and `pages/ID.html.gz`. `schemas/` has a schema for each, and
`labels.jsonl` the labels of the properties that no map has, where an empty list says that the page gives no one value.
"""

import argparse
import hashlib
import json
import re
import shlex
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

HERE = Path(__file__).parent
Json = dict[str, Any]
Test = Callable[[Any, Any], bool]


@dataclass(frozen=True)
class Check:
    """One property of one page. With nothing accepted, any value is wrong."""

    name: str
    got: Any
    accepted: list[Any]
    is_same: Test

    def verdict(self) -> str:
        if self.got is None:
            return "missing" if self.accepted else "rightly absent"
        return "right" if any(self.is_same(self.got, wanted) for wanted in self.accepted) else "wrong"


def half(address: str) -> str:
    host = (urlsplit(address).hostname or "").removeprefix("www.")
    return "held" if hashlib.sha256(host.encode()).digest()[0] % 2 else "tuning"


def words(text: object) -> list[str]:
    return re.findall(r"\w+", str(text).casefold())


def same_words(got: object, wanted: object) -> bool:
    return words(got) == words(wanted)


def same_name(got: object, wanted: object) -> bool:
    shorter, longer = sorted(("".join(words(got)), "".join(words(wanted))), key=len)
    return bool(shorter) and shorter in longer and len(shorter) >= 0.6 * len(longer)


def same_number(got: float, wanted: float | str) -> bool:
    return abs(got - float(wanted)) <= 1e-4 * float(wanted)


def same_lines(got: list[str], wanted: list[str]) -> bool:
    """Whether their word F1 is 0.9 or more."""
    ours, theirs = Counter(words(" ".join(got))), Counter(words(" ".join(wanted)))
    return 2 * (ours & theirs).total() >= 0.9 * (ours.total() + theirs.total())


def same_value(got: object, wanted: object) -> bool:
    return same_number(got, str(wanted)) if isinstance(got, int | float) else same_words(got, wanted)


def labelled(name: str, data: Json, wanted: object, is_same: Test) -> Iterator[Check]:
    """These sets leave out what their labellers did not look for, so no label is no check."""
    if wanted:
        yield Check(name, data.get(name), [wanted], is_same)


def products(label: Json, data: Json) -> Iterator[Check]:
    yield Check("current_price", data.get("current_price"), label["price"], same_number)
    yield Check("product_code", data.get("product_code"), label["sku"], same_words)
    states = [state == "in_stock" for state in label["availability"]]
    yield Check("is_in_stock", data.get("is_in_stock"), states, same_words)
    if label["brand"]:
        yield Check("brand_name", data.get("brand_name"), label["brand"], same_name)


def recipes(label: Json, data: Json) -> Iterator[Check]:
    yield from labelled("recipe_title", data, label["name"], same_name)
    yield from labelled("ingredient_list", data, label["ingredients"], same_lines)
    yield from labelled("directions", data, label["steps"], same_lines)
    yield from labelled("total_time_minutes", data, label["total_minutes"], same_number)


def articles(label: Json, data: Json) -> Iterator[Check]:
    yield from labelled("articleTitle", data, label["title"], same_name)
    yield from labelled("writtenBy", data, " ".join(label["authors"] or []), same_name)
    yield from labelled("publishedAt", data, label["date"], same_words)


def shops(label: Json, data: Json) -> Iterator[Check]:
    truth = label["truth"]
    yield from labelled("product_name", data, truth.get("name"), same_name)
    yield from labelled("sale_price", data, truth.get("price"), same_number)
    yield from labelled("list_price", data, truth.get("original_price"), same_number)
    yield from labelled("currency_code", data, truth.get("currency"), same_words)
    for item in truth.get("items", []):
        twins = [own for own in data.get("products", []) if same_name(own.get("title"), item["name"])]
        if "price" in item:
            costs = [own["cost"] for own in twins if "cost" in own]
            nearest = min(costs, key=lambda cost: abs(cost - float(item["price"])), default=None)
            yield Check("products.*.cost", nearest, [item["price"]], same_number)


SUITES = {"products": products, "shops": shops, "recipes": recipes, "articles": articles}


def lines_of(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def extract(program: str, folder: Path, labels: list[Json]) -> dict[str, Json]:
    """The extraction of each page, by its id. A page that is refused has none."""
    jobs = [{"id": x["id"], "url": x["url"], "file": str(folder / "pages" / f"{x['id']}.html.gz")} for x in labels]
    command = [*shlex.split(program), "map", "--batch", "--schema", str(HERE / "schemas" / f"{folder.name}.json")]
    listed = "".join(json.dumps(job) + "\n" for job in jobs)
    done = subprocess.run(command, input=listed, stdout=subprocess.PIPE, encoding="utf-8")
    return {answer["id"]: answer.get("output", {}) for answer in map(json.loads, done.stdout.strip().split("\n"))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("half", choices=["tuning", "held"])
    parser.add_argument("--suite", choices=SUITES, action="append", help="run only this suite")
    parser.add_argument("--misses", action="store_true", help="print each wrong or missing value")
    options = parser.parse_args()
    further = {(label["suite"], label["id"]): label["values"] for label in lines_of(HERE / "labels.jsonl")}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for suite in options.suite or SUITES:
        folder = options.corpus / suite
        labels = [label for label in lines_of(folder / "labels.jsonl") if half(label["url"]) == options.half]
        outputs = extract(options.program, folder, labels)
        print(f"{suite}: {len(labels)} pages")
        for label in labels:
            data = outputs[label["id"]].get("data", {})
            checks = [(suite, check) for check in SUITES[suite](label, data)]
            for name, accepted in further.get((suite, label["id"]), {}).items():
                checks.append((f"{suite}, model-labelled", Check(name, data.get(name), accepted, same_value)))
            for group, check in checks:
                counts[f"{group}: {check.name}"][check.verdict()] += 1
                if options.misses and check.verdict() in ("wrong", "missing"):
                    print(f"  {label['id']} {check.name}: {check.got!r:.80}, not {check.accepted!r:.80}")
    for name, count in sorted(counts.items()):
        print(
            name,
            *(f"{count[verdict]} {verdict}" for verdict in ("right", "wrong", "missing", "rightly absent")),
            sep=" | ",
        )


if __name__ == "__main__":
    main()
