"""Rewriting a text in stages while remembering where each character came from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

# Real text settles in two or three rounds; the cap bounds the time that contrived text can take.
MAX_ROUNDS = 40


@dataclass(frozen=True)
class Edit:
    """Code points `start` to `end` become `replacement`. The span is never empty."""

    kind: str
    start: int
    end: int
    replacement: str


Stage = Callable[[str], Iterable[Edit]]
"""Proposes edits to the text it is given, from left to right."""


class Draft:
    """A text under revision: one cell for each original code point, holding what it became."""

    def __init__(self, original: str) -> None:
        self.text = original
        self.edits: list[Edit] = []
        self._cells = list(original)
        self._offsets = np.arange(len(original) + 1)

    def to_original(self, position: int) -> int:
        """The original offset of the character now at `position`."""
        return int(self._offsets.searchsorted(position, side="right")) - 1

    def from_original(self, offset: int) -> int:
        """The present position of what stood at `offset` in the original."""
        return int(self._offsets[offset])

    def revise(self, stage: Stage) -> bool:
        """Applies a stage and records its edits with original offsets. True if any applied."""
        applied = len(self.edits)
        free = 0
        for edit in stage(self.text):
            if self.text[edit.start : edit.end] == edit.replacement:
                continue
            start, end = self.to_original(edit.start), self.to_original(edit.end - 1) + 1
            if start < free:
                continue  # Shares a cell with the previous edit: the next round takes it.
            before = self.text[self.from_original(start) : edit.start]
            after = self.text[edit.end : self.from_original(end)]
            self.edits.append(Edit(edit.kind, start, end, before + edit.replacement + after))
            _write(self._cells, self.edits[-1])
            free = end
        if len(self.edits) == applied:
            return False
        self.text = "".join(self._cells)
        lengths = np.fromiter(map(len, self._cells), np.int64, len(self._cells))
        np.cumsum(lengths, out=self._offsets[1:])
        return True

    def settle(self, *groups: Sequence[Stage]) -> None:
        """Revises until no stage has an edit. A group waits until those before it have none."""
        for _ in range(MAX_ROUNDS):
            if not any(sum(self.revise(stage) for stage in group) for group in groups):
                return


def apply_edits(original: str, edits: Iterable[Edit]) -> str:
    """Replays a draft's edits in order. A later edit overwrites what earlier ones left there."""
    cells = list(original)
    for edit in edits:
        _write(cells, edit)
    return "".join(cells)


def _write(cells: list[str], edit: Edit) -> None:
    width = edit.end - edit.start
    if len(edit.replacement) == width:
        cells[edit.start : edit.end] = edit.replacement
    else:
        cells[edit.start : edit.end] = [edit.replacement] + [""] * (width - 1)
