"""Reads each format back as its consumer would. Runs in an empty folder."""

import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import unittest
import urllib.parse

STORY = sys.argv.pop()

# Each character means something to one of the formats.
AWKWARD_PATH = 'src/a b,c:d%0A"é#.cu'
AWKWARD_LINE = '  /* é😀 100% "x" \\ */ cudaMemcpyFromSymbol(out, "total", sizeof(int));'
AWKWARD = f"__device__ int total;\r\nvoid read(int *out) {{\r\n{AWKWARD_LINE}\r\n}}\r\n"


def lint(format_name, *arguments, status=1, cwd=None):
    run = subprocess.run(
        ["cuda-tidy", f"--format={format_name}", *arguments], stdout=subprocess.PIPE, cwd=cwd
    )
    assert run.returncode == status, run
    return run.stdout.decode()


def sarif(*arguments, **options):
    log = json.loads(lint("sarif", *arguments, **options))
    if "SARIF_SCHEMA" in os.environ:
        import jsonschema

        jsonschema.validate(log, json.loads(pathlib.Path(os.environ["SARIF_SCHEMA"]).read_text()))
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    return run


def utf16_span(text, region):
    """Where a region lies in `text`, encoded as UTF-16."""

    def offset(line, column):
        before = "".join(part + "\n" for part in text.split("\n")[: line - 1])
        return len(before.encode("utf-16-le")) + 2 * (column - 1)

    return slice(
        offset(region["startLine"], region["startColumn"]),
        offset(region["endLine"], region["endColumn"]),
    )


def setUpModule():
    subprocess.run(["git", "init", "-q"], check=True)
    os.mkdir("src")
    pathlib.Path(AWKWARD_PATH).write_bytes(AWKWARD.encode())
    shutil.copy(STORY, "story.cu")
    pathlib.Path("clean.cu").write_text("__global__ void clean() {}\n")
    pathlib.Path("partial.cu").write_text('#include "absent.h"\n')
    pathlib.Path("latin1.cu").write_bytes(AWKWARD.replace("😀", "").encode("latin-1"))


class Sarif(unittest.TestCase):
    def test_rules_have_help(self):
        run = sarif("story.cu")
        rules = run["tool"]["driver"]["rules"]
        self.assertTrue(run["results"])
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
        for rule in rules:
            self.assertIn("```", rule["help"]["markdown"], rule["id"])
            self.assertNotRegex(rule["help"]["markdown"], r"\]\([^:)]*(\.md|#)")
            self.assertTrue(rule["shortDescription"]["text"] and rule["fullDescription"]["text"])

    def test_flow_ends_at_the_finding(self):
        flows = [r for r in sarif("story.cu")["results"] if "codeFlows" in r]
        self.assertTrue(flows)
        for result in flows:
            steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
            self.assertGreater(len(steps), 1)
            self.assertEqual(
                steps[-1]["location"]["physicalLocation"],
                result["locations"][0]["physicalLocation"],
            )

    def test_uri_is_relative_to_the_repository(self):
        (result,) = sarif(".", cwd="src")["results"]
        artifact = result["locations"][0]["physicalLocation"]["artifactLocation"]
        self.assertEqual(artifact["uri"], urllib.parse.quote(AWKWARD_PATH))

    def test_region_and_fix_count_utf16_units(self):
        (result,) = sarif(AWKWARD_PATH)["results"]
        text = bytearray(AWKWARD.encode("utf-16-le"))
        region = result["locations"][0]["physicalLocation"]["region"]
        self.assertEqual(text[utf16_span(AWKWARD, region)].decode("utf-16-le"), '"total"')
        (change,) = result["fixes"][0]["artifactChanges"]
        (edit,) = change["replacements"]
        inserted = edit["insertedContent"]["text"].encode("utf-16-le")
        text[utf16_span(AWKWARD, edit["deletedRegion"])] = inserted
        self.assertEqual(text.decode("utf-16-le"), AWKWARD.replace('"total"', "total"))

    def test_fingerprints_differ_and_survive_moved_lines(self):
        def fingerprints(source):
            pathlib.Path("moving.cu").write_text(source)
            results = sarif("moving.cu")["results"]
            return [r["partialFingerprints"]["cudaTidyLine/v1"] for r in results]

        twice = AWKWARD.replace(AWKWARD_LINE, f"{AWKWARD_LINE}\n{AWKWARD_LINE}")
        before = fingerprints(twice)
        self.assertEqual(len(set(before)), 2)
        self.assertEqual(fingerprints("\n\n" + twice), before)

    def test_leaves_the_line_hash_to_the_uploader(self):
        (result,) = sarif(AWKWARD_PATH)["results"]
        self.assertNotIn("primaryLocationLineHash", result["partialFingerprints"])

    def test_tells_a_clean_run_from_an_incomplete_one(self):
        clean = sarif("clean.cu", status=0)
        self.assertEqual(clean["results"], [])
        self.assertTrue(clean["invocations"][0]["executionSuccessful"])
        (invocation,) = sarif("partial.cu", status=2)["invocations"]
        self.assertFalse(invocation["executionSuccessful"])
        self.assertIn("absent.h", invocation["toolExecutionNotifications"][0]["message"]["text"])


