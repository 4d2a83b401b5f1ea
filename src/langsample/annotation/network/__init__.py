"""The shipped network, run through ONNX without PyTorch."""
