"""PyTorch ops and layers at the sizes of real models. Add rows; remove none."""

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F  # noqa: N812
from models import Example
from torch import Tensor, nn

# An input is a shape of normal floats, or a function that makes it.
Input = tuple[int, ...] | Callable[[], Tensor]
OPS: dict[str, Callable[[], Example]] = {}

ROWS, TOKENS, LOGITS = (256, 1024), (1, 128, 768), (16, 32000)
IMAGE, SMALL_IMAGE, VOLUME, SIGNAL = (
    (1, 64, 56, 56),
    (1, 32, 64, 64),
    (1, 16, 16, 32, 32),
    (1, 128, 1024),
)


class Function(nn.Module):
    """A function of tensors as a module. Its layers, if any, are its first arguments."""

    def __init__(self, function: Callable[..., Any], *layers: nn.Module) -> None:
        super().__init__()
        self.function, self.layers = function, nn.ModuleList(layers)

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*self.layers, *inputs)


def layer(name: str, make: Callable[[], nn.Module], *inputs: Input) -> None:
    assert name not in OPS
    OPS[name] = lambda: Example(
        make().eval(), tuple(each() if callable(each) else torch.randn(each) for each in inputs)
    )


def op(name: str, function: Callable[..., Any], *inputs: Input) -> None:
    layer(name, lambda: Function(function), *inputs)


def uniform(low: float, high: float, *shape: int) -> Input:
    return lambda: torch.rand(shape) * (high - low) + low


def indices(end: int, *shape: int) -> Input:
    return lambda: torch.randint(end, shape)


def distinct(*shape: int) -> Input:
    """PyTorch leaves the order of equal elements open."""
    return lambda: torch.randperm(math.prod(shape)).reshape(shape) / 1000 - 16


def typed(dtype: torch.dtype, *shape: int) -> Input:
    return lambda: torch.randn(shape, dtype=dtype)


def mask(*shape: int) -> Input:
    return lambda: torch.rand(shape) < 0.5