class Json(unittest.TestCase):
    def test_positions_and_edits_count_bytes(self):
        (finding,) = json.loads(lint("json", AWKWARD_PATH))["findings"]
        self.assertEqual(finding["file"], AWKWARD_PATH)
        self.assertEqual(finding["source"], AWKWARD_LINE)
        self.assertEqual(finding["column"], AWKWARD_LINE.encode().index(b'"total"') + 1)
        self.assertEqual(finding["fix"]["kind"], "name-symbol")
        (edit,) = finding["fix"]["edits"]
        self.assertEqual(AWKWARD.encode()[edit["offset"]:][: edit["length"]], b'"total"')

    def test_lists_incomplete_files(self):
        (gap,) = json.loads(lint("json", "--allow-partial", "partial.cu", status=0))["incomplete"]
        self.assertEqual((gap["file"], gap["error"]), ("partial.cu", False))


class GitHub(unittest.TestCase):
    def test_one_escaped_command_for_each_finding(self):
        (line,) = lint("github", AWKWARD_PATH).splitlines()
        properties, message = re.fullmatch(r"::warning ([^:]*)::(.*)", line).groups()
        fields = dict(pair.split("=") for pair in properties.split(","))
        self.assertEqual(urllib.parse.unquote(fields["file"]), AWKWARD_PATH)
        self.assertEqual((fields["title"], fields["line"]), ("cuda-string-symbol", "3"))
        self.assertTrue(urllib.parse.unquote(message).startswith(f"{AWKWARD_PATH}:3:"), message)

    def test_notes_stay_on_the_line(self):
        output = lint("github", "story.cu")
        self.assertRegex(output, r"%0Astory.cu:\d+: note: ")
        for line in output.splitlines():
            self.assertTrue(line.startswith("::warning file=story.cu,"), line)

    def test_incomplete_file_is_an_error(self):
        self.assertRegex(lint("github", "partial.cu", status=2), "^::error file=partial.cu,")


class GitLab(unittest.TestCase):
    def test_required_fields(self):
        issues = json.loads(lint("gitlab", AWKWARD_PATH, "story.cu"))
        self.assertEqual(len({issue["fingerprint"] for issue in issues}), len(issues))
        first = issues[0]
        self.assertEqual(first["location"]["path"], AWKWARD_PATH)
        self.assertEqual(first["location"]["lines"]["begin"], 3)
        self.assertEqual((first["check_name"], first["severity"]), ("cuda-string-symbol", "major"))
        self.assertTrue(first["description"])

    def test_clean_run_is_an_empty_list(self):
        self.assertEqual(json.loads(lint("gitlab", "clean.cu", status=0)), [])


class OtherEncodings(unittest.TestCase):
    def test_latin1_source_gives_utf8_reports(self):
        self.assertEqual(len(sarif("latin1.cu")["results"]), 1)
        (finding,) = json.loads(lint("json", "latin1.cu"))["findings"]
        self.assertIn("\ufffd", finding["source"])


unittest.main()
