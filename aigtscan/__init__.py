"""Finds AI-written essays, even after disguise, on your own machine."""

from importlib import import_module
from typing import TYPE_CHECKING

from aigtscan.errors import AigtscanError, ModelError, UsageError

if TYPE_CHECKING:
    from aigtscan.result import Result, Status, Verdict
    from aigtscan.scanner import Scanner

__all__ = ["AigtscanError", "ModelError", "Result", "Scanner", "Status", "UsageError", "Verdict"]
__version__ = "0.1.0"

# Loaded on first use, so that `aigtscan --help` does not wait for the runtime.
_HOMES = {"Scanner": "scanner", "Result": "result", "Status": "result", "Verdict": "result"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'aigtscan' has no attribute {name!r}")
    return getattr(import_module(f"aigtscan.{_HOMES[name]}"), name)
