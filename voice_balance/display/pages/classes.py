"""The list of classes, one class and its pupils."""

from starlette.responses import Response

from voice_balance.coach import class_news
from voice_balance.coach.exchange import class_file
from voice_balance.coach.exchange.merging import merge
from voice_balance.coach.roster import classes
from voice_balance.coach.roster.class_list import read_list
from voice_balance.coach.roster.errors import MAX_LIST_BYTES, MEGABYTE, RosterError
from voice_balance.display.visit import Visit, action, download, page
from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.store import backups, database, erasure, pupils


def show_classes(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        sized = [(each, len(pupils.pupils(db, each.id))) for each in pupils.classes(db)]
    return visit.render("class/all.html", classes=sized)


def import_list(visit: Visit) -> Response:
    """From the file, the typed names, or both."""
    name, typed = visit.fields.get("name", ""), visit.fields.get("names", "").strip()
    sources = [upload.data for upload in visit.uploads] + [typed.encode(errors="replace")] * bool(typed)
    if not sources:
        raise UserError("classes", "nothing_to_import")
    lists = [read_list(data, name) for data in sources]
    with database.writing(visit.site.folder) as db:
        enrolments = [classes.enrol(db, name, found.names) for found in lists]
    backups.refresh(visit.site.folder)
    news = (class_news.of_import(*each, visit.lang) for each in zip(enrolments, lists, strict=True))
    return visit.redirect(f"/class/{enrolments[0].school_class.id}/pupils", "\n".join(news))


def merge_files(visit: Visit) -> Response:
    if not visit.uploads:
        raise UserError("classes", "choose_file")
    news = []
    for upload in visit.uploads:
        try:
            news.append(class_news.of_merge(merge(visit.site.folder, upload.data), visit.lang))
        except RosterError as error:
            if len(visit.uploads) == 1:
                raise
            news.append(f"{upload.name}: {error.explain(visit.lang)}")
    backups.refresh(visit.site.folder)
    return visit.redirect("/class", "\n".join(news))


def export_class(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        school_class = classes.class_by_id(db, visit.path["id"])
        data = class_file.export(db, school_class)
    return download(data, class_news.file_name(school_class.name, class_file.SUFFIX))


def show_pupils(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        school_class = classes.class_by_id(db, visit.path["id"])
        everyone = pupils.pupils(db, school_class.id)
    return visit.render("class/pupils.html", school_class=school_class, pupils=everyone)


def rename_class(visit: Visit) -> Response:
    with database.writing(visit.site.folder) as db:
        school_class = classes.class_by_id(db, visit.path["id"])
        classes.rename_class(db, school_class.id, visit.fields.get("name", ""))
    return visit.redirect(f"/class/{school_class.id}/pupils", texts(visit.lang, "classes")("saved"))


def erase_class(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        school_class = classes.class_by_id(db, visit.path["id"])
    return _erase(visit, school_class.id, "/class")


def show_pupil(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        pupil = classes.pupil_by_id(db, visit.path["id"])
        school_class = classes.class_by_id(db, pupil.class_id)
    return visit.render("class/pupil.html", school_class=school_class, pupil=pupil)


def edit_pupil(visit: Visit) -> Response:
    changes = {field: visit.fields[field] for field in classes.EDITABLE if field in visit.fields}
    with database.writing(visit.site.folder) as db:
        pupil = classes.edit(db, classes.pupil_by_id(db, visit.path["id"]), changes)
    return visit.redirect(f"/class/{pupil.class_id}/pupils", texts(visit.lang, "classes")("saved"))


def erase_pupil(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        pupil = classes.pupil_by_id(db, visit.path["id"])
    return _erase(visit, pupil.id, f"/class/{pupil.class_id}/pupils")


def _erase(visit: Visit, doomed_id: str, next_page: str) -> Response:
    if not visit.fields.get("sure"):
        raise UserError("classes", "tick_to_erase")
    return visit.redirect(
        next_page, class_news.of_erasure(erasure.erase(visit.site.folder, [doomed_id]), visit.lang)
    )


ROUTES = (
    page("/class", show_classes),
    action("/class/import", import_list, max_bytes=MAX_LIST_BYTES + MEGABYTE),
    action("/class/merge", merge_files, max_bytes=class_file.MAX_FILE_BYTES + MEGABYTE),
    page("/class/{id}/export", export_class),
    page("/class/{id}/pupils", show_pupils),
    action("/class/{id}/rename", rename_class),
    action("/class/{id}/erase", erase_class),
    page("/pupil/{id}", show_pupil),
    action("/pupil/{id}/edit", edit_pupil),
    action("/pupil/{id}/erase", erase_pupil),
)
