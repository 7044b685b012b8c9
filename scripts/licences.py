#!/usr/bin/env python3
"""Prints the licences of the crates that go into a build, which must ship with it.

The arguments are those of `cargo tree`, such as `--target TARGET --features python`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

NOTICE = re.compile("licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def main(*flags: str) -> None:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *flags)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features"))
    for crate in metadata["packages"]:
        if (crate["name"], f"v{crate['version']}") not in linked:
            continue
        print(f"{'=' * 79}\n{crate['name']} {crate['version']}: {crate['license']}\n")
        for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
            if NOTICE.match(path.name) and path.is_file():
                print(path.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main(*sys.argv[1:])
