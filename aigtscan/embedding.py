"""Sentence embeddings from all-MiniLM-L6-v2, on ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from aigtscan.model.runtime import batches, open_session

_MAX_TOKENS = 256  # Where sentence-transformers cuts for this model.
_BATCH_TOKENS = 1024
_DIMENSIONS = 384


class Embedder:
    """Mean-pooled, unit-length sentence vectors."""

    def __init__(self, graph: Path, tokenizer: Path) -> None:
        self._session = open_session(graph)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._tokenizer.encode_special_tokens = True

    def embed(self, sentences: Sequence[str]) -> NDArray[np.float64]:
        """One row for each sentence."""
        sequences = [self._tokenizer.encode(sentence).ids for sentence in sentences]
        vectors = np.empty((len(sentences), _DIMENSIONS))
        for indices, inputs in batches(sequences, 0, _BATCH_TOKENS):
            inputs["token_type_ids"] = np.zeros_like(inputs["input_ids"])
            states = self._session.run(None, inputs)[0]
            vectors[indices] = (states * inputs["attention_mask"][..., None]).sum(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors
