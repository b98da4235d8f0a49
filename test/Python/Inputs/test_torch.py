"""PyTorch models. Eager mode is the oracle, and the package's own check is mostly off."""

import collections
import dataclasses
import math
import subprocess
import sys
import unittest
import warnings
from unittest import mock

import numpy as np
import torch
import torch.nn.functional as F
from support import Case
from torch import nn
from torch.export import Dim
from torch.testing import assert_close

import ridge
from ridge import backend, native
from ridge.frontend import decompositions, lowering

NAN, INF = math.nan, math.inf
Pair = collections.namedtuple("Pair", "low high")


@dataclasses.dataclass
class Box:
    content: torch.Tensor


torch.export.register_dataclass(Box)


class Function(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


def build(model, *inputs, **options):
    model = model if isinstance(model, nn.Module) else Function(model)
    return ridge.compile(model, inputs, **{"check": False, "cache": False, **options})


class TorchCase(Case):
    def setUp(self):
        super().setUp()
        torch.manual_seed(0)

    def agrees(self, function, *inputs, **limits):
        """Many results of one function, since each compilation has a fixed cost."""
        assert_close(build(function, *inputs)(*inputs), function(*inputs), equal_nan=True, **limits)


class RightAnswers(TorchCase):
    def test_unsigned(self):
        def ops(x, y, f):
            return [
                *(x / 255, x.sum(-1), x // 16, x + y, x - y, x > y, x % 7, x >> 1, ~x),
                *(x.max(-1), x.sort().values, x.t().float(), torch.maximum(x, y), x.cumsum(0)),
                (f * 255).to(torch.uint8),
            ]

        self.agrees(ops, *torch.randint(256, (2, 3, 8), dtype=torch.uint8), torch.rand(8))

    def test_strided_views_of_a_scalar(self):
        def ops(x):
            return x.as_strided((), ()) + 1, x.as_strided((2, 3), (0, 0)) * 2

        self.agrees(ops, torch.tensor(1.5))

    def test_large_integers(self):
        def ops(x, y):
            return (
                x // y,
                x // -7,
                x % y,
                x.div(y, rounding_mode="trunc"),
                x.fmod(y),
                x.clamp(max=5),
            )

        self.agrees(ops, torch.tensor([2**62 + 3, -(2**55) - 1, -9]), torch.tensor([3, 5, -2]))

    def test_sixteen_bit_composites(self):
        def ops(x, q, v):
            return [
                *(x.mean(-1), F.rms_norm(x, (1024,)), F.layer_norm(x, (1024,)), x.norm(dim=-1)),
                *(x.std(-1), x.logsumexp(-1), F.scaled_dot_product_attention(q, q, v)),
            ]

        inputs = torch.randn(2, 1024) * 100 + 300, torch.randn(1, 4, 64) + 40, torch.randn(1, 4, 8)
        for dtype in (torch.float16, torch.bfloat16):
            self.agrees(ops, *(each.to(dtype) for each in inputs), rtol=2e-2, atol=2e-2)

    def test_nans(self):
        def ops(x):
            y = x.flip(-1)
            return [
                *(x.argmax(-1), x.argmin(), x.max(0), x.min(-1), x.amax(-1), x.max(), x.amin(0)),
                *(torch.maximum(x, y), torch.minimum(x, y), x.clamp(0, 1), x.clamp(min=y)),
                *(x.relu(), F.relu6(x), F.hardswish(x), F.leaky_relu(x), F.elu(x), x.sign()),
                *(x < y, x >= y, x != y, x.bool(), F.max_pool1d(x, 2), F.threshold(x, 1, 5)),
                *(x.sort(stable=True), x.sort(descending=True, stable=True), x.cummax(-1)),
                *(torch.fmax(x, y), F.softplus(x), F.hardshrink(x), F.softshrink(x)),
            ]

        self.agrees(ops, torch.tensor([[1, NAN, 3, -2], [4, 0, NAN, NAN], [-INF, 1, INF, 1]]))

    def test_sums_of_exponentials(self):
        def ops(x):
            return torch.logaddexp(x, x.T), torch.logaddexp2(x, x.T), x.logcumsumexp(1)

        self.agrees(ops, torch.tensor([[1e4, 9999, 1], [-INF, -INF, -300], [2, -301, INF]]))

    def test_masked_attention(self):
        def ops(q, k, v, mask):
            return [
                F.scaled_dot_product_attention(q, k, v, mask),
                F.scaled_dot_product_attention(q, k, v, torch.where(mask, 0.5, -INF), scale=0.1),
                F.scaled_dot_product_attention(
                    q, k[:, :1], v[:, :1], None, 0, True, enable_gqa=True
                ),
            ]

        self.agrees(ops, *torch.randn(3, 1, 2, 4, 8), torch.ones(4, 4, dtype=torch.bool).tril(-1))

    def test_comparisons_with_doubles(self):
        def ops(x):
            wide = x.double()
            return [wide < 0.1, wide <= 0.1, wide > 0.1, wide >= 0.1, wide == 0.1, wide != 0.5]

        near = torch.tensor(0.1)
        edges = [near, near.nextafter(near * 2), near.nextafter(near * 0), 0.5, NAN, INF, -INF]
        self.agrees(ops, torch.tensor(edges).repeat(5))

    def test_buckets(self):
        def ops(x, bounds):
            return [
                torch.bucketize(x, bounds[:count], right=right, out_int32=right)
                for count in (1, 4, 7)
                for right in (False, True)
            ]

        x = torch.tensor([-INF, -2, -1, 0, 0.5, 1, 2, 3, 5, 9, INF, NAN]).repeat(3)
        self.agrees(ops, x, torch.tensor([-1.0, 0, 0, 1, 2, 3, 5]))

    def test_arguments_are_honoured(self):
        def ops(x, table, rows, weights, starts):
            return [
                *(F.pad(x, (-1, 1, -1, 1)), F.pad(x, (0, -2)), F.pad(x, (2, -1), value=3)),
                F.interpolate(x, scale_factor=(1.2, 1.7)),
                *(F.gelu(x, approximate="tanh"), F.adaptive_max_pool2d(x, (3, 2), True)),
                F.embedding_bag(rows, table, mode="sum", per_sample_weights=weights),
                F.embedding_bag(rows, table, padding_idx=2),
                F.embedding_bag(rows.flatten(), table, starts, mode="max"),
                F.grid_sample(x, weights.reshape(1, 2, 3, 2), "nearest", "reflection", False),
            ]

        bags = torch.randn(5, 3), torch.randint(5, (4, 3)), torch.randn(4, 3)
        self.agrees(ops, torch.randn(1, 2, 4, 5), *bags, torch.tensor([0, 3, 3, 10]))

    def test_scatter_sort_and_scan(self):
        def ops(x, rows, new):
            index = rows[:, None].expand(3, 37).abs()
            return [
                *(x.index_put((rows,), new), x.index_put((rows * 0,), new, accumulate=True)),
                *(
                    x.scatter(0, index, new),
                    x.scatter_add(0, index, new),
                    x.index_add(0, rows % 5, new),
                ),
                *(x.sort(), x.sort(0, descending=True), x.topk(3), x[:, :1].sort()),
                *(x.long().sort(stable=True), x.cumsum(1), x.cumprod(0), (x > 0).cumsum(1)),
            ]

        self.agrees(ops, torch.randn(5, 37), torch.tensor([3, -1, 0]), torch.randn(3, 37))

    def test_each_way_to_sort(self):
        def ops(short, long):
            counted, by_radix = short.sort(stable=True), long.sort(descending=True, stable=True)
            whole = (long.nan_to_num(0, 0, 0) * 1e9).long().sort(stable=True)
            return counted, by_radix, whole, long.topk(5).values, long.double().sort(stable=True)

        long = torch.randn(3, 700).round(decimals=1)
        long[0, :5] = torch.tensor([NAN, -INF, -0.0, 0.0, INF])
        self.agrees(ops, long[:, :40].clone(), long)

    def test_transposed_and_dilated_convolutions(self):
        layers = nn.ModuleList([
            nn.ConvTranspose2d(6, 10, 4, 2, 1),
            nn.ConvTranspose2d(6, 4, (3, 2), (3, 2), (1, 0), (2, 1), groups=2),
            nn.Conv2d(6, 8, 3, padding=6, dilation=6),
        ]).eval()  # fmt: skip
        model = Function(lambda x: [layer(x) for layer in layers])
        model.layers, x = layers, torch.randn(2, 6, 9, 8)
        fast = build(model, x)
        assert_close(fast(x), model(x))
        # With the zeros, the first layer alone would be 2 * 2 * 10 * 18 * 16 * 6 * 16 flops.
        self.assertLess(fast.report().to_dict()["functions"][0]["total"]["flops"], 1_105_920 / 2)

    def test_resizing_and_padding_from_inside(self):
        def ops(x, grid):
            return (
                *(F.interpolate(x, (13, 40), mode=mode) for mode in ("nearest", "bilinear")),
                *(F.pad(x, (3, 2, 1, 4), mode) for mode in ("reflect", "replicate", "circular")),
                *(F.pixel_shuffle(x, 2), x.repeat_interleave(3, -1)),
                *(x.as_strided((9, 30), (7, 2), 3), x[1].as_strided((5, 5), (1, 9), 2)),
                F.grid_sample(x, grid, align_corners=False),
            )

        self.agrees(ops, torch.randn(2, 4, 7, 19), torch.randn(2, 5, 21, 2))

    def test_what_is_made_of_weights_is_computed_once(self):
        model, x = nn.utils.parametrizations.weight_norm(nn.Linear(64, 48)), torch.randn(1, 64)
        fast = build(model.eval(), x)
        assert_close(fast(x), model(x))
        # The norm alone would take as many flops as the product.
        self.assertLess(fast.report().to_dict()["functions"][0]["total"]["flops"], 3 * 64 * 48)

    def test_resized_weights_are_constants_and_noise_is_not(self):
        table, x = torch.randn(1, 8, 12, 12), torch.randn(1, 8, 5, 7)

        def add(x):
            return x + F.interpolate(table, (5, 7), mode="bicubic")

        fast = build(add, x)
        assert_close(fast(x), add(x))
        self.assertEqual(fast.report().to_dict()["functions"][0]["total"]["flops"], x.numel())
        self.refuses("random", build, lambda x: x + (table + torch.randn(12)).sum(), x)

    def test_writes_through_a_mask(self):
        def ops(x, mask, new):
            y, z = x.clone(), x.clone()
            y[x > 0] = 7
            z[:, mask] = new.T
            return y, z, x.index_put((mask,), new), x.index_put((mask,), new[0], accumulate=True)

        self.agrees(ops, torch.randn(3, 3), torch.tensor([False, True, True]), torch.randn(2, 3))

    def test_bad_values_are_errors(self):
        def ops(x, read, write, row, divisor):
            return x[read], x.index_put((write,), x[0]), F.embedding(row, x), read // divisor

        x, good = torch.randn(4, 2), [torch.tensor([1]) for _ in range(4)]
        fast = build(ops, x, *good)
        for position, value in ((0, 4), (0, -5), (1, 4), (2, 9), (2, -1), (3, 0)):
            bad = [*good[:position], torch.tensor([value]), *good[position + 1 :]]
            with self.subTest(position=position, value=value):
                self.refuses(r"test_torch.py:\d+.*(index|zero)", fast, x, *bad)
        assert_close(fast(x, *good), ops(x, *good))


class Refusals(TorchCase):
    def test_training(self):
        x = torch.randn(1, 2, 4, 4)
        for layer in (nn.Dropout(), nn.BatchNorm2d(2), nn.Dropout2d(), nn.RReLU()):
            self.refuses("in '0'.*training mode.*model.eval", build, nn.Sequential(layer), x)
        attend = F.scaled_dot_product_attention
        self.refuses("dropout of 0.5", build, lambda x: attend(x, x, x, dropout_p=0.5), x)
        self.refuses("randn_like.*no random numbers", build, torch.randn_like, x)

    def test_failures_name_the_op_and_the_line(self):
        class Spectrum(nn.Module):
            def forward(self, x):
                return torch.linalg.eigvalsh(x + 1)

        def branch(x):
            return x if x.sum() > 0 else -x

        x = torch.eye(3)
        line = Spectrum.forward.__code__.co_firstlineno + 1
        self.refuses(f"^[^\n]*linalg_eigvalsh.*test_torch.py:{line}: [^\n]*$", build, Spectrum(), x)
        self.refuses(f"test_torch.py:{line + 3} .return x if", build, branch, x)
        self.refuses("aten.index.*shape depends on the values", build, lambda x: x[x > 0], x[0])
        self.refuses("needs example inputs", ridge.compile, nn.ReLU())

    def test_a_crash_of_torch_mlir_names_the_op(self):
        crashing = self.folder / "opt"
        crashing.write_text(
            '#!/bin/sh\nir=$(cat)\ncase "$ir" in *aten.cos*) kill -SEGV $$;; esac\n'
            f'printf %s "$ir" | "{lowering.OPT}" "$@"'
        )
        crashing.chmod(0o755)
        with mock.patch.object(lowering, "OPT", crashing):
            model = Function(lambda x: x.exp().sin().cos().tanh())
            self.refuses("aten.cos at .*crashes", build, model, torch.ones(2))

    def test_the_check_finds_a_wrong_result(self):
        with mock.patch.dict(decompositions.OWN, {torch.ops.aten.sin.default: torch.cos}):
            pattern = r"differs from PyTorch.*'result' is 1.0 at \[0\], and should be 0.0"
            self.refuses(pattern, build, torch.sin, torch.tensor([0.0, 1.0]), check=True)


class Nested(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(8, 8)

    def forward(self, batch, mode, mask=None, *, extra):
        y = self.layer(batch["x"]) + batch["rest"][0].content * (2 if mode == "twice" else 1)
        return {"pair": Pair(y.amin(), y * mask), "box": Box(y + extra), "nothing": None, "n": 3}


class Counter(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("total", torch.zeros(4), persistent=False)

    def forward(self, x):
        return self.total.add_(x.mul_(2)) * 10


class Interface(TorchCase):
    def test_nested_and_keyword_arguments(self):
        model, (x, y, mask, extra) = Nested(), torch.randn(4, 2, 8)
        batch = {"x": x, "rest": [Box(y)]}
        fast = build(model, batch, "twice", kwargs={"extra": extra, "mask": mask}, check=True)
        want = model(batch, "twice", extra, extra=mask)
        got = fast(dict(reversed(batch.items())), "twice", extra, extra=mask)
        assert_close((got["pair"], got["box"].content), (want["pair"], want["box"].content))
        self.assertEqual((type(got["pair"]), got["nothing"], got["n"]), (Pair, None, 3))
        self.refuses("'mode': expected 'twice'.*got 'once'", fast, batch, "once", mask, extra=extra)
        self.refuses("'batch': expected a dict with the keys", fast, {"x": x}, "twice", y, extra=y)
        bad = {"x": x[:1], "rest": [Box(y)]}
        self.refuses(r"'batch\['x'\]': expected the shape", fast, bad, "twice", mask, extra=extra)
        self.assertIn("test_torch.py", str(fast.report()))

        fast.save(path := self.folder / "nested.ridge")
        script = f"""
import sys, numpy as np, ridge
x = np.ones((2, 8), "f4")
result = ridge.load({str(path)!r})({{"x": x, "rest": [[x]]}}, "twice", x, extra=x)
assert "torch" not in sys.modules
print(result["pair"].low, result["box"].content[0, 0])"""
        printed = subprocess.check_output([sys.executable, "-c", script], text=True)
        y = model.layer(torch.ones(8)).detach() + 2
        assert_close(
            [float(each) for each in printed.split()],
            [float(y.min()), float(y[0] + 1)],
            rtol=1e-5,
            atol=1e-5,
        )

    def test_updates(self):
        model, x = Counter(), torch.ones(4)
        fast = build(model, x, check=True)
        self.assertEqual((model.total.sum(), x.sum()), (0, 4))
        self.assertEqual([fast(x)[0], fast(x)[0], x[0]], [20, 60, 4])
        fast.save(path := self.folder / "counter.ridge")
        fast.reset()
        self.assertEqual([f(np.ones(4, "f4"))[0] for f in (fast, ridge.load(path))], [20, 80])
        self.refuses("'x': expected a writable", fast, np.broadcast_to(np.float32(1), 4))

    def test_tied_weights(self):
        model, x = nn.Sequential(nn.Linear(8, 8), nn.Linear(8, 8)), torch.randn(2, 8)
        model[1].weight.data = model[0].weight.data
        self.agrees(model, x)

    def test_one_example_for_two_arguments(self):
        x, y = torch.randn(2, 3, 3)
        assert_close(build(torch.sub, x, x)(x.t(), y), x.t() - y)

    def test_dynamic_axes(self):
        attend = F.scaled_dot_product_attention
        length = Dim("length", max=64)
        for example in (5, 1):
            inputs = torch.randn(1, 2, 1, 8), *torch.randn(2, 1, 2, example, 8)
            fast = build(attend, *inputs, dynamic_shapes=((None, {2: length}, {2: length}),))
            for size in (1, 2, 37):
                inputs = torch.randn(1, 2, 1, 8), *torch.randn(2, 1, 2, size, 8)
                assert_close(fast(*inputs), attend(*inputs))
        query, key, _ = inputs
        self.refuses(r"inputs\[1\].shape\[2\] is 37 and .* is 3", fast, query, key, key[:, :, :3])
        self.refuses("<= 64", fast, query, *torch.randn(2, 1, 2, 65, 8))

    def test_assumptions_about_sizes_are_checked(self):
        def ops(x):
            y = x.sort().values.cumsum(0)
            return y + 100 if x.shape[0] == 1 else y * 2 if x.shape[0] % 3 else y

        with self.assertWarnsRegex(ridge.RidgeWarning, "something else when .* is 1"):
            fast = build(ops, torch.randn(4), dynamic_shapes=(({0: Dim.AUTO},),), check=True)
        assert_close(fast(x := torch.randn(11)), ops(x))
        self.refuses("% 3.* is 6", fast, torch.randn(6))
        self.refuses("!= 1", fast, torch.randn(1))

    def test_exported_programs_and_quantization(self):
        model, x = nn.Linear(512, 512), torch.randn(1, 512)
        program = torch.export.export(model, (x,))
        with mock.patch.object(native.Program, "compile", wraps=native.Program.compile) as spy:
            fast = ridge.compile(program, max_error=0.02, target="avx2-server", cache=False)
        self.assertLess(spy.call_args.args[0].source.length, 20_000)
        self.assertTrue(1e-4 < (fast(x) - model(x)).norm() / model(x).norm() < 0.02)

    def test_the_cache_sees_the_weights(self):
        model, x = nn.Linear(8, 8), torch.randn(2, 8)
        with mock.patch.object(ridge.cache, "folder", lambda: self.folder):
            for entries in (1, 2):
                for _ in range(2):
                    assert_close(build(model, x, cache=True)(x), model(x))
                self.assertEqual(len(list(self.folder.iterdir())), entries)
                model.weight.data[3, 3] += 1


class Backend(TorchCase):
    def setUp(self):
        super().setUp()
        torch.compiler.reset()
        spy = mock.patch.object(backend, "compile_export", wraps=backend.compile_export)
        self.compiler = spy.start()
        self.addCleanup(spy.stop)

    @torch.no_grad()
    def test_parameters_are_constants(self):
        model, x = nn.Sequential(nn.Linear(8, 8), nn.BatchNorm1d(8)).eval(), torch.randn(2, 8)
        fast = torch.compile(model, backend="ridge", options={"cache": False})
        changes = [
            lambda: None,
            lambda: model[0].weight[1, 1].add_(1),
            lambda: model[0].weight.data.mul_(2),
            lambda: setattr(model[0], "bias", nn.Parameter(torch.ones(8))),
            lambda: model[1].running_mean.add_(1),
        ]
        for count, change in enumerate(changes, 1):
            change()
            assert_close([fast(x), fast(-x)], [model(x), model(-x)])
            self.assertEqual(self.compiler.call_count, count)
        self.assertEqual(len(self.compiler.call_args.args[0].signature.inputs), 1)

    def test_dynamic_sizes_and_gradients(self):
        model = nn.Sequential(nn.Flatten(), nn.Linear(8, 3))
        fast = torch.compile(model, backend="ridge")
        for size in (2, 3, 4, 9):
            assert_close(result := fast(x := torch.randn(size, 2, 4)), model(x))
        self.assertEqual(self.compiler.call_count, 2)
        self.refuses("no gradients", result.sum().backward)

    def test_updates(self):
        for mode in (torch.no_grad, torch.inference_mode):
            model = Counter()
            fast = torch.compile(model, backend="ridge")
            with mode():
                x = torch.ones(4)
                self.assertEqual([fast(x)[0], fast(x)[0], model.total[0], x[0]], [20, 60, 6, 4])
        self.assertEqual(self.compiler.call_count, 2)

    def test_falling_back(self):
        fast = torch.compile(lambda x: torch.linalg.eigvalsh(x) + 1, backend="ridge")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert_close([fast(torch.eye(2)), fast(torch.eye(2))], [torch.full((2,), 2.0)] * 2)
        ours = [str(each.message) for each in caught if each.category is ridge.RidgeWarning]
        self.assertRegex("\n".join(ours), "^[^\n]*eager mode.*eigvalsh .*at .*test_torch.py[^\n]*$")


if __name__ == "__main__":
    torch.set_num_threads(1)
    warnings.simplefilter("error", ridge.RidgeWarning)
    unittest.main(warnings=False)
