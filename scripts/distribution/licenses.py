"""Collects the licences of what the packages link: licenses.py CONDA-PREFIX FOLDER."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any, Dict

LINKED = ["llvmdev", "clangdev", "libz3", "zlib", "zstd-static", "libstdcxx", "libgcc"]
INTRODUCTION = """\
The programs link these packages of conda-forge, whose recipes name their sources.
The licences of each are in the folder of its name.

"""


def collect(prefix: Path, folder: Path) -> None:
    records: Dict[str, Any] = {}
    for path in prefix.glob("conda-meta/*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        records[record["name"]] = record

    def cached(name: str) -> Path:
        return Path(records[name]["extracted_package_dir"], "info", "licenses")

    index = INTRODUCTION
    for name in LINKED:
        record = records[name]
        texts = [path for path in cached(name).rglob("*") if path.is_file()]
        texts += [prefix / file for file in record["files"] if file.startswith("share/licenses/")]
        if not texts:
            sys.exit(f"{name} has no licence file")
        if record["license"].startswith("GPL-3.0"):
            # GCC's packages hold only the exception to it.
            texts.append(cached("binutils") / "COPYING3")
        (folder / name).mkdir(parents=True)
        for text in texts:
            shutil.copy(text, folder / name)
        index += f"{name} {record['version']} {record['build']}: {record['license']}\n"
    (folder / "README").write_text(index, encoding="utf-8")


def main(prefix: Path, folder: Path) -> None:
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    collect(prefix, partial)
    partial.rename(folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
