"""Makes the programs of a prefix self-contained: binaries.py PREFIX LIBRARY-FOLDER."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import List

from .project import OLDEST_GLIBC

BUNDLED = "lib/cuda-tidy"
RUN_PATH = f"$ORIGIN/../{BUNDLED}"
GLIBC_LIBRARY = re.compile(r"(lib(c|m|dl|rt|pthread)|ld-linux[\w-]*)\.so\.\d")


class Binary:
    """What an ELF file asks of the dynamic loader."""

    def __init__(self, path: Path) -> None:
        text = subprocess.check_output(
            ["readelf", "--wide", "--dynamic", "--version-info", str(path)],
            env={**os.environ, "LC_ALL": "C"},
            encoding="utf-8",
        )
        self.path = path
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", text)
        self.libraries = [name for name in needed if not GLIBC_LIBRARY.fullmatch(name)]
        self.run_paths = re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", text)
        self.glibc_versions = re.findall(r"Name: GLIBC_(\S+) +Flags: \S+ +Version:", text)


def is_too_new(glibc_version: str) -> bool:
    """Versions with a name, such as ABI_DT_RELR, are all recent or private."""
    parts = glibc_version.split(".")
    return not parts[0].isdigit() or tuple(map(int, parts[:2])) > OLDEST_GLIBC


def obstacles(prefix: Path) -> List[str]:
    """What keeps the prefix from running on any Linux with the oldest glibc."""
    found = []
    for path in sorted([*prefix.glob("bin/*"), *prefix.glob("lib/**/*.so*")]):
        binary = Binary(path)
        own = RUN_PATH if path.parent.name == "bin" else "$ORIGIN"
        needs = [f"GLIBC_{version}" for version in binary.glibc_versions if is_too_new(version)]
        needs += [
            name
            for name in binary.libraries
            if binary.run_paths != [own] or not (prefix / BUNDLED / name).is_file()
        ]
        found += [f"{path.relative_to(prefix)} needs {need}" for need in sorted(set(needs))]
    return found


def bundle(path: Path, run_path: str, source: Path, bundled: Path) -> None:
    libraries = Binary(path).libraries
    # An RPATH, unlike a RUNPATH, wins over an older C++ library in LD_LIBRARY_PATH.
    change = ["--force-rpath", "--set-rpath", run_path] if libraries else ["--remove-rpath"]
    subprocess.check_call(["patchelf", *change, str(path)])
    for name in libraries:
        copy = bundled / name
        if (source / name).exists() and not copy.exists():
            bundled.mkdir(parents=True, exist_ok=True)
            shutil.copy(source / name, copy)
            subprocess.check_call(["strip", "--strip-unneeded", str(copy)])
            bundle(copy, "$ORIGIN", source, bundled)


def main(prefix: Path, source: Path) -> None:
    for program in prefix.glob("bin/*"):
        bundle(program, RUN_PATH, source, prefix / BUNDLED)
    sys.exit("\n".join(obstacles(prefix)) or None)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
