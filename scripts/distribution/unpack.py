"""Unpacks a wheel, once, and prints the prefix: unpack.py PATH-OR-ADDRESS CACHE-FOLDER.

This needs no pip, which many systems' Python lacks. As for pip, the wheel's
name may be followed by `#sha256=DIGEST`.
"""

import hashlib
import http.client
import io
import platform
import re
import sys
import tempfile
import urllib.parse
import urllib.request
import zipfile
import zlib
from pathlib import Path

MEMBER = re.compile(r"cuda_tidy-[^/]+\.data/(scripts|data)/(.*[^/])")


def is_address(location: str) -> bool:
    return location.startswith(("https://", "http://"))


def local_path(location: str) -> Path:
    if location.startswith("file://"):
        return Path(urllib.request.url2pathname(urllib.parse.urlsplit(location).path))
    return Path(location).expanduser().absolute()


def identity(location: str) -> str:
    """An address is taken to keep its content, but a file may be replaced."""
    if is_address(location):
        return location
    path = local_path(location)
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns}"


def read(location: str) -> bytes:
    if not is_address(location):
        return local_path(location).read_bytes()
    with urllib.request.urlopen(location, timeout=60) as response:
        return bytes(response.read())


def extract(archive: zipfile.ZipFile, prefix: Path) -> None:
    for entry in archive.infolist():
        member = MEMBER.fullmatch(entry.filename)
        if not member:
            continue
        # ZipFile.extract keeps any name inside the folder.
        entry.filename = f"bin/{member[2]}" if member[1] == "scripts" else member[2]
        path = Path(archive.extract(entry, str(prefix)))
        if member[1] == "scripts":
            path.chmod(0o755)
    if not (prefix / "bin/cuda-tidy").is_file():
        raise ValueError("it does not hold cuda-tidy")
    header = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("/WHEEL"))
    if f"_{platform.machine()}\n".encode() not in header or platform.system() != "Linux":
        raise ValueError(f"it is not for {platform.system()} on {platform.machine()}")


def unpack(wheel: str, cache: Path) -> Path:
    location, _, wanted = wheel.partition("#sha256=")
    key = hashlib.sha256(ascii((identity(location), wanted)).encode()).hexdigest()
    prefix = cache / key[:16]
    if prefix.exists():
        return prefix
    content = read(location)
    digest = hashlib.sha256(content).hexdigest()
    if wanted and digest != wanted.lower():
        raise ValueError(f"its SHA-256 is {digest}")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as partial:
        extract(zipfile.ZipFile(io.BytesIO(content)), Path(partial, "prefix"))
        try:
            Path(partial, "prefix").rename(prefix)
        except OSError:
            # Another run may have been quicker.
            if not prefix.exists():
                raise
    return prefix


def main(wheel: str, cache: str) -> None:
    try:
        print(unpack(wheel, Path(cache)))
    except (OSError, ValueError, http.client.HTTPException, zipfile.BadZipFile, zlib.error) as why:
        sys.exit(f"cuda-tidy set-up: cannot use the wheel '{wheel}': {why}")


if __name__ == "__main__":
    main(*sys.argv[1:])
