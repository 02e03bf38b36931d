"""Whisper's weights, with the large matrices in eight bits: a quarter of the memory, and quicker."""

from pathlib import Path

import numpy as np
import numpy.typing as npt
from onnx.parser import parse_model
from safetensors import safe_open

from voice_balance.hearing.onnx_runtime import onnx_runtime

Floats = npt.NDArray[np.float32]

TOKENS = "decoder.embed_tokens"
# numpy has no quick product of integers. Unsigned ones, since old processors overflow on signed.
_PRODUCT = """
<ir_version: 8, opset_import: ["" : 13]>
product (uint8[M, K] rows, uint8[K, N] matrix) => (int32[M, N] sums) <uint8 zero = {128}> {
    sums = MatMulInteger(rows, matrix, zero, zero)
}"""
_ROWS_AT_ONCE = 4096


class Weights:
    """Safe from any thread. Names are those of the makers' file."""

    def __init__(self, path: Path) -> None:
        runtime = onnx_runtime()
        options = runtime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._product = runtime.InferenceSession(parse_model(_PRODUCT).SerializeToString(), options)
        self._plain: dict[str, Floats] = {}
        self._small: dict[str, tuple[npt.NDArray[np.uint8], Floats]] = {}
        with safe_open(path, "np") as file:
            shapes = {key: file.get_slice(key).get_shape() for key in file.keys()}  # noqa: SIM118
        for key, shape in shapes.items():
            name, parts = key.removeprefix("model."), range(0, shape[0], _ROWS_AT_ONCE)
            if len(shape) == 1 or "positions" in key:
                self._plain[name] = _read(path, key, 0, shape[0])
                continue
            matrix, scales = (
                np.empty((np.prod(shape[1:]), shape[0]), np.uint8),
                np.empty(shape[0], np.float32),
            )
            for start in parts:
                end = min(start + _ROWS_AT_ONCE, shape[0])
                rows, scales[start:end] = _in_bytes(_read(path, key, start, end).reshape(end - start, -1))
                matrix[:, start:end] = rows.T
            self._small[name] = matrix, scales

    def __getitem__(self, name: str) -> Floats:
        return self._plain[name]

    def linear(self, name: str, rows: Floats) -> Floats:
        (matrix, scales), (small, row_scales) = self._small[f"{name}.weight"], _in_bytes(rows)
        result: Floats = self._product.run(None, {"rows": small, "matrix": matrix})[0].astype(np.float32)
        result *= scales
        result *= row_scales[:, None]
        if (bias := self._plain.get(f"{name}.bias")) is not None:
            result += bias
        return result

    def normed(self, name: str, rows: Floats) -> Floats:
        centred = rows - rows.mean(axis=1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=1, keepdims=True) + 1e-5)
        result: Floats = centred / spread * self[f"{name}.weight"] + self[f"{name}.bias"]
        return result

    def embedded(self, tokens: list[int]) -> Floats:
        matrix, scales = self._small[f"{TOKENS}.weight"]
        return ((matrix[:, tokens].astype(np.float32) - 128) * scales[tokens]).T


def _read(path: Path, key: str, start: int, end: int) -> Floats:
    # Opened anew for each part, or the whole file would come to lie in memory.
    with safe_open(path, "np") as file:
        part: Floats = file.get_slice(key)[start:end]
    return part


def _in_bytes(rows: Floats) -> tuple[npt.NDArray[np.uint8], Floats]:
    """Each row has a scale of its own, so that no row's result depends on the others."""
    scales = np.abs(rows).max(axis=1) / 127 + np.float32(1e-12)
    return (rows / scales[:, None] + np.float32(128.5)).astype(np.uint8), scales
