"""Each paper as a file, and all of them in one zip."""

import io
import re
from collections.abc import Callable, Mapping
from zipfile import ZipFile

from voice_balance.errors import UserError
from voice_balance.papers import parents, planning, records
from voice_balance.papers.document import Document
from voice_balance.papers.term import Term

PAPERS: Mapping[str, Callable[[Term], Document]] = {
    "programme": planning.programme,
    "plan": planning.plan,
    "register": records.register,
    "results": records.results,
    "parents": lambda term: parents.pages(term, term.progress.pupils),
}
# A zip file can't be dated earlier, and a flat battery sets the clock to 1970.
_FIRST_YEAR = 1980


def paper(term: Term, name: str) -> bytes:
    if term.today.year < _FIRST_YEAR:
        raise UserError("papers", "bad_clock")
    return PAPERS[name](term).as_bytes()


def everything(term: Term) -> bytes:
    """The parents' pages come both as one file to print, and as a file each to send."""
    words, packed = term.words, io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in PAPERS:
            archive.writestr(f"{words(f'name_{name}')}.docx", paper(term, name))
        for number, pupil in enumerate(term.progress.pupils, 1):
            name = " ".join(re.findall(r"\w[\w-]*", pupil.name))[:60]
            archive.writestr(
                f"{words('name_parents')}/{number} {name}.docx", parents.pages(term, [pupil]).as_bytes()
            )
    return packed.getvalue()
