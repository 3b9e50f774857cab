"""The mistakes that can be planted, by the check that should report them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .source import NAME, PLACE, Source, Span

UP, DOWN = "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost"
WIDE_TYPE = r"(?:unsigned\s+)?(?:int|long|float|double|float[234]|int[234]|size_t)"
NEVER_PLANTED = """\
Never planted: in macro definitions, under #if, in headers, or (but for shadowing) in device code;
on a pointer whose allocation no file of its folder spells; a wrong direction in a file that uses
managed or mapped memory; a host pointer in a file that registers host memory; a local that hides
an uploaded variable which several functions read."""


@dataclass(frozen=True)
class Edit:
    """Replaces a range within one line, so that line numbers stay comparable."""

    start: int
    end: int
    text: str


def replace(span: Span, text: str) -> Edit:
    return Edit(span.start, span.end, text)


Mutation = Callable[[Source], Iterator[Edit]]
MUTATIONS: dict[str, list[Mutation]] = defaultdict(list)


def plants(check: str) -> Callable[[Mutation], Mutation]:
    def register(mutation: Mutation) -> Mutation:
        MUTATIONS[check].append(mutation)
        return mutation

    return register


@plants("cuda-string-symbol")
def quote_symbol(source: Source) -> Iterator[Edit]:
    for _, symbol in source.symbol_copies():
        yield replace(symbol, f'"{symbol.text}"')


@plants("cuda-malloc-device-variable")
def allocate_symbol(source: Source) -> Iterator[Edit]:
    for call, symbol in source.symbol_copies():
        if at := source.statement(call):
            yield Edit(at.start, at.start, f"cudaMalloc((void **)&{symbol.text}, 64); ")


@plants("cuda-shadowed-device-variable")
def redeclare_symbol(source: Source) -> Iterator[Edit]:
    for write in re.finditer(rf"[;{{}}]\s*({NAME})\s*=(?!=)([^;]*)", source.code):
        if source.function_at(write.start(1), on_device=True) and write[1] not in write[2]:
            if source.declares_symbol(write[1]):
                yield Edit(write.start(1), write.start(1), "auto ")


@plants("cuda-shadowed-device-variable")
def hide_uploaded_symbol(source: Source) -> Iterator[Edit]:
    uploaded = {symbol.text for call, symbol in source.symbol_copies() if symbol is call.args[0]}
    for name in sorted(uploaded):
        readers = [
            body
            for body, on_device in source.functions
            if on_device and re.search(rf"\b{name}\b", source.code[body.start:body.stop])
        ]
        if len(readers) == 1 and source.function_at(start := readers[0].start, on_device=True):
            yield Edit(start, start, f" decltype(::{name}) {name} = {{}};")


@plants("cuda-device-pointer-dereference")
def read_device_pointer(source: Source) -> Iterator[Edit]:
    for call, at in source.device_frees():
        read = f"{{ char first = ((const char *){call.args[0].text})[0]; (void)first; }} "
        yield Edit(at.start, at.start, read)


@plants("cuda-memcpy-pointer-address")
def add_ampersand(source: Source) -> Iterator[Edit]:
    for call in source.copies():
        for pointer in call.args[:2]:
            if source.allocators[pointer.text] in ({"cudaMalloc"}, {"malloc"}):
                yield replace(pointer, f"&{pointer.text}")


@plants("cuda-device-variable-in-host")
def copy_to_symbol_address(source: Source) -> Iterator[Edit]:
    for call, symbol in source.symbol_copies():
        if call.name.text == "cudaMemcpyToSymbol" and len(call.args) == 3:
            rest = source.text[symbol.start:call.end]
            yield Edit(call.name.start, call.end, f"cudaMemcpy((void *)&{rest}, {UP}")


@plants("cuda-invalid-symbol")
def take_symbol_address(source: Source) -> Iterator[Edit]:
    for _, symbol in source.symbol_copies():
        yield replace(symbol, f"&{symbol.text}")


@plants("cuda-symbol-indirection")
def copy_array_to_pointer(source: Source) -> Iterator[Edit]:
    for call, symbol in source.symbol_copies():
        data, size = call.args[1:3]
        if symbol is call.args[0] and data.text.startswith("&"):
            if source.declares_symbol(symbol.text, r"\*\s*"):
                yield Edit(data.start, size.end, f"{data.text[1:]}, 64 * sizeof(*{symbol.text})")


@plants("cuda-symbol-indirection")
def declare_array_as_pointer(source: Source) -> Iterator[Edit]:
    for name in sorted({symbol.text for _, symbol in source.symbol_copies()}):
        array = rf"__(?:device|constant)__[\w \t]*\b({name}\s*\[[^][]*\])\s*;"
        if declared := re.search(array, source.code):
            if not any(declared.start() in region for region in source.conditional):
                yield Edit(*declared.span(1), f"*{name}")


@plants("cuda-kind-as-offset")
def omit_offset(source: Source) -> Iterator[Edit]:
    for call, symbol in source.symbol_copies():
        if len(call.args) == 3:
            yield Edit(call.end, call.end, f", {UP if symbol is call.args[0] else DOWN}")
        elif len(call.args) == 5:
            yield Edit(call.args[3].start, call.args[4].start, "")


@plants("cuda-host-pointer-to-device")
def launch_on_host_twin(source: Source) -> Iterator[Edit]:
    if "HostRegister" in source.code:
        return
    for launch in source.launches():
        for arg in launch.args:
            upload = rf"cudaMemcpy\s*\(\s*{re.escape(arg.text)}\s*,\s*({PLACE})\s*,[^;]*{UP}"
            twin = re.search(upload, source.before(launch))
            if twin and source.allocators[twin[1]] == {"malloc"}:
                yield replace(arg, twin[1])


@plants("cuda-memcpy-direction")
def reverse_kind(source: Source) -> Iterator[Edit]:
    if re.search("(?i)managed|mapped", source.code):
        return
    for call in source.copies():
        kind = call.args[3]
        if kind.text in (UP, DOWN) and source.is_device(call.args[kind.text == DOWN].text):
            yield replace(kind, DOWN if kind.text == UP else UP)


@plants("cuda-buffer-size")
def drop_sizeof(source: Source) -> Iterator[Edit]:
    size_of = rf"sizeof\s*\(\s*{WIDE_TYPE}\s*\)"
    sizes = [c.args[2] for c in source.copies() if any(source.is_device(a.text) for a in c.args)]
    sizes += [c.args[1] for c in source.calls("cudaMalloc") if len(c.args) == 2]
    for size in sizes:
        if factor := re.search(rf"\s*\*\s*{size_of}|{size_of}\s*\*\s*", size.text):
            yield Edit(size.start + factor.start(), size.start + factor.end(), "")


@plants("cuda-mismatched-free")
def wrong_free(source: Source) -> Iterator[Edit]:
    for call, _ in source.device_frees():
        yield replace(call.name, "cudaFreeHost")
    for call in source.calls("cudaFreeHost"):
        if source.allocators[call.args[0].text] in ({"cudaMallocHost"}, {"cudaHostAlloc"}):
            yield replace(call.name, "cudaFree")


@plants("cuda-mismatched-free")
def free_address(source: Source) -> Iterator[Edit]:
    for call, _ in source.device_frees():
        yield replace(call.args[0], f"&{call.args[0].text}")


@plants("cuda-use-after-free")
def free_twice(source: Source) -> Iterator[Edit]:
    for call, at in source.device_frees():
        yield Edit(at.end, at.end, f" cudaFree({call.args[0].text});")


@plants("cuda-use-after-free")
def free_before_copy(source: Source) -> Iterator[Edit]:
    for call in source.copies():
        for pointer in call.args[:2]:
            if source.is_device(pointer.text) and (at := source.statement(call)):
                yield Edit(at.start, at.start, f"cudaFree({pointer.text}); ")


@plants("cuda-lost-allocation")
def drop_ampersand(source: Source) -> Iterator[Edit]:
    for call in source.calls("cudaMalloc(?:Host|Managed|Pitch)?|cudaHostAlloc"):
        slot = call.args[0]
        if re.fullmatch(rf"\(\s*void\s*\*\s*\*\s*\)\s*&\s*{PLACE}", slot.text):
            yield replace(slot, slot.text.replace("&", ""))


@plants("cuda-missing-synchronization")
def write_during_launch(source: Source) -> Iterator[Edit]:
    for launch in source.launches():
        for arg in launch.args:
            if source.allocators[arg.text] == {"cudaMallocManaged"}:
                if at := source.statement(launch):
                    yield Edit(at.end, at.end, f" *(char *){arg.text} = 0;")


@plants("cuda-uninitialized-copy")
def drop_initializer(source: Source) -> Iterator[Edit]:
    for call in source.copies():
        if call.args[3].text == UP and (scalar := re.fullmatch(rf"&({NAME})", call.args[1].text)):
            before = source.before(call)
            declared = re.search(rf"\b{WIDE_TYPE}\s+{scalar[1]}(\s*=[^;,]*);", before)
            if declared and not re.search(rf"\b{scalar[1]}\b", before[declared.end():]):
                start = call.name.start - len(before)
                yield Edit(start + declared.start(1), start + declared.end(1), "")


@plants("cuda-uninitialized-copy")
def drop_fill(source: Source) -> Iterator[Edit]:
    """Deletes the one statement that names a kernel's input between malloc and upload."""
    for call in source.copies():
        device, host = (re.escape(arg.text) for arg in call.args[:2])
        if call.args[3].text != UP or source.allocators[call.args[1].text] != {"malloc"}:
            continue
        before = source.before(call)
        allocations = list(re.finditer(rf"\b{host}\s*=[^;]*\b(?:malloc|new)\b[^;()]*", before))
        if len(allocations) != 1 or not source.passes_as_input(device, call):
            continue
        since = before.find(";", allocations[0].end())
        uses = list(re.finditer(rf"\b{host}\b", before[since:]))
        fill = re.search(rf"[;{{}})]\s*({host}\s*\[[^;]*?\]\s*=(?!=)[^;]*"
                         rf"|{NAME}\s*\(\s*{host}\s*,[^;]*\));", before[since:])
        if len(uses) == 1 and fill:
            start = call.name.start - len(before) + since
            yield Edit(start + fill.start(1), start + fill.end(1), "")


@plants("cuda-memset-value")
def fill_with_ones(source: Source) -> Iterator[Edit]:
    for call in source.calls("cudaMemset(?:Async)?"):
        if len(call.args) >= 3 and call.args[1].text == "0":
            if re.search(rf"sizeof\s*\(\s*{WIDE_TYPE}\s*\)", call.args[2].text):
                yield replace(call.args[1], "1")
