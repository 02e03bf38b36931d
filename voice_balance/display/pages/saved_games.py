"""Saved games: the list, a game's score table, going on with one, and restoring a backup."""

from dataclasses import dataclass

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.coach import records
from voice_balance.display.visit import Visit, action, page
from voice_balance.language.texts import texts
from voice_balance.store import database, recovery, saved
from voice_balance.store.errors import Damaged
from voice_balance.store.saved import ListedGame
from voice_balance.store.summary import summarise

PAGE_SIZE = 20


class _Query(BaseModel):
    skip: int = Field(default=0, ge=0, lt=10**9)


@dataclass(frozen=True)
class Described:
    id: str
    when: str
    outcome: str
    over: bool


def described(game: ListedGame, lang: str) -> Described:
    outcome = records.outcome(game, game.summary, lang)
    return Described(game.id, records.moment(game.started, lang), outcome, game.summary.over)


def show_games(visit: Visit) -> Response:
    words, skip = texts(visit.lang, "records"), visit.read(_Query).skip
    backup = recovery.on_offer(visit.site.folder)
    trouble = backup and words("backup_waits", made=records.moment(backup.made, visit.lang))
    try:
        with database.reading(visit.site.folder) as db:
            games, total = saved.listed(db, limit=PAGE_SIZE, skip=skip), saved.count(db)
    except Damaged:
        games, total, trouble = [], 0, words("damaged")
    return visit.render(
        "games/all.html",
        games=[described(game, visit.lang) for game in games],
        newer=max(skip - PAGE_SIZE, 0) if skip else None,
        older=skip + PAGE_SIZE if skip + PAGE_SIZE < total else None,
        trouble=trouble,
    )


def show_game(visit: Visit) -> Response:
    with database.reading(visit.site.folder) as db:
        game = saved.load(db, visit.path["id"])
    summary = summarise(game.history())
    when, outcome = records.moment(game.started, visit.lang), records.outcome(game, summary, visit.lang)
    about = Described(game.id, when, outcome, summary.over)
    return visit.render("games/one.html", game=about, table=records.score_table(game, visit.lang))


def resume(visit: Visit) -> Response:
    visit.wait(visit.host.resume(visit.path["id"]))
    return visit.redirect("/")


def restore(visit: Visit) -> Response:
    made = records.moment(recovery.restore(visit.site.folder).made, visit.lang)
    return visit.redirect("/games", texts(visit.lang, "records")("restored", made=made))


ROUTES = (
    page("/games", show_games),
    action("/games/restore", restore),
    page("/games/{id}", show_game),
    action("/games/{id}/resume", resume),
)
