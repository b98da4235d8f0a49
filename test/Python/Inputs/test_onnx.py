"""ONNX files, against NumPy."""

import itertools
import sys
import unittest
import warnings
from unittest import mock

import numpy as np
import onnx
import onnx.parser
import onnx.reference
from numpy.testing import assert_allclose, assert_array_equal
from support import Case

import ridge
from ridge import native

RANDOM = np.random.default_rng(0)


def randn(*shape):
    return RANDOM.standard_normal(shape, np.float32)


class Onnx(Case):
    def write(self, text, opset=20, external=False, **weights):
        header = f'<ir_version: 10, opset_import: ["": {opset}]> graph '
        model = onnx.parser.parse_model(header + text)
        model.graph.initializer.extend(
            onnx.numpy_helper.from_array(v, n) for n, v in weights.items()
        )
        onnx.save(model, path := self.folder / "model.onnx", save_as_external_data=external)
        return path

    def test_a_layer_with_a_dynamic_batch(self):
        w, x = randn(64, 48), randn(3, 64)
        text = """(float[n, 64] x, float[n, 1] shift) => (float[n, 48] y, int64[n] best) {
            h = MatMul(x, w)
            y = Add(h, shift)
            best = ArgMax<axis = 1, keepdims = 0>(y)
        }"""
        path = self.write(text, external=True, w=w)
        with mock.patch.object(native.Program, "compile", wraps=native.Program.compile) as spy:
            model = ridge.compile(path, (x, x[:, :1]), cache=False)
        self.assertLess(spy.call_args.args[0].source.length, 2 * w.nbytes)
        for x in (randn(1, 64), randn(7, 64)):
            y, best = model(x, shift=x[:, :1])
            assert_allclose(y, x @ w + x[:, :1], atol=1e-4)
            assert_array_equal(best, y.argmax(1))
        self.refuses(r"x.shape\[0\] is 7 and shift.shape\[0\] is 2", model, x, x[:2, :1])
        self.assertNotIn("torch", sys.modules)

    def test_an_op_that_only_onnx_defines(self):
        text = "(float[2, 8] x) => (float[2, 8] y) { y = RMSNormalization<epsilon = 0.0>(x, g) }"
        x, g = randn(2, 8), randn(8)
        model = ridge.compile(self.write(text, 23, g=g), cache=False)
        assert_allclose(model(x), g * x / np.sqrt((x * x).mean(1, keepdims=True)), rtol=1e-5)

    def test_products_in_the_qdq_form_multiply_integers(self):
        w = RANDOM.integers(-127, 128, (24, 16, 3, 3), np.int8)
        v = RANDOM.integers(-127, 128, (40, 24 * 5 * 5), np.int8)
        constants = {"w": w, "v": v, "b": randn(24), "c": randn(40), "z": np.uint8(120)}
        constants |= {"s": np.float32(0.02), "t": np.float32(0.1), "none": np.zeros(24, np.int8)}
        constants |= {"ws": abs(randn(24)) / 500, "vs": abs(randn(40)) / 500}
        text = """(float[n, 16, 9, 9] x) => (float[n, 40] y, uint8[n, 24, 5, 5] codes) {
            xq = QuantizeLinear(x, s, z)
            xf = DequantizeLinear(xq, s, z)
            wf = DequantizeLinear<axis = 0>(w, ws, none)
            h = Conv<pads = [1, 1, 1, 1], strides = [2, 2]>(xf, wf, b)
            codes = QuantizeLinear(h, t, z)
            flat = Flatten(codes)
            hf = DequantizeLinear(flat, t, z)
            vf = DequantizeLinear<axis = 0>(v, vs)
            y = Gemm<transB = 1, alpha = 0.5, beta = 2.0>(hf, vf, c)
        }"""
        path, x = self.write(text, **constants), randn(3, 16, 9, 9)
        model = ridge.compile(path, (x,), check=False, cache=False)
        y, codes = model(x)
        # Sums in f32 may round to the other side of a tie.
        _, wanted = onnx.reference.ReferenceEvaluator(str(path)).run(None, {"x": x})
        self.assertLess(np.abs(codes - wanted.astype(int)).sum(), 4)
        weights = v * constants["vs"][:, None]
        exact = 0.05 * (codes.reshape(3, -1) - 120.0) @ weights.T + 2 * constants["c"]
        assert_allclose(y, exact, atol=1e-4)
        ops = model.report().to_dict()["functions"][0]["ops"]
        products = [op for op in ops if "conv" in op["op"] or "matmul" in op["op"]]
        self.assertEqual([(op["flops"], op["int_ops"] > 0) for op in products], [(0, True)] * 2)

    def test_an_old_opset(self):
        text = "(float[2, 3] x) => (float[2, 1, 3] y) { y = Unsqueeze<axes = [1]>(x) }"
        assert_array_equal(
            ridge.compile(self.write(text, 9), cache=False)(x := randn(2, 3)), x[:, None]
        )

    def test_unsigned(self):
        for kind in ("uint8", "uint16", "uint32"):
            t = f"{kind}[64]"
            text = f"""({t} a, {t} b, float[64] f) => ({t} q, {t} r, {t} c, {t} m, {t} s) {{
                q = Div(a, b)
                r = Mod(a, b)
                c = CastLike(f, a)
                m = Max(q, c)
                s = Sign(a)
            }}"""
            a, b = RANDOM.integers(1, np.iinfo(kind).max, (2, 64), kind)
            c = (f := (a * 0.99).astype(np.float32)).astype(kind)
            got = ridge.compile(self.write(text), cache=False)(a, b, f)
            assert_array_equal(got, [a // b, a % b, c, np.maximum(a // b, c), np.sign(a)])

    def test_sixteen_bit_composites(self):
        text = """(float16[2, 1024] x) => (float16[2, 1] mean, float16[2, 1] norm) {
            mean = ReduceMean<axes = [1]>(x)
            norm = ReduceL2<axes = [1]>(x)
        }"""
        x = randn(2, 1024) * 10 + 300
        got = ridge.compile(self.write(text, 17), cache=False)(x.astype(np.float16))
        assert_allclose(np.squeeze(got), [x.mean(1), np.linalg.norm(x, axis=1)], rtol=2e-3)

    def test_quantized_weights(self):
        text = """(float[3, 32] x) => (float[3, 8] y) {
            q = QuantizeLinear(x, step, zero)
            a = DequantizeLinear(q, step, zero)
            b = DequantizeLinear<axis = 0, block_size = 16>(w, scales)
            y = MatMul(a, b)
        }"""
        x, scales, w = randn(3, 32), randn(2, 8), RANDOM.integers(-8, 8, (32, 8))
        nibbles = w.astype(onnx.helper.tensor_dtype_to_np_dtype(onnx.TensorProto.INT4))
        step, zero = np.float32(1 / 64), np.uint8(150)
        path = self.write(text, 21, w=nibbles, scales=scales, step=step, zero=zero)
        want = np.round(x * 64).clip(-150, 105) / 64 @ (w * scales.repeat(16, 0))
        assert_allclose(ridge.compile(path, cache=False)(x), want, atol=1e-4)

    def test_samples_far_outside_an_image(self):
        x, grid = randn(2, 3, 4, 5), randn(2, 6, 7, 2) * RANDOM.choice([1, 20], (2, 6, 7, 2))
        feeds = {"x": x, "grid": grid.astype(np.float32)}
        for mode, padding, align in itertools.product(
            ("linear", "nearest"), ("zeros", "border", "reflection"), (0, 1)
        ):
            text = f"""(float[n, 3, 4, 5] x, float[n, 6, 7, 2] grid) => (float[n, 3, 6, 7] y) {{
                y = GridSample<mode = "{mode}", padding_mode = "{padding}",
                               align_corners = {align}>(x, grid)
            }}"""
            with self.subTest(mode=mode, padding=padding, align=align):
                path = self.write(text)
                (want,) = onnx.reference.ReferenceEvaluator(str(path)).run(None, feeds)
                assert_allclose(ridge.compile(path, cache=False)(**feeds), want, atol=1e-4)

    def test_a_mean_of_integers_is_rounded_down(self):
        text = """(int64[3] x, int64[3] at, int64[3] more) => (int64[3] y) {
            y = ScatterElements<reduction = "mean">(x, at, more)
        }"""
        inputs = np.array([[-1, 4, -7], [0, 0, 1], [-2, -4, 3]])
        assert_array_equal(ridge.compile(self.write(text), cache=False)(*inputs), [-3, 3, -7])

    def test_recurrent_cells(self):
        for op, gates, options in [("LSTM", 4, ""), ("GRU", 3, ", linear_before_reset = 1")]:
            for direction, count in [("forward", 1), ("reverse", 1), ("bidirectional", 2)]:
                text = f"""(float[5, n, 7] x, float[{count}, n, 6] start)
                    => (float[5, {count}, n, 6] y, float[{count}, n, 6] last) {{
                    y, last = {op}<hidden_size = 6, direction = "{direction}"{options}>
                        (x, w, r, b, "", start)
                }}"""
                w, r = randn(count, gates * 6, 7), randn(count, gates * 6, 6)
                feeds = {"x": randn(5, 3, 7), "start": randn(count, 3, 6)}
                with self.subTest(op=op, direction=direction):
                    path = self.write(text, w=w, r=r, b=randn(count, gates * 12))
                    want = onnx.reference.ReferenceEvaluator(str(path)).run(None, feeds)
                    got = ridge.compile(path, cache=False)(**feeds)
                    for mine, theirs in zip(got, want, strict=True):
                        assert_allclose(mine, theirs, atol=1e-5)

    def test_refusals(self):
        path = self.write("(float[4] x) => (float[4] y) { y = Bernoulli(x) }")
        self.refuses("onnx.Bernoulli.*no random numbers", ridge.compile, path)
        text = "(float[4] x) => (float[4] y) { y = Dropout(x, ratio, trains) }"
        path = self.write(text, ratio=np.float32(0.5), trains=np.array(True))
        self.refuses("onnx.Dropout.*training mode", ridge.compile, path)
        text = """(float[2, 1, 1] x, float[1, 4, 1] w, int32[1] n) => (float[2, 1, 1, 1] y) {
            y = LSTM<hidden_size = 1>(x, w, w, "", n)
        }"""
        self.refuses("onnx.LSTM.*sequence_lens", ridge.compile, self.write(text))
        path = self.write("(float[4] x) => (float[n] y) { a = Relu(x)\n y = Unique(a) }")
        self.refuses("cannot compile onnx.Unique in 'y'", ridge.compile, path)
        self.refuses("'x': expected float32, but got float64", ridge.compile, path, (np.ones(4),))
        path.write_bytes(b"not a model")
        self.refuses("model.onnx' is not a valid ONNX model", ridge.compile, path)


if __name__ == "__main__":
    warnings.simplefilter("error", ridge.RidgeWarning)
    unittest.main(warnings=False)
