"""Writes the network as an 8-bit ONNX model, and its tokenizer.

The graph is put together here, around ONNX Runtime's fused attention. Its optimiser does not
recognise the attention in a graph that PyTorch traces, which has five times the nodes.
"""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer

from classifier.encoder.outputs import WIDTH
from classifier.encoder.runtime import MODEL_FILE, TOKENIZER_FILE, onnx_runtime
from training.encoder.network import Network

_OPSET, _IR = 21, 10  # The onnx package's defaults are newer than ONNX Runtime loads.
_CONTRIB = "com.microsoft"
_HEAD = "head"  # The heads' nodes have this name, and stay in floating point.


class _Graph:
    """Collects nodes. An input is the name of an earlier output, or a constant."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.stage = "body"

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        name = f"{self.stage} {len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = _CONTRIB if operator == "Attention" else ""
        self.nodes.append(
            helper.make_node(operator, names, [name], name, None, domain, **attributes)
        )
        return name

    def _constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, torch.Tensor) else np.array(value)
        self.constants.append(numpy_helper.from_array(array, f"constant {len(self.constants)}"))
        return str(self.constants[-1].name)

    def linear(self, states: str, layer: Any) -> str:
        return self("Add", self("MatMul", states, layer.weight.T), layer.bias)

    def normalised(self, states: str, norm: Any) -> str:
        return self("LayerNormalization", states, norm.weight, norm.bias, epsilon=norm.eps)

    def residual(self, states: str, skipped: str, block: Any) -> str:
        summed = self("Add", self.linear(states, block.dense), skipped)
        return self.normalised(summed, block.LayerNorm)


def _embed(add: _Graph, tables: Any) -> str:
    """As `PackedPieces` does, and then the base model."""
    packed = tables.word_embeddings
    codes = add("Cast", add("Gather", packed.bytes, "ids"), to=TensorProto.INT32)
    levels = add("Reshape", add("Gather", packed.pairs, codes), [1, -1, len(packed.centre)])
    scaled = add("Mul", add("Mul", levels, add("Gather", packed.scales, "ids")), packed.spread)
    pieces = add("Add", scaled, packed.centre)
    places = tables.position_embeddings.weight + tables.token_type_embeddings.weight[0]
    states = add("Add", pieces, add("Slice", places, [0], add("Shape", "ids", start=1)))
    return add.normalised(states, tables.LayerNorm)


def _layer(add: _Graph, states: str, layer: Any) -> str:
    own = layer.attention.self
    three = own.query, own.key, own.value
    weights, biases = torch.cat([p.weight for p in three]).T, torch.cat([p.bias for p in three])
    attended = add("Attention", states, weights, biases, num_heads=own.num_attention_heads)
    states = add.residual(attended, states, layer.attention.output)
    widened = add("Gelu", add.linear(states, layer.intermediate.dense))
    return add.residual(widened, states, layer.output)


def _heads(add: _Graph, states: str, network: Network) -> str:
    add.stage = _HEAD
    whole = add.linear(add("ReduceMean", states, [1], keepdims=0), network.whole)
    focus = add("Softmax", add.linear(states, network.topic_focus), axis=1)
    by_token = add("Mul", focus, add.linear(states, network.topic_value))
    topics = add("ReduceSum", by_token, [1], keepdims=0)
    return add("Squeeze", add("Concat", whole, topics, axis=1), [0])


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    """Write both files into `folder`. The model takes one unpadded text, and gives one row."""
    onnx_runtime()  # Turns its telemetry off.
    from onnxruntime.quantization import QuantType, quantize_dynamic

    add = _Graph()
    states = _embed(add, network.body.embeddings)
    for layer in network.body.encoder.layer:
        states = _layer(add, states, layer)
    logits = helper.make_tensor_value_info(_heads(add, states, network), TensorProto.FLOAT, [WIDTH])
    ids = helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "length"])
    model = helper.make_model(
        helper.make_graph(add.nodes, "encoder", [ids], [logits], add.constants),
        ir_version=_IR,
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_CONTRIB, 1)],
    )
    quantize_dynamic(
        model,
        folder / MODEL_FILE,
        op_types_to_quantize=["MatMul", "Attention"],
        nodes_to_exclude=[node.name for node in add.nodes if node.name.startswith(_HEAD)],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # Without VNNI, sums of full-range products saturate.
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    (folder / TOKENIZER_FILE).write_bytes(gzip.compress(tokenizer.to_str().encode(), mtime=0))
