"""The shipped packs as they were last loaded and checked, kept in a file between launches.

The file is used only if it is whole, and if no file of those packs or of the game's code has
changed since. Otherwise the packs are loaded and checked in full, and it is written again.
"""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from game.core import paths
from game.core.errors import GameError
from game.core.files import write_atomically
from game.packs.content import LARGEST_CONTENT, Content
from game.packs.frozen import freeze

FILE_NAME = "shipped-content.jsonl"
LARGEST_FILE = 4 * LARGEST_CONTENT


class Cached(NamedTuple):
    # `Content.as_json`, which a new run needs and which is slow to make.
    as_json: bytes
    frozen: bytes


def fingerprint(packs: Iterable[Path]) -> bytes | None:
    """Take it before loading, so that a file which is saved meanwhile counts as changed."""
    try:
        # An installed game keeps its data inside the package.
        stamps = list(_stamps(str(paths.PACKAGE), passed_over=("__pycache__", "_data")))
        stamps += (stamp for pack in packs for stamp in _stamps(str(pack)))
    except (OSError, RecursionError):
        return None
    return sha256(ascii(sorted(stamps)).encode()).hexdigest().encode()


def _stamps(folder: str, passed_over: tuple[str, ...] = ()) -> Iterator[tuple[str, int, int, int]]:
    with os.scandir(folder) as inside:
        for each in inside:
            if not each.is_dir(follow_symlinks=False):
                about = each.stat(follow_symlinks=False)
                # Tools that copy and unpack set the first time as they like, but not the second.
                yield each.path, about.st_size, about.st_mtime_ns, about.st_ctime_ns
            elif each.name not in passed_over:
                yield from _stamps(each.path, passed_over)


def read(fingerprint: bytes | None) -> Cached | None:
    path = paths.cache() / FILE_NAME
    try:
        if fingerprint is None or not path.is_file() or path.stat().st_size > LARGEST_FILE:
            return None
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return Cached(*body.split(b"\n")) if seal == _seal(fingerprint, body) else None


def write(fingerprint: bytes | None, content: Content) -> None:
    """Where it cannot be written the game is only slower to start."""
    if fingerprint is None:
        return
    body = b"\n".join(Cached(content.as_json, freeze(content)))
    with suppress(GameError):
        write_atomically(paths.cache() / FILE_NAME, _seal(fingerprint, body) + b"\n" + body)


def _seal(fingerprint: bytes, body: bytes) -> bytes:
    return b'["%s",%d]' % (fingerprint, zlib.crc32(body))
