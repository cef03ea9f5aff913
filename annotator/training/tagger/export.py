"""Writes the trained networks as ONNX graphs that work in bytes."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from annotator.text.labels import DILATIONS
from annotator.text.lexicon import Features
from annotator.text.tagger import NEIGHBOURS, REACHES
from annotator.training.tagger import encoder, parser

LARGEST_WEIGHT = 63  # seven bits, so that sums cannot saturate on processors without VNNI
CALIBRATION_TOKENS = 30_000
COVERED = 99.998  # percentile of a layer's activations that its bytes span

_OWN_OPERATORS = (
    "QGemm",
    "QLinearConv",
    "QLinearAdd",
    "DynamicQuantizeLSTM",
    "DynamicQuantizeMatMul",
)  # ONNX Runtime's

Bytes = tuple[str, float, int]  # a tensor's name, with the scale and the zero point of its bytes


def _array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().float().numpy()


def _quantised(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Signed bytes, with a scale for each output. Inputs run along the last axis but one."""
    scales = np.abs(weights).max(axis=-2, keepdims=True) / LARGEST_WEIGHT + 1e-12
    return np.rint(weights / scales).astype(np.int8), scales.squeeze(-2).astype(np.float32)


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Adds a node and gives its output's name, or their names. Inputs that are not names become constants."""
        named = []
        for value in inputs:
            if not isinstance(value, str):
                self._constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self._constants)}"))
                value = self._constants[-1].name
            named.append(value)
        names = [f"t{len(self._nodes)}.{number}" for number in range(outputs)]
        domain = "com.microsoft" if operator in _OWN_OPERATORS else None
        self._nodes.append(helper.make_node(operator, named, names, domain=domain, **attributes))
        return names[0] if outputs == 1 else names

    def linear(
        self, source: str, scales: Any, zeros: Any, layer: torch.nn.Linear, output: tuple[float, int] | None
    ) -> str:
        """A layer over bytes, whose columns may each have a scale and a zero point. It gives bytes, or floats."""
        weights, steps = _quantised((_array(layer.weight) * scales).T)
        offsets = np.broadcast_to(zeros, len(weights)) @ weights.astype(np.float64)
        biases = np.rint(_array(layer.bias) / steps - offsets).astype(np.int32)
        operands, centres = (np.float32(1), np.uint8(0)), np.zeros_like(weights[0])
        if output is None:
            return self.add("QGemm", source, *operands, weights, steps, centres, biases)
        # As a convolution one token wide, the same sums take a fifth less time.
        rows = self.add("Reshape", source, np.array([1, -1, len(weights)]))
        kernel = np.ascontiguousarray(weights.T[:, :, None])
        result = np.float32(output[0]), np.uint8(output[1])
        return self.add("QLinearConv", rows, *operands, kernel, steps, centres, *result, biases, channels_last=1)

    def words(self, model: Any, *more: Bytes, output: tuple[float, int] | None) -> str:
        """The first layer, over a token's vector, its embeddings and any further bytes."""
        table = _array(model.embedding.weight)
        scale = np.percentile(np.abs(table), COVERED) / 127
        embedded = self.add(
            "Flatten", self.add("Gather", (np.rint(table / scale).clip(-127, 127) + 128).astype(np.uint8), "ids")
        )
        widths = [len(model.centre), model.word_width - len(model.centre)]
        widths += [model.first.in_features - model.word_width] * len(more)
        scales = np.repeat([encoder.VECTOR_SCALE, scale, *(source[1] for source in more)], widths)
        zeros = np.r_[_array(model.centre), np.repeat([128, *(source[2] for source in more)], widths[1:])]
        joined = self.add("Concat", "vectors", embedded, *(source[0] for source in more), axis=1)
        return self.linear(joined, scales, zeros, model.first, output)

    def save(self, path: Path, inputs: dict[str, int], outputs: dict[str, int]) -> None:
        ends = (
            [helper.make_tensor_value_info(name, kind, None) for name, kind in end.items()] for end in (inputs, outputs)
        )
        graph = helper.make_graph(self._nodes, path.stem, *ends, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=8), path)


