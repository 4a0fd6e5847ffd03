"""The public model files that a scanner is built on, and how they are fetched."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from aigtscan.errors import ModelError


@dataclass(frozen=True)
class Source:
    """One file of a Hugging Face repository at a fixed revision, or of a local folder."""

    repository: str
    revision: str
    filename: str
    size: int
    sha256: str


_MINILM = ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
EMBEDDER_GRAPH = Source(
    *_MINILM,
    "onnx/model.onnx",
    90_387_606,
    "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
)
EMBEDDER_TOKENIZER = Source(
    *_MINILM,
    "tokenizer.json",
    711_661,
    "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
)


def checksum(path: Path) -> str:
    """A file's SHA-256, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def locate(repository: str, revision: str, filename: str, *, offline: bool = False) -> Path:
    """The file on this machine, downloaded into the Hugging Face cache if it is not there yet."""
    if Path(repository).is_absolute():
        return Path(repository, filename)
    from huggingface_hub import hf_hub_download  # Slow to import, and only first runs need it.

    return Path(hf_hub_download(repository, filename, revision=revision, local_files_only=offline))


def is_present(source: Source) -> bool:
    """Whether fetching it would need no download."""
    try:
        return locate(source.repository, source.revision, source.filename, offline=True).is_file()
    except OSError:
        return False


def fetch(source: Source) -> Path:
    """The file on this machine, checked against its checksum."""
    try:
        path = locate(source.repository, source.revision, source.filename)
        intact = checksum(path) == source.sha256
    except Exception as error:  # The hub client lets its HTTP libraries' own errors through.
        cause = error.strerror if isinstance(error, OSError) and error.strerror else None
        raise ModelError(
            f"could not download {source.filename} of {source.repository} "
            f"({cause or type(error).__name__}). Check the connection and try again, or use "
            "--model with a folder made elsewhere by 'aigtscan model prepare -o DIR'"
        ) from error
    if not intact:
        raise ModelError(f"the download {path.resolve()} is damaged. Delete it and try again")
    return path
