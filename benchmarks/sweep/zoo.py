"""Whole models of many kinds, with random weights. Add rows; remove none."""

from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F  # noqa: N812
from models import Call, Example
from torch import Tensor, nn

ZOO: dict[str, Callable[[], Example]] = {}
# These are also compiled with this axis of their inputs left open.
DYNAMIC_AXES = {"bert": 1, "gpt2": 1, "llama": 1, "hifigan": 2, "resnet18": 0, "dlrm": 0}
# Most of their work is convolutions. benchmarks/models/compare.py times them too.
CONVOLUTIONAL = """resnet18 mobilenetv3 efficientnet regnet convnext densenet shufflenet squeezenet
    yolo ssdlite unet deeplab super_resolution style_transfer dcgan diffusion hifigan""".split()


def model(function: Callable[[], Example]) -> Callable[[], Example]:
    ZOO[function.__name__] = function
    return function


def calibrated(module: nn.Module, *inputs: Tensor) -> Example:
    """Without batch statistics of its own, a random network's output vanishes."""
    norms = [each for each in module.eval().modules() if isinstance(each, nn.BatchNorm2d)]
    for norm in norms:
        norm.train().momentum = 1.0
        # Some blocks start with a scale of 0, and Ridge would skip them as pruned.
        if not norm.weight.any():
            nn.init.constant_(norm.weight, 0.5)
    with torch.no_grad():
        module(*(torch.cat([x, torch.randn_like(x), torch.randn_like(x)]) for x in inputs))
    return Example(module.eval(), inputs)


def add_timm(name: str, architecture: str) -> None:
    def make() -> Example:
        import timm

        return calibrated(timm.create_model(architecture), torch.randn(1, 3, 224, 224))

    ZOO[name] = make


def transformer(kind: str, call: Callable[..., Any], *inputs: Tensor, **config: Any) -> Example:
    import transformers

    architecture = getattr(transformers, kind)
    return Example(Call(architecture(architecture.config_class(**config)), call).eval(), inputs)


def tokens(count: int) -> Tensor:
    return torch.randint(1000, (1, count))


def first(module: nn.Module, *inputs: Tensor) -> Any:
    return module(*inputs)[0]


def uncached(module: nn.Module, ids: Tensor) -> Any:
    return module(ids, use_cache=False)[0]


def decoded(module: nn.Module, source: Tensor, target: Tensor) -> Any:
    return module(source, decoder_input_ids=target, use_cache=False)[0]


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.SiLU())


# Classification.

add_timm("resnet18", "resnet18")
add_timm("mobilenetv3", "mobilenetv3_large_100")
add_timm("efficientnet", "efficientnet_b0")
add_timm("regnet", "regnety_004")
add_timm("convnext", "convnext_atto")
add_timm("deit", "deit_tiny_patch16_224")


@model
def swin() -> Example:
    from timm.models import SwinTransformer

    return Example(SwinTransformer(depths=(2, 2, 2, 2)).eval(), (torch.randn(1, 3, 224, 224),))


@model
def densenet() -> Example:
    from torchvision.models import DenseNet

    return calibrated(DenseNet(block_config=(4, 6, 8, 6)), torch.randn(1, 3, 224, 224))


@model
def shufflenet() -> Example:
    from torchvision.models import shufflenet_v2_x1_0

    return calibrated(shufflenet_v2_x1_0(), torch.randn(1, 3, 224, 224))


@model
def squeezenet() -> Example:
    from torchvision.models import squeezenet1_1

    return Example(squeezenet1_1().eval(), (torch.randn(1, 3, 224, 224),))


# Detection.


