"""What can stand around a mistake without changing what the program computes."""

import random
import textwrap
from dataclasses import dataclass

from generation.mistakes import Mistake

EXITS = """#define CHECK(call) \\
  do { \\
    cudaError_t status = (call); \\
    if (status != cudaSuccess) { \\
      fprintf(stderr, "%s\\n", cudaGetErrorName(status)); \\
      exit(1); \\
    } \\
  } while (0)"""


@dataclass(frozen=True)
class Checker:
    definition: str = ""
    # What goes around each call.
    name: str = ""
    # A use, right before the mistake, of a wrapper that a fix must not copy.
    decoy: str = ""


CHECKERS = {
    "none": Checker(),
    "macro": Checker(EXITS, "CHECK"),
    "returning": Checker("#define TRY(call) do { if ((call) != cudaSuccess) return 1; } while (0)",
                         "TRY"),
    "function": Checker("static void must(cudaError_t status) {\n  if (status)\n    exit(1);\n}",
                        "must"),
    # The linter sees the assertion, and nvcc does not.
    "debug-only": Checker("#ifndef __clang__\n#define NDEBUG\n#endif\n#include <assert.h>\n"
                          "#define VERIFY(call) assert((call) == cudaSuccess)",
                          decoy="VERIFY(cudaPeekAtLastError());"),
    "expects-failure": Checker(
        EXITS + "\nstatic void mustFail(cudaError_t status) {\n  if (status == cudaSuccess)\n"
        "    exit(1);\n}", "CHECK", "if (mode > 5)\n  mustFail(cudaSetDevice(-1));"),
}

# `@` stands for the statement.
WRAPPERS = {
    "plain": "@",
    "if": "if (mode > 0)\n  @",
    "if-else": 'if (mode > 5)\n  puts("too many");\nelse if (mode > 0)\n  @\nelse\n  puts("none");',
    "case": "switch (mode > 0) {\ncase true:\n  @\n  break;\ndefault:\n  break;\n}",
    "try": 'try {\n  @\n} catch (...) {\n  puts("thrown");\n}',
    "macro": "COUNTED(@);",
    "lambda": "auto step = [&] {\n  @\n};\nstep();",
    "omp-critical": "#pragma omp critical\n@",
    "omp-single": "#pragma omp parallel num_threads(2)\n{\n#pragma omp single\n  @\n}",
    "omp-for": "#pragma omp parallel for num_threads(2) CLAUSES\n@",
}

STREAMS = ["default", "blocking", "non-blocking", "destroyed", "graph", "capture"]


@dataclass(frozen=True)
class Surroundings:
    stream: str
    checker: str
    wrapper: str
    # What holds the code: main, a function, a template or a method.
    holder: str
    # A second pair of buffers is in scope.
    has_twins: bool
    element: str
    length: int
    names: tuple[str, str]
    indent: str


def is_possible(around: Surroundings, mistake: Mistake) -> bool:
    wrapper = around.wrapper
    if wrapper != "plain" and (mistake.declares or mistake.step == "globals"):
        return False
    if wrapper == "omp-for" and mistake.clauses is None:
        return False
    if around.checker == "returning" and (wrapper == "lambda" or wrapper.startswith("omp")):
        return False
    # The `else` would go to the statement's own `if`.
    if wrapper == "if-else" and mistake.bad.startswith("if"):
        return False
    if around.stream == "destroyed":
        return not any("$stream" in text or "$handle" in text for text in mistake.steps.values())
    return around.stream != "capture" or (mistake.step == "before" and wrapper != "omp-single")


def choose(dice: random.Random, mistake: Mistake) -> Surroundings:
    while True:
        around = Surroundings(
            dice.choice(STREAMS), dice.choice(list(CHECKERS)),
            dice.choice(["plain", "plain", *WRAPPERS]),
            dice.choice(["main", "function", "template", "method"]), dice.random() < 0.4,
            dice.choice(["int", "float", "double"]), dice.choice([40, 100, 1000]),
            dice.choice([("h_data", "d_data"), ("samples", "samplesOnGpu"), ("a", "b")]),
            dice.choice(["  ", "    ", "\t"]))
        if is_possible(around, mistake):
            return around


def wrap(code: str, around: Surroundings, mistake: Mistake) -> str:
    """Puts one or more statements where the wrapper has room for one."""
    pattern = WRAPPERS[around.wrapper].replace(" CLAUSES", f" {mistake.clauses}".rstrip())
    statements = [line for line in code.splitlines() if not line.startswith(" ")]
    if around.wrapper == "omp-for" and len(statements) > 1:
        pattern = "@"
    if len(statements) > 1 and not mistake.declares:
        code = "{\n" + textwrap.indent(code, "  ") + "\n}"
    head, tail = pattern.split("@")
    if around.wrapper == "macro":
        code = code.removesuffix(";")
    margin = head.rsplit("\n", 1)[-1] if "\n" in head else ""
    return head + code.replace("\n", "\n" + margin) + tail
