"""A report as sections, each with a plain sentence, a table and a plot. Every output shows the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voice_balance.language.texts import texts
from voice_balance.language.wording.figures import shown
from voice_balance.reports import assessments, drills
from voice_balance.reports.advice import advice
from voice_balance.reports.dates import long_date, span_namer
from voice_balance.reports.figures import Play, Progress, Totals, grouped
from voice_balance.reports.sections import Bar, Grid, Section, Value
from voice_balance.reports.standings import standings
from voice_balance.reports.trend import Sample, Trend, in_words, trend
from voice_balance.store.summary import LEVELS


@dataclass(frozen=True)
class Report:
    lang: str
    title: str
    summary: str
    sections: Sequence[Section]
    note: str


def report(progress: Progress, lang: str) -> Report:
    return _Writer(progress, lang).report()


def title(progress: Progress, lang: str) -> str:
    pupil, words = progress.pupil, texts(lang, "progress")
    return words(
        "pupil_title" if pupil else "class_title", name=pupil and pupil.name, of=progress.school_class.name
    )


class _Writer:
    def __init__(self, progress: Progress, lang: str) -> None:
        self.progress, self.lang, self.words = progress, lang, texts(lang, "progress")
        self.totals = Totals.of(progress.plays)
        name_span = span_namer({play.day for play in progress.plays}, lang)
        spans = grouped(progress.plays, lambda play: name_span(play.day))
        self.spans = {name: Totals.of(plays) for name, plays in spans.items()}
        self.games = [(plays[0].day, Totals.of(plays)) for plays in grouped(progress.plays, _game).values()]

    def report(self) -> Report:
        heading, sections = title(self.progress, self.lang), list(self._sections())
        return Report(self.lang, heading, self._summary(), sections, self.words("note"))

    def _summary(self) -> str:
        period, totals = self.progress.period, self.totals
        ends = {end: long_date(day, self.lang) for end, day in vars(period).items() if day}
        dates = self.words("_".join(["period", *ends]), **ends)
        key = "summary" if totals.games else "no_games"
        summary = self.words(key, dates=dates, games=totals.games, pieces=totals.pieces, falls=totals.falls)
        if totals.helped:
            summary += f" {self.words('helped', count=totals.helped)}"
        if games := {each.game.id for each in self.progress.unclear}:
            summary += f" {self.words('unclear_players', games=len(games))}"
        return summary

    def _sections(self) -> Iterator[Section]:
        if to_practise := advice(self.progress, self.lang):
            yield to_practise
        if self.progress.pupil is None:
            yield self._pupils()
        yield from filter(None, (each(self.progress, self.lang) for each in (assessments.section, standings)))
        if self.totals.moves:
            yield self._points()
        if self.totals.games:
            yield self._steadiness()
            yield self._levels()
        yield from drills.sections(self.progress, self.lang)

    def _pupils(self) -> Section:
        headings = ["pupil", "games", "points_per_move", "pieces_per_fall", "right_in_drills"]
        if self.progress.right_in_drills is None:
            headings.pop()
        rows = []
        for pupil in self.progress.pupils:
            own = self.progress.of(pupil)
            totals = Totals.of(own.plays)
            row = (
                pupil.name,
                totals.games,
                totals.points_per_move,
                totals.pieces_per_fall,
                own.right_in_drills,
            )
            rows.append(row[: len(headings)])
        table = self._table(headings, rows)
        return Section(self.words("pupils"), self.words("pupils_sentence"), table)

    def _points(self) -> Section:
        rows = [
            (name, each.moves, each.points, each.points_per_move)
            for name, each in self.spans.items()
            if each.moves
        ]
        change = trend([Sample(day, game.points, game.moves) for day, game in self.games])
        return Section(
            self.words("points_per_move"),
            self._sentence("points", self.totals.points_per_move, change),
            self._table(("when", "moves", "points", "points_per_move"), rows),
            [Bar(name, value or 0) for name, _, _, value in rows],
        )

    def _steadiness(self) -> Section:
        rows = [(name, each.pieces, each.falls, each.pieces_per_fall) for name, each in self.spans.items()]
        # Falls per attempt are compared, since pieces per fall are undefined where nothing fell.
        change = trend([Sample(day, game.falls, game.pieces + game.falls) for day, game in self.games])
        sentence = self._sentence("falls", self.totals.pieces_per_fall, change, scale=100)
        bars = [
            Bar(name, pieces if value is None else value, value is None) for name, pieces, _, value in rows
        ]
        if any(bar.is_open for bar in bars):
            sentence += f" {self.words('open_bars')}"
        return Section(
            self.words("pieces_per_fall"),
            sentence if self.totals.falls else self.words("no_falls", pieces=self.totals.pieces),
            self._table(("when", "pieces", "falls", "pieces_per_fall"), rows),
            bars if self.totals.falls else (),
        )

    def _levels(self) -> Section:
        *falls, unknown = self.totals.topples_by_level
        rows: list[Sequence[Value]] = [
            (self.words("level_number", level=level), pieces, fell)
            for level, pieces, fell in zip(LEVELS, self.totals.pieces_by_level, falls, strict=True)
        ]
        rows += [(self.words("unknown_level"), None, unknown), (self.words("bumps"), None, self.totals.bumps)]
        worst = [str(level) for level, fell in zip(LEVELS, falls, strict=True) if fell == max(falls)]
        key = "levels_none" if not any(falls) else "levels_one" if len(worst) == 1 else "levels_several"
        if sum(falls) == 1:
            key = "levels_only_fall" if self.totals.falls == 1 else "levels_only_known"
        return Section(
            self.words("falls_by_level"),
            self.words(key, levels=worst, level=int(worst[0]), falls=max(falls)),
            self._table(("where", "pieces", "falls"), rows),
            [Bar(str(level), fell) for level, fell in zip(LEVELS, falls, strict=True)] if any(falls) else (),
        )

    def _sentence(self, key: str, overall: float | None, change: Trend | None, scale: float = 1) -> str:
        opening = self.words(f"{key}_overall", value=shown(overall, self.lang))
        return f"{opening} {in_words(self.words, key, change, scale)}"

    def _table(self, headings: Sequence[str], rows: Sequence[Sequence[Value]]) -> Grid:
        return Grid([self.words(heading) for heading in headings], rows)


def _game(play: Play) -> str:
    return play.game_id
