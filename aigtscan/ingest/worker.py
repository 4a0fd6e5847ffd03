"""Runs parsers in another process, so that a crash or a hang costs only one file's row.

It is not a `multiprocessing` child, which would import the calling program again on Windows and
macOS, and so fail in any script without a `__main__` guard.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from aigtscan.ingest import limits
from aigtscan.ingest.document import RefusalError
from aigtscan.result import Status

_Item = TypeVar("_Item")
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_FAILED = "Reading it crashed or took too long. Open it, save it anew, and scan that copy."
_NO_MEMORY = "Reading it takes too much memory. Save it anew, or split it into parts."


class Worker:
    """Starts on first use, and again after a failure. It takes one job at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., _Item], data: bytes, *arguments: Any) -> _Item:
        """The result of `function(data, *arguments)`."""
        [result] = self._run(function, False, data, arguments)
        return result  # type: ignore[no-any-return]

    def stream(
        self, function: Callable[..., Iterator[_Item]], data: bytes, *arguments: Any
    ) -> Generator[_Item, None, None]:
        """The same for a generator. The time limit holds for each item."""
        return self._run(function, True, data, arguments)

    def close(self) -> None:
        """Ends the process."""
        process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError):
                process.communicate()

    def _run(
        self, function: Callable[..., Any], streams: bool, data: bytes, arguments: tuple[Any, ...]
    ) -> Generator[Any, None, None]:
        self._process = process = self._process or subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # Each thread would reserve memory.
        )
        assert process.stdin and process.stdout
        seconds = limits.PARSER_SECONDS + limits.PARSER_SECONDS_PER_MB * len(data) / limits.MB
        idle = False
        try:
            pickle.dump((function, streams, seconds, (data, *arguments)), process.stdin)
            process.stdin.flush()
            while isinstance(reply := pickle.load(process.stdout), list):
                yield reply[0]
            idle = True
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise RefusalError(Status.UNREADABLE, _FAILED) from error
        finally:
            if not idle:
                self.close()
        if reply:
            raise reply


def serve() -> None:
    """The process. It answers a job with items in lists of one, and then a refusal or None."""
    _cap_memory()
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A parser's prints must not join them.
    while True:
        function, streams, seconds, arguments = pickle.load(sys.stdin.buffer)
        # The watchdog is a thread of C code, so it also ends a parser that holds Python's lock.
        faulthandler.dump_traceback_later(seconds, exit=True)
        for reply in _replies(function, streams, arguments):
            faulthandler.cancel_dump_traceback_later()  # A slow listener is no hang.
            pickle.dump(reply, replies)
            replies.flush()
            faulthandler.dump_traceback_later(seconds, exit=True)
        faulthandler.cancel_dump_traceback_later()


def _replies(
    function: Callable[..., Any], streams: bool, arguments: tuple[Any, ...]
) -> Iterator[list[Any] | RefusalError | None]:
    try:
        result = function(*arguments)
        yield from ([item] for item in (result if streams else [result]))
        yield None
    except RefusalError as refusal:
        yield refusal
    except MemoryError:
        yield RefusalError(Status.TOO_LARGE, _NO_MEMORY)


def _cap_memory() -> None:
    if sys.platform == "linux":  # macOS and Windows enforce no such limit.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > limits.PARSER_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_AS, (limits.PARSER_MEMORY_BYTES, hard))
