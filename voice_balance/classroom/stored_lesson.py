"""A class's lesson as it is stored: which game is at which table. It holds ids, and no names."""

from collections.abc import Collection, Mapping
from typing import Literal, Self

from voice_balance.game.orders import GameOrder
from voice_balance.store.model import Stored

Order = Literal["pause", "go_on"] | GameOrder

Games = Mapping[int, str | None]
"""By table, the id of its game. None stands for a new game of those who are seated there."""


class StoredTable(Stored):
    """`game` stays the table's when it ends or is put aside, until another begins there.

    `orders` are the teacher's, until they have been carried out.
    """

    game: str | None = None
    paused: bool = False
    orders: tuple[Order, ...] = ()


class StoredLesson(Stored):
    """`paused` is the teacher's "Pause all". `played_at` has each game's table, for earlier games too."""

    tables: Mapping[int, StoredTable] = {}
    played_at: Mapping[str, int] = {}
    paused: bool = False

    @property
    def games(self) -> Games:
        return {number: table.game for number, table in self.tables.items()}

    def table_with(self, game_id: str) -> int | None:
        return next((number for number, table in self.tables.items() if table.game == game_id), None)

    def with_table(self, number: int, **changes: object) -> Self:
        table = self.tables.get(number, StoredTable()).model_copy(update=changes)
        return self.model_copy(update={"tables": {**self.tables, number: table}})

    def with_game(self, number: int, game_id: str) -> Self:
        played_at = {**self.played_at, game_id: number}
        return self.with_table(number, game=game_id).model_copy(update={"played_at": played_at})

    def with_games(self, games: Games) -> Self:
        """With these tables and no others."""
        kept = {number: self.tables.get(number, StoredTable()) for number in sorted(games)}
        lesson = self.model_copy(update={"tables": kept})
        for number, game_id in games.items():
            lesson = lesson.with_game(number, game_id) if game_id else lesson.with_table(number, game=None)
        return lesson

    def ordered(self, order: Order, numbers: Collection[int]) -> Self:
        is_paused = order == "pause" or (self.paused and order != "go_on")
        lesson = self.model_copy(update={"paused": is_paused})
        for number in numbers:
            lesson = lesson.with_table(number, orders=(*self.tables[number].orders, order))
        return lesson

    def without_order(self, number: int, order: Order) -> Self:
        orders = list(self.tables[number].orders)
        if order in orders:
            orders.remove(order)
        return self.with_table(number, orders=tuple(orders))

    def ended(self) -> Self:
        """The games wait at their tables for another day. Pauses and orders are over."""
        return type(self)(played_at=self.played_at).with_games(self.games)

    def remembering(self, game_ids: Collection[str]) -> Self:
        """Of earlier games, only these."""
        kept = {game_id: number for game_id, number in self.played_at.items() if game_id in game_ids}
        return self.model_copy(update={"played_at": kept})
