"""The counts behind a report, gathered from saved games and drills."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TypeVar

from voice_balance.classes import players
from voice_balance.store import drills, pupils, saved, versions
from voice_balance.store.database import Database
from voice_balance.store.drills import ASSESSED_ANSWERS, ASSESSED_HAND, STEADINESS, DrillResult
from voice_balance.store.pupils import Pupil, SchoolClass
from voice_balance.store.summary import LEVELS, Share

T = TypeVar("T")
K = TypeVar("K")


@dataclass(frozen=True)
class Period:
    """Both days are included. A game belongs to the day on which it began."""

    first: date | None = None
    last: date | None = None

    def __contains__(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)


@dataclass(frozen=True)
class Play:
    """One pupil's part in one game. They have a `place` if it had a score, or they won it."""

    game_id: str
    day: date
    pupil_id: str
    is_scored: bool
    share: Share
    place: int | None = None


@dataclass(frozen=True)
class Totals:
    """`moves` are the pieces placed in scored games. The last topples are those of no known level."""

    games: int
    moves: int
    points: int
    pieces_by_level: tuple[int, ...]
    topples_by_level: tuple[int, ...]
    bumps: int
    helped: int = 0

    @classmethod
    def of(cls, plays: Sequence[Play]) -> "Totals":
        topples = [level for play in plays for level in play.share.topples]
        pieces = [play.share.pieces_by_level for play in plays] or [(0,) * len(LEVELS)]
        return cls(
            games=len({play.game_id for play in plays}),
            moves=sum(sum(play.share.pieces_by_level) for play in plays if play.is_scored),
            points=sum(play.share.points for play in plays),
            pieces_by_level=tuple(map(sum, zip(*pieces, strict=True))),
            topples_by_level=tuple(map(topples.count, (*LEVELS, None))),
            bumps=sum(play.share.bumps for play in plays),
            helped=sum(play.share.helped for play in plays),
        )

    @property
    def pieces(self) -> int:
        return sum(self.pieces_by_level)

    @property
    def falls(self) -> int:
        return sum(self.topples_by_level) + self.bumps

    @property
    def points_per_move(self) -> float | None:
        return ratio(self.points, self.moves)

    @property
    def pieces_per_fall(self) -> float | None:
        return ratio(self.pieces, self.falls)


@dataclass(frozen=True)
class Progress:
    """All that a class did in a period or, with `pupil`, one pupil's part of it. Oldest first."""

    school_class: SchoolClass
    period: Period
    pupils: Sequence[Pupil]
    plays: Sequence[Play]
    drills: Sequence[DrillResult]
    pupil: Pupil | None = None
    unclear: Sequence[players.Unclear] = ()
    assessments: Sequence[DrillResult] = ()

    def of(self, pupil: Pupil) -> "Progress":
        plays = [play for play in self.plays if play.pupil_id == pupil.id]
        results, assessed = (
            [it for it in all_ if it.pupil_id == pupil.id] for all_ in (self.drills, self.assessments)
        )
        unclear = [each for each in self.unclear if pupil.id in each.likely or not each.likely]
        return Progress(self.school_class, self.period, [pupil], plays, results, pupil, unclear, assessed)

    @property
    def right_in_drills(self) -> float | None:
        """Per cent, over all the drills that ask questions."""
        share = drill_score([result for result in self.drills if result.kind != STEADINESS])
        return None if share is None else 100 * share


def gather(db: Database, school_class: SchoolClass, period: Period) -> Progress:
    everyone = pupils.pupils(db, school_class.id)
    enrolled, spare = {pupil.id for pupil in everyone}, versions.spare(db)
    plays = [
        Play(
            game.id,
            game.started.date(),
            person.pupil,
            game.setup.terms.mode == "scored",
            share,
            _place(game, at),
        )
        for game in reversed(saved.listed(db, school_class.id))
        if game.started.date() in period and game.id not in spare
        # A newcomer may have no name saved, or a name and no share if the joining was undone.
        for at, (person, share) in enumerate(zip(game.party.people, game.summary.shares, strict=False))
        if person.pupil and person.pupil in enrolled and share.has_played
    ]
    results = (sitting.result for sitting in drills.sittings(db, [pupil.id for pupil in everyone]))
    in_period = [each for each in results if each.made.date() in period]
    unclear = [each for each in players.unclear(db, school_class.id) if each.game.started.date() in period]
    kinds = grouped(in_period, lambda result: result.kind in (ASSESSED_ANSWERS, ASSESSED_HAND))
    return Progress(
        school_class, period, everyone, plays, kinds.get(False, []), None, unclear, kinds.get(True, [])
    )


def _place(game: saved.ListedGame, player: int) -> int | None:
    if game.setup.terms.mode == "scored":
        return game.summary.place(player)
    return 1 if game.summary.winner == player and game.setup.terms.kind == "little" else None


def drill_score(results: Sequence[DrillResult]) -> float | None:
    """The share of right answers or, for steadiness, the pieces in an attempt."""
    return ratio(sum(result.correct for result in results), sum(result.asked for result in results))


def ratio(amount: int, base: int) -> float | None:
    return amount / base if base else None


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups
