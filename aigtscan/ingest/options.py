"""What the user says about how to read the inputs."""

from collections.abc import Sequence
from dataclasses import dataclass

from aigtscan.ingest.formats.plain import check_encoding


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is the command-line option of the same name."""

    encoding: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
