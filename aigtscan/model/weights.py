"""Merges adapters into the base weights and writes them as a graph expects, with numpy alone."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from aigtscan.model.package import ADAPTERS, LAYOUT, Package

BLOCK = 128
_ZERO = 128  # MatMulNBits' default zero point for 8 bits.

Form = Literal["float32", "float16", "float16_transposed", "blocks", "scales"]


@dataclass(frozen=True)
class Slot:
    """Where in a weights file a tensor goes. `base_key` is None for one that was trained whole."""

    name: str
    base_key: str | None
    form: Form
    offset: int


def weights_name(device: str) -> str:
    """The file that the device's graph refers to for its weights."""
    return f"{device}.weights"


def encode(tensor: NDArray[np.float32], form: Form) -> NDArray[Any]:
    """The tensor as a graph stores it. 8-bit matrices are split into `blocks` and `scales`."""
    if form == "float16_transposed":
        return tensor.T.astype(np.float16, order="C")
    if form in ("float32", "float16"):
        return tensor.astype(form)
    blocks = np.pad(tensor, ((0, 0), (0, -tensor.shape[1] % BLOCK))).reshape(len(tensor), -1, BLOCK)
    scales: NDArray[np.float32] = np.abs(blocks).max(axis=2).clip(min=1e-12) / (_ZERO - 1)
    if form == "scales":
        return scales
    return np.asarray(np.rint(blocks / scales[..., None]) + _ZERO, np.uint8)


def write_weights(package: Package, base: Path, device: str, folder: Path) -> None:
    """Writes the device's weights file into the folder."""
    layout = json.loads((package.folder / LAYOUT).read_text(encoding="utf-8"))[device]
    trained = load_file(package.folder / ADAPTERS)
    with safe_open(base, "numpy") as frozen, (folder / weights_name(device)).open("wb") as file:
        for slot in (Slot(**entry) for entry in layout):
            stored = frozen.get_tensor(slot.base_key) if slot.base_key else trained[slot.name]
            tensor = stored.astype(np.float32, copy=False)
            module = slot.name.removesuffix(".weight")
            if f"{module}.lora_A" in trained:
                # Double precision, so that no BLAS's order of summation can tip a rounding.
                down, up = (trained[f"{module}.lora_{half}"].astype(np.float64) for half in "AB")
                tensor = (tensor + package.manifest.lora_scale * (up @ down)).astype(np.float32)
            file.seek(slot.offset)
            file.write(encode(tensor, slot.form).data)
