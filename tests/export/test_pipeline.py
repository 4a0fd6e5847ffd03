import json

import numpy as np
import onnx
import pytest

from aigtscan.model.weights import BLOCK, encode


def test_a_tiny_recipe_goes_through_train_export_and_scan(
    tiny_model, toy_text, run_module, tmp_path, monkeypatch
):
    monkeypatch.setenv("AIGTSCAN_CACHE", str(tmp_path / "cache"))
    for label in ("ai", "human"):
        (tmp_path / f"{label}.txt").write_text(toy_text(label, "unseen"))
    done = run_module(
        "aigtscan", tmp_path / "ai.txt", tmp_path / "human.txt", "--model", tiny_model, "-f", "json"
    )
    report = json.loads(done.stdout)
    assert report["model"]["name"] == "tiny-1"
    assert [document["flagged"] for document in report["documents"]] == [True, False]


def test_the_package_leaves_the_base_weights_out(tiny_model, workshop):
    packaged = sum(path.stat().st_size for path in tiny_model.iterdir())
    assert packaged < (workshop / "base" / "model.safetensors").stat().st_size / 10


def test_the_graphs_are_8_bit_for_the_cpu_and_fp16_for_cuda(tiny_model):
    def matrices(name):
        graph = onnx.load(tiny_model / name, load_external_data=False).graph
        return [
            each.data_type
            for each in graph.initializer
            if ".Wqkv." in each.name and "scales" not in each.name
        ]

    assert matrices("cpu.onnx") == [onnx.TensorProto.UINT8] * 2
    assert matrices("cuda.onnx") == [onnx.TensorProto.FLOAT16] * 2


def test_export_fails_and_writes_nothing_past_the_tolerance(
    tiny_run, workshop, run_module, tmp_path
):
    done = run_module(
        "export", tiny_run, "--corpus", workshop, "-o", tmp_path / "model", "--tolerance", "1e-12"
    )
    assert done.returncode == 2
    assert "differ from PyTorch's" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_export_never_replaces_a_model(tiny_run, tiny_model, workshop):
    from aigtscan import UsageError
    from export.package import export_model

    with pytest.raises(UsageError, match="already exists"):
        export_model(tiny_run, workshop, tiny_model, 0.05)


def test_quantised_blocks_lie_within_half_a_step_of_the_matrix():
    matrix = np.random.default_rng(0).normal(size=(5, BLOCK + 7)).astype(np.float32)
    matrix[0] = 0
    scales = encode(matrix, "scales")
    restored = (encode(matrix, "blocks").astype(np.float32) - 128) * scales[..., None]
    assert np.abs(restored.reshape(5, -1)[:, : BLOCK + 7] - matrix).max() <= scales.max() * 0.501