def add_elementwise() -> None:
    anywhere = """abs neg exp exp2 expm1 sin cos tan atan sinh cosh tanh asinh erf erfc sigmoid
        floor ceil round trunc frac sign square sinc isnan"""
    for name in anywhere.split():
        op(name, getattr(torch, name), ROWS)
    for name in "log log2 log10 log1p sqrt rsqrt reciprocal acosh".split():
        op(name, getattr(torch, name), uniform(1, 9, *ROWS))
    for name in "asin acos atanh logit".split():
        op(name, getattr(torch, name), uniform(0.01, 0.99, *ROWS))
    activations = """relu relu6 leaky_relu elu selu celu gelu silu mish softplus softsign hardswish
        hardsigmoid hardtanh logsigmoid tanhshrink softshrink glu"""
    for name in activations.split():
        op(name, getattr(F, name), ROWS)
    for name in "add sub mul div maximum minimum atan2 hypot logaddexp fmod remainder gt".split():
        op(name, getattr(torch, name), ROWS, ROWS)
    op("gelu tanh", lambda x: F.gelu(x, approximate="tanh"), ROWS)
    op("sine and cosine", lambda x: x.sin() + x.cos(), ROWS)
    op("pow", torch.pow, uniform(0.1, 4, *ROWS), ROWS)
    op("pow 1.5", lambda x: x**1.5, uniform(0.1, 4, *ROWS))
    op("pow 3", lambda x: x**3, ROWS)
    op("clamp", lambda x: x.clamp(-1, 1), ROWS)
    op("lerp", lambda x, y: x.lerp(y, 0.3), ROWS, ROWS)
    op("nan_to_num", torch.nan_to_num, ROWS)
    op("where", torch.where, mask(*ROWS), ROWS, ROWS)
    op("masked_fill", lambda x, m: x.masked_fill(m, 0), ROWS, mask(*ROWS))
    op("logical ops", lambda a, b: (a & b) | ~a, mask(1024, 1024), mask(1024, 1024))
    op("comparisons", lambda x: (x == 0) | (x != 1) & (x < 2) & (x <= 3) & (x >= -1), ROWS)
    op("to int64", lambda x: x.long(), ROWS)
    op("to bf16", lambda x: x.bfloat16(), ROWS)
    op("from f16", lambda x: x.float(), typed(torch.float16, *ROWS))
    op(
        "uint8 image to floats",
        lambda x: x.permute(2, 0, 1) / 255,
        lambda: torch.randint(256, (480, 640, 3), dtype=torch.uint8),
    )
    op("integer floor_divide", lambda x: x // 7, indices(1000, *ROWS))
    op("integer remainder", lambda x: x % 7, indices(1000, *ROWS))
    op("exp f64", torch.exp, typed(torch.float64, *ROWS))
    op("log f64", lambda x: x.abs().log(), typed(torch.float64, *ROWS))
    op("sin f64", torch.sin, typed(torch.float64, *ROWS))
    op("tanh f64", torch.tanh, typed(torch.float64, *ROWS))
    op("zeros_like", torch.zeros_like, ROWS)
    op("as_strided", lambda x: x.as_strided((255, 512), (1024, 2)), ROWS)
    op("weight norm", lambda v, g: torch._weight_norm(v, g, 0), ROWS, (256, 1))
    op("add a column", torch.add, ROWS, (256, 1))
    op("add to 3 channels", torch.add, (224, 224, 3), (3,))
    layer("prelu", lambda: nn.PReLU(64), IMAGE)


def add_reductions() -> None:
    for name in "sum mean amax amin var std logsumexp argmax argmin norm".split():
        op(name, lambda x, name=name: getattr(x, name)(dim=-1), ROWS)
    op("prod", lambda x: x.prod(-1), uniform(0.9, 1.1, *ROWS))
    op("sum of all", torch.sum, (1024, 1024))
    op("sum of columns", lambda x: x.sum(0), ROWS)
    op("max with indices", lambda x: x.max(-1), LOGITS)
    op("argmax of channels", lambda x: x.argmax(1), (1, 21, 128, 128))
    op("any and all", lambda x: (x.any(-1), x.all(-1)), mask(1024, 1024))
    op("softmax", lambda x: x.softmax(-1), (12, 128, 128))
    op("softmax of logits", lambda x: x.softmax(-1), LOGITS)
    op("softmax of channels", lambda x: x.softmax(1), (1, 21, 128, 128))
    op("softmax of 5", lambda x: x.softmax(-1), (16384, 5))
    op("log_softmax", lambda x: x.log_softmax(-1), LOGITS)
    op("normalize", F.normalize, ROWS)
    op("cosine_similarity", F.cosine_similarity, ROWS, ROWS)
    op("cdist", torch.cdist, (256, 64), (512, 64))
    op("cross_entropy", F.cross_entropy, (256, 1000), indices(1000, 256))
    op("mse_loss", F.mse_loss, ROWS, ROWS)
    layer("layer_norm", lambda: nn.LayerNorm(768), TOKENS)
    layer("rms_norm", lambda: nn.RMSNorm(768), TOKENS)
    layer("batch_norm", lambda: nn.BatchNorm2d(64), IMAGE)
    layer("group_norm", lambda: nn.GroupNorm(8, 64), IMAGE)
    layer("instance_norm", lambda: nn.InstanceNorm2d(64, affine=True), IMAGE)
    layer("local_response_norm", lambda: nn.LocalResponseNorm(5), IMAGE)


def add_products() -> None:
    op("matmul", torch.matmul, (256, 512), (512, 384))
    op("matvec", torch.mv, (2048, 1024), (1024,))
    op("bmm", torch.bmm, (12, 128, 64), (12, 64, 128))
    op("bmm of 4x4", torch.bmm, (4096, 4, 4), (4096, 4, 4))
    op("baddbmm", torch.baddbmm, (12, 128, 128), (12, 128, 64), (12, 64, 128))
    op("addmm", torch.addmm, (384,), (256, 512), (512, 384))
    op("outer", torch.outer, (512,), (512,))
    op("einsum", lambda a, b: torch.einsum("bhwc,hkc->bhwk", a, b), (12, 14, 14, 64), (14, 14, 64))
    op("matmul f64", torch.matmul, typed(torch.float64, 256, 256), typed(torch.float64, 256, 256))
    layer("linear", lambda: nn.Linear(768, 768), TOKENS)
    layer("linear, one row", lambda: nn.Linear(2048, 2048), (1, 2048))
    layer("bilinear", lambda: nn.Bilinear(64, 64, 32), (128, 64), (128, 64))
    for name, dtype in ("bf16", torch.bfloat16), ("f16", torch.float16):
        layer(
            f"linear {name}",
            functools.partial(nn.Linear, 1024, 1024, dtype=dtype),
            typed(dtype, 128, 1024),
        )
        layer(
            f"linear {name}, one row",
            functools.partial(nn.Linear, 4096, 4096, dtype=dtype),
            typed(dtype, 1, 4096),
        )
        layer(
            f"conv2d {name}",
            functools.partial(nn.Conv2d, 64, 64, 3, padding=1, dtype=dtype),
            typed(dtype, *IMAGE),
        )
        layer(
            f"layer_norm {name}",
            functools.partial(nn.LayerNorm, 768, dtype=dtype),
            typed(dtype, *TOKENS),
        )
        op(f"add {name}", torch.add, typed(dtype, *ROWS), typed(dtype, *ROWS))


def add_windows() -> None:
    def channels_last(conv: nn.Module, x: Tensor) -> Any:
        return conv(x.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)

    layer("conv1d", lambda: nn.Conv1d(128, 128, 3, padding=1), SIGNAL)
    layer("conv1d dilated", lambda: nn.Conv1d(128, 128, 7, padding=9, dilation=3), SIGNAL)
    layer("conv1d of audio", lambda: nn.Conv1d(1, 256, 10, stride=5), (1, 1, 16000))
    layer("conv1d depthwise", lambda: nn.Conv1d(128, 128, 31, padding=15, groups=128), SIGNAL)
    layer("conv2d", lambda: nn.Conv2d(64, 64, 3, padding=1), IMAGE)
    layer("conv2d 1x1", lambda: nn.Conv2d(64, 256, 1), IMAGE)
    layer("conv2d stem", lambda: nn.Conv2d(3, 64, 7, 2, 3), (1, 3, 224, 224))
    layer("conv2d to 3 channels", lambda: nn.Conv2d(64, 3, 3, padding=1), IMAGE)
    layer("conv2d of patches", lambda: nn.Conv2d(3, 384, 16, 16), (1, 3, 224, 224))
    layer("conv2d dilated", lambda: nn.Conv2d(64, 64, 3, padding=4, dilation=4), IMAGE)
    layer("conv2d grouped", lambda: nn.Conv2d(64, 64, 3, padding=1, groups=8), IMAGE)
    layer("conv2d depthwise", lambda: nn.Conv2d(64, 64, 3, padding=1, groups=64), IMAGE)
    layer("conv2d depthwise 7x7", lambda: nn.Conv2d(64, 64, 7, padding=3, groups=64), IMAGE)
    layer("conv2d depthwise, stride 2", lambda: nn.Conv2d(64, 64, 3, 2, 1, groups=64), IMAGE)
    layer(
        "conv2d depthwise, stride 2, NHWC",
        lambda: Function(channels_last, nn.Conv2d(96, 96, 3, 2, 1, groups=96)),
        (1, 112, 112, 96),
    )
    layer(
        "conv2d with reflection",
        lambda: nn.Conv2d(64, 64, 3, padding=1, padding_mode="reflect"),
        IMAGE,
    )
    layer("conv3d", lambda: nn.Conv3d(16, 32, 3, padding=1), VOLUME)
    layer("transposed conv1d", lambda: nn.ConvTranspose1d(128, 64, 16, 8, 4), (1, 128, 128))
    layer("transposed conv2d", lambda: nn.ConvTranspose2d(64, 32, 4, 2, 1), (1, 64, 32, 32))
    layer("transposed conv2d 2x2", lambda: nn.ConvTranspose2d(128, 64, 2, 2), (1, 128, 32, 32))
    layer("transposed conv2d 3x3", lambda: nn.ConvTranspose2d(64, 32, 3, 2, 1, 1), (1, 64, 32, 32))
    layer("transposed conv2d, stride 1", lambda: nn.ConvTranspose2d(64, 32, 3), (1, 64, 32, 32))
    layer(
        "transposed conv2d depthwise",
        lambda: nn.ConvTranspose2d(32, 32, 4, 2, 1, groups=32),
        SMALL_IMAGE,
    )
    layer("transposed conv3d", lambda: nn.ConvTranspose3d(16, 16, 2, 2), VOLUME)
    op("max_pool1d", lambda x: F.max_pool1d(x, 3, 2, 1), SIGNAL)
    op("max_pool2d", lambda x: F.max_pool2d(x, 3, 2, 1), (1, 64, 112, 112))
    op("max_pool2d 2x2", lambda x: F.max_pool2d(x, 2), IMAGE)
    op("max_pool2d with indices", lambda x: F.max_pool2d(x, 2, return_indices=True), IMAGE)
    op("max_pool3d", lambda x: F.max_pool3d(x, 2), VOLUME)
    op("avg_pool1d", lambda x: F.avg_pool1d(x, 4), SIGNAL)
    op("avg_pool2d", lambda x: F.avg_pool2d(x, 3, 1, 1), IMAGE)
    op("avg_pool2d 2x2", lambda x: F.avg_pool2d(x, 2), IMAGE)
    op("avg_pool3d", lambda x: F.avg_pool3d(x, 2), VOLUME)
    op("global average", lambda x: F.adaptive_avg_pool2d(x, 1), (1, 2048, 7, 7))
    op("adaptive_avg_pool2d", lambda x: F.adaptive_avg_pool2d(x, 6), IMAGE)
    op("adaptive_max_pool2d", lambda x: F.adaptive_max_pool2d(x, 7), IMAGE)
    op("unfold", lambda x: F.unfold(x, 3, padding=1), SMALL_IMAGE)
    op("fold", lambda x: F.fold(x, 32, 3, padding=1), (1, 288, 1024))


def add_moves() -> None:
    op("copy", torch.clone, (1024, 1024))
    op("transpose", torch.t, (1024, 1024))
    op("NCHW to NHWC", lambda x: x.permute(0, 2, 3, 1), IMAGE)
    op("3 channels last", lambda x: x.permute(0, 2, 3, 1), (1, 3, 224, 224))
    op("split heads", lambda x: x.unflatten(-1, (12, 64)).transpose(1, 2), TOKENS)
    op("strided slice", lambda x: x[..., ::2, 1::2], (1, 64, 112, 112))
    op("crop", lambda x: x[..., 4:-4, 4:-4], IMAGE)
    op("select", lambda x: x[..., 1], (65536, 4))
    op("chunk", lambda x: x.chunk(3, -1), TOKENS)
    op("unbind", lambda x: x.unbind(-1), (65536, 4))
    op("cat of channels", lambda x, y: torch.cat([x, y], 1), IMAGE, IMAGE)
    op("cat of columns", lambda x, y: torch.cat([x, y], -1), (8192, 4), (8192, 12))
    op("stack", lambda x, y: torch.stack([x, y], -1), ROWS, ROWS)
    op("rotate_half", lambda x: torch.cat([-x[..., 32:], x[..., :32]], -1), (1, 12, 256, 64))
    op("flip", lambda x: x.flip(-1), ROWS)
    op("flip rows", lambda x: x.flip(0), ROWS)
    op("roll", lambda x: x.roll((-3, -3), (1, 2)), (1, 56, 56, 96))
    op("repeat", lambda x: x.repeat(2, 2), ROWS)
    op("repeat_interleave", lambda x: x.repeat_interleave(2, -1), ROWS)
    op("expand", lambda x: x.expand(256, 1024), (256, 1))
    op("full and arange", lambda x: torch.full_like(x, 2) * torch.arange(1024), ROWS)
    op("tril", torch.tril, (512, 512))
    op("triu", torch.triu, (512, 512))
    op("diag_embed", torch.diag_embed, (64, 64))
    op("pixel_shuffle", lambda x: F.pixel_shuffle(x, 2), IMAGE)
    op("pixel_unshuffle", lambda x: F.pixel_unshuffle(x, 2), IMAGE)
    op("channel_shuffle", lambda x: F.channel_shuffle(x, 2), IMAGE)
    op("slice_scatter", lambda x, y: x.slice_scatter(y, 1, 256, 512), ROWS, (256, 256))
    for mode in "constant", "reflect", "replicate", "circular":
        op(f"pad {mode}", lambda x, mode=mode: F.pad(x, (3, 3, 3, 3), mode), SMALL_IMAGE)
    op("pad reflect 1d", lambda x: F.pad(x, (7, 7), "reflect"), SIGNAL)


def add_gathers() -> None:
    def resize(name: str, image: Input, **how: Any) -> None:
        op(name, lambda x: F.interpolate(x, **how), image)

    def summed(table: nn.Module, rows: Tensor) -> Any:
        return table(rows).sum(1)

    def offsets() -> Tensor:
        return torch.randint(4096, (256,)).sort()[0].index_fill(0, torch.tensor(0), 0)

    layer("embedding", lambda: nn.Embedding(30000, 768), indices(30000, 1, 128))
    for mode in "sum", "mean", "max":
        layer(
            f"embedding_bag {mode}",
            functools.partial(nn.EmbeddingBag, 10000, 64, mode=mode),
            indices(10000, 128, 20),
        )
    layer(
        "embedding_bag with offsets",
        lambda: nn.EmbeddingBag(100000, 64, mode="sum"),
        indices(100000, 4096),
        offsets,
    )
    layer(
        "embedding_bag of a large table",
        lambda: nn.EmbeddingBag(1000000, 64, mode="sum"),
        indices(1000000, 8192, 20),
    )
    layer(
        "embedding and sum",
        lambda: Function(summed, nn.Embedding(10000, 64)),
        indices(10000, 128, 20),
    )
    op("index_select rows", lambda x, i: x.index_select(0, i), (4096, 128), indices(4096, 2048))
    op("index_select columns", lambda x, i: x.index_select(1, i), ROWS, indices(1024, 512))
    op("index by two", lambda x, i, j: x[i, j], ROWS, indices(256, 65536), indices(1024, 65536))
    op("index rows", lambda x, i: x[i], (4096, 128), indices(4096, 2048))
    op("gather", lambda x, i: x.gather(1, i), ROWS, indices(1024, 256, 256))
    op(
        "gather of rows",
        lambda x, i: x.gather(1, i.expand(-1, -1, 256)),
        (2, 1024, 256),
        indices(1024, 2, 300, 1),
    )
    op("one_hot", lambda i: F.one_hot(i, 256), indices(256, 1024))
    op("bucketize", lambda x: torch.bucketize(x, torch.linspace(-3, 3, 255)), (64, 1024))
    op(
        "scatter",
        lambda x, i, y: x.scatter(1, i, y),
        ROWS,
        lambda: torch.rand(ROWS).argsort()[:, :256].clone(),
        (256, 256),
    )
    op(
        "scatter_add",
        lambda x, i, y: x.scatter_add(1, i, y),
        ROWS,
        indices(1024, 256, 256),
        (256, 256),
    )
    op(
        "scatter_add of rows",
        lambda x, i, y: x.scatter_add(0, i.expand(-1, 64), y),
        (2048, 64),
        indices(2048, 8192, 1),
        (8192, 64),
    )
    op(
        "scatter_reduce max",
        lambda x, i, y: x.scatter_reduce(0, i.expand(-1, 64), y, "amax"),
        (2048, 64),
        indices(2048, 8192, 1),
        (8192, 64),
    )
    op(
        "index_add",
        lambda x, i, y: x.index_add(0, i, y),
        (2048, 64),
        indices(2048, 8192),
        (8192, 64),
    )
    op(
        "index_put",
        lambda x, i, y: x.index_put((i,), y),
        (4096, 128),
        lambda: torch.randperm(4096)[:1024].clone(),
        (1024, 128),
    )
    op(
        "index_copy",
        lambda x, i, y: x.index_copy(2, i, y),
        (1, 8, 512, 64),
        lambda: torch.arange(100, 132),
        (1, 8, 32, 64),
    )
    op("masked_scatter", torch.masked_scatter, ROWS, mask(*ROWS), ROWS)
    resize("upsample nearest", SMALL_IMAGE, scale_factor=2)
    resize("resize nearest", SMALL_IMAGE, size=(100, 100))
    resize("upsample bilinear", SMALL_IMAGE, scale_factor=2, mode="bilinear")
    resize("resize bilinear", (1, 21, 33, 33), size=(129, 129), mode="bilinear", align_corners=True)
    resize("shrink bilinear", (1, 3, 480, 640), size=(224, 224), mode="bilinear")
    resize("upsample bicubic", SMALL_IMAGE, scale_factor=2, mode="bicubic")
    resize("upsample linear", SIGNAL, scale_factor=4, mode="linear")
    resize("upsample trilinear", (1, 8, 16, 16, 16), scale_factor=2, mode="trilinear")
    grid = uniform(-1, 1, 1, 64, 64, 2)
    op("grid_sample", lambda x, g: F.grid_sample(x, g, align_corners=False), SMALL_IMAGE, grid)
    op(
        "grid_sample nearest",
        lambda x, g: F.grid_sample(x, g, "nearest", "border", True),
        SMALL_IMAGE,
        grid,
    )
    op("affine_grid", lambda t: F.affine_grid(t, [4, 3, 128, 128], False), (4, 2, 3))


def add_sequences() -> None:
    def attend(name: str, *inputs: Input, **how: Any) -> None:
        op(name, lambda *x: F.scaled_dot_product_attention(*x, **how), *inputs)

    def on_itself(attention: nn.Module, x: Tensor) -> Any:
        return attention(x, x, x, need_weights=False)[0]

    op("cumsum", lambda x: x.cumsum(-1), (8, 4096))
    op("cumsum of one row", lambda x: x.cumsum(0), (65536,))
    op("cumsum of columns", lambda x: x.cumsum(0), ROWS)
    op("cumsum of integers", lambda x: x.cumsum(-1), indices(2, 64, 512))
    op("cumprod", lambda x: x.cumprod(-1), uniform(0.9, 1.1, *ROWS))
    op("cummax", lambda x: x.cummax(-1), ROWS)
    op("logcumsumexp", lambda x: x.logcumsumexp(-1), ROWS)
    op("sort", torch.sort, (64, 1024))
    op("sort of logits", lambda x: x.sort(descending=True), distinct(1, 32000))
    op("argsort of 16", torch.argsort, (4096, 16))
    op("topk of logits", lambda x: x.topk(50), LOGITS)
    op("topk of experts", lambda x: x.topk(2), (2048, 8))
    op("topk of boxes", lambda x: x.topk(300), (1, 24000))
    op("kthvalue", lambda x: x.kthvalue(100), (64, 1024))
    op("median", lambda x: x.median(-1), (64, 1023))
    layer("lstm", lambda: nn.LSTM(128, 256), (32, 1, 128))
    layer("lstm, both ways", lambda: nn.LSTM(128, 128, bidirectional=True), (24, 8, 128))
    layer("gru", lambda: nn.GRU(128, 256), (32, 4, 128))
    layer("rnn", lambda: nn.RNN(128, 256), (32, 4, 128))
    layer("lstm cell", lambda: nn.LSTMCell(256, 512), (4, 256))
    layer("gru cell", lambda: nn.GRUCell(256, 512), (4, 256))
    attend("attention", *[(1, 12, 128, 64)] * 3)
    attend("attention, masked", *[(2, 8, 256, 64)] * 3, mask(2, 1, 1, 256))
    attend("attention, causal", *[(1, 8, 1024, 64)] * 3, is_causal=True)
    attend("attention of 4,096 tokens", *[(1, 4, 4096, 64)] * 3)
    attend("attention of 4,096 tokens, causal", *[(1, 4, 4096, 64)] * 3, is_causal=True)
    attend("attention, decode", (1, 12, 1, 64), *[(1, 12, 1024, 64)] * 2)
    attend("attention, grouped decode", (1, 32, 1, 64), *[(1, 4, 2048, 64)] * 2, enable_gqa=True)
    attend(
        "attention, grouped",
        (1, 8, 512, 64),
        *[(1, 2, 512, 64)] * 2,
        enable_gqa=True,
        is_causal=True,
    )
    layer(
        "multi-head attention",
        lambda: Function(on_itself, nn.MultiheadAttention(256, 8)),
        (128, 2, 256),
    )


def add_complex() -> None:
    def rotate(x: Tensor, turn: Tensor) -> Tensor:
        return torch.view_as_real(torch.view_as_complex(x) * turn)

    values = typed(torch.complex64, *ROWS)
    op("complex mul", torch.mul, values, values)
    op("complex abs", torch.abs, values)
    op("complex sum", lambda x: x.sum(-1), values)
    op("complex matmul", torch.matmul, *[typed(torch.complex64, 128, 128)] * 2)
    op("complex rotation", rotate, (12, 256, 32, 2), typed(torch.complex64, 256, 32))


add_elementwise()
add_reductions()
add_products()
add_windows()
add_moves()
add_gathers()
add_sequences()
add_complex()
