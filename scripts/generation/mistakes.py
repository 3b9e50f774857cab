"""The kinds of mistake. Each replaces some steps of the program in program.py.

In the text, $h and $d are the host and the device buffer, $T is their type of element and $E
is that type outside templates. A line that starts with ! is a call to check. `copy(...)` is a
copy in the program's stream, and `wait;` waits for the device where streams make that necessary.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

Values = list[int]


@dataclass(frozen=True)
class Mistake:
    name: str
    # The step that goes wrong. `bad` is one statement, unless the step is "globals".
    step: str
    bad: str
    good: str
    # Other steps, the same in both programs.
    steps: dict[str, str] = field(default_factory=dict)
    # The buffer as the kernel gets it, and as it is downloaded.
    before: Callable[[Values], Values] = list
    after: Callable[[Values], Values] = list
    # The number that the program notes, from the kernel's result.
    seen: Callable[[Values], int] = lambda _: 0
    # The clauses of an OpenMP loop directive, if `bad` is a loop that can take one.
    clauses: str | None = None
    # It cannot stand in a block of its own.
    declares: bool = False


def put(values: Values, changes: dict[int, int]) -> Values:
    return [changes.get(index, value) for index, value in enumerate(values)]


def each(statement: str, header: str = "int i = 0; i < n; ++i") -> str:
    return f"for ({header})\n  {statement}"


UP = "cudaMemcpyHostToDevice"
DOWN = "cudaMemcpyDeviceToHost"


def staged(work: str) -> str:
    """The work, done on a host copy named `part`."""
    return (f"$T part[n];\nwait;\n!cudaMemcpy(part, $d, bytes, {DOWN});\n"
            f"{work.replace('$d', 'part')}\n!cudaMemcpy($d, part, bytes, {UP});\nwait;")


def on_host(name: str, step: str, work: str, before: Callable[[Values], Values] = list,
            after: Callable[[Values], Values] = list, seen: Callable[[Values], int] = lambda _: 0,
            clauses: str | None = None) -> Mistake:
    return Mistake(name, step, work, staged(work), {}, before, after, seen, clauses)


DEREFERENCES = [
    on_host("read-element", "after", "seen = $d[3];", seen=lambda v: v[3]),
    on_host("read-in-condition", "after", "if (mode > 0 && $d[2] > 1)\n  seen = 7;",
            seen=lambda _: 7),
    on_host("read-in-loop-test", "after",
            each("seen += k + 1;", "int k = 0; k < 4 && $d[k] < 7; ++k"),
            seen=lambda _: 3),
    on_host("write-element", "before", "$d[1] = 9;", before=lambda v: put(v, {1: 9})),
    on_host("update-element", "after", "*$d += 4;", after=lambda v: put(v, {0: v[0] + 4})),
    on_host("write-loop", "before", each("$d[i] = i % 3;"),
            before=lambda v: [i % 3 for i in range(len(v))], clauses=""),
    on_host("update-loop", "after", each("$d[i] += 2;"), after=lambda v: [x + 2 for x in v],
            clauses=""),
    on_host("sum-loop", "after", each("seen += $d[i];"), seen=sum, clauses="reduction(+ : seen)"),
    on_host("slice-loop", "after", each("$d[n / 2 + i] = $h[i];", "int i = 0; i < n / 2; ++i"),
            after=lambda v: v[:len(v) // 2] + [i % 7 + 1 for i in range(len(v) // 2)], clauses=""),
    on_host("strided-loop", "after", each("$d[2 * i] = $h[0];", "int i = 0; i < n / 2; ++i"),
            after=lambda v: [x if i % 2 else 1 for i, x in enumerate(v)], clauses=""),
    on_host("memset-on-device", "before", "memset($d, 0, bytes);", before=lambda v: [0] * len(v)),
    Mistake("memcpy-from-device", "download", "memcpy($h, $d, bytes);",
            f"wait;\ncopy($h, $d, bytes, {DOWN});"),
    Mistake("memcpy-to-device", "upload", "memcpy($d, $h, bytes);", f"copy($d, $h, bytes, {UP});"),
    Mistake("fill-names-device-twin", "fill", each("$d[i] = i % 7 + 1;"),
            each("$h[i] = i % 7 + 1;"), clauses=""),
    Mistake("read-names-device-twin", "last", "seen = $d[2];", "seen = $h[2];",
            seen=lambda v: v[2]),
    Mistake("arch-dependent-loop", "before", each("$d[i] = side(i);"),
            staged(each("$d[i] = side(i);")),
            {"globals": "__host__ __device__ inline int side(int i) {\n#ifdef __CUDA_ARCH__\n"
                        "  return 0;\n#else\n  return i % 4;\n#endif\n}"},
            before=lambda v: [i % 4 for i in range(len(v))]),
]


def upload(name: str, arguments: str) -> Mistake:
    return Mistake(name, "upload", f"copy({arguments});", f"copy($d, $h, bytes, {UP});")


def download(name: str, arguments: str) -> Mistake:
    return Mistake(name, "download", f"copy({arguments});", f"copy($h, $d, bytes, {DOWN});")


COPIES = [
    upload("upload-has-download-kind", f"$d, $h, bytes, {DOWN}"),
    upload("upload-operands-swapped", f"$h, $d, bytes, {UP}"),
    upload("upload-into-itself", f"$h, $h, bytes, {UP}"),
    upload("upload-pointer-address", f"&$d, $h, bytes, {UP}"),
    upload("upload-count-as-bytes", f"$d, $h, n, {UP}"),
    download("download-has-upload-kind", f"$h, $d, bytes, {UP}"),
    download("download-operands-swapped", f"$d, $h, bytes, {DOWN}"),
    download("download-has-device-kind", "$h, $d, bytes, cudaMemcpyDeviceToDevice"),
    download("download-into-itself", f"$d, $d, bytes, {DOWN}"),
    download("download-size-of-pointer", f"$h, $d, sizeof($d), {DOWN}"),
    Mistake("download-names-host-input", "download", f"copy(output, $h, bytes, {DOWN});",
            f"copy(output, $d, bytes, {DOWN});",
            {"locals": "$T output[n];", "last": "memcpy($h, output, bytes);"}),
    Mistake("host-copy-has-device-kind", "last", f"!cudaMemcpy(output, $h, bytes, {DOWN});",
            "!cudaMemcpy(output, $h, bytes, cudaMemcpyHostToHost);",
            {"locals": "$T output[n];", "report": "seen = output[1];"}, seen=lambda v: v[1]),
    Mistake("fill-names-host-twin", "upload", "!cudaMemset($h, 0, bytes);\nwait;",
            "!cudaMemset($d, 0, bytes);\nwait;", before=lambda v: [0] * len(v)),
    Mistake("kernel-gets-host-twin", "launch", "advance<<<blocks, 32$stream>>>($h, n);",
            "advance<<<blocks, 32$stream>>>($d, n);"),
]

POOL = {"allocate device": "!cudaMallocAsync(&$d, bytes, $handle);",
        "last": "advance<<<blocks, 32$stream>>>($d, n);"}
REGISTERED = {"locals": "!cudaHostRegister($h, bytes, cudaHostRegisterDefault);"}

LIFETIMES = [
    Mistake("free-of-device", "free device", "free($d);", "!cudaFree($d);"),
    Mistake("cudafree-of-host", "free host", "!cudaFree($h);", "free($h);"),
    Mistake("cudafree-names-host-twin", "after download", "!cudaFree($h);", "!cudaFree($d);",
            {"free device": ""}),
    Mistake("cudafree-of-pinned", "free host", "!cudaFree($h);", "!cudaFreeHost($h);",
            {"allocate host": "!cudaMallocHost(&$h, bytes);"}),
    Mistake("freehost-of-registered", "free host", "!cudaFreeHost($h);",
            "!cudaHostUnregister($h);\nfree($h);", REGISTERED),
    Mistake("free-of-pool-memory", "free device", "free($d);", "!cudaFreeAsync($d, $handle);",
            POOL),
    Mistake("free-pointer-address", "free device", "!cudaFree(&$d);", "!cudaFree($d);"),
    Mistake("freed-twice", "free host", "!cudaFree($d);", "!cudaGetLastError();",
            {"end": "free($h);"}),
    Mistake("second-free-forgets-twin", "end", "!cudaFree($d);", "!cudaFree(extra);",
            {"locals": "$T *extra;\n!cudaMalloc(&extra, bytes);"}),
    Mistake("allocation-lacks-address", "allocate device", "!cudaMalloc((void **)$d, bytes);",
            "!cudaMalloc((void **)&$d, bytes);"),
    Mistake("owner-copied", "last", "Scratch alias = scratch;", "const Scratch &alias = scratch;",
            {"globals": "struct Scratch {\n  int *data;\n  int size = 3;\n"
                        "  Scratch() { cudaMalloc(&data, 64); }\n"
                        "  ~Scratch() { cudaFree(data); }\n};",
             "locals": "Scratch scratch;", "report": "seen = alias.size;"},
            seen=lambda _: 3, declares=True),
    Mistake("managed-read-too-early", "last", "seen = *flag;",
            "!cudaDeviceSynchronize();\nseen = *flag;",
            {"globals": "__global__ void raise(int *flag) {\n  linger();\n  *flag = 5;\n}",
             "locals": "int *flag;\n!cudaMallocManaged(&flag, sizeof(int));\n*flag = 0;",
             "after download": "raise<<<1, 1$stream>>>(flag);"}, seen=lambda _: 5),
]

COUNTER = {"globals": "__device__ int hits;\n__global__ void count() {\n  linger();\n"
                      "  atomicAdd(&hits, 1);\n}",
           "after download": "count<<<1, 32$stream>>>();"}
FETCH_HITS = "int hostHits;\nwait;\n!cudaMemcpyFromSymbol(&hostHits, hits, sizeof hostHits);\n" \
             "seen = hostHits;"
SCALED = {"globals": "__constant__ $E gain;\n"
                     "__global__ void scale($E *v) { v[threadIdx.x] *= gain; }",
          "locals": "$T three = 3;", "after": "wait;\nscale<<<1, 4$stream>>>($d);"}
SET_GAIN = "!cudaMemcpyToSymbol(gain, &three, sizeof three);"
RESIDENT = ("__device__ $E *resident;\n"
            "__global__ void keep(const $E *v) { resident[threadIdx.x] = v[threadIdx.x]; }")
ON_HEAP = ("\n__global__ void reserve() { resident = ($E *)malloc(64); }\n"
           "__global__ void give($E *v) { v[threadIdx.x] = resident[threadIdx.x]; }")
KEPT = {"globals": RESIDENT, "locals": "$T *room, kept[4];",
        "after": "wait;\nkeep<<<1, 4$stream>>>($d);\nwait;", "report": "seen = kept[3];"}
PUBLISH = "!cudaMalloc(&room, sizeof kept);\n!cudaMemcpyToSymbol(resident, &room, sizeof room);"
FETCH_KEPT = ("!cudaMemcpyFromSymbol(&room, resident, sizeof room);\n"
              f"!cudaMemcpy(kept, room, sizeof kept, {DOWN});")


def gain(name: str, bad: str) -> Mistake:
    return Mistake(name, "fill", bad, SET_GAIN, {**SCALED, "locals": "$T three = 3;\n" +
                                                 each("$h[i] = i % 7 + 1;")},
                   after=lambda v: [3 * x for x in v[:4]] + v[4:])


def shadow(name: str, bad: str, good: str, threads: int, total: int) -> Mistake:
    kernel = "__device__ int hits;\n__global__ void count(int step) {{\n{}\n}}"
    return Mistake(name, "globals", kernel.format(bad), kernel.format(good),
                   {"after download": f"count<<<1, {threads}$stream>>>(2);", "last": FETCH_HITS},
                   seen=lambda _: total)


SYMBOLS = [
    Mistake("symbol-read", "last", "seen = hits;", FETCH_HITS, COUNTER, seen=lambda _: 32),
    gain("symbol-write", "gain = three;"),
    gain("symbol-by-string", '!cudaMemcpyToSymbol("gain", &three, sizeof three);'),
    gain("symbol-by-address", "!cudaMemcpyToSymbol(&gain, &three, sizeof three);"),
    gain("symbol-in-plain-copy", f"!cudaMemcpy(&gain, &three, sizeof three, {UP});"),
    gain("kind-as-offset", f"!cudaMemcpyToSymbol(gain, &three, sizeof three, {UP});"),
    Mistake("symbol-loop", "before", each("table[i] = i % 5;", "int i = 0; i < 64; ++i"),
            "int values[64];\n" + each("values[i] = i % 5;", "int i = 0; i < 64; ++i") +
            "\n!cudaMemcpyToSymbol(table, values, sizeof values);\nwait;",
            {"globals": "__constant__ int table[64];\n"
                        "__global__ void add($E *v) { v[threadIdx.x] += table[threadIdx.x + 32]; }",
             "after": "add<<<1, 4$stream>>>($d);"},
            after=lambda v: [x + (i + 32) % 5 for i, x in enumerate(v[:4])] + v[4:], clauses=""),
    Mistake("malloc-device-variable", "before", "!cudaMalloc(&resident, sizeof kept);", PUBLISH,
            {**KEPT, "last": FETCH_KEPT}, seen=lambda v: v[3]),
    Mistake("symbol-indirection", "last", "!cudaMemcpyFromSymbol(kept, resident, sizeof kept);",
            FETCH_KEPT, {**KEPT, "before": PUBLISH}, seen=lambda v: v[3]),
    Mistake("copy-from-device-heap", "last", "!cudaMemcpyFromSymbol(kept, resident, sizeof kept);",
            f"give<<<1, 4>>>($d);\n!cudaMemcpy(kept, $d, sizeof kept, {DOWN});",
            {**KEPT, "before": "reserve<<<1, 1$stream>>>();",
             "globals": RESIDENT + ON_HEAP},
            seen=lambda v: v[3]),
    shadow("local-hides-result", "  int hits = 3 * step;", "  hits = 3 * step;", 1, 6),
    shadow("local-hides-counter", "  int hits = 0;\n  hits += step;", "  atomicAdd(&hits, step);",
           32, 64),
]

REVERSE = ("__global__ void reverse($E *v) {{\n  __shared__ $E tile[64];\n"
           "  if (threadIdx.x >= 32)\n    linger();\n  tile[threadIdx.x] = threadIdx.x;\n{}"
           "  v[threadIdx.x] = tile[63 - threadIdx.x];\n}}")

KERNELS = [
    Mistake("grid-rounded-down", "launch", "advance<<<n / 32, 32$stream>>>($d, n);",
            "advance<<<(n + 31) / 32, 32$stream>>>($d, n);"),
    Mistake("grid-and-block-swapped", "launch", "advance<<<32, (n + 65535) / 32$stream>>>($d, n);",
            "advance<<<(n + 65535) / 32, 32$stream>>>($d, n);"),
    Mistake("barrier-missing", "globals", REVERSE.format(""),
            REVERSE.format("  __syncthreads();\n"),
            {"locals": "$T *mirror, first;\n!cudaMalloc(&mirror, 64 * sizeof($T));",
             "last": "reverse<<<1, 64>>>(mirror);\n"
                     f"!cudaMemcpy(&first, mirror, sizeof first, {DOWN});\nseen = first;"},
            seen=lambda _: 63),
]

MISTAKES = DEREFERENCES + COPIES + LIFETIMES + SYMBOLS + KERNELS
