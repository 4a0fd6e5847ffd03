from dataclasses import astuple

import numpy as np
import pytest

from aigtscan.discrepancy import Discrepancy, average, measure
from aigtscan.embedding import Embedder
from aigtscan.model import sources


@pytest.fixture(scope="module")
def embedder():
    return Embedder(
        sources.fetch(sources.EMBEDDER_GRAPH), sources.fetch(sources.EMBEDDER_TOKENIZER)
    )


def test_embeddings_match_sentence_transformers(embedder):
    from sentence_transformers import SentenceTransformer

    sentences = [
        "A short one.",
        "Th\u0435 \u0435ssay was disguised, and misspeled.",
        "word " * 400,
        "",
    ]
    reference = SentenceTransformer(
        "sentence-transformers/all-MiniLM-L6-v2",
        revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        device="cpu",
    )
    assert np.abs(embedder.embed(sentences) - reference.encode(sentences)).max() < 1e-4


def test_identical_texts_give_the_stated_values(embedder):
    assert astuple(measure([("Same words.", "Same words.")], embedder)) == (1, 0, 0, 1, 1, 0)


def test_one_wrong_word_in_five(embedder):
    found = measure([("we like teh long essay", "we like the long essay")], embedder)
    assert found.levenshtein_char == pytest.approx(2 / 22)
    assert found.levenshtein_word == found.wer == pytest.approx(1 / 5)
    assert found.jaccard == pytest.approx(4 / 6)
    assert found.bleu == pytest.approx((4 / 5 * 2 / 4 * 1 / 6 * 1 / 8) ** 0.25)
    assert 0.5 < found.cosine < 0.99


def test_the_cosine_is_a_mean_over_sentences_weighted_by_length(embedder):
    changed, same = ("Teh dog ran. ", "The dog ran. "), ("It was late and dark.",) * 2
    alone = measure([changed], embedder).cosine
    assert measure([changed, same], embedder).cosine == pytest.approx((13 * alone + 21) / 34)


def test_a_document_weighs_its_windows():
    assert average([Discrepancy(), Discrepancy(wer=0.4)], [3, 1]) == Discrepancy(wer=0.1)
