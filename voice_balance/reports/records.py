"""Saved games in words: a line for a list, and the score table."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import reduce

from babel.dates import format_datetime

from voice_balance.classes.players import Unclear
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.language.wording.commentary import commentary
from voice_balance.language.wording.naming import Naming
from voice_balance.reports.sections import Grid, Value
from voice_balance.rules.events import Placed
from voice_balance.rules.history import History
from voice_balance.rules.setup import Setup
from voice_balance.rules.tally import points_by_round
from voice_balance.store.saved import Heading, SavedGame
from voice_balance.store.summary import Summary


def moment(when: datetime, lang: str) -> str:
    return format_datetime(when.replace(tzinfo=None), "d MMMM y, HH:mm", locale=lang)


def players(game: Heading, summary: Summary, lang: str) -> tuple[str, ...]:
    setup = reduce(Setup.with_newcomer, summary.joined, game.setup)
    return Naming(load_language(lang), game.party.for_players(len(setup.players)), setup).players


def outcome(game: Heading, summary: Summary, lang: str, spare: Collection[str] = ()) -> str:
    """Who played, their scores, and how it ended or stands. `spare` are versions that don't count."""
    words, names = texts(lang, "records"), players(game, summary, lang)
    is_scored, told = game.setup.terms.mode == "scored", []
    for player, (name, share) in enumerate(zip(names, summary.shares, strict=False)):
        result = words("score", name=name, score=share.score) if is_scored else name
        told.append(words("has_left", player=result) if player in summary.away else result)
    if not summary.over:
        end = words("aside" if game.aside else "unfinished", round=summary.rounds)
    elif summary.winner is not None:
        end = words("winner", name=names[summary.winner])
    elif any(share.has_played or share.score for share in summary.shares):
        end = words("draw" if is_scored else "no_winner")
    else:
        end = words("unplayed")
    if game.id in spare:
        end += f" {words('spare')}"
    return words("outcome", players=told, end=end)


def who_is(unclear: Unclear, lang: str) -> str:
    game = unclear.game
    everyone = players(game, game.summary, lang)
    return texts(lang, "records")(
        "who_is", name=unclear.name, when=moment(game.started, lang), players=everyone
    )


def score_table(game: SavedGame, lang: str) -> Grid:
    """Points round by round, or pieces placed where little players keep no score."""
    words, history = texts(lang, "records"), game.history()
    is_scored = history.game.is_scored
    rounds = points_by_round(history) if is_scored else _pieces_by_round(history)
    rows: list[Sequence[Value]] = [
        (words("round", round=number), *row) for number, row in enumerate(rounds, 1)
    ]
    totals = [sum(row[player] for row in rounds) for player in history.game.setup.players]
    headings = [words("points" if is_scored else "pieces"), *_naming(game, history, lang).players]
    return Grid(headings, [*rows, (words("total"), *totals)])


def moves(game: SavedGame, lang: str) -> dict[str, list[str]]:
    """Under each round's title, its moves with their reasons, and the score whenever it changes."""
    words, history = texts(lang, "records"), game.history()
    naming, rounds = _naming(game, history, lang), dict[str, list[str]]()
    scores = (0,) * len(naming.players)
    for line in commentary(history, naming):
        parts = [words("move", number=line.number, text=line.text) if line.number else line.text, line.why]
        if line.scores != scores:
            scores = line.scores
            each = [
                words("score", name=name, score=n) for name, n in zip(naming.players, scores, strict=True)
            ]
            parts.append(words("scores_then", players=each))
        rounds.setdefault(words("round", round=line.round), []).append(" ".join(filter(None, parts)))
    return rounds


def _naming(game: Heading, history: History, lang: str) -> Naming:
    setup = history.game.setup
    return Naming(load_language(lang), game.party.for_players(len(setup.players)), setup)


def _pieces_by_round(history: History) -> list[tuple[int, ...]]:
    placers: dict[int, list[int]] = {}
    for each in history.moments():
        placed = (event.player for event in each.step.events if isinstance(event, Placed))
        placers.setdefault(each.before.round, []).extend(placed)
    return [tuple(map(placers[number].count, history.game.setup.players)) for number in sorted(placers)]
