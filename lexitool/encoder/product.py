"""Products of matrices of bytes, by ONNX Runtime, which has quick code for each kind of processor."""

import os

# Unless this is set before it loads, the library keeps an identifier and reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from numpy.typing import NDArray

# Older versions on Windows heed only this.
onnxruntime.disable_telemetry_events()

# Numbers from onnx.proto.
_UINT8, _INT8, _INT32 = 2, 3, 6
_IR_VERSION, _OPERATOR_SET = 8, 17


class Product:
    """Multiplies by one matrix, on the thread that calls it. Several threads may at once."""

    def __init__(self, matrix: NDArray[np.int8]) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Each of the model's 49 products would keep a pool of memory to itself.
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(_model(matrix), options, ["CPUExecutionProvider"])

    def __call__(self, rows: NDArray[np.uint8]) -> NDArray[np.int32]:
        sums: NDArray[np.int32] = self._session.run(None, {"rows": rows})[0]
        return sums


def _model(matrix: NDArray[np.int8]) -> bytes:
    """An ONNX model of one operation. The onnx package would write it too, but is too large for so little."""

    def value(name: bytes, kind: int) -> bytes:
        return _field(1, name) + _field(2, _field(1, _field(1, kind)))

    node = _field(1, b"rows") + _field(1, b"matrix") + _field(2, b"sums") + _field(4, b"MatMulInteger")
    shape = b"".join(_field(1, length) for length in matrix.shape)
    tensor = shape + _field(2, _INT8) + _field(8, b"matrix") + _field(9, matrix.tobytes())
    ends = _field(11, value(b"rows", _UINT8)) + _field(12, value(b"sums", _INT32))
    graph = _field(1, node) + _field(2, b"product") + _field(5, tensor) + ends
    return _field(1, _IR_VERSION) + _field(7, graph) + _field(8, _field(2, _OPERATOR_SET))


def _field(number: int, value: int | bytes) -> bytes:
    """One field of a protocol buffer."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
