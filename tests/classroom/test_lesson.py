from contextlib import closing

import pytest

from tests.support.classroom import classroom, eventually, give_tablet, seated_class, start
from tests.support.school import Computer
from voice_balance.classes.seating import arrangement
from voice_balance.classroom.glance import glance
from voice_balance.classroom.plan import FILE_NAME, Station, load_plan
from voice_balance.errors import UserError
from voice_balance.rules.setup import Terms
from voice_balance.store import erasure, saved
from voice_balance.store.games import GameStore
from voice_balance.store.settings import load_settings


@pytest.fixture
def computer(tmp_path):
    return seated_class(tmp_path, 3)


@pytest.fixture
def room(tmp_path):
    with classroom(tmp_path) as room:
        yield room


def boards(tables):
    return [table.ping().scene.game.board.pieces for table in tables.values()]


def seen(room, number):
    return glance(room, room.lesson, room.lesson.tables[number], "en")


def test_each_table_plays_its_own_game_into_the_classs_records(computer, room):
    tables = start(room, computer)
    assert [table.snapshot().scene.naming.players[0] for table in tables.values()] == ["Ann", "Dan", "Gina"]
    tables[1].enter("C3", "C2")
    tables[3].enter("A1")
    assert boards(tables) == [2, 0, 1]
    assert len(computer.read(saved.listed, computer.school_class.id)) == 2


def test_a_lesson_that_was_broken_off_is_resumed_at_every_table(computer, tmp_path):
    with classroom(tmp_path) as room:
        tables = start(room, computer)
        tables[1].enter("C3")
        tables[2].enter("C3", "B3")
    assert load_plan(tmp_path).lesson == computer.school_class.id
    with classroom(tmp_path) as room:
        assert boards(start(room, computer, resume=True)) == [1, 2, 0]
        assert boards(start(room, computer)) == [0, 0, 0]
        room.end()
    assert load_plan(tmp_path).lesson is None
    assert len(computer.read(saved.waiting, computer.school_class.id)) == 2


def test_resuming_never_revives_a_game_that_was_left_for_a_new_one(computer, room):
    for table in start(room, computer).values():
        table.enter("C3", "C2", "C4")
    tables = start(room, computer)
    tables[1].enter("C3", "end the game", "yes")
    tables[3].enter("C3")
    room.close()
    tables = start(room, computer, resume=True)
    assert [table.ping().scene.game.over for table in tables.values()] == [True, False, False]
    assert boards(tables)[1:] == [0, 1]


def test_a_stopped_table_goes_on_with_its_own_game_though_the_class_was_seated_anew(computer, room):
    start(room, computer)[2].enter("C3")
    computer.write(arrangement.rotate, computer.school_class.id)
    room.lesson.tables[2].stop()
    room.lesson.tables[2].wait(None)
    assert start(room, computer, resume=True)[2].ping().scene.naming.players[0] == "Dan"


def test_a_table_is_never_offered_another_tables_players(computer, room):
    tables = start(room, computer)
    tables[2].enter("C3", "new game", "yes")
    tables[1].enter("C3")
    tables[2].change_settings({"lang": "ru"})
    assert "Ann" not in tables[2].enter("как в прошлый раз")


def test_an_order_waits_for_the_answer_to_who_toppled_it(computer, room):
    table = start(room, computer)[1]
    table.enter("C3", "C2", "it fell")
    room.lesson.order("stop")
    table.enter("Ann")
    eventually(lambda: table.snapshot().scene.game.over)
    assert table.snapshot().scene.game.scores[0] < 0


@pytest.mark.parametrize("order", ["bell", "more_minutes"])
def test_an_order_leaves_an_open_question_standing(tmp_path, room, order):
    tables = start(room, seated_class(tmp_path, 2, minutes=10))
    tables[1].enter("C3", "C2", "C4", "Cara toppled it", "Ann toppled it")
    tables[2].enter("level four north-east")
    asked = [table.ping().scene.text for table in tables.values()]
    assert room.lesson.order(order) == {1: "after_answer", 2: "after_answer"}
    assert all(asked) and [table.ping().scene.text for table in tables.values()] == asked
    tables[1].enter("yes")
    tables[2].enter("two")
    eventually(lambda: all(table.snapshot().scene.history.last_order for table in tables.values()))
    assert (tables[1].snapshot().scene.game.scores[0], boards(tables)[1]) == (-10, 1)


def test_a_pupil_who_joins_late_is_in_the_next_games(tmp_path, room):
    computer = seated_class(tmp_path, 2)
    present = [pupil.id for pupil in computer.pupils if pupil.spoken != "Fred"]
    computer.write(arrangement.seat, computer.school_class.id, present, {})
    before = computer.tables
    start(room, computer)[1].enter("Fred joins with pink")
    eventually(lambda: "Fred" in computer.tables[0])
    assert [set(table) - {"Fred"} for table in computer.tables] == [set(table) for table in before]
    assert "Fred" in start(room, computer)[1].ping().scene.naming.players


