import onnx


def rewrite(model, origins):
    return onnx.shape_inference.infer_shapes(model, data_prop=True)
