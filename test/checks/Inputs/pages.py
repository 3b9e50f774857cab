"""Holds the pages in docs/checks to the registry, and lints their examples."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from expect import FINDING

CHECK = re.compile(r'^CHECK\(\w+, "([^"]+)"', re.M)
FIX = re.compile(r'^FIX\(\w+, "([^"]+)", "([^"]+)", (\w+)', re.M)
FIX_ROW = re.compile(r"^\| `([a-z0-9-]+)` \| `(--fix(?:-notes)?)` \|", re.M)
EXAMPLE = re.compile(r"^## (Wrong|Right)\n\n```cuda\n(.*?)^```", re.M | re.S)
FLAG = {"Warning": "--fix", "Note": "--fix-notes"}


def faults_of(check, root, scratch, cuda):
    page = (root / f"docs/checks/{check}.md").read_text()
    if f"]({check}.md)" not in (root / "docs/checks/README.md").read_text():
        yield "is not in the index"
    for test in (f"{check}.cu", f"{check}-ok.cu"):
        if not (root / "test/checks" / test).exists():
            yield f"has no test {test}"

    fixes = FIX.findall((root / "checks/Checks.def").read_text())
    declared = [(kind, FLAG[place]) for owner, kind, place in fixes if owner == check]
    if FIX_ROW.findall(page) != declared:
        yield f"lists the fixes {FIX_ROW.findall(page)}, not {declared}"

    examples = dict(EXAMPLE.findall(page))
    for heading, expected in (("Wrong", [check]), ("Right", [])):
        source = scratch / f"{check}-{heading}.cu"
        source.write_text(examples[heading])
        config = Path(__file__).with_name("default.yaml")
        command = ["cuda-tidy", f"--cuda-path={cuda}" if cuda else "--no-toolkit"]
        command += [f"--config-file={config}"]
        command += [f"--checks={check}", str(source), "--"]
        run = subprocess.run(command, capture_output=True, text=True)
        found = [name for _, _, name in FINDING.findall(run.stdout)]
        if found != expected or run.returncode != len(expected):
            yield f"'{heading}' exits {run.returncode} with {found}\n{run.stderr}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--cuda", required=True)
    args = parser.parse_args()

    checks = CHECK.findall((args.root / "checks/Checks.def").read_text())
    pages = {page.stem for page in (args.root / "docs/checks").glob("cuda*.md")}
    if not checks or pages != set(checks):
        sys.exit(f"the pages and the registry differ in {pages ^ set(checks)}")
    faults = [
        f"{check}: {fault}"
        for check in checks
        for fault in faults_of(check, args.root, args.scratch, args.cuda)
    ]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
