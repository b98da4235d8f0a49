"""The package with NumPy alone: calls, memory, errors, files and the cache."""

import concurrent.futures
import functools
import gc
import os
import platform
import pty
import resource
import subprocess
import sys
import unittest
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from support import Case

import ridge
from ridge import cache, native

HERE = Path(__file__).parent
SOURCE = HERE / "functions.mlir"
X = np.arange(12, dtype=np.float32).reshape(3, 4)


@functools.cache
def compiled(function="", **options):
    return ridge.compile(SOURCE, function=function, cache=False, **options)


class Calls(Case):
    def test_any_layout(self):
        read_only = X.copy()
        read_only.flags.writeable = False
        unaligned = np.frombuffer(bytearray(b"." + X.tobytes()), np.float32, offset=1).reshape(3, 4)
        layouts = [X[::-1], np.asfortranarray(X), X[:1], X[:0], X.astype(">f4")]
        for x in [X, read_only, unaligned, np.broadcast_to(X[0], (5, 4)), *layouts]:
            assert_array_equal(compiled()(x), 2 * x)

    def test_scalars_and_several_results(self):
        x = np.array([1, -2, 3], np.int8)
        twice, first, second, flags = compiled("several")(x, 21)
        first[0] = flags[0] = 0
        self.assertEqual((twice, x[0], second[0]), (42, 1, 1))
        assert_array_equal(compiled("several")(arg1=np.int32(1), arg0=x)[3], [True, False])

    def test_memrefs_are_written_in_place(self):
        buffer = np.zeros(4)
        result = compiled("fill")(buffer, 1.5)
        assert_array_equal([buffer, result], np.full((2, 4), 1.5))
        self.assertFalse(np.shares_memory(buffer, result))
        self.refuses("'arg0'.*contiguous and writable", compiled("fill"), np.zeros(8)[::2], 1.5)

    def test_results_outlive_later_calls_and_the_model(self):
        model = ridge.compile(SOURCE, cache=False)
        views = [model(X + i)[1:] for i in range(50)]
        del model
        gc.collect()
        for i, view in enumerate(views):
            assert_array_equal(view, 2 * (X[1:] + i))

    def test_threads(self):
        inputs = np.random.default_rng(0).integers(-2, 3, (24, 200, 200)).astype(np.float32)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            results = list(pool.map(compiled("cube", threads=2), inputs))
        assert_allclose(results, inputs @ inputs @ inputs)

    def test_temporaries_are_reused_even_after_a_failure(self):
        model, count = compiled("large_temporary"), 5_000_000
        self.assertEqual(model(7, count, 5), 7)
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for value in range(20):
            self.assertEqual(model(value, count + value, 5), value)
            self.refuses("outside the buffer", model, value, count, count)
        # Even in huge pages, one fresh buffer takes 19 faults.
        self.assertLess(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before, 200)
        self.refuses("out of memory", model, 1, 1 << 58, 0)

    def test_wrong_arguments(self):
        model = compiled()
        self.refuses(r"'arg0': expected the shape \(\?, 4\), but got \(4, 3\)", model, X.T)
        self.refuses(r"'arg0': expected the shape \(\?, 4\), but got \(12,\)", model, X.ravel())
        self.refuses("'arg0': expected float32, but got float64", model, X.astype(float))
        self.refuses("'arg0': expected a tensor of float32, but got a list", model, [1.0])
        self.refuses(r"expected 1 arguments \(arg0\), but got 2", model, X, X)
        self.refuses("'arg0' is missing", model)
        self.refuses("but got 'y'", model, X, y=X)
        for number in (1.5, 1 << 40):
            self.refuses("'arg1': expected int32", compiled("several"), np.ones(3, "i1"), number)

    def test_failed_checks_are_errors(self):
        self.refuses(r"functions.mlir:\d+.*\(3 != 4\)", compiled("add"), X[0], X[0, :3])
        assert_array_equal(compiled("add")(X[0], X[1]), X[0] + X[1])

    def test_failed_checks_on_other_threads(self):
        for limit, expected in ((1, [1, 9]), (0, [9, 9])):
            marks = np.array([9, 9])
            self.refuses("past the limit", compiled("check_in_threads"), limit, marks)
            assert_array_equal(marks, expected)
        self.assertIsNone(compiled("check_in_threads")(2, marks))
        assert_array_equal(marks, [2, 2])


