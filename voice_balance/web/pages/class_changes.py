"""Importing a list and merging class files: each is shown first, then done, and can be undone."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from starlette.responses import Response

from voice_balance.classes.errors import MAX_LIST_BYTES, MEGABYTE, ClassError
from voice_balance.classes.exchange import class_file, class_news, importing, last_deed, merging
from voice_balance.classes.exchange.class_file import ClassFile
from voice_balance.classes.lists.class_list import examine, read_list
from voice_balance.classes.names import Name
from voice_balance.errors import UserError
from voice_balance.language.texts import explain, texts
from voice_balance.store import database
from voice_balance.store.merge.questions import Questionnaire
from voice_balance.web.pages.list_preview import ListPreview, marks_of, needs_another_look
from voice_balance.web.requests.page_request import PageRequest, action, page

_ANSWER = "answer."


@dataclass(frozen=True)
class _Import:
    """`typed` are names that came beside a file."""

    class_name: str
    data: bytes
    typed: Sequence[Name]


@dataclass(frozen=True)
class _Merge:
    files: Sequence[ClassFile]
    refusals: Sequence[str]


@dataclass(frozen=True)
class _Preview:
    lines: Sequence[str]
    questions: Questionnaire
    table: ListPreview | None = None
    names: Sequence[Name] = ()

    @property
    def is_ready(self) -> bool:
        return bool(self.lines) and not self.questions.open

    @property
    def seal(self) -> str:
        """The form brings it back, so that only what was shown is done."""
        shown = repr((self.lines, self.names)).encode(errors="replace")
        return hashlib.sha256(shown).hexdigest() if self.is_ready else ""


def receive_list(request: PageRequest) -> Response:
    """From the file, the typed names, or both."""
    name, typed = request.fields.get("name", ""), request.fields.get("names", "").strip()
    sources = [upload.data for upload in request.uploads[:1]] + [typed.encode(errors="replace")] * bool(typed)
    if not sources:
        raise UserError("classes", "nothing_to_import")
    beside = [each for data in sources[1:] for each in read_list(data, name).names]
    return _hold(request, _Import(name, sources[0], beside))


def receive_files(request: PageRequest) -> Response:
    if not request.uploads:
        raise UserError("classes", "choose_file")
    files, refusals, last = [], [], None
    for upload in request.uploads:
        try:
            files.append(class_file.read(upload.data))
        except ClassError as error:
            refusals.append(f"{upload.name}: {explain(error, request.lang)}")
            last = error
    if last and not files:
        raise last
    return _hold(request, _Merge(files, refusals))


def show_preview(request: PageRequest) -> Response:
    return _render(request, _preview(request, _held(request)), is_again=False)


def confirm(request: PageRequest) -> Response:
    arrival, folder, lang = _held(request), request.site.folder, request.lang
    if "cancel" in request.fields:
        forget(request)
        return request.redirect("/class", texts(lang, "exchange")("cancelled"))
    preview = _preview(request, arrival)
    if needs_another_look(request) or not preview.is_ready or preview.seal != request.fields.get("seal"):
        return _render(request, preview, is_again=True)
    if isinstance(arrival, _Import):
        enrolment = importing.apply(folder, arrival.class_name, preview.names, _answers(request))
        address, news = f"/class/{enrolment.school_class.id}/pupils", class_news.of_import(enrolment, lang)
    else:
        outcome = merging.apply(folder, arrival.files, _answers(request))
        address, news = "/class", [*class_news.of_merge(outcome, lang), *arrival.refusals]
    forget(request)
    return request.redirect(address, "\n".join(news))


def take_back(request: PageRequest) -> Response:
    deed = last_deed.take_back(request.site.folder, request.fields.get("deed", ""))
    return request.redirect("/class", class_news.of_undo(deed, request.lang))


def forget(request: PageRequest) -> None:
    """One arrival waits at a time, in memory only."""
    request.http.app.state.arrivals = {}


def _hold(request: PageRequest, arrival: _Import | _Merge) -> Response:
    _preview(request, arrival)  # What can't be read at all is refused beside the form that sent it.
    token = database.new_id()
    request.http.app.state.arrivals = {token: arrival}
    return request.redirect(f"/class/preview/{token}")


def _held(request: PageRequest) -> _Import | _Merge:
    arrivals: Mapping[str, _Import | _Merge] = getattr(request.http.app.state, "arrivals", {})
    if arrival := arrivals.get(request.path["token"]):
        return arrival
    raise UserError("exchange", "expired")


def _answers(request: PageRequest) -> dict[str, bool]:
    given = ((name, value) for name, value in request.fields.items() if name.startswith(_ANSWER))
    return {name.removeprefix(_ANSWER): value == "yes" for name, value in given}


def _preview(request: PageRequest, arrival: _Import | _Merge) -> _Preview:
    folder, lang = request.site.folder, request.lang
    if isinstance(arrival, _Merge):
        outcome = merging.preview(folder, arrival.files, _answers(request))
        news = class_news.of_merge(outcome, lang, is_done=False)
        return _Preview([*news, *arrival.refusals], outcome.questions)
    found = examine(arrival.data, arrival.class_name, marks_of(request))
    names = [] if found.problem else [*found.names, *(n for n in arrival.typed if n not in found.names)]
    enrolment, questions = importing.preview(folder, arrival.class_name, names, _answers(request))
    lines = class_news.of_import(enrolment, lang, is_done=False) if names else []
    return _Preview(lines, questions, ListPreview(found), names)


def _render(request: PageRequest, preview: _Preview, is_again: bool) -> Response:
    questions = [
        (_ANSWER + key, class_news.asked(question, request.lang), preview.questions.answer_to(question))
        for key, question in preview.questions.asked.items()
    ]
    return request.render("class/preview.html", preview=preview, questions=questions, is_again=is_again)


ROUTES = (
    action("/class/import", receive_list, max_bytes=MAX_LIST_BYTES + MEGABYTE),
    action("/class/merge", receive_files, max_bytes=class_file.MAX_FILE_BYTES + MEGABYTE),
    action("/class/undo", take_back),
    page("/class/preview/{token}", show_preview),
    action("/class/preview/{token}", confirm),
)
