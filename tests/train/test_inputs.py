from pathlib import Path
from random import Random

import pytest

from aigtscan import UsageError
from train.attacks.characters import ATTACKS
from train.attacks.citations import cite
from train.recipe import read_recipe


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
