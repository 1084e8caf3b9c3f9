"""The marker as plain Python files, for machines that have an interpreter and nothing else."""

import io
import re
import stat
import zipfile
from collections.abc import Iterator, Mapping
from importlib import import_module, metadata, resources
from pathlib import Path
from typing import Any

from grader.classroom.class_folder import ADJUSTMENTS, ROSTER, ClassFolder, roster_text
from grader.course.targets import INSTRUCTORS_COPY

# The LMS chooses the interpreter. Gradescope's default image has this one, and its harness forbids replacing it.
HOST_PYTHON = (3, 10)
# What marking imports, with the distribution that holds each licence. Beautiful Soup's soupsieve is left out: it serves
# only CSS selectors, and its releases drop Python versions that autograders still run.
LIBRARIES = {
    "yaml": "PyYAML",
    "jinja2": "Jinja2",
    "markupsafe": "MarkupSafe",
    "mpmath": "mpmath",
    "bs4": "beautifulsoup4",
    "typing_extensions": "typing_extensions",
}
# -I keeps a student's json.py off the import path, and -S keeps off whatever else the machine has installed.
PYTHON = "python3 -I -S -X utf8 -W ignore"

_UNUSED_FOLDERS = ("tests", "cli", "__pycache__")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_MAIN = """\
import os
import sys

if sys.version_info < {oldest}:
    sys.exit("grade needs python3 to be Python {oldest[0]}.{oldest[1]} or later.")
here = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, here)

from pathlib import Path

from grader.lms.{adapter} import main

main(Path(here, "class"), sys.argv[1:])
"""


def bundle_files(dealt: ClassFolder, adapter: str) -> dict[str, bytes]:
    """A folder that Python can run. It calls `main` in the adapter's module, with the class folder inside it."""
    files = {"__main__.py": _MAIN.format(adapter=adapter, oldest=HOST_PYTHON).encode(), **dict(_sources("grader"))}
    for module, distribution in LIBRARIES.items():
        files.update(_sources(module))
        files.update(_licences(distribution))
    files[f"class/{ROSTER}"] = roster_text(dealt.students).encode()
    for name in (INSTRUCTORS_COPY.as_posix(), ADJUSTMENTS):
        if (dealt.root / name).is_file():
            files[f"class/{name}"] = (dealt.root / name).read_bytes()
    return files


def _sources(name: str) -> Iterator[tuple[str, bytes]]:
    module = import_module(name)
    if hasattr(module, "__path__"):
        yield from _python_files(resources.files(module), name)
    else:
        loader: Any = module.__loader__
        yield f"{name}.py", loader.get_data(module.__file__)


def _python_files(folder: Any, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir() and entry.name not in _UNUSED_FOLDERS:
            yield from _python_files(entry, f"{prefix}/{entry.name}")
        elif entry.name.endswith(".py"):
            yield f"{prefix}/{entry.name}", entry.read_bytes()


def _licences(name: str) -> Iterator[tuple[str, bytes]]:
    """Some system packages strip the licence files. The metadata then says which licence it is."""
    distribution = metadata.distribution(name)
    folder = f"{name}-{distribution.version}.dist-info"
    yield (
        f"{folder}/METADATA",
        (distribution.read_text("METADATA") or distribution.read_text("PKG-INFO") or "").encode(),
    )
    for file in distribution.files or ():
        if _LICENCE.match(file.name) and Path(str(file.locate())).is_file():
            yield f"{folder}/{file.name}", file.read_binary()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes. Scripts are executable, whichever system writes the zip."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the mode would be ignored
            member.external_attr = (stat.S_IFREG | (0o755 if content.startswith(b"#!") else 0o644)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()
