"""Generates CUDA programs from a seed: correct ones, and ones with known mistakes.

A program is a list of functions, each a random walk over what may be done to a few buffers. The
same program can be printed with other names, or with statements moved into helpers.
"""

import random
import re
from dataclasses import dataclass
from string import Template

PRELUDE = """\
#include <stdio.h>
#include <stdlib.h>
#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
inline void must(cudaError_t status) { if (status) abort(); }
template <class T> __global__ void bump(T *v, int n) { if (threadIdx.x < n) v[threadIdx.x] += 1; }
"""
BUFFERS = ["front", "back", "host", "pinned", "managed"]
NAMES = [*BUFFERS, "n", "flag", "stream"]
# Each suggests the wrong memory for at least some of the buffers.
MISLEADING = ["h_a", "d_b", "dev_c", "hostPtr", "gpuData", "tmp", "cpu_buf", "d_in", "h_out"]
BYTES = "$n * sizeof($T)"
UP, DOWN = "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost"
LAUNCH = "bump<<<1, 256, 0, $stream>>>(%s, $n);"
SHOW = 'printf("%%f\\n", (double)%s);'

# Statements that are right wherever the buffers are allocated and no work is pending.
HARMLESS = [
    f"@cudaMemcpy($front, $host, {BYTES}, {UP});",
    f"@cudaMemcpy($host, $back, {BYTES}, {DOWN});",
    f"@cudaMemcpy($back, $front, {BYTES}, cudaMemcpyDeviceToDevice);",
    f"@cudaMemcpy($managed, $front, {BYTES}, cudaMemcpyDefault);",
    "@cudaMemcpy(&$host[1], &$front[1], sizeof *$front, cudaMemcpyDeviceToHost);",
    f"@cudaMemset($back, 0xFF, {BYTES});",
    "@cudaMemcpyToSymbol($symbol, $host, sizeof $symbol);",
    f"@cudaMemcpyFromSymbol($host, $symbol, sizeof($T), sizeof($T), {DOWN});",
    # The caller's stream may be non-blocking, so nothing but a wait orders it with the others.
    "bump<<<1, 256>>>($front, $n);",
    f"@cudaDeviceSynchronize(); {LAUNCH % '$back'} @cudaStreamSynchronize($stream);",
    SHOW % "$host[0]",
    SHOW % "$pinned[1]",
    "$managed[0] = $host[1];",
    "$T *spare = $front; $front = $back; $back = spare;",
    f"@cudaFree($back); @cudaMalloc(&$back, {BYTES}); @cudaMemset($back, 0, {BYTES});",
    "$T *either = $flag ? $front : $host; if (!$flag) either[0] = 1;",
    f"$T *cursor = $front; cursor = $host; {SHOW % '*cursor'}",
    f"$T *middle = $front + 1; @cudaMemcpy($host, middle, sizeof($T), {DOWN});",
]
PENDING = [
    (LAUNCH % "$managed", SHOW % "$managed[0]"),
    (f"@cudaMemcpyAsync($pinned, $front, {BYTES}, {DOWN}, $stream);", SHOW % "$pinned[0]"),
]
WAITS = [
    "@cudaDeviceSynchronize();",
    "@cudaStreamSynchronize($stream);",
    "while (cudaStreamQuery($stream) == cudaErrorNotReady) {}",
]
CONTROL = [
    "%s",
    "if ($flag) %s",
    "if ($n > 100 && !$flag) %s",
    'if (getenv("VERBOSE")) %s',
    "for (int round = 0; round < $n; ++round) %s",
]

# Mistakes that leave the buffers as they were. The rest are made in `make_function`.
MISTAKES = {
    "cuda-device-pointer-dereference": SHOW % "$front[0]",
    "cuda-memcpy-pointer-address": f"@cudaMemcpy(&$front, $host, {BYTES}, {UP});",
    "cuda-memcpy-direction": f"@cudaMemcpy($front, $host, {BYTES}, cudaMemcpyDeviceToDevice);",
    "cuda-string-symbol": '@cudaMemcpyToSymbol("$symbol", $host, sizeof($T));',
    "cuda-invalid-symbol": "@cudaMemcpyToSymbol(&$symbol, $host, sizeof($T));",
    "cuda-kind-as-offset": f"@cudaMemcpyToSymbol($symbol, $host, sizeof($T), {UP});",
    "cuda-device-variable-in-host": SHOW % "$symbol[1]",
    "cuda-host-pointer-to-device": LAUNCH % "$host",
    # Not `$front`: swapped in a loop, it is either of two buffers, and no size is known.
    "cuda-buffer-size": "@cudaMemcpy($host, $managed, $n, cudaMemcpyDefault);",
    "cuda-memset-value": f"@cudaMemset($front, 1, {BYTES});",
}
CHECKS = [*MISTAKES, "cuda-missing-synchronization", "cuda-mismatched-free", "cuda-use-after-free"]


@dataclass
class Statement:
    text: str  # `$name` stands for a variable, and `@` marks a call that returns a status
    control: str = "%s"
    mistake: str = ""


@dataclass
class Function:
    element: str
    checker: str
    statements: list