class CrossStage(nn.Module):
    """Half of the channels go through residual layers, and all steps are joined."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        half = outputs // 2
        self.enter, self.leave = convolution(inputs, outputs, 1), convolution(3 * half, outputs, 1)
        self.inner = nn.Sequential(convolution(half, half), convolution(half, half))

    def forward(self, x: Tensor) -> Any:
        kept, half = self.enter(x).chunk(2, 1)
        return self.leave(torch.cat([kept, half, half + self.inner(half)], 1))


class Detector(nn.Module):
    """One stage, as YOLO: a pyramid of features, a head for each scale, and the best boxes."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = convolution(3, 16, stride=2)
        self.stages = nn.ModuleList(
            nn.Sequential(convolution(width, 2 * width, stride=2), CrossStage(2 * width, 2 * width))
            for width in (16, 32, 64, 128)
        )
        self.pooled = convolution(768, 256, 1)
        self.merges = nn.ModuleList([CrossStage(384, 128), CrossStage(192, 64)])
        self.heads = nn.ModuleList(
            nn.Sequential(convolution(width, 64), nn.Conv2d(64, 84, 1)) for width in (256, 128, 64)
        )

    def forward(self, x: Tensor) -> Any:
        features = [self.stem(x)]
        for stage in self.stages:
            features.append(stage(features[-1]))
        once = F.max_pool2d(features[-1], 5, 1, 2)
        levels = [self.pooled(torch.cat([features[-1], once, F.max_pool2d(once, 5, 1, 2)], 1))]
        for merge, skip in zip(self.merges, features[-2::-1], strict=False):
            levels.append(merge(torch.cat([F.interpolate(levels[-1], scale_factor=2), skip], 1)))
        pairs = zip(self.heads, levels, strict=True)
        found = torch.cat([head(level).flatten(2) for head, level in pairs], 2)
        return found[:, :4], found[:, 4:].sigmoid().amax(1).topk(100)[0]


@model
def yolo() -> Example:
    return calibrated(Detector(), torch.randn(1, 3, 320, 320))


@model
def ssdlite() -> Example:
    from torchvision.models.detection import ssdlite320_mobilenet_v3_large

    def raw(detector: Any, x: Tensor) -> Any:
        return tuple(detector.head(list(detector.backbone(x).values())).values())

    detector = ssdlite320_mobilenet_v3_large(weights_backbone=None)
    return calibrated(Call(detector, raw), torch.randn(1, 3, 320, 320))


@model
def yolos() -> Example:
    sizes = {"hidden_size": 192, "num_attention_heads": 3, "intermediate_size": 768}
    image = torch.randn(1, 3, 320, 320)
    return transformer("YolosForObjectDetection", first, image, num_hidden_layers=4, **sizes)


# Segmentation and images from images.


class UNet(nn.Module):
    def __init__(self, widths: tuple[int, ...] = (16, 32, 64, 128)) -> None:
        super().__init__()

        def block(inputs: int, outputs: int) -> nn.Module:
            return nn.Sequential(convolution(inputs, outputs), convolution(outputs, outputs))

        self.downs = nn.ModuleList(map(block, (3, *widths), widths))
        self.ups = nn.ModuleList(nn.ConvTranspose2d(2 * w, w, 2, 2) for w in widths[-2::-1])
        self.merges = nn.ModuleList(block(2 * w, w) for w in widths[-2::-1])
        self.head = nn.Conv2d(widths[0], 2, 1)

    def forward(self, x: Tensor) -> Any:
        skips: list[Tensor] = []
        for down in self.downs:
            skips.append(down(F.max_pool2d(skips[-1], 2) if skips else x))
        x = skips.pop()
        for up, merge in zip(self.ups, self.merges, strict=True):
            x = merge(torch.cat([up(x), skips.pop()], 1))
        return self.head(x)


@model
def unet() -> Example:
    return calibrated(UNet(), torch.randn(1, 3, 192, 192))


@model
def deeplab() -> Example:
    from torchvision.models.segmentation import deeplabv3_mobilenet_v3_large

    network = deeplabv3_mobilenet_v3_large(weights_backbone=None)
    return calibrated(Call(network, lambda m, x: m(x)["out"]), torch.randn(1, 3, 256, 256))


@model
def segformer() -> Example:
    return transformer("SegformerForSemanticSegmentation", first, torch.randn(1, 3, 256, 256))


@model
def super_resolution() -> Example:
    layers = [nn.Conv2d(3, 64, 5, padding=2), nn.PReLU(64), nn.Conv2d(64, 32, 3, padding=1)]
    layers += [nn.PReLU(32), nn.Conv2d(32, 27, 3, padding=1), nn.PixelShuffle(3)]
    return Example(nn.Sequential(*layers), (torch.randn(1, 3, 128, 128),))


