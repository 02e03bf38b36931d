from tests.support.kills import kills


def test_each_announced_move_outlives_a_kill_and_none_is_there_twice(folder):
    results = list(kills(folder, count=8, seed=6))
    assert [kill for kill in results if not kill.is_harmless] == []
    assert sum(kill.announced for kill in results) > 20
