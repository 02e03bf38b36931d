"""Saved games: the list, a game's score table, deleting one, and restoring a backup."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic import BaseModel, Field
from starlette.responses import Response

from voice_balance.classes.exchange import class_news
from voice_balance.errors import UserError
from voice_balance.language.texts import texts
from voice_balance.reports import records
from voice_balance.store import database, erasure, recovery, saved, versions
from voice_balance.store.errors import Damaged
from voice_balance.store.saved import ListedGame
from voice_balance.store.summary import summarise
from voice_balance.web.pages import players
from voice_balance.web.requests.page_request import PageRequest, action, page

PAGE_SIZE = 20


class _Query(BaseModel):
    skip: int = Field(default=0, ge=0, lt=10**9)


@dataclass(frozen=True)
class Described:
    id: str
    when: str
    outcome: str
    over: bool


def described(game: ListedGame, lang: str, spare: Collection[str] = ()) -> Described:
    outcome = records.outcome(game, game.summary, lang, spare)
    return Described(game.id, records.moment(game.started, lang), outcome, game.summary.over)


def show_games(request: PageRequest) -> Response:
    words, skip = texts(request.lang, "records"), request.read(_Query).skip
    backup = recovery.on_offer(request.site.folder)
    trouble = backup and words("backup_waits", made=records.moment(backup.made, request.lang))
    try:
        with database.reading(request.site.folder) as db:
            listed, spare = saved.listed(db, limit=PAGE_SIZE, skip=skip), versions.spare(db)
            games, total = [described(game, request.lang, spare) for game in listed], saved.count(db)
    except Damaged:
        games, total, trouble = [], 0, words("damaged")
    return request.render(
        "games/all.html",
        games=games,
        newer=max(skip - PAGE_SIZE, 0) if skip else None,
        older=skip + PAGE_SIZE if skip + PAGE_SIZE < total else None,
        trouble=trouble,
    )


def show_game(request: PageRequest) -> Response:
    with database.reading(request.site.folder) as db:
        game = saved.load(db, request.path["id"])
        summary = summarise(game.history())
        outcome = records.outcome(game, summary, request.lang, versions.spare(db))
        asked = players.about_game(db, game, summary, request.lang)
    about = Described(game.id, records.moment(game.started, request.lang), outcome, summary.over)
    table, rounds = records.score_table(game, request.lang), records.moves(game, request.lang)
    return request.render("games/one.html", game=about, table=table, rounds=rounds, asked=asked)


def delete(request: PageRequest) -> Response:
    if not request.fields.get("sure"):
        raise UserError("classes", "tick_to_erase")
    request.wait(request.control.let_go(request.path["id"]))
    uncleaned = erasure.delete_game(request.site.folder, request.path["id"])
    news = [texts(request.lang, "records")("deleted"), *class_news.of_uncleaned(uncleaned, request.lang)]
    return request.redirect("/games", "\n".join(news))


def restore(request: PageRequest) -> Response:
    made = records.moment(recovery.restore(request.site.folder).made, request.lang)
    return request.redirect("/games", texts(request.lang, "records")("restored", made=made))


ROUTES = (
    page("/games", show_games),
    action("/games/restore", restore),
    page("/games/{id}", show_game),
    action("/games/{id}/delete", delete),
    *players.ROUTES,
)
