"""Packs an installed prefix as a wheel: wheel.py PREFIX FOLDER.

The wheel holds no Python. Installers put its programs in bin/ and the rest beside
that, so a run starts no interpreter.
"""

import base64
import csv
import hashlib
import io
import stat
import sys
import zipfile
from pathlib import Path
from typing import Iterator, Tuple

from . import binaries, project


def members(prefix: Path, tag: str) -> Iterator[Tuple[str, bytes, bool]]:
    """The name and content of each, and whether it is executable."""
    stem = project.wheel_stem()
    for path in sorted(prefix.rglob("*")):
        if path.is_file():
            inside = path.relative_to(prefix)
            name = f"scripts/{path.name}" if inside.parts[0] == "bin" else f"data/{inside}"
            yield f"{stem}.data/{name}", path.read_bytes(), bool(path.stat().st_mode & stat.S_IXUSR)
    header = f"Wheel-Version: 1.0\nGenerator: cuda-tidy\nRoot-Is-Purelib: false\nTag: {tag}\n"
    yield f"{stem}.dist-info/licenses/LICENSE", (project.ROOT / "LICENSE").read_bytes(), False
    yield f"{stem}.dist-info/METADATA", project.metadata().encode(), False
    yield f"{stem}.dist-info/WHEEL", header.encode(), False


def add(archive: zipfile.ZipFile, name: str, content: bytes, executable: bool) -> None:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFREG | (0o755 if executable else 0o644)) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write(prefix: Path, folder: Path) -> str:
    """Returns the wheel's name, which says manylinux only if the programs bear it out."""
    tag = project.wheel_tag(portable=not binaries.obstacles(prefix))
    wheel = f"{project.wheel_stem()}-{tag}.whl"
    record_name = f"{project.wheel_stem()}.dist-info/RECORD"
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    with zipfile.ZipFile(folder / wheel, "w") as archive:
        for name, content, executable in members(prefix, tag):
            add(archive, name, content, executable)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode()
            rows.writerow([name, "sha256=" + digest.rstrip("="), len(content)])
        rows.writerow([record_name, "", ""])
        add(archive, record_name, record.getvalue().encode(), False)
    return wheel


if __name__ == "__main__":
    write(*map(Path, sys.argv[1:]))
