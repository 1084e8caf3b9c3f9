"""Writing files so that an interruption, a full disk or a second run leaves none half-written."""

import csv
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from grader.errors import GradeError, UsageError

LOCK_SECONDS = 600
_STAGING = ".grade-writing-"
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_NUMBER = re.compile(r"-[\d.]+(e[-+]?\d+)?")


def is_safe_name(name: str) -> bool:
    """Whether this can name a file on every system, and only inside its folder."""
    plain = name.isprintable() and not re.search(r'[<>:"/\\|?*]|^[. ]|[. ]$', name)
    storable = name.encode(sys.getfilesystemencoding(), "ignore").decode(sys.getfilesystemencoding()) == name
    return bool(name) and plain and storable and not _RESERVED.fullmatch(name) and len(name.encode()) < 200


class Folder:
    """Each file is written under a staging name and then renamed, which the system does in one step."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = f"{root}{os.sep}"

    @contextmanager
    def locked(self) -> Iterator["Folder"]:
        from filelock import FileLock, Timeout

        if self.root.is_file():
            raise UsageError(f"{self.root} is a file. Give a folder.")
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.root / ".grade-lock", timeout=LOCK_SECONDS):
                for leftover in self.root.glob(f"{_STAGING}*"):
                    leftover.unlink(missing_ok=True)
                yield self
        except Timeout:
            raise GradeError(f"Another run of grade is still writing to {self.root}. Try again when it ends.") from None

    @contextmanager
    def writing(self, name: str, durable: bool = False) -> Iterator[BinaryIO]:
        """`durable` waits for the disk, for what cannot be made again after a power cut."""
        # Plain strings, since a class has tens of thousands of files and pathlib would take a fifth of the time.
        staging, path = f"{self._prefix}{_STAGING}{os.getpid()}", self._prefix + name
        try:
            with open(staging, "wb") as file:  # noqa: PTH123
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            try:
                os.replace(staging, path)  # noqa: PTH105
            except FileNotFoundError:
                os.makedirs(os.path.dirname(path), exist_ok=True)  # noqa: PTH103, PTH120
                os.replace(staging, path)  # noqa: PTH105
        except BaseException as problem:
            Path(staging).unlink(missing_ok=True)
            if isinstance(problem, OSError):
                problem.filename = path
            raise

    def write(self, name: str, content: str | bytes, durable: bool = False) -> None:
        with self.writing(name, durable) as file:
            file.write(content.encode() if isinstance(content, str) else content)

    def has(self, name: str) -> bool:
        return os.path.lexists(self._prefix + name)


def folder_for(path: Path) -> Folder:
    """The folder in which to write a file that the user named, made if need be."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give the name of a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    return Folder(path.parent)


def write_file(path: Path, content: str | bytes) -> None:
    folder_for(path).write(path.name, content)


def as_cell(text: str) -> str:
    """A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe stands first."""
    return f"'{text}" if text[:1] in ("=", "+", "-", "@", "\t", "\r") and not _NUMBER.fullmatch(text) else text


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([map(as_cell, row) for row in rows])
    return out.getvalue()


def for_excel(text: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only when it starts with a byte-order mark."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
