"""Finds calls, statements and allocators in a CUDA file from its text alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

NAME = r"[A-Za-z_]\w*"
PLACE = rf"{NAME}(?:(?:\.|->){NAME})*"
SYMBOL_COPY = r"cudaMemcpy(?:To|From)Symbol(?:Async)?"
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|^[ \t]*#(?:\\\r?\n|[^\n])*",
    re.S | re.M,
)


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Call:
    name: Span
    args: list[Span]
    end: int


def last_name(place: str) -> str:
    return re.split(r"\.|->", place)[-1]


class Source:
    """A file's text, with just enough structure to find calls and statements."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Latin-1 maps each byte to itself, so any encoding survives the round trip.
        self.text = path.read_bytes().decode("latin-1")
        self.code = NOT_CODE.sub(lambda m: re.sub(r"[^\n]", " ", m[0]), self.text)
        self.functions = list(self._functions())
        self.conditional = list(self._conditional())
        self.elsewhere: dict[str, set[str]] = {}

    def _closing(self, opening: int) -> int:
        depth = 0
        for bracket in re.compile(r"[][(){}]").finditer(self.code, opening):
            depth += 1 if bracket[0] in "([{" else -1
            if depth == 0:
                return bracket.start()
        return len(self.code)

    def _functions(self) -> Iterator[tuple[range, bool]]:
        """The body of each function, and whether it is device code."""
        end = 0
        for head in re.finditer(r"\)\s*(?:const\s*)?\{", self.code):
            if head.start() >= end:
                start = max(self.code.rfind(mark, 0, head.start()) for mark in ";{}") + 1
                end = self._closing(head.end() - 1)
                on_device = re.search("__global__|__device__", self.code[start:head.end()])
                yield range(head.end(), end), bool(on_device)

    def _conditional(self) -> Iterator[range]:
        opened: list[int] = []
        for directive in re.finditer(r"^[ \t]*#[ \t]*(if|endif)", self.text, re.M):
            if directive[1] == "if":
                opened.append(directive.start())
            elif opened:
                yield range(opened.pop(), directive.start())

    def function_at(self, at: int, on_device: bool = False) -> range:
        """The body around a position that is always compiled, or an empty range."""
        if not any(at in region for region in self.conditional):
            for body, side in self.functions:
                if at in body and side == on_device:
                    return body
        return range(0)

    def before(self, call: Call) -> str:
        """The code of the call's function, up to the call."""
        return self.code[self.function_at(call.end).start:call.name.start]

    def calls(self, name: str) -> Iterator[Call]:
        for found in re.finditer(rf"\b({name})\s*\(", self.code):
            if not self.function_at(found.start()):
                continue
            end = self._closing(found.end() - 1)
            args, start, at = [], found.end(), found.end()
            while at <= end < len(self.code):
                if at == end or self.code[at] == ",":
                    raw = self.code[start:at]
                    first = at - len(raw.lstrip())
                    args.append(Span(first, first + len(raw.strip()), raw.strip()))
                    start = at + 1
                at = self._closing(at) + 1 if self.code[at] in "([{" else at + 1
            if args:
                yield Call(Span(*found.span(1), found[1]), args, end)

    def statement(self, call: Call) -> Span | None:
        """The call's statement, if others can go beside it: `f(...);` or `CHECK(f(...));`."""
        start = max(self.code.rfind(mark, 0, call.name.start) for mark in ";{}") + 1
        head = re.fullmatch(rf"\s*((?:{NAME}\s*\(\s*)?)", self.code[start:call.name.start])
        tail = re.compile(r"\)[\s)]*;").match(self.code, call.end)
        if not head or not tail:
            return None
        return Span(call.name.start - len(head[1]), tail.end(), "")

    @cached_property
    def allocators(self) -> dict[str, set[str]]:
        """Everything that the file sets each pointer with: allocators' names, or `=`."""
        found: dict[str, set[str]] = defaultdict(set)
        cast = r"(?:\(\s*void\s*\*\s*\*\s*\)|reinterpret_cast<void\s*\*\s*\*>\s*\()?"
        call = rf"\b({NAME})\s*\(\s*{cast}\s*\(?&\s*\(?({PLACE})\s*[,)]"
        for function, pointer in re.findall(call, self.code):
            found[pointer].add(function)
        for pointer, value in re.findall(rf"\b({PLACE})\s*=(?!=)\s*([^;,]*)", self.code):
            if re.search(r"\b(?:[mc]alloc|new)\b", value):
                found[pointer].add("malloc")
            elif value.strip() not in ("0", "NULL", "nullptr"):
                found[pointer].add("=")
        return found

    def is_device(self, pointer: str) -> bool:
        """By this file's allocations, or else by those of the other files in its folder."""
        setters = self.allocators[pointer] or self.elsewhere.get(last_name(pointer))
        return setters == {"cudaMalloc"}

    def declares_symbol(self, name: str, declarator: str = "") -> bool:
        pattern = rf"__(?:device|constant)__[^;(){{}}=]*{declarator}\b{re.escape(name)}\s*[;=[]"
        found = re.search(pattern, self.code) if re.fullmatch(NAME, name) else None
        return found is not None and "__managed__" not in found[0]

    def symbol_copies(self) -> Iterator[tuple[Call, Span]]:
        for call in self.calls(SYMBOL_COPY):
            if len(call.args) >= 3:
                symbol = call.args[0 if "To" in call.name.text else 1]
                if self.declares_symbol(symbol.text):
                    yield call, symbol

    def copies(self) -> Iterator[Call]:
        return (call for call in self.calls("cudaMemcpy(?:Async)?") if len(call.args) >= 4)

    def device_frees(self) -> Iterator[tuple[Call, Span]]:
        for call in self.calls("cudaFree"):
            if self.is_device(call.args[0].text) and (statement := self.statement(call)):
                yield call, statement

    def launches(self) -> Iterator[Call]:
        return self.calls(rf"{NAME}\s*(?:<[^<>;]*>\s*)?<<<[^;]*?>>>")

    def passes_as_input(self, pointer: str, after: Call) -> bool:
        """Whether the next launch with this argument has a kernel that only reads it."""
        for launch in self.launches():
            positions = [i for i, a in enumerate(launch.args) if re.fullmatch(pointer, a.text)]
            if not positions or launch.end < after.end:
                continue
            kernel = re.split(r"\W", launch.name.text)[0]
            head = re.search(rf"__global__[^;{{}}]*\b{kernel}\s*\(([^;{{}}]*)\)\s*\{{", self.code)
            parameters = head[1].split(",") if head else []
            if not head or len(parameters) != len(launch.args):
                return False
            name = re.findall(NAME, parameters[positions[0]].split("[")[0])[-1]
            body = self.code[head.end():self._closing(head.end() - 1)]
            return bool(re.search(rf"\b{name}\s*\[", body)) and not re.search(
                rf"\b{name}\s*\[[^;=]*\](?:\.\w+)?\s*=(?!=)", body)
        return False


def share_allocators(sources: list[Source]) -> None:
    """Tells each source what the files of its folder set a pointer or member of that name with."""
    folders: dict[Path, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for source in sources:
        source.elsewhere = folders[source.path.parent]
        for pointer, setters in source.allocators.items():
            source.elsewhere[last_name(pointer)] |= setters
