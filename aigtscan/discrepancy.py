"""PIFE's six measures of how far a text lies from its canonical form."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import jiwer
import numpy as np
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics.bleu import BLEU

from aigtscan.embedding import Embedder

_BLEU = BLEU(effective_order=True)


@dataclass(frozen=True)
class Discrepancy:
    """The defaults are the values of two identical texts."""

    cosine: float = 1.0
    levenshtein_char: float = 0.0
    levenshtein_word: float = 0.0
    jaccard: float = 1.0
    bleu: float = 1.0
    wer: float = 0.0


def measure(sentences: Sequence[tuple[str, str]], embedder: Embedder) -> Discrepancy:
    """Measures one window, given each of its sentences as (X, X')."""
    written = "".join(pair[0] for pair in sentences).strip()
    canonical = "".join(pair[1] for pair in sentences).strip()
    if written == canonical:
        return Discrepancy()
    written_words, canonical_words = written.split(), canonical.split()
    shared = set(written_words) & set(canonical_words)
    return Discrepancy(
        cosine=_cosine(sentences, embedder),
        levenshtein_char=Levenshtein.normalized_distance(written, canonical),
        levenshtein_word=Levenshtein.normalized_distance(written_words, canonical_words),
        jaccard=len(shared) / len({*written_words, *canonical_words}),
        bleu=min(1.0, _BLEU.sentence_score(written, [canonical]).score / 100),
        wer=float(jiwer.wer(canonical, written)),
    )


def average(measures: Sequence[Discrepancy], weights: Sequence[int]) -> Discrepancy:
    """A document's discrepancy: the weighted mean of its windows'."""
    rows = [astuple(each) for each in measures]
    return Discrepancy(*np.average(rows, axis=0, weights=weights).tolist())


def _cosine(sentences: Sequence[tuple[str, str]], embedder: Embedder) -> float:
    """The mean over sentences, weighted by length. An unchanged one counts 1 and costs nothing."""
    changed = [pair for pair in sentences if pair[0].strip() != pair[1].strip()]
    vectors = embedder.embed([sentence for pair in changed for sentence in pair])
    cosines = (vectors[::2] * vectors[1::2]).sum(axis=1).clip(0, 1)
    lost = np.dot(1 - cosines, [len(canonical) for _, canonical in changed])
    return 1 - float(lost) / max(1, sum(len(canonical) for _, canonical in sentences))
