"""Traces the network into a full-precision ONNX graph with Optimum."""

import copy
import tempfile
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from optimum.exporters.onnx import export
from optimum.exporters.onnx.model_configs import ModernBertOnnxConfig
from peft.tuners.lora import LoraLayer
from torch import Tensor
from transformers import PreTrainedModel

from train.network import Network

_OPSET = 18


class _Traceable(PreTrainedModel):
    """The network as Optimum expects a model, without adapters: they are merged at build time."""

    def __init__(self, network: Network) -> None:
        super().__init__(network.config)
        self.network = copy.deepcopy(network).eval()
        for name, module in list(self.network.named_modules()):
            if isinstance(module, LoraLayer):
                self.network.set_submodule(name, module.get_base_layer())

    def forward(
        self, input_ids: Tensor, attention_mask: Tensor, discrepancy: Tensor
    ) -> dict[str, Tensor]:
        return {"logits": self.network(input_ids, attention_mask, discrepancy)}


class _Signature(ModernBertOnnxConfig):  # type: ignore[misc]
    @property
    def inputs(self) -> dict[str, dict[int, str]]:
        return {**super().inputs, "discrepancy": {0: "batch_size"}}

    @property
    def outputs(self) -> dict[str, dict[int, str]]:
        return {"logits": {0: "batch_size"}}

    def generate_dummy_inputs(self, *_: Any, **__: Any) -> dict[str, Tensor]:
        ids = torch.ones(2, 16, dtype=torch.int64)
        return {"input_ids": ids, "attention_mask": ids.clone(), "discrepancy": torch.zeros(2, 6)}


def trace(network: Network) -> onnx.ModelProto:
    """The graph, in which each weight keeps the name that it has in the network."""
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        path = Path(scratch, "model.onnx")
        export(
            _Traceable(network),
            _Signature(network.config),
            path,
            _OPSET,
            disable_dynamic_axes_fix=True,
            do_constant_folding=False,  # Folding would rename the weights.
        )
        return onnx.load(path)
