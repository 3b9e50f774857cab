"""Compares a file's `// expect: CHECK...` markers with what the checks find in it.

The driver, and the plugin in each of Clang's two passes, must report exactly the marked
findings. `// expect(host): CHECK` marks code that only the host pass can see. The driver's
output is printed, for FileCheck.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

MARKER = re.compile(r"// expect(?:\((host|device)\))?: (.+)$")
FINDING = re.compile(r"^(.+?):(\d+):\d+: (?:warning|error): .*\[([\w.-]+)[^\]]*\]$", re.M)
EDIT = re.compile(r"Offset: +(\d+)\s+Length: +\d+\s+ReplacementText: +(.*)")


def marked(source, passes):
    expected = Counter()
    for number, line in enumerate(source.read_text().splitlines(), 1):
        marker = MARKER.search(line)
        if marker and (marker[1] is None or marker[1] in passes):
            expected.update((source.name, number, check) for check in marker[2].split())
    return expected


def compare(label, command, expected, statuses, no_fix):
    """Runs a linter and reports how it departs from the markers."""
    with tempfile.NamedTemporaryFile("r", suffix=".yaml") as exported:
        command = [command[0], f"--export-fixes={exported.name}", *command[1:]]
        run = subprocess.run(command, capture_output=True, text=True)
        edits = EDIT.findall(Path(exported.name).read_text())
    found = Counter((Path(p).name, int(n), check) for p, n, check in FINDING.findall(run.stdout))
    faults = [
        f"{name}:{line}: {label}: {fault} {check}"
        for fault, findings in (("unexpected", found - expected), ("missing", expected - found))
        for name, line, check in sorted(findings.elements())
    ]
    if no_fix:
        faults += [f"{label}: unexpected fix at offset {at}: {text}" for at, text in edits]
    if run.returncode not in statuses:
        faults.append(f"{label} exited {run.returncode}\n{run.stderr}")
    for fault in faults:
        print(fault, file=sys.stderr)
    return not faults, run.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("flags", nargs="*", help="compiler flags, after --")
    parser.add_argument("--plugin", required=True)
    parser.add_argument("--cuda", required=True)
    # Most tests do not bother to fill their buffers.
    parser.add_argument("--checks", default="cuda-*,-cuda-uninitialized-device-memory")
    parser.add_argument("--config", default=Path(__file__).with_name("default.yaml"))
    parser.add_argument("--driver-only", action="store_true", help="for files slow to parse")
    parser.add_argument("--no-fix", action="store_true", help="no finding may offer a fix")
    args = parser.parse_args()

    common = [f"--config-file={args.config}", f"--checks=-*,{args.checks}", str(args.source)]
    common += ["--", "-std=c++17", *args.flags]
    expected = marked(args.source, ("host", "device"))
    driver = ["cuda-tidy", f"--cuda-path={args.cuda}" if args.cuda else "--no-toolkit", *common]
    passed, output = compare("driver", driver, expected, [1 if expected else 0], args.no_fix)
    print(output, end="")

    for side in () if args.driver_only or not args.cuda else ("host", "device"):
        tidy = ["clang-tidy", f"--load={args.plugin}", *common, f"--cuda-path={args.cuda}"]
        tidy += ["-Wno-unknown-cuda-version", f"--cuda-{side}-only"]
        expected = marked(args.source, [side])
        passed &= compare(f"plugin ({side} pass)", tidy, expected, [0], args.no_fix)[0]
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
