"""Architectures from timm and transformers, shrunk and with random weights, against eager mode.

Each result must be within a relative RMS error of 1e-4, on inputs other than the examples.
"""

import functools

import harness
import torch
from torch.utils._pytree import tree_leaves

import ridge

LIMIT = 1e-4

VIT = {"img_size": 32, "patch_size": 8, "embed_dim": 32, "depth": 1, "num_heads": 2}
TIMM = {
    "resnet18": {"layers": (1, 1, 1, 1), "channels": (8, 16, 16, 32)},
    "resnext50_32x4d": {"layers": (1, 1, 1, 1), "channels": (32, 32, 32, 32), "cardinality": 2},
    "test_efficientnet": {},
    "test_nfnet": {},
    "test_byobnet": {},
    "densenet121": {"growth_rate": 4, "block_config": (1, 2)},
    "convnext_atto": {"depths": (1, 1, 1, 1), "dims": (8, 16, 16, 32)},
    "convnextv2_atto": {"depths": (1, 1, 1, 1), "dims": (8, 16, 16, 32)},
    "MetaFormer": {"depths": (1, 1), "dims": (8, 16)},
    "pvt_v2_b0": {"depths": (1, 1, 1, 1), "embed_dims": (8, 16, 40, 32)},
    "vit_tiny_patch16_224": VIT,
    "deit_tiny_distilled_patch16_224": VIT,
    "beit_base_patch16_224": VIT,
    "eva02_tiny_patch14_224": VIT,
    "MlpMixer": {"img_size": 32, "patch_size": 8, "embed_dim": 32, "num_blocks": 1},
    "swin_tiny_patch4_window7_224": {
        "img_size": 32,
        "window_size": 4,
        "embed_dim": 16,
        "depths": (2, 1),
        "num_heads": (2, 2),
    },
}

SMALL = {"vocab_size": 64, "hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 4}
ENCODER = {**SMALL, "intermediate_size": 64}
DECODER = {**ENCODER, "num_key_value_heads": 2, "head_dim": 8, "pad_token_id": 0}
TRANSFORMERS = {
    "bert": ENCODER,
    "roberta": ENCODER,
    "distilbert": {**SMALL, "hidden_dim": 64},
    "albert": {**ENCODER, "embedding_size": 16},
    "deberta-v2": {**ENCODER, "relative_attention": True, "pos_att_type": ["p2c", "c2p"]},
    "mpnet": ENCODER,
    "gpt2": SMALL,
    "gpt_neox": ENCODER,
    "opt": {**SMALL, "ffn_dim": 64, "word_embed_proj_dim": 32},
    "bloom": SMALL,
    "llama": DECODER,
    "qwen3": DECODER,
    "gemma2": {**DECODER, "sliding_window": 4},
    "phi": ENCODER,
    "mixtral": {**DECODER, "num_local_experts": 4},
    "t5": {"vocab_size": 64, "d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 1, "num_heads": 4},
}


def from_timm(name):
    import timm

    # Some families can be shrunk only through their classes.
    make = getattr(timm.models, name) if name[0].isupper() else timm.models.model_entrypoint(name)
    model = make(num_classes=10, **TIMM[name])
    # Zero and tiny scales would hide whole branches, and default statistics let a signal vanish.
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    for parameter in model.parameters():
        if parameter.abs().max() < 1e-3:
            parameter.normal_(0, 0.3)
    model(torch.randn(16, 3, 32, 32))
    return model, lambda: {"x": torch.randn(2, 3, 32, 32)}


def from_transformers(name):
    import transformers

    transformers.logging.set_verbosity_error()
    config = transformers.AutoConfig.for_model(name, **TRANSFORMERS[name])
    config.use_cache = False

    def make_inputs():
        inputs = {"input_ids": torch.randint(3, 64, (2, 8))}
        inputs["attention_mask"] = (torch.arange(8) < torch.randint(4, 9, (2, 1))).long()
        if config.is_encoder_decoder:
            inputs["decoder_input_ids"] = torch.randint(3, 64, (2, 5))
        return inputs

    return transformers.AutoModel.from_config(config), make_inputs


@torch.no_grad()
def run(make, name):
    torch.manual_seed(0)
    model, make_inputs = make(name)
    fast = ridge.compile(model.eval(), make_inputs(), check=False, cache=False)
    inputs = make_inputs()
    pairs = zip(tree_leaves(fast(**inputs)), tree_leaves(model(**inputs)), strict=True)
    error = torch.stack([(got - want).norm() / want.norm() for got, want in pairs]).max().item()
    return "right" if error <= LIMIT else "wrong", f"relative error {error:.1e}"


def find_cases():
    torch.set_num_threads(1)
    return {
        name: functools.partial(run, make, name)
        for make, names in ((from_timm, TIMM), (from_transformers, TRANSFORMERS))
        for name in names
    }


if __name__ == "__main__":
    harness.main(__doc__, find_cases, must_run=1)
