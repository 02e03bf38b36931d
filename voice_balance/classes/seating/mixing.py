"""A proposal for the tables: it brings together those who have met least, and changes who starts."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from math import ceil

from voice_balance.rules.setup import MIN_PLAYERS

Tables = tuple[tuple[str, ...], ...]
"""Pupils' ids, the starter of each table first."""


def propose(present: Sequence[str], size: int, earlier: Sequence[Tables]) -> Tables:
    """As even as can be. In pairs, an odd pupil makes a three."""
    count = min(ceil(len(present) / size), len(present) // MIN_PLAYERS)
    bounds = [ceil(len(present) * index / count) for index in range(count + 1)]
    tables = [list(present[start:end]) for start, end in pairwise(bounds)]
    past = [table for seating in earlier for table in seating if table]
    _mix(tables, Counter(frozenset(pair) for table in past for pair in combinations(table, 2)))
    last_start = {table[0]: when for when, table in enumerate(past)}
    return tuple(tuple(sorted(table, key=lambda pupil: last_start.get(pupil, -1))) for table in tables)


def _mix(tables: list[list[str]], met: Counter[frozenset[str]]) -> None:
    """Swaps pupils between tables for as long as that parts old partners."""

    def staleness(table: list[str]) -> int:
        return sum(met[frozenset(pair)] ** 2 for pair in combinations(table, 2))

    improved = True
    while improved:
        improved = False
        for one, other in combinations(tables, 2):
            for here, there in product(range(len(one)), range(len(other))):
                if not (before := staleness(one) + staleness(other)):
                    break
                one[here], other[there] = other[there], one[here]
                if staleness(one) + staleness(other) < before:
                    improved = True
                else:
                    one[here], other[there] = other[there], one[here]
