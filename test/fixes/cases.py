#!/usr/bin/env python3
"""Tests the cases in this folder, and keeps the record of their runs on a GPU.

A case is a folder KIND or KIND.variant with bad.cu, the fixed.cu that
`cuda-tidy --fix --fix-notes` makes of it, and the expected.txt that fixed.cu
prints. Exit 0: all is well. 1: a case is wrong. 2: not run or not yet validated.
"""

import argparse
import datetime
import difflib
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pytorch

HERE = Path(__file__).resolve().parent
NVCC_FLAGS = ["-std=c++17", "--extended-lambda"]
RECORD_VERSION = 1
WRONG, UNDECIDED = 1, 2

Json = dict[str, Any]


class Failure(Exception):
    def __init__(self, message: str, status: int = WRONG) -> None:
        super().__init__(message)
        self.status = status


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def kind_of(case: Path) -> str:
    return case.name.split(".")[0]


def needs_pytorch(case: Path) -> bool:
    return (case / "needs-pytorch").exists()


def pair_hash(case: Path) -> str:
    """The "hash" of the case in a JSON report of cuda-tidy-validate."""
    files = [case / name for name in ("bad.cu", "fixed.cu", "expected.txt")]
    return sha256("".join(sha256(f.read_bytes()) for f in files if f.exists()).encode())


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if run.returncode:
        raise Failure(f"{Path(command[0]).name} exited with {run.returncode}:\n"
                      f"{run.stdout}{run.stderr}")
    return run.stdout


def require_same(old: bytes, new: bytes, complaint: str) -> None:
    if old != new:
        a, b = (text.decode(errors="replace").splitlines(keepends=True) for text in (old, new))
        raise Failure(f"{complaint}:\n{''.join(difflib.unified_diff(a, b))}")


class Record:
    """The runs on a GPU. Each keeps the programs that no later run repeated."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "gpu-record.json"
        self.runs: list[Json] = []
        if self.path.exists():
            stored = json.loads(self.path.read_bytes())
            if stored["version"] != RECORD_VERSION:
                raise Failure(f"{self.path} has the unknown version {stored['version']}", UNDECIDED)
            self.runs = stored["runs"]

    def find(self, case: Path) -> Json | None:
        key = pair_hash(case)
        return next((run["programs"][key] for run in self.runs if key in run["programs"]), None)

    def add(self, report: Json, cases: list[Path]) -> None:
        names = {pair_hash(case): case.name for case in cases}
        programs = {
            program["hash"]: {
                "case": names[program["hash"]],
                "verdict": program["verdict"],
                "reason": program["reason"],
                "fixes": [f"{fix['kind']}: {fix['verdict']}" for fix in program["fixes"]],
            }
            for program in report["programs"]
            if program["hash"] in names and program["verdict"] != "not run"
        }
        if not programs:
            raise Failure("no case ran as it is now; the record was left as it is", UNDECIDED)
        kept = names.keys() - programs.keys()
        for run in self.runs:
            run["programs"] = {key: entry for key, entry in run["programs"].items() if key in kept}
        today = datetime.date.today().isoformat()
        self.runs = [run for run in self.runs if run["programs"]]
        self.runs.append({"date": today, "machine": report["machine"], "programs": programs})
        text = json.dumps({"version": RECORD_VERSION, "runs": self.runs}, indent=1)
        partial = self.path.with_suffix(".tmp")
        partial.write_text(text + "\n")
        partial.replace(self.path)


def objection(case: Path, entry: Json) -> str:
    """Why a recorded run does not prove the case's kind of fix, if it does not."""
    enough = ["confirmed"] + ["preserved"] * (case / "works-by-accident").exists()
    if entry["verdict"] not in enough:
        return f"{entry['verdict']} ({entry['reason']})"
    for fix in entry["fixes"]:
        if not fix.endswith((": confirmed", ": preserved")):
            return str(fix)
    if not any(f"{kind_of(case)}: {verdict}" in entry["fixes"] for verdict in enough):
        return f"no {kind_of(case)} fix was confirmed"
    return ""


