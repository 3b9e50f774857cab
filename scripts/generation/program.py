"""Puts a mistake and its surroundings into one program: fill, upload, compute, download, sum."""

import re
import textwrap
from string import Template

from generation.mistakes import DOWN, UP, Mistake, each
from generation.surroundings import CHECKERS, Surroundings, wrap

STEPS = {
    "allocate host": "$h = ($T *)malloc(bytes);",
    "allocate device": "!cudaMalloc(&$d, bytes);",
    "locals": "",
    "fill": each("$h[i] = i % 7 + 1;"),
    "upload": f"copy($d, $h, bytes, {UP});",
    "before": "",
    "launch": "advance<<<blocks, 32$stream>>>($d, n);",
    "after": "",
    "download": f"copy($h, $d, bytes, {DOWN});",
    "after download": "",
    "last": "",
    "report": "",
    "free device": "!cudaFree($d);",
    "free host": "free($h);",
    "end": "",
}

KERNEL = """// Slow, so that code which does not wait for it goes wrong.
__device__ void linger() {
  long long start = clock64();
  while (clock64() - start < 4000000) {
  }
}

__global__ void advance($E *v, int n) {
  linger();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = 2 * v[i] + 1;
}"""

REPORT = "long sum = 0;\n" + each("sum += (long)$h[i] * (i % 5 + 1);") + \
    '\nprintf("%ld %ld\\n", sum, seen);'

TWINS = {
    "locals": "$T *weights = ($T *)calloc(n, sizeof($T)), *deviceWeights;\n"
              "!cudaMalloc(&deviceWeights, bytes);\n"
              f"!cudaMemcpy(deviceWeights, weights, bytes, {UP});\n"
              "advance<<<blocks, 32>>>(deviceWeights, n);\n"
              f"!cudaMemcpy(weights, deviceWeights, bytes, {DOWN});",
    "report": "seen += weights[0];",
    "end": "!cudaFree(deviceWeights);\nfree(weights);",
}

HOLDERS = {
    "main": "int main(int mode, char **) {\n@\n}",
    "function": "static int work(int mode) {\n@\n}\n\n"
                "int main(int argc, char **) { return work(argc); }",
    "template": "template <class T> int work(int mode) {\n@\n}\n\n"
                "int main(int argc, char **) { return work<$E>(argc); }",
    "method": "struct Job {\n  int mode;\n  int run();\n};\n\nint Job::run() {\n@\n}\n\n"
              "int main(int argc, char **) { return Job{argc}.run(); }",
}

BEGIN_CAPTURE = "!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);"
END_CAPTURE = ("cudaGraph_t graph;\ncudaGraphExec_t runnable;\n"
               "!cudaStreamEndCapture(stream, &graph);\n"
               "!cudaGraphInstantiate(&runnable, graph, 0);\n!cudaGraphLaunch(runnable, stream);")


def spell_calls(code: str, around: Surroundings, has_stream: bool) -> str:
    """Writes out the shorthand of mistakes.py."""
    asynchronous = r"!cudaMemcpyAsync(\1, stream);" if has_stream else r"!cudaMemcpy(\1);"
    code = re.sub(r"\bcopy\((.*)\);", asynchronous, code)
    if around.stream in ("default", "blocking"):
        code = "\n".join(line for line in code.splitlines() if line != "wait;")
    code = re.sub(r"^wait;", "!cudaDeviceSynchronize();", code, flags=re.M)
    name = CHECKERS[around.checker].name
    return re.sub(r"^( *)!(.*);$", rf"\1{name}(\2);" if name else r"\1\2;", code, flags=re.M)


def body(mistake: Mistake, around: Surroundings, is_wrong: bool) -> list[str]:
    has_stream = around.stream != "default"
    parts = ["const int n = $n, blocks = (n + 31) / 32;\nconst size_t bytes = n * sizeof($T);\n"
             "long seen = 0;\n$T *$h, *$d;"]

    def add(code: str) -> None:
        parts.append(spell_calls(code, around, has_stream))

    if has_stream:
        flags = "cudaStreamDefault" if around.stream == "blocking" else "cudaStreamNonBlocking"
        add(f"cudaStream_t stream;\n!cudaStreamCreateWithFlags(&stream, {flags});")
    # The right program does its work on the host before the capture begins.
    captures_at = {"graph": "launch", "capture": "before" if is_wrong else "launch"}
    for step, usual in STEPS.items():
        if step == captures_at.get(around.stream):
            add(BEGIN_CAPTURE)
        if step == mistake.step:
            add(CHECKERS[around.checker].decoy)
            code = spell_calls(mistake.bad if is_wrong else mistake.good, around, has_stream)
            parts.append(wrap(code, around, mistake))
        else:
            add(mistake.steps.get(step, usual))
        if around.has_twins:
            add(TWINS.get(step, ""))
        if step == "launch" and around.stream in captures_at:
            add(END_CAPTURE)
        if step == "launch" and around.stream == "destroyed":
            add("!cudaStreamDestroy(stream);")
            has_stream = False
        # A memcpy in place of the download must get this wait from its fix.
        if step == "after" and around.stream == "destroyed" and "memcpy($h" not in mistake.bad:
            add("wait;")
        if step == "download" and has_stream:
            add("!cudaStreamSynchronize(stream);")
        if step == "report":
            add(REPORT)
    return [*filter(None, parts), "return 0;"]


def source(mistake: Mistake, around: Surroundings, is_wrong: bool) -> str:
    own = mistake.steps.get("globals", "")
    if mistake.step == "globals":
        own = mistake.bad if is_wrong else mistake.good
    code = textwrap.indent("\n".join(body(mistake, around, is_wrong)), "  ")
    sections = [
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>",
        CHECKERS[around.checker].definition,
        "static int steps;\n#define COUNTED(...) do { ++steps; __VA_ARGS__; } while (0)"
        if around.wrapper == "macro" else "",
        KERNEL, own, HOLDERS[around.holder].replace("@", code)]
    has_stream = around.stream != "default"
    text = Template("\n\n".join(filter(None, sections))).substitute(
        h=around.names[0], d=around.names[1], n=around.length, E=around.element,
        T="T" if around.holder == "template" else around.element,
        stream=", 0, stream" if has_stream else "", handle="stream" if has_stream else "0")
    text = re.sub(r"^ +#", "#", text, flags=re.M)
    return re.sub(r"^(  )+", lambda m: around.indent * (len(m[0]) // 2), text, flags=re.M) + "\n"


def expected_output(mistake: Mistake, around: Surroundings) -> str:
    start = mistake.before([i % 7 + 1 for i in range(around.length)])
    computed = [2 * value + 1 for value in start]
    total = sum(value * (i % 5 + 1) for i, value in enumerate(mistake.after(computed)))
    return f"{total} {mistake.seen(computed) + around.has_twins}\n"
