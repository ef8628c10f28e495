"""Installs the packages in `target/packages` in an empty folder, with no cargo and no network, and uses them."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PACKAGES = PROJECT / "target/packages"
NODE_TOOLS = PROJECT / "target/packaging/node_modules"
UV, UVX = (Path(sysconfig.get_path("scripts"), name) for name in ["uv", "uvx"])
[WHEEL] = PACKAGES.glob("*.whl")
TARBALLS = sorted(PACKAGES.glob("*.tgz"))
SERVER = json.loads((PROJECT / "packaging/server.json").read_text())


class Site(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def run(*command: str | Path, status: int = 0, expect: str = "") -> str:
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=600)
    said = ran.stdout + ran.stderr
    assert ran.returncode == status and expect in said, f"{command} ended with {ran.returncode}:\n{said}"
    return ran.stdout


def serve(*command: str | Path, stop: signal.Signals | None = None) -> None:
    """It answers an MCP `initialize`, and ends well with its input, or on a signal while its input is still open."""
    params = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "ci", "version": "0"}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdin and server.stdout
        print(json.dumps(request), file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["version"] == SERVER["version"]
        if stop:
            server.send_signal(stop)
        else:
            server.stdin.close()
        assert server.wait(timeout=60) == 0


def check_runner(runner: list[str | Path], naming_package: str, cache: Path) -> None:
    serve(*runner, "pagelens", "serve")
    run(*runner, naming_package, "pagelens", "rules", "--version", expect=f"rules {SERVER['version']}")
    run(*runner, "pagelens", "map", "--no-such-flag", status=2, expect="--no-such-flag")
    settings = json.loads(run(*runner, "pagelens", "config", "cursor"))["mcpServers"]["pagelens"]
    shutil.rmtree(cache)
    serve(settings["command"], *settings["args"])
    os.remove(settings["command"])
    print(f"ok {Path(runner[0]).name} serves MCP and reaches rules, and its settings outlive its cache")


def check_wheel(page: str) -> None:
    with zipfile.ZipFile(WHEEL) as wheel:
        [metadata] = [wheel.read(name).decode() for name in wheel.namelist() if name.endswith("/METADATA")]
        assert f"mcp-name: {SERVER['name']} " in metadata and "Requires-Dist" not in metadata, metadata
        assert "pagelens/py.typed" in wheel.namelist()
    check_runner([UVX, "--find-links", PACKAGES], "--from", Path(os.environ["UV_CACHE_DIR"]))

    run(UV, "venv", "venv")
    run(UV, "pip", "install", "--python", "venv", WHEEL)
    print(run(sys.executable, PROJECT / ".ci/checks/installed.py", "venv/bin"), end="")
    print(run("venv/bin/python", "-W", "error", HERE / "client.py", page), end="")

    # Beside LangChain, which only the tools' own Python has.
    run(sys.executable, "-m", "pip", "install", "--no-index", "--target", "beside", WHEEL)
    print(run("env", f"PYTHONPATH=beside:{PROJECT / 'examples'}", sys.executable, HERE / "agent.py", page), end="")


def offer_to_npm(site: str) -> None:
    """Makes the site a registry of our packages, so that npm has to find the program as an optional dependency."""
    for tarball in TARBALLS:
        with tarfile.open(tarball) as archive:
            manifest = json.load(archive.extractfile("package/package.json") or sys.exit(f"{tarball} has no manifest"))
        name, version = manifest["name"], manifest["version"]
        assert not {"scripts", "dependencies"} & set(manifest), manifest
        assert name != "pagelens" or manifest["mcpName"] == SERVER["name"], manifest
        shutil.copy(tarball, "site")
        versions = {version: manifest | {"dist": {"tarball": f"{site}/{tarball.name}"}}}
        listing = Path("site", name)
        listing.parent.mkdir(exist_ok=True)
        listing.write_text(json.dumps({"name": name, "dist-tags": {"latest": version}, "versions": versions}))


def check_npm(page: str) -> None:
    check_runner(["npx", "--yes"], "--package", Path(os.environ["npm_config_cache"]))

    run("npm", "install", "--prefix", ".", "--offline", *TARBALLS)
    launcher = "node_modules/.bin/pagelens"
    for stop in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
        serve(launcher, "serve", stop=stop)
    shutil.copy(HERE / "client.mts", ".")
    options = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"]
    run(NODE_TOOLS / ".bin/tsc", *options, "--typeRoots", NODE_TOOLS / "@types", "client.mts")
    print(run("node", "client.mjs", page), end="")

    [program] = Path("node_modules/@pagelens").glob("*/pagelens")
    program.write_text("#!/bin/sh\nkill -TERM $$\n")
    run(launcher, status=-signal.SIGTERM)

    elsewhere = "data:text/javascript,Object.defineProperty(process, 'arch', {value: 'mips'})"
    run("node", "--import", elsewhere, launcher, "serve", status=1, expect="no program for linux on mips")
    shutil.rmtree("node_modules/@pagelens")
    run(launcher, "serve", status=1, expect="with its optional dependencies")
    print("ok the npm launcher passes signals on both ways, and says why it has no program")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Site, directory=f"{folder}/site")) as server,
    ):
        os.chdir(folder)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        os.environ.update(
            PATH=os.pathsep.join(place for place in os.get_exec_path() if not shutil.which("cargo", path=place)),
            XDG_DATA_HOME=f"{folder}/data",
            PAGELENS_NO_USER_PACKS="1",
            UV_CACHE_DIR=f"{folder}/uv-cache",
            UV_OFFLINE="1",
            UV_PYTHON=sys.executable,
            npm_config_cache=f"{folder}/npm-cache",
            npm_config_registry=site,
            npm_config_audit="false",
            npm_config_update_notifier="false",
        )
        os.mkdir("site")
        shutil.copy(HERE / "shop.html", "site")
        offer_to_npm(site)
        check_wheel(f"{site}/shop.html")
        check_npm(f"{site}/shop.html")
        server.shutdown()


if __name__ == "__main__":
    main()