@model
def style_transfer() -> Example:
    def block(inputs: int, outputs: int, size: int, stride: int = 1) -> list[nn.Module]:
        layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, padding_mode="reflect")
        return [layer, nn.InstanceNorm2d(outputs, affine=True), nn.ReLU()]

    layers = [*block(3, 32, 7), *block(32, 64, 3, 2), *block(64, 64, 3), *block(64, 64, 3)]
    layers += [nn.ConvTranspose2d(64, 32, 3, 2, 1, 1), nn.ReLU(), *block(32, 3, 7)]
    return Example(nn.Sequential(*layers).eval(), (torch.randn(1, 3, 128, 128),))


@model
def dcgan() -> Example:
    layers: list[nn.Module] = [nn.ConvTranspose2d(100, 512, 4)]
    for inputs, outputs in (512, 256), (256, 128), (128, 64), (64, 3):
        layers += [nn.BatchNorm2d(inputs), nn.ReLU(), nn.ConvTranspose2d(inputs, outputs, 4, 2, 1)]
    return calibrated(nn.Sequential(*layers, nn.Tanh()), torch.randn(1, 100, 1, 1))


# Diffusion.


class Residual(nn.Module):
    """With the time step added between its convolutions, and perhaps attention after them."""

    def __init__(self, inputs: int, outputs: int, attends: bool = False) -> None:
        super().__init__()
        self.first, self.second = (
            nn.Sequential(nn.GroupNorm(32, width), nn.SiLU(), nn.Conv2d(width, outputs, 3, 1, 1))
            for width in (inputs, outputs)
        )
        self.time, self.skip = nn.Linear(128, outputs), nn.Conv2d(inputs, outputs, 1)
        self.heads = nn.Linear(outputs, 3 * outputs) if attends else None

    def forward(self, x: Tensor, time: Tensor) -> Tensor:
        x = self.skip(x) + self.second(self.first(x) + self.time(time)[..., None, None])
        if self.heads is None:
            return x
        parts = self.heads(x.flatten(2).mT).unflatten(-1, (3, -1, 32)).permute(2, 0, 3, 1, 4)
        return x + F.scaled_dot_product_attention(*parts.unbind()).mT.reshape(x.shape)


class Denoiser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.enter, self.leave = nn.Conv2d(4, 64, 3, 1, 1), nn.Conv2d(64, 4, 3, 1, 1)
        self.down, self.shrink = Residual(64, 64), nn.Conv2d(64, 128, 3, 2, 1)
        self.middle = nn.ModuleList(Residual(128, 128, attends=True) for _ in range(2))
        self.up = Residual(192, 64, attends=True)

    def forward(self, x: Tensor, step: Tensor) -> Any:
        angles = step[:, None] * torch.exp(torch.arange(64) * -0.14)
        time = torch.cat([angles.sin(), angles.cos()], -1)
        skip = self.down(self.enter(x), time)
        x = self.shrink(skip)
        for block in self.middle:
            x = block(x, time)
        return self.leave(self.up(torch.cat([F.interpolate(x, scale_factor=2), skip], 1), time))


@model
def diffusion() -> Example:
    return Example(Denoiser().eval(), (torch.randn(1, 4, 32, 32), torch.tensor([500.0])))


# Speech.


@model
def whisper() -> Example:
    sizes = {"encoder_layers": 2, "decoder_layers": 2}
    return transformer("WhisperModel", decoded, torch.randn(1, 80, 3000), tokens(16), **sizes)


@model
def wav2vec2() -> Example:
    return transformer("Wav2Vec2Model", first, torch.randn(1, 16000), num_hidden_layers=2)


