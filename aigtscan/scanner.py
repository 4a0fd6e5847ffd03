"""The Python interface."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from aigtscan.calibration import read_calibration
from aigtscan.canonicalise import canonicalise
from aigtscan.ingest.document import MAX_CHARACTERS, Document, too_large
from aigtscan.ingest.files import STDIN, PathLike, list_inputs, read_input
from aigtscan.ingest.plain import check_encoding
from aigtscan.model.build import ensure_built
from aigtscan.model.detector import Detector
from aigtscan.model.package import CALIBRATION, open_package
from aigtscan.model.runtime import choose_device
from aigtscan.result import Result, Status
from aigtscan.screening import screen
from aigtscan.tampering import find_tampering
from aigtscan.tidy import tidy
from aigtscan.verdict import judge
from aigtscan.windows import Window, count_words

# Windows gathered before the model runs: enough to fill batches, few enough to stay lazy.
_GATHERED = {"cpu": 16, "cuda": 512}


class Scanner:
    """Judges texts and files. The first one made on a machine downloads and builds the model.

    `device` is "auto", "cpu" or "cuda". `model` is an exported model's folder. `fpr` is the share
    of human essays that may be flagged. `calibration` is a file to use in place of the model's.
    """

    def __init__(
        self,
        *,
        device: str = "auto",
        model: PathLike | None = None,
        fpr: float = 0.01,
        calibration: PathLike | None = None,
    ) -> None:
        self._package = package = open_package(model)
        path = package.folder / CALIBRATION if calibration is None else Path(calibration)
        self._calibration = read_calibration(path, package.checksum)
        self._calibration.check_rate(fpr)
        self._fpr = fpr
        device = choose_device(device)
        self._detector = Detector(package.manifest, ensure_built(package, device), device)

    @property
    def model_info(self) -> dict[str, Any]:
        """The `model` object of a JSON report."""
        thresholds = {
            band.min_words: self._calibration.threshold(self._fpr, band.min_words)
            for band in self._calibration.bands
        }
        return {
            "name": self._package.label,
            "checksum": self._package.checksum,
            "device": self._detector.device,
            "fpr": self._fpr,
            "threshold": max(thresholds.values()),
            "thresholds": [{"min_words": n, "threshold": value} for n, value in thresholds.items()],
        }

    def scan_text(self, text: str) -> Result:
        """Judges one text. Its `id` and `path` are "-"."""
        sha256 = hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()
        return next(self.scan_documents([Document(STDIN, STDIN, sha256, text)]))

    def scan(
        self, paths: PathLike | Iterable[PathLike], *, encoding: str | None = None
    ) -> Iterator[Result]:
        """Judges files and folders lazily, in order. A missing path raises at once."""
        check_encoding(encoding)
        inputs = list_inputs([paths] if isinstance(paths, str | os.PathLike) else paths)
        return self.scan_documents(read_input(each, encoding) for each in inputs)

    def scan_documents(self, documents: Iterable[Document]) -> Iterator[Result]:
        """Judges documents lazily, in order, batching their windows together."""
        pending: list[tuple[Result, list[Window]]] = []
        gathered = 0
        for document in documents:
            pending.append(self._prepare(document))
            gathered += max(1, len(pending[-1][1]))
            if gathered >= _GATHERED[self._detector.device]:
                yield from self._judge(pending)
                pending, gathered = [], 0
        yield from self._judge(pending)

    def _prepare(self, document: Document) -> tuple[Result, list[Window]]:
        text = document.text
        result = Result(
            id=document.id,
            path=document.path,
            sha256=document.sha256,
            model=self._package.label,
            fpr=self._fpr,
            status=document.status,
            message=document.message,
        )
        if text is None:
            return result, []
        if len(text) > MAX_CHARACTERS:
            return replace(result, status=Status.TOO_LARGE, message=str(too_large())), []
        canonical = canonicalise(text)
        status, message = screen(canonical.text)
        words = count_words(canonical.text)
        result = replace(
            result, status=status, message=message, text=text, canonical_text=canonical.text
        )
        if status is not Status.UNSUPPORTED_LANGUAGE:  # N is made for English.
            result = replace(result, tampering=find_tampering(text, canonical.edits, words))
        if status is not Status.OK:
            return result, []
        return replace(result, words=words), self._detector.windower.split(tidy(text), canonical)

    def _judge(self, pending: Sequence[tuple[Result, list[Window]]]) -> Iterator[Result]:
        logits = iter(self._detector.logits([each for _, windows in pending for each in windows]))
        for result, windows in pending:
            own = [next(logits) for _ in windows]
            yield judge(result, windows, own, self._calibration) if windows else result
