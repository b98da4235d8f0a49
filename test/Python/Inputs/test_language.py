"""Versions by size, one copy of the weights, and caches. Eager mode is the oracle."""

import copy
import math
import unittest

import chat
import numpy as np
import torch
import torch.nn.functional as F
import transformers
from support import Case
from torch import nn
from torch.export import Dim
from torch.testing import assert_close
from transformers.integrations import executorch

import ridge

ROOM, HEADS, KEY_HEADS, WIDTH = 300, 4, 2, 32


def build(model, *inputs, **options):
    return ridge.compile(model.eval(), inputs, **{"check": False, "cache": False, **options})


def get_error(got, want):
    return float((got - want).norm() / want.norm())


class LanguageCase(Case):
    def setUp(self):
        super().setUp()
        torch.manual_seed(0)
        self.enterContext(torch.no_grad())

    def get_bytes(self, compiled):
        compiled.save(self.folder / "model")
        return (self.folder / "model").stat().st_size


class Versions(LanguageCase):
    def compile(self, rows, **options):
        self.model = nn.Sequential(nn.Linear(512, 2048), nn.GELU(), nn.Linear(2048, 520))
        self.weights = sum(each.numel() for each in self.model.parameters())
        return build(self.model, torch.randn(rows, 512), dynamic_shapes=({0: Dim("n")},), **options)

    def agrees(self, fast, limit):
        for rows in (1, 2, 16, 17, 300):
            x = torch.randn(rows, 512)
            self.assertLess(get_error(fast(x), self.model(x)), limit, rows)

    def get_ranges(self, fast):
        versions = fast.report().to_dict()["functions"][0].get("versions", [])
        return [(each["least"], each["most"]) for each in versions]

    def test_all_read_one_copy_of_the_weights(self):
        for rows, ranges in ((300, [(1, 1), (2, 16)]), (1, [(2, 16), (17, None)])):
            fast = self.compile(rows, versions="always", threads=2)
            self.assertEqual(self.get_ranges(fast), ranges)
            self.agrees(fast, 1e-5)
            self.assertLess(self.get_bytes(fast), 1.1 * 4 * self.weights)

    def test_what_one_row_narrows_is_stored_only_narrow(self):
        fast = self.compile(300, quantize=True, formats="int8-g32")
        self.assertIn((1, 1), self.get_ranges(fast))
        self.assertIn("of 1 runs a version of its own", str(fast.report()))
        self.agrees(fast, 0.02)
        self.assertLess(self.get_bytes(fast), 1.3 * self.weights)
        alone = self.compile(300, quantize=True, versions="never")
        self.assertEqual(self.get_ranges(alone), [])
        self.agrees(alone, 1e-5)

    def test_a_tied_embedding_is_stored_once(self):
        class Tied(nn.Module):
            def __init__(self):
                super().__init__()
                self.table = nn.Embedding(8200, 200)

            def forward(self, tokens, x):
                return self.table(tokens), x @ self.table.weight.T

        model, tokens = Tied(), torch.tensor([0, 15, 16, 77, 4099, 8199])
        for name, bits in (
            ("int8-channel", 8),
            ("int6", 6),
            ("int5-g32-zp", 5),
            ("int4-g128-zp", 4),
        ):
            options = {
                "formats": name,
                "max_error": 0.2,
                "quality_weight": 0,
                "activations": "keep",
            }
            fast = build(model, tokens, torch.eye(200)[:1], target="avx2-server", **options)
            self.assertLess(self.get_bytes(fast), 8200 * 256 * (bits + 1) / 8)
            # The product with a unit vector reads a column of the weights that the lookup reads.
            for step in (0, 37, 130, 199):
                rows, column = fast(tokens, torch.eye(200)[step : step + 1])
                assert_close(rows[:, step], column[0, tokens])
            self.assertTrue(1e-3 < get_error(rows, model.table(tokens)) < 2 ** (1 - bits), name)


