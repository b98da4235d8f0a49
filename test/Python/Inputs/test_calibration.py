"""Calibration, and the limit on a whole model. Eager, on inputs of its own, is the oracle."""

import collections
import math
import unittest

import numpy as np
import torch
from support import Case
from torch import nn

import ridge

# With its slow memory, the fewest bits are always the fastest.
TARGET = __file__.replace("Python/Inputs/test_calibration.py", "Transforms/Quantization/Inputs/")
TARGET += "slow-memory.json"


def build(model, example, **options):
    return ridge.compile(model.eval(), example, **{"cache": False, "target": TARGET, **options})


def get_error(fast, model, inputs):
    got, want = (torch.stack([each(*x) for x in inputs]) for each in (fast, model))
    return float((got - want).norm() / want.norm())


def get_bits(fast):
    """Of each matrix of weights, in the order of the ops."""
    ops = fast.report().to_dict()["functions"][0]["ops"]
    notes = [op.get("details", {}).get("quantized") for op in ops if op["flops"] > 20000]
    return [float(note.split(", ")[1].split()[0]) if note else 32 for note in notes]


def make_correlated(count, rows, depth, rank):
    """Inputs that mostly lie in a few directions, as real activations do."""
    basis = torch.randn(rank, depth) / math.sqrt(rank)
    return [
        (torch.randn(rows, rank) @ basis + 0.05 * torch.randn(rows, depth),) for _ in range(count)
    ]


class Branches(nn.Module):
    """The result is a hundred times more sensitive to one layer than to the other."""

    def __init__(self):
        super().__init__()
        self.loud, self.quiet = nn.Linear(256, 512), nn.Linear(256, 512)

    def forward(self, x):
        return self.loud(x).tanh() + self.quiet(x).tanh() / 100


def divergence(got, want):
    return (want.softmax(-1) * (want.log_softmax(-1) - got.log_softmax(-1))).sum(-1).mean()


