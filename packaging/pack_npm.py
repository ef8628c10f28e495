"""Packs for npm, beside the wheels in `target/packages`: each wheel's program, and `pagelens`, which picks one of them.

    python3 packaging/pack_npm.py [REPOSITORY]

`packaging/prepare` comes first. REPOSITORY is the address of the source, for the packages to name.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
PACKAGES = PROJECT / "target/packages"
PREPARED = PROJECT / "target/packaging/npm"

# From the words of a wheel's platform tag to those of Node.js.
SYSTEMS = {"manylinux": "linux", "macosx": "darwin", "win": "win32"}
PROCESSORS = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64", "arm64": "arm64"}


def pack(folder: Path, manifest: dict[str, object]) -> None:
    (folder / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")
    subprocess.run(["npm", "pack", "--silent", "--pack-destination", PACKAGES], cwd=folder, check=True)


def pack_program(wheel: Path, folder: Path, shared: dict[str, object]) -> str:
    tag = re.search(rf"-({'|'.join(SYSTEMS)})[^-]*_({'|'.join(PROCESSORS)})\.whl$", wheel.name)
    if not tag:
        raise SystemExit(f"error: {wheel.name} is for no platform that the npm package knows")
    system, processor = SYSTEMS[tag[1]], PROCESSORS[tag[2]]
    program = folder / ("pagelens.exe" if system == "win32" else "pagelens")
    with zipfile.ZipFile(wheel) as archive:
        [entry] = [entry for entry in archive.namelist() if entry.endswith(f".data/scripts/{program.name}")]
        program.write_bytes(archive.read(entry))
    program.chmod(0o755)
    shutil.copy(PREPARED / "LICENSE", folder)
    name = f"@pagelens/{system}-{processor}"
    platform = {"os": [system], "cpu": [processor]} | ({"libc": ["glibc"]} if system == "linux" else {})
    # Yarn would otherwise keep the program in an archive, where it cannot be started.
    pack(folder, {"name": name, **shared, **platform, "preferUnplugged": True})
    return name


def main(repository: str | None = None) -> None:
    crate = tomllib.loads((PROJECT / "Cargo.toml").read_text())["package"]
    shared = {key: crate[key] for key in ["version", "description", "license"]}
    if repository:
        shared["repository"] = {"type": "git", "url": f"git+{repository}.git"}
    programs = {}
    for wheel in sorted(PACKAGES.glob("*.whl")):
        with tempfile.TemporaryDirectory() as folder:
            programs[pack_program(wheel, Path(folder), shared)] = crate["version"]
    if not programs:
        raise SystemExit(f"error: {PACKAGES} has no wheel; `packaging/build` makes one")
    manifest = json.loads((PREPARED / "package.json").read_text())
    pack(PREPARED, manifest | shared | {"keywords": crate["keywords"], "optionalDependencies": programs})


if __name__ == "__main__":
    main(*sys.argv[1:])
