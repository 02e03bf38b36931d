"""With nobody at the keyboard, the round ends true."""

import pytest

from tests.support.rounds import Room, Round

CALM = Room(lost=0.05, unclear=0.03, doubtful=0.1, confused=0.02, voices_known=0.7, misheard_rolls=0.01)
LOUD = Room(lost=0.15, unclear=0.07, doubtful=0.15, confused=0.05, voices_known=0, misheard_rolls=0.03)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(("room", "least_true"), [(CALM, 5), (LOUD, 4)])
def test_rounds_end_true_and_with_no_false_piece(lang, room, least_true):
    """Not all can: a round's last move may be lost, with no next one to show it."""
    rounds = [Round(lang, room, seed).play() for seed in range(6)]
    for each in rounds:
        assert not each.false_pieces, "\n".join(each.transcript)
    assert sum(each.is_true for each in rounds) >= least_true
