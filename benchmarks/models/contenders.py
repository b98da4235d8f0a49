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

Call = Callable[[], Sequence[Array]]
LIBC = ctypes.CDLL(None)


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
                a.shape, a.dtype, (ctypes.c_char * a.nbytes).from_address(results[start + 1])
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


def iree(
    example: Example, inputs: Sequence[Array], folder: Path, threads: int, tiled: bool
) -> Call:
    import iree.runtime as rt

    binary = folder / f"iree{'-tiled' if tiled else ''}.vmfb"
    if not binary.exists():
        flags = [
            "--iree-hal-target-device=local",
            "--iree-hal-local-target-device-backends=llvm-cpu",
            "--iree-llvmcpu-target-cpu=host",
            "--iree-opt-level=O3",
            f"--iree-opt-data-tiling={str(tiled).lower()}",
        ]
        compiler = Path(sys.executable).with_name("iree-compile")
        subprocess.run([compiler, *flags, exported(example, folder), "-o", binary], check=True)
    rt.flags.parse_flags(f"--task_topology_group_count={threads}")
    config = rt.Config("local-sync" if threads == 1 else "local-task")
    module = rt.load_vm_module(rt.VmModule.mmap(config.vm_instance, str(binary)), config)
    arguments = [rt.asdevicearray(config.device, array) for array in inputs]

    def call() -> Sequence[Any]:
        results = module.main(*arguments)
        return results if isinstance(results, tuple) else [results]

    return call


def onnx_runtime(example: Example, inputs: Sequence[Array], folder: Path, threads: int) -> Call:
    import onnxruntime as ort

    if not (path := folder / "model.onnx").exists():
        torch.onnx.export(export_model.trace(example), f=path, verbose=False)
    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_ALL
    session = ort.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    feed = {each.name: array for each, array in zip(session.get_inputs(), inputs, strict=True)}
    return lambda: session.run(None, feed)


def get_inputs(example: Example) -> list[Array]:
    return [np.ascontiguousarray(to_numpy(tensor)) for tensor in example.inputs]