class Compiling(Case):
    def test_bad_requests(self):
        self.refuses("no such option speed", ridge.compile, SOURCE, speed=11)
        self.refuses("unknown target 'pentium'", ridge.compile, SOURCE, target="pentium")
        self.refuses("quotes and braces", ridge.compile, SOURCE, search="a},canonicalize{")
        self.refuses("no public function 'f'; name one of main,", compiled, "f")
        self.refuses("no such file", ridge.compile, self.folder / "absent.mlir")
        self.refuses("must be a torch.nn.Module.*but is a function", ridge.compile, lambda x: x)
        (path := self.folder / "bad.mlir").write_text("\nfunc.func @f() { nonsense }")
        self.refuses("bad.mlir:2:18", ridge.compile, path)
        self.refuses("elided", ridge.compile, HERE.parents[2] / "examples/models/resnet18.mlir")

    def test_examples_give_the_sizes_to_plan_for(self):
        report = ridge.compile(SOURCE, (X,), cache=False).report().to_dict()
        self.assertEqual(report["functions"][0]["total"]["flops"], X.size)
        self.refuses(r"'arg0': expected the shape \(\?, 4\)", ridge.compile, SOURCE, (X.T,))

    def test_report(self):
        report = compiled("cube", threads=2).report()
        function = report.to_dict()["functions"][0]
        self.assertEqual((function["name"], function["total"]["flops"]), ("cube", 4 * 200**3))
        self.assertIn("matmul", str(report))
        self.assertRegex(
            report._repr_html_(), '^<iframe srcdoc="[^"<]*matmul[^"<]*" [^<]*</iframe>$'
        )

    def test_progress_is_only_for_a_terminal(self):
        script = (
            "import ridge, sys; ridge.progress.QUIET_SECONDS = 0\n"
            f"ridge.compile({str(SOURCE)!r}, function='cube', cache=False)\n"
            "assert 'torch' not in sys.modules"
        )
        command = [sys.executable, "-c", script]
        self.assertEqual(subprocess.run(command, capture_output=True, check=True).stderr, b"")
        ours, theirs = pty.openpty()
        subprocess.run(command, stderr=theirs, check=True)
        os.close(theirs)
        self.assertRegex(os.read(ours, 1 << 16), rb"ridge: \w+.* \(\d+ s\)")
        os.close(ours)

    def test_cache(self):
        source = self.folder / "model.mlir"
        source.write_text(SOURCE.read_text())
        spy = mock.patch.object(native.Program, "compile", wraps=native.Program.compile)
        with mock.patch.dict(os.environ, RIDGE_CACHE_DIR=str(self.folder / "c")), spy as compiler:

            def check(want, compilations, **options):
                assert_array_equal(ridge.compile(source, **options)(X), want)
                self.assertEqual(compiler.call_count, compilations)

            check(2 * X, 1)
            check(2 * X, 1)
            next(cache.folder().iterdir()).write_bytes(b"damaged")
            check(2 * X, 2)
            check(2 * X, 3, strict_fp=True)
            source.write_text(SOURCE.read_text().replace("addf %x", "mulf %x"))
            size = next(cache.folder().iterdir()).stat().st_size
            with mock.patch.object(cache, "MAX_BYTES", size * 3 // 2):
                check(X * X, 4)
            self.assertEqual(len(list(cache.folder().iterdir())), 1)
            check(X * X, 4)
            os.environ["RIDGE_CACHE_DIR"] = str(source)
            with self.assertWarnsRegex(ridge.RidgeWarning, "not cached"):
                check(X * X, 5)


class Files(Case):
    def test_round_trip(self):
        compiled().save(path := self.folder / "model.ridge")
        loaded = ridge.load(path)
        path.write_bytes(b"")
        assert_array_equal(loaded(X), 2 * X)
        self.assertEqual(loaded.report().to_dict(), compiled().report().to_dict())
        self.refuses("absent", loaded.save, self.folder / "absent/model.ridge")

    def test_damage_anywhere_is_refused(self):
        compiled().save(path := self.folder / "model.ridge")
        whole = path.read_bytes()
        for at in [*range(80), *range(80, len(whole), 499), len(whole) - 1]:
            path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
            self.refuses("model.ridge.*(damaged|not a program)", ridge.load, path)
        for data in (b"", whole[:20], whole[:-1], whole + b"."):
            path.write_bytes(data)
            self.refuses("damaged|not a program", ridge.load, path)
        path.write_bytes(whole[:8] + b"\2" + whole[9:])
        self.refuses("format version 2.*newer Ridge", ridge.load, path)

    @unittest.skipUnless(platform.machine() == "x86_64", "the targets are chosen for x86")
    def test_another_cpu_is_refused(self):
        reasons = {"neoverse-n1": "for aarch64"}
        if "avx512f" not in Path("/proc/cpuinfo").read_text():
            reasons["avx512-server"] = "lacks .*avx512f"
        for target, reason in reasons.items():
            with self.assertWarnsRegex(ridge.RidgeWarning, reason):
                model = compiled(target=target)
            self.refuses(reason, model, X)
            model.save(path := self.folder / "model.ridge")
            self.refuses(reason, ridge.load, path)

    @unittest.skipUnless(platform.machine() == "x86_64", "the file holds x86 code")
    def test_format_version_1_opens(self):
        """The file is never made again. Its README says what it was made of."""
        model = ridge.load(HERE.parents[1] / "Compatibility/Programs/version-1.ridge")
        x = np.ones((2, 5), np.float32)
        product = np.arange(20).reshape(4, 5).sum(1)
        for calls in (1, 2):
            result = model({"x": x}, scale=3)
            assert_array_equal(result["y"], [3 * product] * 2)
            self.assertEqual(result["calls"], calls)
        assert_array_equal(x, np.ones((2, 5)))
        self.refuses("'scale': expected 3", model, {"x": x}, scale=4)
        self.refuses(r"shape\[0\] <= 100", model, {"x": np.ones((101, 5), np.float32)}, 3)
        self.assertEqual(model.report().to_dict()["functions"][0]["name"], "main")


if __name__ == "__main__":
    warnings.simplefilter("error", ridge.RidgeWarning)
    unittest.main(warnings=False)
