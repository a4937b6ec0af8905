"""Keeps results on disk for as long as the files that they were made from stay the same."""

import functools
import hashlib
import json
import os
import sys
import threading
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

Value = TypeVar("Value")
_FORMAT = "1"


def digest(data: str | bytes) -> str:
    raw = data.encode(errors="surrogateescape") if isinstance(data, str) else data
    return hashlib.blake2b(raw, digest_size=16).hexdigest()


@functools.cache
def _digest_of_version(path: str, _stamp: tuple[int, int, int]) -> str:
    return digest(Path(path).read_bytes())


def file_digest(path: str | Path) -> str:
    """Returns a digest of the file's contents, or "" if it cannot be read."""
    try:
        status = os.stat(path)
        return _digest_of_version(str(path), (status.st_ino, status.st_ctime_ns, status.st_size))
    except OSError:
        return ""


def _names_in(folder: str) -> frozenset[str]:
    try:
        return _names_at_time(folder, os.stat(folder).st_mtime_ns)
    except OSError:
        return frozenset()


@functools.cache
def _names_at_time(folder: str, _time: int) -> frozenset[str]:
    return frozenset(os.listdir(folder))


def _fingerprint(files: Sequence[str], searched: Sequence[str]) -> str:
    # A new header in a searched folder can hide one that was read, though no file has changed.
    names = set("/".join(files).split("/"))
    return digest(repr([[file_digest(file) for file in files],
                        [sorted(names & _names_in(folder)) for folder in searched]]))


def _changed_since(files: Iterable[str], time_ns: int) -> bool:
    try:
        return any(os.stat(file).st_ctime_ns > time_ns for file in files)
    except OSError:
        return True


def default_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.environ.get("SNUG_CACHE") or f"{base}/snug").absolute() / "compare"


class Cache:
    """Keys and values are anything that JSON can hold. Without a folder, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._warned = False

    def _path(self, key: object) -> str:
        name = digest(json.dumps([_FORMAT, key], default=str))
        return f"{self.folder}/{name[0]}/{name[1:]}"

    def load(self, key: object) -> Any:
        """Returns what was stored under KEY, or None if that is missing, stale or damaged."""
        if self.folder is None:
            return None
        try:
            with open(self._path(key), "rb") as stream:
                files, searched, fingerprint, value = json.loads(zlib.decompress(stream.read()))
        except (OSError, ValueError, zlib.error):
            return None
        return value if fingerprint == _fingerprint(files, searched) else None

    def store(self, key: object, value: object, files: Sequence[str] = (),
              searched: Sequence[str] = (), read_at_ns: int = 0) -> None:
        """Keeps VALUE, made from FILES as they were at READ_AT_NS, found in SEARCHED folders."""
        if self.folder is None or _changed_since(files, read_at_ns):
            return
        entry = json.dumps([files, searched, _fingerprint(files, searched), value])
        path = self._path(key)
        partial = f"{path}.{os.getpid()}.{threading.get_ident()}"
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(partial, "wb") as stream:
                stream.write(zlib.compress(entry.encode(), 1))
            os.replace(partial, path)
        except OSError as error:
            if not self._warned:
                self._warned = True
                print(f"warning: cannot write the cache in {self.folder}: {error.strerror}",
                      file=sys.stderr)

    def remember(self, key: object, compute: Callable[[], Value]) -> Value:
        """Returns COMPUTE's result, which must depend on nothing but KEY."""
        value = self.load(key)
        if value is None:
            value = compute()
            self.store(key, value)
        return cast(Value, value)
