import gzip
from pathlib import Path
from random import Random

import pytest

from aigtscan import UsageError
from train.attacks.characters import ATTACKS
from train.attacks.citations import cite
from train.corpus import Text, read_corpus
from train.metrics import rate, separation
from train.recipe import read_recipe

EXPECTED = [Text("One,\ntwo", False, {"domain": "essay"}), Text("Caf\u00e9", True, {"domain": ""})]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "a.jsonl",
            b'{"text":"One,\\ntwo","label":"human","domain":"essay"}\n\n{"text":"Caf\\u00e9","label":1,"domain":null}',
        ),
        (
            "a.csv",
            '\ufeffText,Label,Domain\r\n"One,\ntwo",Human,essay\r\nCaf\u00e9,AI,\r\nBoth,mixed,\r\n,,\r\n'.encode(),
        ),
        (
            "a.csv.gz",
            gzip.compress('text,label,domain\n"One,\ntwo",0,essay\nCaf\u00e9,1,\n'.encode()),
        ),
    ],
    ids=["jsonl", "excel", "gzip"],
)
def test_each_form_of_a_corpus_reads_the_same(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_corpus(tmp_path / name) == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"text":"a","label":"robot"}', "row 1"),
        ('{"text":"a","label":0}\n{', "line 2"),
        ("[]", "row 1"),
        ("", "no text"),
    ],
)
def test_a_bad_corpus_names_the_place(tmp_path, content, cause):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(UsageError, match=cause):
        read_corpus(tmp_path / "a.jsonl")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name = "a"', "tokens"),
        ('name = "a"\ntokens = 1\nlayer = 2', "layer"),
        ("name =", "cannot read"),
    ],
)
def test_a_bad_recipe_names_the_setting(tmp_path, content, cause):
    (tmp_path / "a.toml").write_text(content)
    with pytest.raises(UsageError, match=cause):
        read_recipe(tmp_path / "a.toml")


def test_the_shipped_recipe_names_the_bundled_model():
    from aigtscan.model.package import DEFAULT_MODEL

    recipe = read_recipe(Path(__file__).parents[2] / "train" / "recipes" / "shipped.toml")
    assert f"{recipe.name}-{recipe.version}" == DEFAULT_MODEL


@pytest.mark.parametrize("attack", [*ATTACKS.values(), cite], ids=[*ATTACKS, "cite"])
def test_an_attack_is_seeded_and_obeys_its_rate(essay, attack):
    assert attack(essay, 0, Random(0)) == essay
    assert attack(essay, 0.5, Random(0)) == attack(essay, 0.5, Random(0)) != essay


def test_related_texts_widen_a_rates_interval():
    hits = [True] * 50 + [False] * 50
    apart, grouped = (
        rate(hits, list(map(str, range(100)))),
        rate(hits, [str(n // 25) for n in range(100)]),
    )
    assert grouped.low < apart.low < 0.5 < apart.high < grouped.high


def test_separation_of_known_scores():
    assert separation(human=[0.1, 0.6], ai=[0.5, 0.9]) == (0.75, 0.5)
