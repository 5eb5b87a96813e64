"""Standard streams that take any text, and that may be closed or full."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class OutputLost(OSError):
    """Standard output did not take what was written to it."""


class _Guarded:
    """Stands in for a stream, so that its failures can be told from those of files."""

    def __init__(self, stream: TextIO, is_vital: bool) -> None:
        self._stream = stream
        self._is_vital = is_vital

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        # Python flushes once more as it exits, and would report the same failure in its own words.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._is_vital:
            raise OutputLost(*error.args) from None


def _prepared(stream: TextIO | None, is_vital: bool) -> TextIO:
    if stream is None:
        # It was closed before the game started. Writing to this fails as writing to that would.
        stream = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if isinstance(stream, io.TextIOWrapper):
        # A terminal shows only its own encoding; a file or a pipe can hold every character.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        # argparse hides a failed write, so its text must wait for the last flush.
        stream.reconfigure(encoding=encoding, errors="backslashreplace", write_through=False)
        if not is_vital or stream.isatty():
            stream.reconfigure(line_buffering=True)
    return cast(TextIO, _Guarded(stream, is_vital))


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Within this, a failure of standard output raises OutputLost, and one of standard error is ignored."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_RDONLY))
    with (
        redirect_stdout(_prepared(sys.stdout, is_vital=True)),
        redirect_stderr(_prepared(sys.stderr, is_vital=False)),
    ):
        yield
