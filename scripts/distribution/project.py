"""What the packages say of the project. As a program, prints one such fact."""

import platform
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OLDEST_GLIBC = (2, 28)


def declared(field: str) -> str:
    """A field of CMake's project()."""
    text = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    match = re.search(rf'^project\([^)]*\b{field} (?:"([^"]*)"|([^\s)]+))', text, re.M)
    if not match:
        sys.exit(f"CMakeLists.txt declares no {field}")
    return match[1] or match[2]


def wheel_stem() -> str:
    return f"cuda_tidy-{declared('VERSION')}"


def wheel_tag(portable: bool) -> str:
    system = "manylinux_{}_{}".format(*OLDEST_GLIBC) if portable else "linux"
    return f"py3-none-{system}_{platform.machine()}"


def metadata() -> str:
    return (
        "Metadata-Version: 2.1\n"
        "Name: cuda-tidy\n"
        f"Version: {declared('VERSION')}\n"
        f"Summary: {declared('DESCRIPTION')}\n"
        "Classifier: License :: OSI Approved :: Apache Software License\n"
        "Classifier: Operating System :: POSIX :: Linux\n"
        "Description-Content-Type: text/markdown\n"
        "\n" + (ROOT / "README.md").read_text(encoding="utf-8")
    )


if __name__ == "__main__":
    facts = {
        "version": declared("VERSION"),
        "glibc": "{}.{}".format(*OLDEST_GLIBC),
        "wheel": f"{wheel_stem()}-{wheel_tag(portable=True)}.whl",
    }
    print(facts[sys.argv[1]])
