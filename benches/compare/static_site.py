"""A made-up site of static articles, and a loopback server for it that costs little beside a crawler."""

import asyncio
import random
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Process

PER_SECTION = 50
WORDS = (
    "the a of and to in is that for with as on by from which river harbour winter garden signal engine forest bridge "
    "keeper lantern measure season village timber current survey stone market weather repair journey carries holds "
    "follows returns gathers slowly early narrow quiet northern older"
)
SHEET = b"body{margin:0;font:16px serif}nav a{padding:4px}.menu .more{display:none}aside{float:right;width:20%}"


def path_of(number: int) -> str:
    return f"/notes/{number // PER_SECTION}/note-{number}.html" if number else "/"


def page(number: int, count: int) -> bytes:
    """It links to each section's first page, and to all of its own section."""
    chance, vocabulary = random.Random(number), WORDS.split()

    def words(length: int) -> str:
        return " ".join(chance.choices(vocabulary, k=length)).capitalize()

    def links(numbers: range) -> str:
        return "".join(f'<li class="entry"><a href="{path_of(own)}">{words(3)}</a></li>' for own in numbers)

    def part() -> str:
        link = f'<a href="{path_of(chance.randrange(count))}">{words(2)}</a>'
        texts = (f"{words(22)}. {words(14)}, {link}. <em>{words(4)}</em>. {words(20)}." for _ in range(3))
        paragraphs = "".join(f"<p>{text}</p>" for text in texts)
        return f"<h2>{words(4)}</h2>{paragraphs}<ul>{''.join(f'<li>{words(8)}</li>' for _ in range(3))}</ul>"

    first, title = number - number % PER_SECTION, f"{words(4)} {number}"
    rows = "".join(f"<tr><td>{words(2)}</td><td>{chance.randrange(900)}</td></tr>" for _ in range(5))
    return f"""<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<link rel="stylesheet" href="/site.css"></head>
<body><header><nav class="menu"><ul>{links(range(0, count, PER_SECTION))}</ul></nav></header>
<main><article><h1>{title}</h1>{"".join(part() for _ in range(4))}
<table><tr><th>Place</th><th>Count</th></tr>{rows}</table>
<p>This is where note {number} ends.</p></article></main>
<aside><ul>{links(range(first, min(first + PER_SECTION, count)))}</ul></aside>
<footer><p>{words(12)}</p></footer></body></html>""".encode()


def answer(status: str, kind: str, body: bytes) -> bytes:
    head = f"HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


async def serve(listener: socket.socket, answers: dict[bytes, bytes]) -> None:
    absent = answer("404 Not Found", "text/plain", b"Not found")

    async def visit(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                writer.write(answers.get((await reader.readuntil(b"\r\n\r\n")).split()[1], absent))
        writer.close()

    await (await asyncio.start_server(visit, sock=listener)).serve_forever()


@contextmanager
def served_site(count: int) -> Iterator[str]:
    """Gives the origin."""
    answers = {path_of(number).encode(): answer("200 OK", "text/html", page(number, count)) for number in range(count)}
    answers[b"/site.css"] = answer("200 OK", "text/css", SHEET)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = Process(target=lambda: asyncio.run(serve(listener, answers)), daemon=True)
        server.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.terminate()