class Attention(nn.Module):
    """Attends to the keys up to each position, in one of the ways that people write that."""

    def __init__(self, style, fill=0.0):
        super().__init__()
        self.style = style
        for name in ("keys", "values"):
            self.register_buffer(name, torch.full((2, KEY_HEADS, ROOM, WIDTH), fill))

    def forward(self, q, k, v, positions, limits):
        if self.style == "assigned":
            self.keys[:, :, positions], self.values[:, :, positions] = k, v
        else:
            self.keys.index_copy_(2, positions, k)
            self.values.index_copy_(2, positions, v)
        is_past = torch.arange(ROOM) <= limits[:, None]
        if self.style in ("grouped", "assigned"):
            return F.scaled_dot_product_attention(
                q, self.keys, self.values, is_past, enable_gqa=True
            )
        keys, values = (
            x.repeat_interleave(HEADS // KEY_HEADS, 1) for x in (self.keys, self.values)
        )
        scores = q @ keys.transpose(2, 3) / math.sqrt(WIDTH)
        if self.style == "added":
            scores = scores + torch.where(is_past, 0.0, torch.finfo(torch.float32).min)
        else:
            scores = scores.masked_fill(~is_past, -math.inf)
        return scores.softmax(-1) @ values


def make_step(start, count):
    positions = torch.arange(start, start + count)
    q, k, v = (torch.randn(2, heads, count, WIDTH) for heads in (HEADS, KEY_HEADS, KEY_HEADS))
    return q, k, v, positions, positions.clone()


class Caches(LanguageCase):
    def compile(self, model, **options):
        count = Dim("count", max=ROOM)
        shapes = ({2: count},) * 3 + ({0: count},) * 2
        return build(model, *make_step(0, 40), dynamic_shapes=shapes, **options)

    def decodes(self, fast, eager, limit=1e-5):
        for start, count in ((0, 37), (37, 1), (38, 5), (43, 1), (44, ROOM - 45), (ROOM - 1, 1)):
            step = make_step(start, count)
            self.assertLess(get_error(fast(*step), eager(*step)), limit, start)

    def test_only_the_filled_part_is_read(self):
        for style in ("grouped", "assigned", "added", "filled"):
            with self.subTest(style):
                # Whatever read the rest of the compiled model's cache would get NaN.
                fast = self.compile(Attention(style, math.nan), versions="always", threads=2)
                self.decodes(fast, Attention(style))

    def test_strict_fp_reads_all_of_it(self):
        fast = self.compile(Attention("filled", math.nan), strict_fp=True)
        self.assertTrue(fast(*make_step(0, 3)).isnan().all())

    def test_a_row_that_is_all_masked_keeps_its_result(self):
        for style in ("grouped", "added", "filled"):
            eager = Attention(style, 0.5)
            step = *make_step(0, 3)[:4], torch.tensor([0, -1, 2])
            assert_close(self.compile(eager)(*step), eager(*step), equal_nan=True)

    def test_narrow_caches(self):
        for bits, least, most in ((16, 1e-5, 1e-3), (8, 1e-3, 2e-2)):
            eager = Attention("grouped")
            fast = self.compile(eager, state_bits=bits, versions="always", check=True)
            empty = self.get_bytes(fast)
            self.decodes(fast, eager, most)
            step = make_step(ROOM - 1, 1)
            self.assertGreater(get_error(fast(*step), eager(*step)), least)
            stored = (self.get_bytes(fast) - empty) / (2 * eager.keys.numel())
            self.assertAlmostEqual(stored, bits / 8, delta=0.15)
        self.refuses("16 or 8", self.compile, eager, state_bits=4)
        self.refuses("over max_error", self.compile, eager, state_bits=8, max_error=0.001)
        self.refuses("has none", build, nn.Linear(2, 2), torch.ones(2), state_bits=16)

    def test_state_is_saved_and_reset(self):
        eager = Attention("grouped")
        fast, first, second = self.compile(eager), make_step(0, 9), make_step(9, 1)
        fresh = copy.deepcopy(eager)
        fast(*first), eager(*first)
        fast.save(self.folder / "model")
        assert_close(ridge.load(self.folder / "model")(*second), eager(*second))
        self.refuses("out of range", fast, *make_step(ROOM, 1))
        fast.reset()
        assert_close(fast(*second), fresh(*second))

    def test_a_large_input_is_updated_where_it_is(self):
        class Append(nn.Module):
            def forward(self, cache, row, at):
                before = cache[0].clone()
                cache.index_copy_(0, at, row)
                return before, cache.sum(0)

        row, at = torch.randn(1, 200), torch.tensor([0])
        fast = build(Append(), torch.zeros(200, 200), row, at, check=True)
        self.assertNotIn("copied_bytes", str(fast.report().to_dict()))
        for cache in (torch.randn(200, 200), torch.randn(200, 200).T):
            twin = cache.clone()
            assert_close(fast(cache, row, at), Append()(twin, row, at), atol=1e-4, rtol=1e-5)
            assert_close(cache, twin)
        frozen = np.zeros((200, 200), np.float32)
        frozen.flags.writeable = False
        self.refuses("writable", fast, frozen, row.numpy(), at.numpy())


class Chat(LanguageCase):
    def test_greedy_output_is_that_of_transformers(self):
        common = {"vocab_size": 200, "initializer_range": 0.3, "eos_token_id": None}
        sizes = {"hidden_size": 96, "num_hidden_layers": 2, "num_attention_heads": 6}
        llama = transformers.LlamaConfig(
            intermediate_size=160, num_key_value_heads=2, **sizes, **common
        )
        for config in (llama, transformers.GPT2Config(**sizes, **common)):
            model = transformers.AutoModelForCausalLM.from_config(config).eval()
            step, prompt = chat.compile_step(model, 128, cache=False), list(range(3, 30))
            want = model.generate(torch.tensor([prompt]), max_new_tokens=30, do_sample=False)
            got = list(chat.generate(step, prompt, 0, len(prompt) + 29))
            self.assertEqual(prompt + got, want[0].tolist())
            self.assertGreater(len(set(got)), 5)

    def test_the_static_cache_of_transformers(self):
        sizes = {"hidden_size": 128, "intermediate_size": 64, "num_hidden_layers": 2}
        config = transformers.LlamaConfig(vocab_size=200, num_attention_heads=4, **sizes)
        model = transformers.AutoModelForCausalLM.from_config(config).eval()
        model.generation_config.cache_implementation = "static"
        wrapped = executorch.TorchExportableModuleWithStaticCache(model, 1, 256)
        tokens, count = torch.randint(200, (1, 20)), Dim("count", max=128)
        fast = ridge.compile(
            wrapped,
            {"input_ids": tokens, "cache_position": torch.arange(20)},
            dynamic_shapes={"input_ids": {1: count}, "cache_position": {0: count}},
            cache=False,
        )
        self.assertFalse(wrapped.key_cache_0.any())
        fast(input_ids=tokens[:, :19], cache_position=torch.arange(19))
        last = fast(input_ids=tokens[:, 19:], cache_position=torch.tensor([19]))
        assert_close(last, model(tokens, use_cache=False).logits[:, 19:])


if __name__ == "__main__":
    unittest.main()
