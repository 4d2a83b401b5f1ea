"""The shipped network, run through ONNX without PyTorch."""

import os

# onnxruntime reports to its maker by default, and keeps a device id. Only this variable, set
# before it is imported, stops all of that: see Privacy.md in its package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