class Calibration(Case):
    def setUp(self):
        super().setUp()
        torch.manual_seed(0)
        self.enterContext(torch.no_grad())
        self.inputs = [(torch.randn(2, 256),) for _ in range(96)]
        self.seen, self.fresh = self.inputs[:32], self.inputs[32:]

    def compare_rounding(self, model, inputs, gain):
        options = {
            "formats": "int4-g32",
            "max_error": 1,
            "quality_weight": 0,
            "activations": "keep",
        }
        nearest = build(model, inputs[0], **options)
        compensated = build(model, inputs[0], calibration=inputs[:-16], **options)
        errors = [get_error(each, model, inputs[-16:]) for each in (nearest, compensated)]
        self.assertTrue(0.001 < errors[1] < errors[0] / gain, errors)
        return compensated, errors[1]

    def test_rounding_makes_up_for_errors(self):
        model = nn.Linear(200, 300, bias=False)
        fast, error = self.compare_rounding(model, make_correlated(216, 2, 200, 20), 2)
        note = next(
            op for op in fast.report().to_dict()["functions"][0]["ops"] if op["flops"] > 1e5
        )
        # The error that is reported errs on the safe side.
        self.assertTrue(error < float(note["details"]["quantized"].split()[-1]) < 2.5 * error)

    def test_windows_of_a_convolution(self):
        model = nn.Conv2d(24, 64, 3, stride=2, padding=1, bias=False)
        images = [
            (x.T.reshape(1, 24, 4, 4).contiguous(),) for (x,) in make_correlated(216, 16, 24, 3)
        ]
        self.compare_rounding(model, images, 1.5)

    def test_statistics_of_low_rank_are_damped(self):
        model = nn.Linear(256, 512)
        for x in (torch.randn(2, 256), torch.zeros(2, 256)):
            fast = build(model, (x,), calibration=[(x,)] * 8, formats="int6", max_error=0.1)
            self.assertEqual(get_bits(fast), [6.5])
            self.assertLess(get_error(fast, model, self.fresh), 0.04)

    def test_the_budget_goes_where_it_does_no_harm(self):
        model, bits = Branches(), []
        for limit in (0.002, 0.03):
            fast = build(model, self.seen[0], calibration=self.seen, max_model_error=limit)
            self.assertLess(get_error(fast, model, self.fresh), limit)
            bits.append(get_bits(fast))
        self.assertEqual(bits[0][0], 16)
        self.assertLess(bits[0][1], 6)
        self.assertLess(bits[1][0], 8)

    def test_the_limit_holds_where_the_statistics_mislead(self):
        # Every fourth input is held out, and only those use the second half of the weights.
        model = nn.Linear(256, 512, bias=False)
        inputs = [
            (x * ((torch.arange(256) < 128) ^ (i % 4 == 3)),) for i, (x,) in enumerate(self.seen)
        ]
        fast = build(model, inputs[0], calibration=inputs, max_model_error=0.03)
        self.assertLess(get_error(fast, model, inputs[3::4]), 0.03)
        self.assertLess(get_bits(fast)[0], 16)

    def test_metrics(self):
        model = nn.Sequential(nn.Linear(256, 512), nn.ReLU(), nn.Linear(512, 100))
        types = collections.Counter()

        def mistakes(got, want):
            types[type(got), type(want)] += 1
            return (got.argmax(-1) != want.argmax(-1)).float().mean()

        for metric, limit, slack in ((divergence, 2e-5, 1.15), (mistakes, 0.05, 3)):
            fast = build(
                model, self.seen[0], calibration=self.seen, max_model_error=limit, metric=metric
            )
            errors = [float(metric(fast(*x), model(*x))) for x in self.fresh]
            self.assertLess(np.mean(errors), slack * limit)
            self.assertLess(max(get_bits(fast)), 16)
        self.assertEqual(list(types), [(torch.Tensor, torch.Tensor)])

    def test_files_and_kept_statistics(self):
        model, path, statistics = Branches().eval(), self.folder / "m.mlir", self.folder / "s"
        ridge.frontend.export(model, self.seen[0]).write(path)
        arrays = [(x.numpy(),) for (x,) in self.seen]
        options = {
            "max_model_error": 0.03,
            "statistics": statistics,
            "target": TARGET,
            "cache": False,
        }
        for fast in (
            ridge.compile(path, calibration=arrays, **options),
            ridge.compile(path, **options),
        ):
            error = get_error(fast, model, self.fresh)
            self.assertTrue(0.005 < error < 0.04, error)
        self.refuses("none of this module's", build, Branches(), self.seen[0], **options)

    def test_a_limit_that_nothing_meets(self):
        model = Branches()
        for limit in (1e-9, 0):
            with self.assertWarnsRegex(ridge.RidgeWarning, "original precision"):
                fast = build(model, self.seen[0], calibration=self.seen, max_model_error=limit)
            self.assertEqual(get_bits(fast), [32, 32])

    def test_bad_arguments(self):
        def refuses(pattern, **options):
            options = {"calibration": self.seen, "max_model_error": 0.01, **options}
            self.refuses(pattern, build, nn.Linear(256, 64), self.seen[0], **options)

        refuses("at least 8 inputs, but has 7", calibration=self.seen[:7])
        refuses("needs calibration", calibration=None)
        refuses("list of input tuples", calibration=iter(self.seen))
        refuses(r"input 32: .* shape \(2, 256\)", calibration=[*self.seen, (torch.ones(2, 255),)])
        refuses("input 0: .*float32", calibration=[(torch.ones(2, 256).double(),), *self.seen])
        refuses(
            "input 5 .*NaN", calibration=[*self.seen[:5], (torch.full((2, 256), math.nan),)] * 2
        )
        for limit in (-1, math.nan, "0.1", True):
            refuses("finite number", max_model_error=limit)
        refuses("must give a number", metric=lambda got, want: got)
        refuses("function of", metric="kl")
        refuses("give one of them", error_budget=0.1)


if __name__ == "__main__":
    unittest.main()
