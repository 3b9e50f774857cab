"""Tests one property of the checks on generated programs, which it leaves in a folder.

Raise --seeds for a longer search.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from expressions import cases
from generate import correct_program, faulty_program, planted, render

FINDING = re.compile(r"^.+?:(\d+):\d+: (?:warning|error): .*\[([\w.-]+)[^\]]*\]$", re.M)


class Workbench:
    def __init__(self, args):
        self.args = args
        self.cuda = f"--cuda-path={args.cuda}" if args.cuda else "--no-toolkit"
        self.config = f"--config-file={args.folder / '.clang-tidy'}"

    def write(self, name, text):
        path = self.args.folder / f"{name}.cu"
        path.write_text(text)
        return path

    def run(self, command, statuses):
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode not in statuses:
            sys.exit(f"{command} exited {run.returncode}\n{run.stdout}{run.stderr}")
        return run.stdout

    def driver(self, path, *options):
        return self.run(["cuda-tidy", self.cuda, self.config, *options, str(path), "--"], (0, 1))

    def plugin(self, path, side):
        command = ["clang-tidy", f"--load={self.args.plugin}", self.config, str(path), "--"]
        command += [self.cuda, "-Wno-unknown-cuda-version", f"--cuda-{side}-only"]
        return self.run(command, (0,))

    def findings(self, name, text):
        return sites(self.driver(self.write(name, text)), text)


def sites(output, text):
    """The findings, each as the statement that it is on and its check."""
    lines = text.splitlines()
    return sorted(
        (lines[int(line) - 1].rpartition("// site ")[2], check)
        for line, check in FINDING.findall(output)
    )


def same(what, found, expected):
    if found == expected:
        return
    if isinstance(found, list):
        what += f"\n  unexpected: {[f for f in found if f not in expected]}"
        what += f"\n  missing: {[e for e in expected if e not in found]}"
    sys.exit(what)


def correct(bench, seed):
    program = correct_program(seed)
    for name, text in (("plain", render(program)), ("rewritten", render(program, seed, seed))):
        same(f"false alarm in {name}{seed}.cu", bench.findings(f"{name}{seed}", text), [])


def rewrites(bench, seed):
    program = faulty_program(seed)
    for name, text in (
        (f"plain{seed}", render(program)),
        (f"renamed{seed}", render(program, rename=seed)),
        (f"extracted{seed}", render(program, extract=seed)),
    ):
        same(f"other findings in {name}.cu", bench.findings(name, text), planted(program))


def fixes(bench, seed):
    before = render(faulty_program(seed), rename=seed, extract=seed if seed % 2 else None)
    path = bench.write(f"fixed{seed}", before)
    found = sorted(check for _, check in FINDING.findall(bench.driver(path)))
    bench.driver(path, "--fix", "--fix-notes")
    once = path.read_text()

    # The driver's status would be 2 if the result did not parse.
    left = sorted(check for _, check in FINDING.findall(bench.driver(path)))
    same(f"fixes made new findings in {path}", [c for c in left if c in found], left)
    if len(left) > len(found) // 2:
        sys.exit(f"fixes left {left} in {path}")
    bench.driver(path, "--fix", "--fix-notes")
    same(f"fixing {path} again changed it", path.read_text(), once)


def cache(bench, seed):
    option = f"--cache-dir={bench.args.folder / 'cache'}"
    # The second text replaces the first under one name, so a stale result would show.
    for program, faulty in ((faulty_program(seed), True), (correct_program(seed), False)):
        path = bench.write("cached", render(program))
        expected = bench.driver(path, "--no-cache")
        same(f"seed {seed}: wrong findings without the cache", bool(expected), faulty)
        for state in ("cold", "warm"):
            same(f"seed {seed}: a {state} cache differs", bench.driver(path, option), expected)


def plugin(bench, seed):
    text = render(faulty_program(seed), extract=seed)
    path = bench.write(f"program{seed}", text)
    driver = sites(bench.driver(path), text)
    for side in ("host", "device"):
        found = sites(bench.plugin(path, side), text)
        if not found:
            sys.exit(f"the {side} pass finds nothing in {path}")
        same(f"the {side} pass finds more in {path}", found, [f for f in found if f in driver])


def conversions(bench, seed):
    program = list(cases(seed))
    blocks = [
        "{" + "".join(f"{t} {name} = ({t}){value}; " for t, name, value in variables) + steps
        + ' printf("%lu\\n", (unsigned long)a); }'
        for variables, steps in program
    ]
    compiled = bench.args.folder / f"compiled{seed}"
    lines = ["#include <cstdio>\nint main() {", *blocks, "}"]
    source = bench.write(compiled.name, "\n".join(lines))
    bench.run(["g++", "-w", "-fwrapv", "-x", "c++", str(source), "-o", str(compiled)], (0,))

    text, check = "", "cuda-device-pointer-dereference"
    results = bench.run([str(compiled)], (0,)).split()
    for number, ((variables, steps), result) in enumerate(zip(program, results, strict=True)):
        parameters = ", ".join(f"{t} {name}" for t, name, _ in variables)
        others = " || ".join(f"{name} != ({t}){value}" for t, name, value in variables)
        text += f"""void f{number}({parameters}) {{
  int *d;
  cudaMalloc(&d, 8);
  if ({others}) return;
  {steps}
  if ((unsigned long)a == {result}ul) d[0] = 1; // site {number}
  else d[1] = 1; // site {number}.else
}}
"""
    expected = sorted((str(number), check) for number in range(len(program)))
    same(f"other findings in terms{seed}.cu", bench.findings(f"terms{seed}", text), expected)


def main():
    tests = (correct, rewrites, fixes, cache, plugin, conversions)
    properties = {test.__name__: test for test in tests}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("property", choices=properties)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=2, help="how many programs to try")
    parser.add_argument("--plugin", required=True)
    parser.add_argument("--cuda", required=True)
    args = parser.parse_args()

    shutil.rmtree(args.folder / "cache", ignore_errors=True)
    args.folder.mkdir(parents=True, exist_ok=True)
    (args.folder / ".clang-tidy").write_text("Checks: '-*,cuda-*'\n")
    for seed in range(args.seeds):
        properties[args.property](Workbench(args), seed)


if __name__ == "__main__":
    main()
