"""The learn page: the rules lesson, the teacher's own texts, practice, and the way to the sheets."""

import io
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classes.seating import arrangement
from voice_balance.errors import UserError
from voice_balance.language.language import load_language
from voice_balance.language.texts import explain, texts
from voice_balance.lessons import rules, text_files
from voice_balance.lessons.audio import file_name, save_audio
from voice_balance.lessons.bookmarks import Bookmark
from voice_balance.lessons.opening import open_lesson
from voice_balance.lessons.script import Lesson
from voice_balance.lessons.sheets.pages import NAMES
from voice_balance.lessons.shelf import OnClash, Shelf, TitleTaken
from voice_balance.practice import groups
from voice_balance.practice.exercises import ASSESSMENTS
from voice_balance.practice.menu import EXERCISES
from voice_balance.store import database, pupils
from voice_balance.store.database import Database
from voice_balance.web.pages import practice
from voice_balance.web.pages.chosen_class import back_to_learn, chosen_class, remembering
from voice_balance.web.requests.page_request import MAX_FORM_BYTES, PageRequest, action, download, page


class Answer(BaseModel):
    """To the question about a text whose title is taken."""

    title: str
    text: str = Field(max_length=2 * text_files.MAX_CHARACTERS)  # A form doubles each line end.
    on_clash: OnClash


def show_learn(request: PageRequest) -> Response:
    folder, class_id = request.site.folder, chosen_class(request)
    with database.reading(folder) as db:
        classes = pupils.classes(db)
        practising = _practising(db, class_id, request.lang) if class_id else []
        landmarks = groups.landmarks(db, class_id) if class_id else {}
    lessons = [_rules(request, request.lang), *Shelf(folder).lessons()]
    response = request.render(
        "learn.html",
        classes=[(each.id, each.name) for each in classes],
        class_id=class_id or "",
        practising=practising,
        landmarks=landmarks,
        landmark_choices=_landmark_choices(landmarks.values(), request.lang),
        lessons=[(each, each.pages[Bookmark(folder, class_id, each).position()]) for each in lessons],
        exercises=EXERCISES,
        assessments=ASSESSMENTS,
        sheets=NAMES,
    )
    return remembering(request, response)


def _practising(db: Database, class_id: str, lang: str) -> list[tuple[str, str]]:
    """Each seated table, and then each pupil."""
    words = texts(lang, "learn")
    tables = [
        (f"{practice.TABLE}{number}", words("table", number=number, names=[s.pupil.spoken for s in seats]))
        for number, seats in enumerate(arrangement.seats(db, class_id), 1)
        if seats
    ]
    return tables + [(each.id, each.name) for each in pupils.pupils(db, class_id)]


def _landmark_choices(own: Iterable[str], lang: str) -> list[tuple[str, str]]:
    """The usual ones, and any that the class has named in a game."""
    usual = practice.usual_landmarks(lang)
    return [*usual.items(), *((each, each) for each in own if each not in usual)]


def begin_lesson(request: PageRequest) -> Response:
    folder, class_id, topic = request.site.folder, chosen_class(request), request.fields.get("topic")
    own = _own_text(request)
    request.wait(
        request.control.begin(
            lambda language: open_lesson(
                language, own or _rules(request, language.code), folder, class_id, topic
            )
        )
    )
    return request.redirect("/")


def add_text(request: PageRequest) -> Response:
    on_clash: OnClash = "refuse"
    if request.uploads:
        title, text = (
            PureWindowsPath(request.uploads[0].name).stem,
            text_files.text_of(request.uploads[0].data),
        )
    elif "on_clash" in request.fields:
        answer = request.read(Answer)
        title, text, on_clash = answer.title, answer.text, answer.on_clash
    else:
        raise UserError("learn", "choose_a_file")
    try:
        lesson = Shelf(request.site.folder).put(title, text, on_clash)
    except TitleTaken as error:
        problem, class_id = explain(error, request.lang), chosen_class(request) or ""
        return request.render("same_title.html", problem=problem, title=title, text=text, class_id=class_id)
    return back_to_learn(request, "added", title=lesson.title, steps=len(lesson.pages))


def remove_text(request: PageRequest) -> Response:
    shelf = Shelf(request.site.folder)
    lesson = shelf.lesson(request.fields.get("lesson", ""))
    shelf.remove(lesson)
    return back_to_learn(request, "removed", title=lesson.title)


def download_audio(request: PageRequest) -> Response:
    lesson, packed = _own_text(request) or _rules(request, request.lang), io.BytesIO()
    # The clock may stand before 1980, which a zip file can't record.
    archive = zipfile.ZipFile(packed, "w", strict_timestamps=False)
    with tempfile.TemporaryDirectory() as folder, archive:
        for path in save_audio(lesson, request.lang, request.settings, Path(folder)):
            archive.write(path, path.name)
    return download(packed.getvalue(), f"{file_name(lesson.title)}.zip", "application/zip")


def _rules(request: PageRequest, lang: str) -> Lesson:
    return rules.rules_lesson(load_language(lang), request.settings.terms)


def _own_text(request: PageRequest) -> Lesson | None:
    key = request.fields.get("lesson", rules.KEY)
    return None if key == rules.KEY else Shelf(request.site.folder).lesson(key)


ROUTES = (
    page("/learn", show_learn),
    page("/learn/audio", download_audio),
    action("/learn/lesson", begin_lesson),
    *practice.ROUTES,
    action("/learn/texts", add_text, max_bytes=text_files.MAX_FILE_BYTES + MAX_FORM_BYTES),
    action("/learn/texts/remove", remove_text),
)