def export_encoder(model: encoder.Encoder, sample: Features, folder: Path) -> None:
    """`sample` is ordinary input, from which each layer's range is measured."""
    with torch.no_grad():
        tops = [
            np.percentile(np.abs(_array(state)), COVERED) for state in model.states(sample, slice(CALIBRATION_TOKENS))
        ]
    graph = _Graph()
    scale = tops[0] / 255
    state = graph.words(model, output=(scale, 0))  # a zero point of 0 cuts off what is negative, as ReLU does
    for layer, reach, branch_top, top in zip(model.layers, DILATIONS, tops[1::2], tops[2::2], strict=True):
        window = graph.add("Gather", state, NEIGHBOURS[REACHES.index(reach)], axis=1)
        branch = graph.linear(window, scale, 0, layer, (branch_top / 127, 128))
        zero, middle = np.uint8(0), np.uint8(128)
        terms = (state, np.float32(scale), zero, branch, np.float32(branch_top / 127), middle)
        scale = top / 255
        state = graph.add("QLinearAdd", *terms, np.float32(scale), zero)
    state = graph.add("Flatten", state, axis=-1)
    scores = graph.linear(state, scale, 0, model.outputs, None)
    inputs = {"ids": TensorProto.INT32, "vectors": TensorProto.UINT8} | dict.fromkeys(NEIGHBOURS, TensorProto.INT32)
    graph.save(folder / "tagger.onnx", inputs, {scores: TensorProto.FLOAT, state: TensorProto.UINT8})


def _gates(lstm: torch.nn.LSTM, name: str, layer: int) -> np.ndarray:
    """One parameter for both directions, with PyTorch's gates (input, forget, cell, output) in ONNX's order."""
    directions = (np.split(_array(getattr(lstm, f"{name}_l{layer}{end}")), 4) for end in ("", "_reverse"))
    return np.stack([np.concatenate([gates[index] for index in (0, 3, 1, 2)]) for gates in directions])


def export_parser(model: parser.Parser, folder: Path) -> None:
    graph = _Graph()
    hidden = graph.add("Relu", graph.words(model, ("states", parser.STATE_SCALE, 0), output=None))
    for layer in range(parser.LAYERS):
        (forward, forward_steps), (recurrent, recurrent_steps) = (
            _quantised(_gates(model.lstm, name, layer).transpose(0, 2, 1)) for name in ("weight_ih", "weight_hh")
        )
        biases = np.hstack([_gates(model.lstm, name, layer) for name in ("bias_ih", "bias_hh")])
        zeros = np.zeros(forward_steps.shape, np.int8)
        sequence = graph.add("Reshape", hidden, np.array([0, 1, -1]))
        operands = (forward, recurrent, biases, "", "", "", "", forward_steps, zeros, recurrent_steps, zeros)
        hidden = graph.add(
            "DynamicQuantizeLSTM", sequence, *operands, direction="bidirectional", hidden_size=parser.HIDDEN
        )
    matrix, steps = _quantised(_array(model.outputs.weight).T)
    flat = graph.add("Flatten", hidden)
    outputs = graph.add(
        "DynamicQuantizeMatMul", flat, matrix, steps, np.zeros_like(matrix[0]), _array(model.outputs.bias)
    )
    dependent, head, as_dependent, as_head, tags = graph.add(
        "Split", outputs, np.array(parser.SECTIONS), outputs=5, axis=1
    )
    results = dict.fromkeys((graph.add("Gemm", dependent, head, transB=1), as_dependent, as_head), TensorProto.FLOAT)
    results[graph.add("ArgMax", tags, axis=1, keepdims=0)] = TensorProto.INT64
    inputs = {"ids": TensorProto.INT32, "vectors": TensorProto.UINT8, "states": TensorProto.UINT8}
    graph.save(folder / "parser.onnx", inputs, results)
    weights, biases = _array(model.relations.weight).T.copy(), _array(model.relations.bias)
    np.savez(folder / "arcs.npz", distances=_array(model.distances), weights=weights, biases=biases)
