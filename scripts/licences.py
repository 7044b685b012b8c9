#!/usr/bin/env python3
"""Prints the licences of the crates that go into a build, which must ship with it.

The arguments are those of `cargo tree`, such as `--target TARGET --features python`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

NOTICE = re.compile("licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def notices(crate: dict[str, Any]) -> list[str]:
    """The crate's own files, or else the text of the licence that it names."""
    paths = sorted(Path(crate["manifest_path"]).parent.iterdir())
    files = [path for path in paths if NOTICE.match(path.name) and path.is_file()]
    # Boost's licence asks for no notice in machine code.
    if files or crate["license"] == "BSL-1.0":
        return [path.read_text(encoding="utf-8") for path in files]
    if "MIT" not in re.split(" OR |/", crate["license"]):
        sys.exit(f"{crate['name']} has no licence file, and its text is not known here")
    holders = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
    ours = (Path(__file__).parents[1] / "LICENSE-MIT").read_text(encoding="utf-8")
    return [f"Copyright (c) {holders}\n\n{ours[ours.index('Permission is') :]}"]


def main(*flags: str) -> None:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *flags)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features"))
    for crate in metadata["packages"]:
        if (crate["name"], f"v{crate['version']}") not in linked:
            continue
        print(f"{'=' * 79}\n{crate['name']} {crate['version']}: {crate['license']}")
        # The MPL asks that users are told where the source is.
        print(f"Source: {crate['repository'] or 'the crate of this name'}\n")
        print(*notices(crate), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
