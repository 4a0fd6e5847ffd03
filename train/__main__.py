"""`python -m train RECIPE`."""

from pathlib import Path

import click

from aigtscan.cli.failures import one_line_errors
from train.recipe import read_recipe


@click.command()
@click.argument("recipe_file", metavar="RECIPE", type=Path)
@click.option(
    "--corpus",
    type=Path,
    default="corpus",
    show_default=True,
    metavar="DIR",
    help="Folder with the train and validation splits.",
)
@click.option(
    "--run",
    type=Path,
    metavar="DIR",
    help="Folder for checkpoints; a run found there resumes. [default: runs/NAME]",
)
@click.option(
    "--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto", show_default=True
)
@one_line_errors()
def main(recipe_file: Path, corpus: Path, run: Path | None, device: str) -> None:
    """Fine-tune PIFE-ModernBERT as the TOML file RECIPE says."""
    recipe = read_recipe(recipe_file)
    run = run or Path("runs", recipe.name)

    from train.loop import fit

    standing = fit(recipe, corpus, run, device)
    click.echo(f"Trained on {standing.tokens:,} tokens. Next: python -m export {run}")


if __name__ == "__main__":
    main()