def make_function(rng, mistake):
    def anywhere(text, check=""):
        return Statement(text, rng.choice(CONTROL), check)

    allocate, release = rng.choice(
        [("($T *)calloc($n, sizeof($T))", "free($host);"), ("new $T[$n]()", "delete[] $host;")]
    )
    set_up = [
        f"@cudaMalloc(&$front, {BYTES});",
        f"@cudaMalloc((void **)&$back, {BYTES});",
        f"$host = {allocate};",
        f"@cudaMallocHost(&$pinned, {BYTES});",
        f"@cudaMallocManaged(&$managed, {BYTES});",
    ]
    tear_down = ["@cudaFree($front);", "@cudaFree($back);", "@cudaFree($managed);", release]
    rng.shuffle(set_up)
    set_up += [
        f"@cudaMemset($front, 0, {BYTES});",
        f"@cudaMemset($back, 0, {BYTES});",
        f"@cudaMemset($managed, 0, {BYTES});",
        "@cudaDeviceSynchronize();",
    ]
    rng.shuffle(tear_down)

    steps = [[anywhere(rng.choice(HARMLESS))] for _ in range(rng.randint(3, 8))]
    start, access = rng.choice(PENDING)
    if mistake == "cuda-missing-synchronization":
        steps.append([Statement(start), Statement(access, mistake=mistake), Statement(WAITS[0])])
    else:
        steps.append([anywhere(start), Statement(rng.choice(WAITS)), anywhere(access)])
    steps[-1].insert(0, Statement(WAITS[0]))
    if mistake in MISTAKES:
        steps.append([anywhere(MISTAKES[mistake], mistake)])
    rng.shuffle(steps)

    statements = [*map(Statement, set_up), *sum(steps, []), *map(Statement, tear_down)]
    if mistake == "cuda-mismatched-free":
        statements.append(Statement("@cudaFree($pinned);", mistake=mistake))
    else:
        statements.append(Statement("@cudaFreeHost($pinned);"))
    if mistake == "cuda-use-after-free":
        # Not `$back`: after a swap on some paths, the release of either buffer is not followed.
        statements.append(Statement("@cudaFree($managed);", mistake=mistake))
    element = rng.choice(["float", "double", "int"])
    return Function(element, rng.choice(["", "CHECK", "must"]), statements)


def correct_program(seed):
    rng = random.Random(seed)
    return [make_function(rng, "") for _ in range(20)]


def faulty_program(seed):
    """One function for each kind of mistake, with that mistake and no other."""
    rng = random.Random(seed)
    return [make_function(rng, check) for check in CHECKS]


def planted(program):
    return sorted(
        (f"{f}.{s}", statement.mistake)
        for f, function in enumerate(program)
        for s, statement in enumerate(function.statements)
        if statement.mistake
    )


def as_helper(name, text):
    """Returns a helper that does the statement, and the call of it."""
    used = [variable for variable in NAMES if re.search(rf"\${variable}\b", text)]
    types = {"n": "int ", "flag": "bool ", "stream": "cudaStream_t "}
    for buffer in BUFFERS:
        changed = re.search(rf"&\${buffer},|\${buffer} =", text)
        types[buffer] = "$T *&" if changed else "$T *"
    parameters = ", ".join(f"{types[variable]}${variable}" for variable in used)
    arguments = ", ".join(f"${variable}" for variable in used)
    return f"static void {name}({parameters}) {{ {text} }}", f"{name}({arguments});"


def render(program, rename=None, extract=None):
    """Prints the program. `rename` and `extract` are seeds that turn those rewrites on.

    Each statement ends in a comment that identifies it across rewrites.
    """
    names, chooser = random.Random(rename), random.Random(extract)
    source = PRELUDE
    for f, function in enumerate(program):
        helpers, body = [], []
        for s, statement in enumerate(function.statements):
            wrapped = rf"{function.checker}(\1);" if function.checker else r"\1;"
            text, site = re.sub(r"@(.*?);", wrapped, statement.text), f" // site {f}.{s}"
            # A helper takes the statement alone, or with the branch or loop around it.
            extracted = extract is not None and chooser.choice(["", "statement", "guarded"])
            if extracted == "statement":
                helper, text = as_helper(f"part{f}_{s}", text)
            text = statement.control % (f"{{ {text} }}" if text.count(";") > 1 else text)
            if extracted == "guarded":
                helper, text = as_helper(f"part{f}_{s}", text)
            if extracted:
                helpers.append(helper + site)
            body.append("  " + text + site)
        lines = [
            "__constant__ $T $symbol[4];",
            *helpers,
            f"void run{f}(int $n, bool $flag, cudaStream_t $stream) {{",
            "  $T " + ", ".join(f"*${buffer}" for buffer in BUFFERS) + ";",
            *body,
            "}\n",
        ]
        spelling = NAMES if rename is None else names.sample(MISLEADING, len(NAMES))
        symbol = f"table{f}" if rename is None else f"h_host{f}"
        words = dict(zip(NAMES, spelling), T=function.element, symbol=symbol)
        source += Template("\n".join(lines)).substitute(words)
    return source
