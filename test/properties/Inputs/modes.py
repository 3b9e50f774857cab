"""Compares the ways to lint a change with a run on the whole project.

Each seed makes a project whose functions hand memory from file to file, commits
it, and changes a few of its files.
"""

import argparse
import json
import pathlib
import random
import shutil
import subprocess

FOLDERS = ["src", "src/deep", "lib", "app"]
ALLOCATORS = ["cudaMalloc"] * 3 + ["cudaMallocHost", "cudaMallocManaged"]


class Project:
    """Unit i defines make<i> and Box<i>, which may call those of earlier units."""

    def __init__(self, rng, root):
        self.rng = rng
        self.root = root
        count = rng.randint(4, 6)
        self.sources = [
            f"{rng.choice(FOLDERS)}/unit{i}.{rng.choice(['cu', 'cu', 'cpp'])}" for i in range(count)
        ]
        self.headers = [f"include/unit{i}.h" for i in range(count)]

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def write_header(self, i):
        read = self.rng.choice(["p[0]", "p[0]", "T()"])
        self.write(
            self.headers[i],
            f"#pragma once\n#include <cuda_runtime.h>\n// {self.rng.random()}\n"
            f"float *make{i}(int n);\n"
            f"struct Box{i} {{\n  explicit Box{i}(int n);\n  float *data;\n}};\n"
            f"template <class T> T peek{i}() {{\n"
            f"  T *p = make{i}(4);\n  return {read};\n}}\n",
        )

    def allocation(self, i, used):
        if i and self.rng.random() < 0.6:
            earlier = self.rng.randrange(i)
            used.add(earlier)
            return f"return make{earlier}(n);"
        allocator = self.rng.choice(ALLOCATORS)
        return f"float *p; {allocator}((void **)&p, n * sizeof(float)); return p;"

    def use(self, used):
        other = self.rng.randrange(len(self.sources))
        used.add(other)
        return self.rng.choice(
            [
                f"float *p = make{other}(4);\n  return p[0];",
                f"Box{other} box(4);\n  return box.data[0];",
                f"return peek{other}<float>();",
            ]
        )

    def write_source(self, i):
        used = {i}
        body = self.allocation(i, used)
        text = self.rng.choice(
            [
                f"float *make{i}(int n) {{ {body} }}\n",
                f"#define MAKER(N) float *make##N(int n) {{ {body} }}\nMAKER({i})\n",
            ]
        )
        text += f"Box{i}::Box{i}(int n) : data(make{i}(n)) {{}}\n"
        for k in range(self.rng.randint(1, 3)):
            text += f"float use{i}_{k}() {{\n  {self.use(used)}\n}}\n"
        includes = "".join(f'#include "unit{k}.h"\n' for k in sorted(used))
        self.write(self.sources[i], f"{includes}// {self.rng.random()}\n{text}")

    def create(self):
        for i in range(len(self.sources)):
            self.write_header(i)
            self.write_source(i)
        # Another program's own make<i> makes that function unknown.
        if self.rng.random() < 0.5:
            i = self.rng.randrange(1, len(self.sources))
            rival = f"float *make{i}(int n) {{ return new float[n]; }}\n"
            self.write("tools/rival.cu", f'#include "unit{i}.h"\n{rival}')

    def change(self):
        changed = []
        for i in self.rng.sample(range(len(self.sources)), self.rng.randint(1, 2)):
            self.write_source(i)
            changed.append(self.sources[i])
        if self.rng.random() < 0.5:
            i = self.rng.randrange(len(self.headers))
            self.write_header(i)
            changed.append(self.headers[i])
        return changed


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True)


def lint(root, cache, *arguments):
    command = ["cuda-tidy", "-j1", "--no-toolkit", "--format=json", f"--cache-dir={cache}"]
    run = subprocess.run([*command, *arguments], cwd=root, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stderr
    findings = json.loads(run.stdout)["findings"]
    assert run.returncode == bool(findings)
    return findings


def places(findings):
    return {(f["file"], f["line"], f["column"], f["check"]) for f in findings}


def check(seed, folder, preambles):
    """Returns how many findings were compared, and how many the change caused elsewhere."""
    root = folder / "project"
    project = Project(random.Random(seed), root)
    project.write(".clang-tidy", "")
    project.create()
    git(root, "init", "-q")
    git(root, "add", ".")
    git(root, "commit", "-qm", "start")

    def cache(name, like):
        return shutil.copytree(like, folder / name)

    stale = cache("stale", preambles)
    before = lint(root, stale)
    changed = project.change()
    warm = cache("warm", preambles)
    full = lint(root, warm)
    wanted = [f for f in full if f["file"] in changed]
    new = places(full) - places(before)

    modes = {"hook": ["--allow-partial", *changed], "since": ["--changed-since=HEAD"]}
    for mode, arguments in modes.items():
        caches = [cache(f"{mode}-cold", preambles), cache(f"{mode}-stale", stale), warm]
        for each in caches:
            found = lint(root, each, *arguments)
            where = f"seed {seed}, {mode}, {each.name}"
            assert [f for f in found if f["file"] in changed] == wanted, where
            assert places(found) <= places(full), where
            if mode == "since":
                assert new <= places(found), where
            if each != warm:
                shutil.rmtree(each)
    shutil.rmtree(stale)
    shutil.rmtree(warm)
    return len(wanted), sum(place[0] not in changed for place in new)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=pathlib.Path)
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    folder = options.folder.resolve()
    shutil.rmtree(folder, ignore_errors=True)

    # A cold cache holds no result. It does hold the precompiled system headers, to save time.
    empty = folder / "empty"
    empty.mkdir(parents=True)
    git(empty, "init", "-q")
    for name in (".clang-tidy", "a.cu", "b.cpp"):
        (empty / name).touch()
    lint(empty, folder / "preambles", "a.cu", "b.cpp")

    counts = [check(s, folder / str(s), folder / "preambles") for s in range(options.seeds)]
    compared, elsewhere = map(sum, zip(*counts))
    print(f"{compared} findings in changed files, {elsewhere} new in other files")
    assert compared and elsewhere, "these seeds prove nothing"


main()
