"""The one page in which every student of a class finds their own paper by typing their id."""

import hashlib
import json
import zlib
from base64 import b64encode
from collections.abc import Iterator

from grader.course.assignment import Assignment
from grader.render.pages import TEMPLATES, form_script, make_handout, page, template

LOOKUP_PAGE = "index.html"


class Lookup:
    """Papers are filed under a salted hash of the id, and hold no identity themselves."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.salt = hashlib.sha256(f"look-up {assignment.seed}".encode()).hexdigest()[:16]
        self._stream = zlib.compressobj(level=3, memLevel=5)
        sample = make_handout(assignment.deal("a sample paper")).body
        self._sample = self._stream.compress(f"{sample}\0".encode()) + self._stream.flush(zlib.Z_SYNC_FLUSH)

    def entry(self, student: str, body: str) -> bytes:
        # JavaScript has no casefold; going up and then down is the same in both languages.
        key = hashlib.sha256((self.salt + student.upper().lower()).encode()).hexdigest()[:16]
        stream = self._stream.copy()
        return b'"%s":"%s",\n' % (key.encode(), b64encode(stream.compress(body.encode()) + stream.flush()))

    def page(self, entries: list[bytes]) -> Iterator[bytes]:
        title, id_name = self.assignment.title, self.assignment.id_advice.name or "student id"
        constants = (
            f"const SALT={json.dumps(self.salt)},SAMPLE={json.dumps(b64encode(self._sample).decode())},PAPERS={{\n\0}};"
        )
        script = constants + form_script() + (TEMPLATES / "lookup.js").read_text("utf-8")
        before, _, after = page(title, template("lookup.html").render(title=title, id_name=id_name), script).partition(
            "\0"
        )
        yield before.encode()
        yield from sorted(entries)  # the roster's order would say who is who
        yield after.encode()