def test_a_table_takes_over_the_game_that_the_computer_itself_was_playing(computer, room):
    room.host.start_game(*computer.read(arrangement.game_at, computer.school_class.id, 2, Terms()))
    room.host.enter("C3")
    assert boards(start(room, computer, resume=True)) == [0, 1, 0]


def test_a_table_that_cannot_open_stops_no_other_and_is_resumed_later(computer, room, tmp_path):
    start(room, computer)[2].enter("C3")
    room.close()
    with closing(GameStore(tmp_path, print)) as another_copy:
        another_copy.resume(computer.read(saved.waiting, computer.school_class.id)[0].id)
        tables = start(room, computer, resume=True)
        eventually(lambda: not seen(room, 2).is_running)
        assert seen(room, 2).troubles
        tables[1].enter("C3", "C2")
    assert boards(start(room, computer, resume=True)) == [2, 1, 0]


def test_the_teacher_pauses_all_and_calls_the_last_round(computer, room):
    tables = start(room, computer)
    room.lesson.order("pause")
    assert all(table.ping().conversation.paused for table in tables.values())
    room.lesson.order("last_round")
    assert all(table.ping().scene.game.last_round for table in tables.values())


def test_the_bell_needs_no_childs_yes_and_lets_a_lap_be_finished(computer, room):
    tables = start(room, computer)
    tables[1].enter("A3", "B3", "D3", "E3", "C2", "C3")
    tables[2].enter("C3")
    tables[3].enter("C3", "C2", "C4")  # A tie goes on.
    for order, over in (("bell", [True, False, False]), ("bell", [True, False, False]), ("stop", [True] * 3)):
        room.lesson.order(order)
        assert [table.ping().scene.game.over for table in tables.values()] == over


def test_a_glance_gives_the_turn_the_scores_the_time_and_an_open_question(tmp_path, room):
    start(room, seated_class(tmp_path, 2, minutes=20))[2].enter("C3", "level four north-east")
    view = seen(room, 2)
    assert (view.state, view.length) == ("Turn: Eve.", "20 minutes left.")
    assert view.scores == (("Dan", 0), ("Eve", 0), ("Fred", 0))
    assert [trouble[:13] for trouble in view.troubles] == ["No microphone", "Waiting for a"]


def test_time_runs_at_a_table(tmp_path, room):
    table = start(room, seated_class(tmp_path, 1, minutes=1))[1]
    table.enter("C3")
    eventually(lambda: table.snapshot().scene.seconds_left < 60)


def test_what_a_table_changes_is_its_own_and_what_the_teacher_changes_is_everyones(computer, room, tmp_path):
    tables = start(room, computer)
    tables[1].enter("slower")
    assert (tables[1].snapshot().settings.rate, load_settings(tmp_path)[0].rate) == (0.85, 1)
    room.host.change_settings({"lang": "ru"})
    eventually(lambda: all(table.snapshot().lang == "ru" for table in tables.values()))
    assert [table.snapshot().settings.rate for table in tables.values()] == [0.85, 1, 1]


def test_quit_at_a_table_only_pauses_it(computer, room):
    table = start(room, computer)[1]
    table.enter("quit")
    assert table.ping().conversation.paused


def test_an_erased_pupils_name_leaves_the_open_game(computer, room, tmp_path):
    table = start(room, computer)[1]
    table.enter("C3")
    erasure.erase(tmp_path, [computer.pupil("Bob").id])
    eventually(lambda: "Bob" not in table.snapshot().scene.naming.players)
    assert "Bob" not in table.enter("repeat") + table.enter("score")
    assert table.snapshot().scene.game.board.pieces == 1


def test_devices_are_remembered_and_no_two_tables_share_a_microphone(computer, room, tmp_path):
    start(room, computer)
    room.plan.change(gains={2: 6})
    give_tablet(room, 2)
    room.give_stations({3: Station(microphone="Jack")})
    assert (sorted(room.plan.now.stations), room.plan.now.gains) == ([1, 3], {})
    room.give_stations({3: None})
    room.give_stations({1: Station(microphone="USB")})
    room.give_stations({2: Station(microphone="USB")})
    plan = load_plan(tmp_path)
    assert (plan.stations, plan.tablets) == ({2: Station(microphone="USB")}, ())


def test_a_broken_plan_is_an_empty_one(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b'{"stations": {"1": ')
    assert load_plan(tmp_path).stations == {1: Station()}


def test_a_class_must_be_seated(tmp_path, room):
    with pytest.raises(UserError, match="not_seated"):
        start(room, Computer(tmp_path))


def test_the_teacher_sees_whose_piece_is_not_recorded(computer, room):
    table = start(room, computer)[1]
    table.enter("yellow C3", "yellow C3")
    table.ping()
    assert "Ann placed a piece in round 1 that is not recorded." in seen(room, 1).troubles
