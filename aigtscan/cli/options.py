"""Options that several commands share."""

import click

device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    show_default=True,
    help="Where to run; auto takes a GPU if one works.",
)
model_option = click.option(
    "--model", metavar="DIR", help="Another exported model, or a bundled model's name."
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The encoding of plain-text input. [default: detected]"
)
fpr_option = click.option(
    "--fpr",
    type=float,
    default=0.01,
    show_default=True,
    metavar="RATE",
    help="The share of human essays that may be flagged.",
)