class Dilated(nn.Module):
    def __init__(self, width: int, size: int, gap: int) -> None:
        super().__init__()
        self.layer = nn.Conv1d(width, width, size, dilation=gap, padding=gap * (size // 2))

    def forward(self, x: Tensor) -> Any:
        return x + self.layer(F.leaky_relu(x, 0.1))


@model
def hifigan() -> Example:
    layers: list[nn.Module] = [nn.Conv1d(80, 256, 7, padding=3)]
    for width, stride in (128, 8), (64, 8), (32, 4):
        up = nn.ConvTranspose1d(2 * width, width, 2 * stride, stride, stride // 2)
        layers += [nn.LeakyReLU(0.1), up, Dilated(width, 3, 1), Dilated(width, 7, 3)]
    layers += [nn.Conv1d(32, 1, 7, padding=3), nn.Tanh()]
    return Example(nn.Sequential(*layers), (torch.randn(1, 80, 50),))


# Recurrent.


@model
def lstm_tagger() -> Example:
    def tag(parts: Any, ids: Tensor) -> Any:
        return parts[2](parts[1](parts[0](ids))[0]).log_softmax(-1)

    cells = nn.LSTM(128, 256, bidirectional=True, batch_first=True)
    parts = nn.ModuleList([nn.Embedding(10000, 128), cells, nn.Linear(512, 48)])
    return Example(Call(parts, tag).eval(), (tokens(32),))


@model
def gru_speech() -> Example:
    def transcribe(parts: Any, x: Tensor) -> Any:
        return parts[2](parts[1](parts[0](x).relu().permute(2, 0, 1))[0])

    parts = nn.ModuleList([nn.Conv1d(80, 256, 5, 2, 2), nn.GRU(256, 256, 2), nn.Linear(256, 29)])
    return Example(Call(parts, transcribe).eval(), (torch.randn(4, 80, 64),))


# Recommendation and graphs.


class Recommender(nn.Module):
    """As DLRM: bags of embeddings, their products with each other, and two perceptrons."""

    def __init__(self, tables: int = 8) -> None:
        super().__init__()
        self.tables = nn.ModuleList(nn.EmbeddingBag(20000, 64, mode="sum") for _ in range(tables))
        self.bottom = nn.Sequential(nn.Linear(13, 256), nn.ReLU(), nn.Linear(256, 64), nn.ReLU())
        self.rows, self.columns = torch.tril_indices(tables + 1, tables + 1, -1)
        inputs = 64 + len(self.rows)
        self.top = nn.Sequential(nn.Linear(inputs, 256), nn.ReLU(), nn.Linear(256, 1), nn.Sigmoid())

    def forward(self, dense: Tensor, ids: Tensor) -> Any:
        own = self.bottom(dense)
        every = torch.stack([own, *(table(ids[:, i]) for i, table in enumerate(self.tables))], 1)
        return self.top(torch.cat([own, (every @ every.mT)[:, self.rows, self.columns]], 1))


@model
def dlrm() -> Example:
    return Example(Recommender().eval(), (torch.randn(128, 13), torch.randint(20000, (128, 8, 20))))


@model
def deepfm() -> Example:
    def score(parts: Any, ids: Tensor) -> Any:
        fields = parts[0](ids)
        pairs = (fields.sum(1) ** 2 - (fields**2).sum(1)).sum(1, keepdim=True)
        return pairs / 2 + parts[1](fields.flatten(1))

    deep = nn.Sequential(nn.Linear(26 * 16, 128), nn.ReLU(), nn.Linear(128, 1))
    parts = nn.ModuleList([nn.Embedding(200000, 16), deep])
    return Example(Call(parts, score).eval(), (torch.randint(200000, (256, 26)),))


@model
def graph_network() -> Example:
    def propagate(layers: Any, x: Tensor, edges: Tensor) -> Tensor:
        for layer in layers:
            x = layer(x)
            sent = x.index_select(0, edges[0])
            x = x.scatter_add(0, edges[1][:, None].expand_as(sent), sent).relu()
        return x

    layers = nn.ModuleList([nn.Linear(128, 64), nn.Linear(64, 64)])
    inputs = torch.randn(4096, 128), torch.randint(4096, (2, 20000))
    return Example(Call(layers, propagate).eval(), inputs)


# Text.


@model
def bert() -> Example:
    return transformer("BertModel", first, tokens(128), num_hidden_layers=3)


@model
def gpt2() -> Example:
    return transformer("GPT2Model", uncached, tokens(256), n_layer=2)


@model
def llama() -> Example:
    sizes = {"hidden_size": 512, "intermediate_size": 1408, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 8, "num_key_value_heads": 2}
    return transformer("LlamaModel", uncached, tokens(256), **sizes, **heads)


@model
def t5() -> Example:
    # PyTorch cannot export this model's fused attention to ONNX.
    config = {"num_layers": 2, "attn_implementation": "eager"}
    return transformer("T5Model", decoded, tokens(128), tokens(32), **config)
