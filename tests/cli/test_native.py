"""Compiled rules: the cache, a missing or faulty compiler, and the limits."""

import os
import signal
import subprocess
import time
from pathlib import Path

from program import PATIENCE, SANITIZED, ProgramTest, main

COMPILED = ("--engine", "compiled-search")
TAKE = "param most\nstate n\nmove take(k in 1..most): n -= k\n"
ENDLESS = """
    state which, a[] = [1]
    move spin if which == 0:
        while true: pass
    move grow if which == 1:
        while true: a += [1]
    move branch(k in 0..9) if which == 2: a += [k]; again
"""


class NativeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache" / "zermelo"
        self.log = self.write("log", "")
        self.write("take.game", TAKE)
        self.env = {"XDG_CACHE_HOME": str(self.cache.parent), "TMPDIR": str(self.folder)}
        self.use_compiler(f'echo >> "{self.log}"; exec cc "$@" -O0')

    def use_compiler(self, script):
        path = self.write("compiler", f"#!/bin/sh\n{script}\n")
        path.chmod(0o700)
        self.env["CC"] = str(path)

    def compilations(self):
        return len(self.log.read_text())

    def solve(self, most=3, n=8):
        answer = self.json("solve", "take.game", most, n, *COMPILED, env=self.env)
        self.assertEqual(answer["outcome"], "win" if n % (most + 1) else "loss")
        self.assertIn("compiled", answer["method"])

    def test_one_private_entry_serves_all_params(self):
        self.solve(3, 8)
        self.solve(4, 8)
        self.assertEqual(self.compilations(), 1)
        self.assertEqual(len(list(self.cache.iterdir())), 1)
        self.assertEqual(self.cache.stat().st_mode & 0o777, 0o700)

    def test_other_rules_or_flags_get_their_own_entries(self):
        self.solve()
        self.env["CC"] += " -DOTHER"
        self.solve()
        self.write("take.game", TAKE + "stuck wins\n")
        answer = self.json("solve", "take.game", 3, 8, *COMPILED, env=self.env)
        self.assertEqual((answer["outcome"], self.compilations()), ("win", 3))

    def test_damaged_entry_is_rebuilt(self):
        self.solve()
        (entry,) = self.cache.iterdir()
        good = entry.read_bytes()
        for damaged in (b"", good[: len(good) // 2], good[:4100] + bytes(99) + good[4199:]):
            entry.write_bytes(damaged)
            self.solve()
        self.solve()
        self.assertEqual(self.compilations(), 4)

    def test_cache_that_others_can_write_is_not_used(self):
        self.solve()
        self.cache.chmod(0o777)
        self.solve()
        self.assertEqual(self.compilations(), 2)

    def test_unusable_cache_still_answers_and_leaves_nothing(self):
        self.env["XDG_CACHE_HOME"] = str(self.log)
        self.solve()
        self.assertEqual(list(self.folder.glob("zermelo*")), [])

    def test_small_job_starts_no_compiler(self):
        self.assertEqual(self.json("solve", "chomp", "3,3,3", env=self.env)["outcome"], "win")
        self.assertEqual(self.compilations(), 0)

    def test_interpreter_answers_without_a_working_compiler(self):
        self.use_compiler("exit 1")
        for compiler in (self.env["CC"], "no-such-compiler"):
            env = {**self.env, "CC": compiler}
            answer = self.json("solve", "chomp", ",".join("8" * 8), "--moves", 0, env=env)
            self.assertEqual(answer["outcome"], "win")
            self.refused("compile", "solve", "chomp", "3,3", *COMPILED, env=env, code=3)

    def use_hanging_compiler(self):
        self.use_compiler(f'sleep {PATIENCE} & echo $! > "{self.log}"; wait')

    def assert_compiler_is_gone(self):
        self.assertEqual(list(self.cache.iterdir()), [])
        status = Path("/proc", self.log.read_text().strip(), "status")
        for _ in range(500):
            try:
                if "zombie" in status.read_text():
                    return
            except OSError:
                return
            time.sleep(0.01)
        self.fail("the compiler's child still runs")

    def test_time_limit_stops_the_compiler(self):
        self.use_hanging_compiler()
        words = ("solve", "take.game", 3, 8, *COMPILED, "--time-limit", 1)
        self.refused("time limit", *words, env=self.env, code=3)
        self.assert_compiler_is_gone()

    def test_interrupt_stops_the_compiler(self):
        self.use_hanging_compiler()
        words = ("solve", "take.game", 3, 8, *COMPILED)
        process = self.start(*words, env={**os.environ, **self.env}, stderr=subprocess.DEVNULL)
        while not self.log.read_text().endswith("\n") and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        self.assert_compiler_is_gone()

    def test_limits_hold_in_endless_rules(self):
        self.write("endless.game", ENDLESS)
        for engine in ("search", "compiled-search"):
            for which, option, value in (
                (1, "memory", "16M"),
                (2, "memory", "4M"),
                (0, "time", 0.2),
            ):
                words = ("solve", "endless.game", which, "--engine", engine)
                limit = (f"--{option}-limit", value)
                self.refused(f"{option} limit", *words, *limit, env=self.env, code=3)

    def test_deep_play(self):
        del self.env["CC"]
        self.solve(1, 10**5 if SANITIZED else 10**7)


if __name__ == "__main__":
    main()
