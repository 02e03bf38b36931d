"""onnxruntime, loaded so that it tells its makers nothing."""

import os
from functools import cache
from typing import Any


@cache
def onnx_runtime() -> Any:
    # The variable is read as it loads.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    return onnxruntime
