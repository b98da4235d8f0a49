"""The node tests that ONNX generates, each against its own results and within its own tolerance.

They are compiled without the package's own check.
"""

import functools
import tempfile
import warnings
from pathlib import Path

import harness
import numpy as np
import onnx
from torch_mlir.extras import onnx_importer

import ridge
from ridge.frontend import lowering, onnx_model


def is_accepted(model):
    """Whether torch-mlir, with nothing of Ridge's, imports the model and lowers it to linalg."""
    try:
        info = onnx_importer.ModelInfo(onnx.shape_inference.infer_shapes(model, data_prop=True))
        module = info.create_module(lowering.make_context())
        onnx_importer.NodeImporter.define_function(info.main_graph, module.operation).import_all()
        lowering.run_passes(module, onnx_model.TO_BACKEND, [])
    except Exception:
        return False
    return True


def to_array(value):
    return onnx.numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value


def run(case):
    try:
        with tempfile.TemporaryDirectory() as folder:
            onnx.save(case.model, path := Path(folder, "model.onnx"))
            model = ridge.compile(path, check=False, cache=False)
        for inputs, outputs in case.data_sets:
            results = model(*map(to_array, inputs))
            for got, want in zip(results if len(outputs) > 1 else [results], outputs, strict=True):
                want, rtol = np.asarray(to_array(want)), case.rtol
                if want.dtype.name == "bfloat16":
                    # As ONNX's own runner has it.
                    want, rtol = want.astype(np.float32), max(rtol, 2**-6)
                if fault := harness.mismatch(got, want, rtol, max(case.atol, 1e-6)):
                    return "wrong", fault
    except ridge.Error as error:
        return "refused" if is_accepted(case.model) else "unaccepted", str(error)
    return "right", ""


def find_cases():
    from onnx.backend.test.case import node

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return {case.name: functools.partial(run, case) for case in node.collect_testcases(None)}


if __name__ == "__main__":
    harness.main(__doc__, find_cases, must_run=0.9)
