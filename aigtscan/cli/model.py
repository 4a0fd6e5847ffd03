"""`aigtscan model prepare` and `aigtscan model info`."""

from pathlib import Path

import click

from aigtscan.cli.failures import one_line_errors
from aigtscan.cli.options import device_option, model_option
from aigtscan.printable import printable


@click.group()
def model() -> None:
    """Prepare the model ahead of time, or show what is installed."""


@model.command()
@click.option(
    "-o",
    "--output",
    type=Path,
    metavar="DIR",
    help="Write a complete folder, for --model on a machine that is offline.",
)
@device_option
@model_option
@one_line_errors()
def prepare(output: Path | None, device: str, model: str | None) -> None:
    """Download the base weights and build the model, so that scans need no network."""
    from aigtscan.model.build import ensure_built, write_complete
    from aigtscan.model.package import open_package
    from aigtscan.model.runtime import choose_device

    package = open_package(model)
    if output:
        write_complete(package, output)
    folder = output or ensure_built(package, choose_device(device))
    click.echo(printable(f"{package.label} is ready in {folder}"))


@model.command()
@device_option
@model_option
@one_line_errors()
def info(device: str, model: str | None) -> None:
    """Say which model is installed and which device runs it. Downloads nothing."""
    from aigtscan.calibration import read_calibration
    from aigtscan.model.build import build_folder, is_built
    from aigtscan.model.package import CALIBRATION, open_package
    from aigtscan.model.runtime import choose_device

    package = open_package(model)
    calibration = read_calibration(package.folder / CALIBRATION, package.checksum)
    device = choose_device(device)
    folder = build_folder(package, device)
    sources = package.manifest.sources
    size = sum(source.size for source in sources.values()) / 1e6
    unprepared = f"no; 'aigtscan model prepare' downloads up to {size:.0f} MB"
    facts = {
        "Model": package.label,
        "Checksum": package.checksum,
        "Folder": package.folder,
        "Base": f"{sources['base'].repository} at {sources['base'].revision[:12]}",
        "Calibration": f"{len(calibration.scores):,} human texts",
        "Device": device,
        "Prepared": f"yes, in {folder}" if is_built(folder, device) else unprepared,
    }
    for name, value in facts.items():
        click.echo(printable(f"{name + ':':<13}{value}"))
