"""A survey's file is user data: it survives kills, reruns and shards."""

import json
import resource
import shutil
import signal
import subprocess
import time
import unittest

from program import PATIENCE, ZERMELO, ProgramTest, main

KAYLES = '{"code":"0.77","status":"proved","preperiod":71,"period":12,"largest":8,"heaps":256}\n'
SMALL = ["0.01..0.77", "--up-to", "1500"]


class SurveyTest(ProgramTest):
    def lines(self, name="out"):
        return (self.folder / name).read_text().splitlines()

    def findings(self, name="out"):
        return {line["code"]: line for line in map(json.loads, self.lines(name))}

    def whole_survey(self, *words):
        self.zermelo("survey", *words, "-o", "whole")
        return sorted(self.lines("whole"))

    def test_each_game_gets_one_line(self):
        totals = self.json("survey", ".770", "0.6", "0.76..4.01", "--up-to", "2e3", "-o", "out")
        self.assertEqual(len(self.lines()), 5)
        self.assertEqual((totals["games"], totals["kept"]), (5, 0))
        findings = self.findings()
        self.assertEqual(sorted(findings), ["0.6", "0.76", "0.77", "4.0", "4.01"])
        self.assertEqual(findings["0.77"] | {"heaps": 256}, json.loads(KAYLES))
        officers = self.json("table", "0.6", "n=0..1999", "--value", "grundy")["cells"]
        largest = max(value for _, value in officers)
        self.assertEqual(
            findings["0.6"], {"code": "0.6", "status": "none", "largest": largest, "heaps": 2000}
        )

    def test_a_killed_survey_resumes(self):
        words = ["0.01..0.77", "--up-to", "8000"]
        process = self.start("survey", *words, "-o", "out", "--threads", 1)
        deadline = time.monotonic() + PATIENCE
        while not ((self.folder / "out").exists() and self.lines()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.001)
        process.kill()
        process.wait()
        before = self.lines()
        self.assertEqual(self.json("survey", *words, "-o", "out")["kept"], len(before))
        self.assertEqual(self.lines()[: len(before)], before)
        self.assertEqual(sorted(self.lines()), self.whole_survey(*words))

    def test_a_torn_last_line_is_mended(self):
        for tail in "{", '{"code":"0.07","status":"pro', '{"code":"0.07"\0\0', "\0\0\0":
            self.write("out", (KAYLES + tail).encode())
            self.zermelo("survey", "0.77", "0.07", "--up-to", 500, "-o", "out")
            self.assertEqual(self.lines()[0], KAYLES.strip())
            self.assertEqual([json.loads(line)["period"] for line in self.lines()], [12, 34])

    def test_a_whole_last_line_needs_no_newline_and_may_have_more_keys(self):
        line = json.dumps(json.loads(KAYLES) | {"code": ".770", "note": ["from", "later"]})
        self.write("out", line.encode())
        self.zermelo("survey", "0.77", "0.07", "--up-to", 500, "-o", "out")
        self.assertEqual(self.lines()[0], line)
        self.assertEqual(list(self.findings()), [".770", "0.07"])

    def test_another_file_is_left_alone(self):
        for content in "my notes", '{"a": 1}', KAYLES[:30] + "\n" + KAYLES:
            path = self.write("out", content.encode())
            self.refused("out:1: this is not", "survey", *SMALL, "-o", "out")
            self.assertEqual(path.read_text(), content)

    def test_a_larger_limit_supersedes_open_games(self):
        for limit in 500, 500, 200, 5000:
            self.zermelo("survey", "0.77", "0.45", "--up-to", limit, "-o", "out", "--threads", 1)
        statuses = [(line["code"], line["status"]) for line in map(json.loads, self.lines())]
        self.assertEqual(statuses, [("0.77", "proved"), ("0.45", "none"), ("0.45", "proved")])

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_shards_under_gnu_parallel_equal_one_run(self):
        whole = self.whole_survey(*SMALL)
        for output in "part{}", "out":
            command = [ZERMELO, "survey", *SMALL, "--shard", "{}/3", "-o", output]
            subprocess.run(
                ["parallel", "--quote", *command, ":::", "1", "2", "3"],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=PATIENCE,
                check=True,
            )
        parts = [self.lines(f"part{shard}") for shard in (1, 2, 3)]
        self.assertEqual([len(part) for part in parts], [21, 21, 21])
        self.assertEqual(sorted(sum(parts, [])), whole)
        self.assertEqual(sorted(self.lines()), whole)

    def test_a_write_that_is_cut_short_is_taken_back(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        options = {"preexec_fn": limit_file_size, "stderr": subprocess.PIPE}
        process = self.start("survey", *SMALL, "-o", "out", **options)
        self.assertIn(b"cannot write out", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual((process.returncode, len(self.findings())), (2, 2))

    def test_a_limit_writes_no_line_for_an_unfinished_game(self):
        words = ["0.77", "0.6", "--up-to", "1e12", "-o", "out", "--memory-limit", "2M"]
        self.refused("another run does the rest", "survey", *words, "--threads", 1, code=3)
        self.assertEqual(list(self.findings()), ["0.77"])

    def test_bad_usage_writes_nothing(self):
        for cause, words in [
            ("digits must be 0 to 7", ["0.1..0.8"]),
            ("not an octal code", ["kayles"]),
            ("lower code first", ["0.77..0.1"]),
            ("limit of one survey", ["0.0..0." + "7" * 30]),
            ("I of --shard", ["0.77", "--shard", "0/2"]),
            ("I of --shard", ["0.77", "--shard", "3/2"]),
            ("takes I/N", ["0.77", "--shard", "2"]),
            ("CODE is missing", []),
        ]:
            self.refused(cause, "survey", *words, "--up-to", 100, "-o", "out")
        self.refused("--up-to", "survey", "0.77", "-o", "out")
        self.refused("-o FILE", "survey", "0.77", "--up-to", 100)
        self.refused("cannot open", "survey", "0.77", "--up-to", 100, "-o", "absent/out")
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    main()
