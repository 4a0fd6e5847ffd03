"""Sentences rewritten by a language model. Its answers are cached, because it is slow."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from random import Random
from typing import Any

from aigtscan.errors import ModelError
from aigtscan.model.build import cache_folder
from train.attacks.places import choose, sentences, splice

_PROMPT = "Paraphrase this sentence:\n{}"
_FEWEST_WORDS, _MOST_WORDS = 5, 80
_LONGEST_COPY = 4  # Tokens. Left free, a small model copies the sentence.


class Paraphraser:
    """An attack. Decoding is greedy, so the seed decides only which sentences are rewritten."""

    def __init__(self, model: str = "google/flan-t5-base") -> None:
        self._name = model

    def __call__(self, text: str, rate: float, random: Random) -> str:
        spans = sentences(text)
        fit = [(a, b) for a, b in spans if _FEWEST_WORDS <= len(text[a:b].split()) <= _MOST_WORDS]
        chosen = choose(fit, rate * len(spans), random)
        answers = self._cached([text[a:b] for a, b in chosen])
        return splice(text, [(a, b, answers[text[a:b]] or text[a:b]) for a, b in chosen])

    def _cached(self, originals: Sequence[str]) -> dict[str, str]:
        cache_folder().mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(cache_folder() / "paraphrases.sqlite")) as cache, cache:
            cache.execute("CREATE TABLE IF NOT EXISTS answers (question PRIMARY KEY, answer)")
            questions = {each: f"{self._name}\n{_PROMPT.format(each)}" for each in originals}
            answers = {
                each: row[0]
                for each, question in questions.items()
                for row in cache.execute(
                    "SELECT answer FROM answers WHERE question = ?", [question]
                )
            }
            if missing := [each for each in questions if each not in answers]:
                answers |= zip(missing, self._generate(missing), strict=True)
                rows = [(questions[each], answers[each]) for each in missing]
                cache.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)
        return answers

    def _generate(self, originals: Sequence[str]) -> list[str]:
        tokenizer, model = self._loaded
        prompts = [_PROMPT.format(each) for each in originals]
        inputs = tokenizer(prompts, return_tensors="pt", padding=True)
        outputs = model.generate(
            **inputs,
            max_new_tokens=2 * inputs["input_ids"].shape[1],
            encoder_no_repeat_ngram_size=_LONGEST_COPY + 1,
            no_repeat_ngram_size=_LONGEST_COPY,
        )
        return [each.strip() for each in tokenizer.batch_decode(outputs, skip_special_tokens=True)]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        try:
            tokenizer = AutoTokenizer.from_pretrained(self._name)
            return tokenizer, AutoModelForSeq2SeqLM.from_pretrained(self._name)
        except OSError as error:
            raise ModelError(f"cannot load the paraphraser {self._name}: {error}") from error
