"""A small editor: speaks the Language Server Protocol and prints what it sees.

Usage: editor.py [--fix] FILE [-- SERVER-ARGUMENTS]

It opens FILE and prints the diagnostics, their notes and their quick fixes.
With --fix it applies one quick fix after another, as a user would, prints what
is left and saves the file. The other options act, and print again, likewise.
"""

import argparse
import json
import pathlib
import subprocess
import sys

SEVERITIES = {1: "error", 2: "warning", 3: "info", 4: "hint"}
MAX_FIXES = 20


class Server:
    def __init__(self, arguments):
        # `timeout` turns a server that never answers into a failed test.
        self.process = subprocess.Popen(
            ["timeout", "600", "cuda-clangd", "--log=error", "--background-index=false"]
            + arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.last_id = 0

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            header = self.process.stdout.readline()
            assert header, "the server has gone"
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published = message["params"]["diagnostics"]
            if is_wanted(message):
                return message

    def call(self, method, **params):
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        reply = self.wait_for(lambda m: m.get("id") == self.last_id and "method" not in m)
        assert "error" not in reply, reply
        return reply["result"]

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def stop(self):
        self.call("shutdown")
        self.notify("exit")
        assert self.process.wait() == 0


class Document:
    def __init__(self, server, path):
        self.server = server
        self.uri = path.as_uri()
        self.text = path.read_bytes().decode()
        self.version = 1
        server.notify(
            "textDocument/didOpen",
            textDocument={**self.identity(), "languageId": "cuda", "text": self.text},
        )

    def identity(self):
        return {"uri": self.uri, "version": self.version}

    def wait_for(self, method):
        def is_current(message):
            return (
                message.get("method") == method
                and message["params"].get("version") == self.version
            )

        return self.server.wait_for(is_current)["params"]

    def wait_for_diagnostics(self):
        self.wait_for("$/cudaTidy/linted")
        found = self.server.published
        self.diagnostics = sorted(found, key=lambda d: self.offset(d["range"]["start"]))

    def offset(self, position):
        *before, line = self.text.split("\n")[: position["line"] + 1]
        start = line.encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
        return sum(len(each) + 1 for each in before) + len(start)

    def change(self, change):
        self.version += 1
        self.server.notify(
            "textDocument/didChange",
            textDocument=self.identity(),
            contentChanges=[change],
            wantDiagnostics=True,
        )
        self.wait_for_diagnostics()

    def type(self, line, text):
        at = {"line": line - 1, "character": 0}
        self.text = self.text[: self.offset(at)] + text + self.text[self.offset(at):]
        self.change({"range": {"start": at, "end": at}, "text": text})

    def actions(self, diagnostic, kind="quickfix"):
        return self.server.call(
            "textDocument/codeAction",
            textDocument={"uri": self.uri},
            range=diagnostic["range"],
            context={"diagnostics": [diagnostic], "only": [kind]},
        )

    def apply(self, action):
        (edits,) = action["edit"]["changes"].values()
        spans = [
            (self.offset(e["range"]["start"]), self.offset(e["range"]["end"]), index)
            for index, e in enumerate(edits)
        ]
        for start, end, index in sorted(spans, reverse=True):
            self.text = self.text[:start] + edits[index]["newText"] + self.text[end:]
        self.change({"text": self.text})

    def fixes(self):
        for diagnostic in self.diagnostics:
            if str(diagnostic.get("code")).startswith("cuda"):
                yield from self.actions(diagnostic)

    def show(self):
        print(f"{len(self.diagnostics)} diagnostics")
        for d in self.diagnostics:
            line = d["range"]["start"]["line"] + 1
            marked = self.text[self.offset(d["range"]["start"]):self.offset(d["range"]["end"])]
            level = SEVERITIES[d["severity"]]
            print(f"{line}: {level} [{d.get('code')}] {d['message']} at {marked!r}")
            for note in d.get("relatedInformation", []):
                print(f"  note {note['location']['range']['start']['line'] + 1}: {note['message']}")
            for action in self.actions(d):
                print(f"  quick fix: {action['title']}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--fix", action="store_true")
    parser.add_argument("--fallback-flag", action="append", default=[])
    parser.add_argument("--type", action="append", default=[], metavar="LINE:TEXT")
    parser.add_argument("--save", nargs=2, type=pathlib.Path, metavar=("TEXT", "OTHER-FILE"))
    parser.add_argument("--ask-then-touch", type=pathlib.Path)
    parser.add_argument("file", type=pathlib.Path)
    words = sys.argv[1:] + ["--"]
    dashes = words.index("--")
    options = parser.parse_args(words[:dashes])
    path = options.file.resolve()

    server = Server(words[dashes + 1:-1])
    server.call(
        "initialize",
        rootUri=path.parent.as_uri(),
        initializationOptions={"fallbackFlags": options.fallback_flag},
        capabilities={
            "textDocument": {
                "publishDiagnostics": {"relatedInformation": True},
                "codeAction": {"codeActionLiteralSupport": {}},
            },
        },
    )
    server.notify("initialized")
    document = Document(server, path)
    if options.ask_then_touch:
        document.wait_for("textDocument/publishDiagnostics")
        symbols = server.call("textDocument/documentSymbol", textDocument={"uri": document.uri})
        print("symbols:", *(symbol["name"] for symbol in symbols))
        options.ask_then_touch.touch()
    document.wait_for_diagnostics()
    document.show()
    for typed in options.type:
        line, text = typed.split(":", 1)
        document.type(int(line), text)
        document.show()
    if options.save:
        text, other = options.save
        other.write_bytes(text.read_bytes())
        server.notify("textDocument/didSave", textDocument={"uri": other.resolve().as_uri()})
        document.wait_for_diagnostics()
        document.show()
    if options.fix:
        for _ in range(MAX_FIXES):
            action = next(document.fixes(), None)
            if not action:
                break
            print(f"applied: {action['title']}")
            document.apply(action)
        document.show()
        path.write_bytes(document.text.encode())
    server.stop()


main()
