"""A table's row, before anything is known about its columns."""

from dataclasses import dataclass

from aigtscan.ingest.document import RefusalError


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows. `titles` is set where a row names its cells."""

    number: int
    cells: tuple[str, ...] = ()
    titles: tuple[str, ...] | None = None
    fault: RefusalError | None = None
    sheet: str = ""

    @property
    def filled(self) -> int:
        """How many of its cells hold anything."""
        return sum(bool(cell.strip()) for cell in self.cells)