class Suite:
    def __init__(self, folder: Path, build: Path) -> None:
        self.folder = folder.resolve()
        self.build = build.resolve()
        self.validator = self.build / "bin" / "cuda-tidy-validate"
        self.cases = sorted(source.parent for source in self.folder.glob("*/bad.cu"))

    def select(self, names: list[str]) -> list[Path]:
        chosen = [self.folder / Path(name).name for name in names]
        for case in chosen:
            if case not in self.cases:
                raise Failure(f"there is no {case}/bad.cu", UNDECIDED)
        return chosen or self.cases

    def unproven(self) -> list[Path]:
        record = Record(self.folder)
        return [c for c in self.cases if not (entry := record.find(c)) or objection(c, entry)]

    def fix(self, case: Path) -> bytes:
        """Fixes a copy, with a fix of the case's kind, until nothing is left to find."""
        with tempfile.TemporaryDirectory() as scratch:
            source = shutil.copytree(case, Path(scratch) / "case") / "bad.cu"
            log = Path(scratch) / "log.json"
            command = [self.build / "bin" / "cuda-tidy", "--fix", "--fix-notes",
                       f"--fix-log={log}", source, "--", *NVCC_FLAGS]
            output_of(*command, folder=source.parent)
            fixed: bytes = source.read_bytes()
            kinds = [fix["kind"] for fix in json.loads(log.read_bytes())["applied"]]
            if kind_of(case) not in kinds:
                raise Failure(f"no {kind_of(case)} fix was applied, only {kinds}")
            output_of(*command, folder=source.parent)
            require_same(fixed, source.read_bytes(), "a second run changes the file again")
            return fixed

    def compile(self, source: Path) -> None:
        """Builds a program, unless this nvcc has built the same text before."""
        toolchain = output_of("nvcc", "--version") + " ".join(NVCC_FLAGS)
        stamp = self.build / "test" / "compiled" / sha256(toolchain.encode() + source.read_bytes())
        if stamp.exists():
            return
        libraries = pytorch.nvcc_flags() if needs_pytorch(source.parent) else []
        if needs_pytorch(source.parent) and not libraries:
            return print(f"{source.parent.name}: not built, for lack of PyTorch")
        with tempfile.TemporaryDirectory() as scratch:
            output_of("nvcc", *NVCC_FLAGS, *libraries, source, "-o", Path(scratch) / "program")
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.touch()

    def compare(self, case: Path) -> None:
        for name in ("fixed.cu", "expected.txt"):
            if not (case / name).exists():
                raise Failure(f"it has no {name}")
        require_same((case / "fixed.cu").read_bytes(), self.fix(case),
                     f"the fix is not fixed.cu (`scripts/validate update {case.name}` takes it)")

    def check(self, case: Path) -> None:
        self.compare(case)
        self.compile(case / "fixed.cu")

    def update(self, case: Path) -> None:
        (case / "fixed.cu").write_bytes(self.fix(case))

    def check_kinds(self) -> None:
        listed = output_of(self.validator, "--list-fix-kinds").splitlines()
        declared = {line.split()[0] for line in listed}
        covered = {kind_of(case) for case in self.cases}
        complaints = [f"{kind} has no case" for kind in sorted(declared - covered)]
        complaints += [f"{kind} is not a kind of fix" for kind in sorted(covered - declared)]
        if complaints:
            raise Failure("\n".join(complaints))

    def validate(self, words: list[str], cases: list[Path]) -> int:
        sources = [f"{case.name}/bad.cu" for case in cases]
        command = [str(self.validator), *words, *sources, "--", *NVCC_FLAGS]
        return subprocess.run(command, cwd=self.folder).returncode

    def run(self, cases: list[Path], report: Path) -> int:
        report.unlink(missing_ok=True)
        report.parent.mkdir(parents=True, exist_ok=True)
        return self.validate(["--brief", "--gpu-jobs=8", f"--json={report}"], cases)

    def record(self, report: Path) -> int:
        Record(self.folder).add(json.loads(report.read_bytes()), self.cases)
        return self.status()

    def status(self) -> int:
        record = Record(self.folder)
        counts = {"confirmed": 0, "preserved": 0, "failed": 0, "not yet validated": 0}
        for case in self.cases:
            if not (entry := record.find(case)):
                print(f"{case.name}: not yet validated")
                counts["not yet validated"] += 1
            elif reason := objection(case, entry):
                print(f"{case.name}: {reason}")
                counts["failed"] += 1
            else:
                counts[entry["verdict"]] += 1
        print(f"{len(self.cases)} cases of {len(set(map(kind_of, self.cases)))} kinds:",
              ", ".join(f"{count} {name}" for name, count in counts.items()))
        return WRONG if counts["failed"] else UNDECIDED if counts["not yet validated"] else 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=HERE, help="the folder of the cases")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    compare = add("compare", "compare the fix with fixed.cu")
    check = add("check", "compare the fix with fixed.cu, and compile that")
    update = add("update", "write fixed.cu anew")
    add("kinds", "check that every kind of fix has a case")
    run = add("run", "run the cases on this machine's GPU, and record the verdicts")
    prepare = add("prepare", "write a bundle, with cuda-tidy-validate in it, for a GPU machine")
    prepare.add_argument("bundle", type=Path)
    add("record", "record the JSON report of a run elsewhere").add_argument("report", type=Path)
    add("status", "compare the record with the cases as they are now")
    for command in (compare, check, update, run, prepare):
        command.add_argument("names", nargs="*", metavar="CASE", help="default: all")
    for command in (run, prepare):
        command.add_argument("--unproven", action="store_true",
                             help="leave out the cases that the record proves")
        command.add_argument("--pytorch", action="store_true",
                             help="take the cases that need PyTorch, instead of the others")
    return parser.parse_args()


def dispatch(options: argparse.Namespace) -> int:
    suite = Suite(options.cases, options.build)
    if options.command == "kinds":
        suite.check_kinds()
        return 0
    if options.command == "status":
        return suite.status()
    if options.command == "record":
        return suite.record(options.report)

    cases = suite.select(options.names)
    if options.command in ("compare", "check", "update"):
        status = 0
        for case in cases:
            try:
                getattr(suite, options.command)(case)
            except Failure as failure:
                print(f"{case.name}: {failure}", file=sys.stderr)
                status = WRONG
        return status

    cases = [case for case in cases if needs_pytorch(case) == options.pytorch]
    if options.unproven:
        cases = sorted(set(cases) & set(suite.unproven()))
    if not cases:
        raise Failure("there is no case to run", UNDECIDED)
    if options.command == "prepare":
        status = suite.validate(["prepare", "-o", os.path.abspath(options.bundle)], cases)
        if (options.bundle / "cuda-tidy-bundle.json").exists():
            shutil.copy(suite.validator, options.bundle)
            if options.pytorch:
                shutil.copy(pytorch.__file__, options.bundle)
        return status
    if options.pytorch:
        os.environ["NVCC_APPEND_FLAGS"] = output_of(sys.executable, pytorch.__file__).strip()
    report = suite.build / "test" / "gpu-report.json"
    suite.run(cases, report)
    return suite.record(report)


def main() -> int:
    try:
        return dispatch(parse_arguments())
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.status
    except OSError as error:
        print(error, file=sys.stderr)
    except (ValueError, KeyError, TypeError) as error:
        print(f"not a report or record: {error!r}", file=sys.stderr)
    return UNDECIDED


if __name__ == "__main__":
    sys.exit(main())
