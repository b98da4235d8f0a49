"""Each way to run a model: how it is compiled into a folder, and how it is then called."""

import ctypes
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import export_model
import numpy as np
import torch
from models import Array, Example, to_numpy
from torch.utils._pytree import tree_leaves

Call = Callable[[], Sequence[Array]]
LIBC = ctypes.CDLL(None)
IREE_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
    # Layer norms are exported with f64 statistics, which overflow IREE's stack limit.
    "--iree-input-demote-f64-to-f32",
    "--iree-llvmcpu-stack-allocation-limit=262144",
]
IREE_SETTINGS = {
    "plain": ["--iree-opt-data-tiling=false"],
    "tiled": ["--iree-opt-data-tiling"],
    "im2col": [
        "--iree-opt-data-tiling",
        "--iree-global-opt-use-im2col-for-convs",
        "--iree-preprocessing-pass-pipeline="
        "builtin.module(iree-preprocessing-convert-conv-to-channels-last)",
    ],
}


def exported(example: Example, folder: Path) -> Path:
    if not (path := folder / "model.mlir").exists():
        export_model.export(example, path)
    return path


def call_library(path: Path, inputs: Sequence[Array], like: Sequence[Array]) -> Call:
    """Calls a library from `ridge-run --emit`. Results are valid until the next call."""
    entry = ctypes.CDLL(str(path))._mlir_ciface_main
    descriptors = []
    for array in inputs:
        words = [*array.shape, *(stride // array.itemsize for stride in array.strides)]
        address = array.ctypes.data
        descriptors.append((ctypes.c_int64 * (3 + len(words)))(address, address, 0, *words))
    *starts, size = np.cumsum([0, *(3 + 2 * array.ndim for array in like)]).tolist()
    results = (ctypes.c_int64 * size)()

    def call() -> list[Array]:
        for start in starts:
            LIBC.free(ctypes.c_void_p(results[start]))
        entry(results, *descriptors)
        return [
            np.ndarray(
                a.shape,
                a.dtype,
                memoryview((ctypes.c_char * a.nbytes).from_address(results[start + 1])),
            )
            for start, a in zip(starts, like, strict=True)
        ]

    return call


def ridge(example: Example, inputs: Sequence[Array], library: Path, command: Sequence[str]) -> Call:
    """`command` is ridge-run with its options. The library is never taken from an earlier run."""
    sizes = []
    if example.dynamic_axis is not None:
        sizes.append(f"--dynamic-size={inputs[0].shape[example.dynamic_axis]}")
    source = exported(example, library.parent)
    subprocess.run([*command, *sizes, source, f"--emit={library}"], check=True)
    return call_library(library, inputs, example.run())


def iree_settings(example: Example) -> list[str]:
    convolves = any(isinstance(part, torch.nn.Conv2d) for part in example.module.modules())
    return [name for name in IREE_SETTINGS if convolves or name != "im2col"]


def iree(
    example: Example, inputs: Sequence[Array], folder: Path, threads: int, setting: str
) -> Call:
    import iree.runtime as rt

    if not (binary := folder / f"iree-{setting}.vmfb").exists():
        compiler = Path(sys.executable).with_name("iree-compile")
        command = [str(compiler), *IREE_FLAGS, *IREE_SETTINGS[setting], "-o", str(binary)]
        subprocess.run([*command, exported(example, folder)], check=True, capture_output=True)
    rt.flags.parse_flags(f"--task_topology_group_count={threads}")
    config = rt.Config("local-sync" if threads == 1 else "local-task")
    module = rt.load_vm_module(rt.VmModule.mmap(config.vm_instance, str(binary)), config)
    arguments = [rt.asdevicearray(config.device, array) for array in inputs]

    def call() -> Sequence[Any]:
        results = module.main(*arguments)
        return results if isinstance(results, tuple) else [results]

    return call


def as_onnx(example: Example, folder: Path) -> Path:
    if not (path := folder / "model.onnx").exists():
        torch.onnx.export(export_model.trace(example), f=path, verbose=False)
    return path


def onnx_runtime(example: Example, inputs: Sequence[Array], folder: Path, threads: int) -> Call:
    return onnx_session(as_onnx(example, folder), inputs, threads)


def onnx_session(path: Path, inputs: Sequence[Array], threads: int) -> Call:
    import onnxruntime as ort

    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_ALL
    session = ort.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    feed = {each.name: array for each, array in zip(session.get_inputs(), inputs, strict=True)}
    return lambda: session.run(None, feed)


def openvino(example: Example, inputs: Sequence[Array], folder: Path, threads: int) -> Call:
    # Without this package, OpenVINO reports nothing of its use.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino as ov

    settings = {
        "INFERENCE_PRECISION_HINT": "f32",
        "INFERENCE_NUM_THREADS": threads,
        "PERFORMANCE_HINT": "LATENCY",
        # It would pin this process's own thread too, which the other contenders use.
        "ENABLE_CPU_PINNING": False,
    }
    model = ov.Core().compile_model(as_onnx(example, folder), "CPU", settings)
    request = model.create_infer_request()
    return lambda: request.infer(list(inputs), share_inputs=True, share_outputs=True).to_tuple()


def ncnn(example: Example, inputs: Sequence[Array], folder: Path, threads: int) -> Call:
    """ncnn has no axis for the batch, and takes floats only."""
    import ncnn as peer
    import onnx
    import pnnx

    if any(array.dtype != np.float32 or array.shape[0] != 1 for array in inputs):
        raise ValueError("its inputs are not floats in a batch of 1")
    if not (folder / "model.ncnn.bin").exists():
        # Its converter reads no weights from a second file.
        onnx.save(onnx.load(as_onnx(example, folder)), folder / "whole.onnx")
        names = ("ncnnparam=model.ncnn.param", "ncnnbin=model.ncnn.bin")
        command = [pnnx.EXEC_PATH, "whole.onnx", "fp16=0", *names]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    net = peer.Net()
    net.opt.num_threads = threads
    for option in ("fp16_packed", "fp16_storage", "fp16_arithmetic", "bf16_storage"):
        setattr(net.opt, f"use_{option}", False)
    stem = str(folder / "model.ncnn")
    if net.load_param(f"{stem}.param") or net.load_model(f"{stem}.bin"):
        raise ValueError("it lacks some of the ops")
    matrices = [peer.Mat(array[0]).clone() for array in inputs]
    results = sorted(net.output_names())

    def call() -> list[Array]:
        with net.create_extractor() as extractor:
            for number, matrix in enumerate(matrices):
                extractor.input(f"in{number}", matrix)
            return [np.array(extractor.extract(name)[1])[None] for name in results]

    return call


def inductor(example: Example, inputs: Sequence[Array], folder: Path, threads: int) -> Call:
    """torch.compile, with the weights frozen and so packed."""
    import torch._inductor.config

    torch._inductor.config.freezing = True
    torch.compiler.reset()
    compiled = torch.compile(example.module, dynamic=False)

    def call() -> list[Array]:
        with torch.no_grad():
            return [each.numpy() for each in tree_leaves(compiled(*example.inputs))]

    return call


def get_inputs(example: Example) -> list[Array]:
    return [np.ascontiguousarray(to_numpy(tensor)) for tensor in example.inputs]
