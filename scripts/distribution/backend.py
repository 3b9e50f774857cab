"""The build backend (PEP 517) for `pip install` from a checkout or a git URL."""

import io
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Optional

from . import project, wheel

SOURCES = [
    "CHANGELOG.md", "CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml",
    "checks", "docs", "scripts", "test", "tool",
]
STAGE = 'set -euo pipefail; source scripts/packages.sh; stage_for_this_machine "$1"'


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    folder = Path(metadata_directory, f"{project.wheel_stem()}.dist-info")
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_text(project.metadata(), encoding="utf-8")
    return folder.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: Optional[str] = None
) -> str:
    with tempfile.TemporaryDirectory() as prefix:
        if subprocess.call(["bash", "-c", STAGE, "bash", prefix], cwd=project.ROOT):
            sys.exit("cuda-tidy could not be built; see docs/install.md")
        return wheel.write(Path(prefix), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    stem = project.wheel_stem()
    metadata = project.metadata().encode()
    with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
        for name in SOURCES:
            archive.add(
                project.ROOT / name,
                f"{stem}/{name}",
                filter=lambda entry: None if "__pycache__" in entry.name else entry,
            )
        entry = tarfile.TarInfo(f"{stem}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return f"{stem}.tar.gz"
