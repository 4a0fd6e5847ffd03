"""Turns a package into files that run: once, into the cache or a folder for an offline machine."""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import platformdirs
from filelock import FileLock

from aigtscan.atomic import PARTIAL_PREFIX, replacing
from aigtscan.errors import ModelError, UsageError
from aigtscan.model import sources
from aigtscan.model.package import CARD, GRAPHS, LAYOUT, MANIFEST, Package, first_damaged
from aigtscan.model.weights import weights_name, write_weights

TOKENIZER = "tokenizer.json"
EMBEDDER = "embedder.onnx"
EMBEDDER_TOKENIZER = "embedder-tokenizer.json"
_COPIES = {"tokenizer": TOKENIZER, "embedder": EMBEDDER, "embedder_tokenizer": EMBEDDER_TOKENIZER}
_RECEIPT = "built.json"

_log = logging.getLogger(__name__)


def build_folder(package: Package, device: str) -> Path:
    """Where the runnable files are or will be: in the package if it is complete, else the cache."""
    if (package.folder / _RECEIPT).exists():
        return package.folder
    manifest = package.manifest
    inputs = [package.checksum, manifest.files[GRAPHS[device]], manifest.files[LAYOUT]]
    inputs += [source.sha256 for source in manifest.sources.values()]
    key = hashlib.sha256(" ".join(inputs).encode()).hexdigest()[:16]
    return cache_folder() / f"{key}-{device}" / "model"


def cache_folder() -> Path:
    """Where this user's cached files belong."""
    return Path(os.environ.get("AIGTSCAN_CACHE") or platformdirs.user_cache_dir("aigtscan", False))


def is_built(folder: Path, device: str) -> bool:
    """Whether the folder holds everything that the device needs, undamaged."""
    try:
        receipt = json.loads((folder / _RECEIPT).read_text(encoding="utf-8"))
        checksums = {name: receipt[name] for name in _built_names([device])}
    except (OSError, ValueError, LookupError, TypeError):
        return False
    return first_damaged(folder, checksums) is None


def ensure_built(package: Package, device: str) -> Path:
    """The folder of runnable files, built first if it is missing or damaged."""
    folder = build_folder(package, device)
    if is_built(folder, device):
        return folder
    if folder == package.folder:
        raise ModelError(f"the model in {folder} is damaged: prepare or copy it again")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not is_built(folder, device):  # Another process may have built it meanwhile.
                for stale in [folder, *folder.parent.glob(f"{PARTIAL_PREFIX}*")]:
                    shutil.rmtree(stale, ignore_errors=True)
                with replacing(folder) as partial:
                    partial.mkdir()
                    build_into(partial, package, [device])
    except OSError as error:
        raise ModelError(
            f"cannot write the model cache {folder.parent} ({error.strerror}). "
            "Set AIGTSCAN_CACHE to a folder with 300 MB free"
        ) from error
    return folder


def write_complete(package: Package, folder: Path) -> None:
    """Writes a folder that runs on either device with no network and no cache."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists: name a new or empty folder")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with replacing(folder) as partial:
        partial.mkdir()
        for name in (MANIFEST, CARD, *package.manifest.files):
            if (package.folder / name).exists():
                shutil.copyfile(package.folder / name, partial / name)
        build_into(partial, package, list(GRAPHS))


def build_into(folder: Path, package: Package, devices: list[str]) -> None:
    """Fetches the sources and writes the runnable files for those devices."""
    wanted = package.manifest.sources
    if size := sum(each.size for each in wanted.values() if not sources.is_present(each)):
        _log.info("Downloading %.0f MB of model files from Hugging Face, once.", size / 1e6)
    paths = {role: sources.fetch(source) for role, source in wanted.items()}
    _log.info("Building %s for this machine, once.", package.label)
    for role, name in _COPIES.items():
        shutil.copyfile(paths[role], folder / name)
    for device in devices:
        shutil.copyfile(package.folder / GRAPHS[device], folder / GRAPHS[device])
        write_weights(package, paths["base"], device, folder)
    receipt = {name: sources.checksum(folder / name) for name in _built_names(devices)}
    (folder / _RECEIPT).write_text(json.dumps(receipt, indent=2), encoding="utf-8")


def _built_names(devices: Iterable[str]) -> list[str]:
    own = [name for device in devices for name in (GRAPHS[device], weights_name(device))]
    return [*_COPIES.values(), *own]
