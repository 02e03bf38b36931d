"""A lesson as its teacher meets it through the pages: it is where she left it, and says what happened."""

import re
from contextlib import ExitStack
from html import unescape

import pytest

from tests.support.classroom import eventually, remotes, stalled
from tests.support.running import PATIENCE_SECONDS
from tests.support.school import Computer
from tests.support.tablet_school import School
from voice_balance.classes.seating import arrangement
from voice_balance.classroom import lesson
from voice_balance.classroom.plan import FILE_NAME, Station
from voice_balance.store import saved
from voice_balance.web.tablets import network

BOX = ["red", "yellow", "green", "blue"]


@pytest.fixture
def school(tmp_path, monkeypatch):
    """Ann, Bob and Cara sit at table 1; Dan, Eve and Fred at table 2."""
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.1"])
    monkeypatch.setattr("voice_balance.web.lesson_servers.SECONDS_TO_TELL_TABLETS", 0)
    monkeypatch.setattr(lesson, "SECONDS_TO_OBEY", PATIENCE_SECONDS)
    with ExitStack() as stack:
        yield School(tmp_path, stack, serving=False)


@pytest.fixture
def other_class(school):
    other = Computer(school.computer.folder, ["Zoe", "Yuri"], "4A")
    other.seat()
    return f"/class/{other.school_class.id}"


def seen(tables):
    scenes = {number: table.ping().scene for number, table in tables.items()}
    return {number: (*scene.naming.players, *scene.game.board.stacks) for number, scene in scenes.items()}


def notice(page):
    return re.search('class="notice" role="status"[^>]*>([^<]+)', page)[1]


def games(school):
    return school.computer.read(lambda db: db.execute("SELECT count(*) FROM games").fetchone()[0])


def class_form(school, **changes):
    here = [pupil.id for pupil in school.computer.pupils]
    return {"here": here, "size": 3, "minutes": "", "rounds": 2, "mode": "scored", "colours": BOX} | changes


def choose_by_hand(school, **tables):
    fields = {f"{school.computer.pupil(name).id}-table": number for name, number in tables.items()}
    school.press(f"{school.root}/seats", **fields)


@pytest.mark.parametrize("is_ended", [False, True])
def test_resuming_opens_each_tables_own_game_after_the_seats_were_changed(school, is_ended):
    tables = school.serve()
    tables[1].enter("C3")
    tables[2].enter("A1", "end the game", "yes")
    before = seen(tables)
    school.press(f"{school.root}/rotate")
    if is_ended:
        school.press("/room/end")
    school.kill_and_restart()
    assert "Resume all tables" in school.teacher.get(school.root).text
    assert seen(school.serve(resume="true")) == before
    assert games(school) == 2


def test_resuming_opens_the_game_that_began_after_a_player_left(school):
    school.serve()[1].enter("C3", "Bob has left", "new game", "yes", "A1")
    school.kill_and_restart()
    assert seen(school.serve(resume="true"))[1] == ("Ann", "Cara", "A1")


def test_after_an_ended_lesson_a_table_with_nothing_to_finish_starts_anew(school):
    tables = school.serve()
    tables[1].enter("C3")
    tables[2].enter("A1", "end the game", "yes")
    school.press("/room/all", order="pause")
    school.press("/room/end")
    tables = school.serve(resume="true")
    assert seen(tables) == {1: ("Ann", "Bob", "Cara", "C3"), 2: ("Dan", "Eve", "Fred")}
    assert not tables[1].snapshot().conversation.paused


def test_a_table_whose_game_has_ended_goes_on_with_its_latest_unfinished_one(school):
    school.serve()[1].enter("C3")
    (older,) = school.computer.read(saved.listed)
    choose_by_hand(school, Ann=1, Bob=1, Cara=2, Dan=2, Eve=2, Fred=2)
    school.serve(instead_of=older.class_id)[1].enter("red A1")
    school.press(f"/games/{older.id}/resume", table=1)
    school.press("/room/all", order="stop")
    school.press("/room/end")
    said = notice(school.press(f"{school.root}/serve", resume="true"))
    assert said == "Table 2: a new game has begun, since there was none to go on with."
    assert seen(remotes(school.room))[1] == ("Ann", "Bob", "A1")


def test_a_restart_keeps_the_teachers_pause_and_a_tables_own(school):
    school.serve()
    school.press("/room/all", order="pause")
    school.kill_and_restart()
    assert all(table.ping().conversation.paused for table in school.serve(resume="true").values())
    assert school.tablet(table=1).post("/type", data={"text": "C3"}).is_error
    school.press("/room/all", order="go_on")
    remotes(school.room)[2].enter("pause")
    school.kill_and_restart()
    assert [table.ping().conversation.paused for table in school.serve(resume="true").values()] == [
        False,
        True,
    ]


def test_a_restart_keeps_a_fall_that_waits_for_its_culprit_and_the_order_behind_it(school):
    school.serve()[1].enter("C3", "C2", "it fell")
    school.press("/room/all", order="stop")
    school.kill_and_restart()
    table = school.serve(resume="true")[1]
    assert "Who toppled it?" in table.ping().scene.text
    table.enter("Cara")
    eventually(lambda: table.snapshot().scene.game.over)
    assert table.snapshot().scene.game.scores == (0, 3, -10)


@pytest.mark.parametrize("role", ["table", "pupil"])
def test_a_restart_keeps_a_tablets_look(school, role):
    school.serve()
    tablet = school.tablet(**{role: 1 if role == "table" else school.computer.pupil("Ann").id})
    tablet.post("/look", data={"scheme": "black", "size": 300, "digit_keys": "false"})
    look = r'data-scheme="\w+" data-size="\d+"|data-digit-keys[^ >]*'
    before = re.findall(look, tablet.get("/").text)
    school.kill_and_restart()
    school.serve(resume="true")
    assert re.findall(look, tablet.get("/").text) == before
    assert before[0] == 'data-scheme="black" data-size="300"'
    assert 'data-scheme="white"' in school.teacher.get("/room").text


def test_a_put_aside_game_goes_on_at_its_table_under_pause_all(school):
    tables = school.serve()
    tables[2].enter("C3", "put the game aside")
    (game,) = school.computer.read(saved.listed)
    overview = school.press("/room/all", order="pause")
    assert (notice(overview)[:21], f"/games/{game.id}/resume" in overview) == ("All tables are paused", True)
    school.press(f"/games/{game.id}/resume")
    assert seen(tables)[2] == ("Dan", "Eve", "Fred", "C3")
    assert tables[2].snapshot().conversation.paused
    assert school.room.host.ping().scene.game is None


def test_a_saved_game_takes_the_place_of_one_under_way_only_when_a_table_is_chosen(school):
    tables = school.serve()
    tables[1].enter("C3")
    (game,) = school.computer.read(saved.listed)
    tables[1].enter("new game", "yes", "A1")
    assert "At which table?" in school.press(f"/games/{game.id}/resume")
    assert seen(tables)[1][-1] == "A1"
    school.press(f"/games/{game.id}/resume", table=1)
    assert seen(tables)[1][-1] == "C3"
    assert len(school.computer.read(saved.waiting, game.class_id)) == 2


def test_games_to_finish_name_their_tables_and_leave_out_those_in_play(school):
    tables = school.serve()
    tables[1].enter("C3")
    tables[2].enter("C3", "put the game aside")
    assert re.findall(r"<h3>(Table \d), ", school.teacher.get(school.root).text) == ["Table 2"]


def test_a_paused_table_with_no_microphone_does_not_offer_to_listen(school):
    school.serve()
    school.press("/room/all", order="pause")
    page = school.tablet(table=1).get("/").text
    assert ("End the pause<" in page, "Listen<" in page) == (True, False)


def test_every_way_to_a_table_opens_its_running_game(school):
    school.serve()[1].enter("C3")
    (game,) = school.computer.read(saved.listed)
    ways = (f"{school.root}/play/1", f"/games/{game.id}/resume", "/room/table/1")
    assert len({school.teacher.post(way).headers["location"] for way in ways}) == 1
    assert school.teacher.post("/play").headers["location"] == "/room"
    assert (games(school), school.room.host.ping().scene.kind) == (2, "home")


def test_with_no_lesson_play_at_a_table_goes_on_with_its_game_until_a_new_one_is_asked_for(school):
    play = f"{school.root}/play/2"
    school.press(play)
    school.room.host.enter("C3", "Eve has left", "new game", "yes", "A1")
    for _ in range(2):
        school.press(play)
        assert seen({2: school.room.host})[2] == ("Dan", "Fred", "A1")
        school.kill_and_restart()
    assert "New game at table 2" in school.teacher.get(school.root).text
    school.press(play, anew="true")
    assert (seen({2: school.room.host})[2], games(school)) == (("Dan", "Eve", "Fred"), 3)


def test_new_games_are_asked_about_while_others_are_under_way(school):
    school.serve()[1].enter("C3")
    assert "Start new games?" in school.press(f"{school.root}/serve")
    assert school.pieces() == [1, 0]
    school.serve(instead_of=school.computer.school_class.id)
    assert school.pieces() == [0, 0]


def test_another_class_is_asked_about_and_never_shown_on_the_first_ones_tablets(school, other_class):
    class_id = school.computer.school_class.id
    school.serve()[1].enter("C3")
    tablet = school.tablet(table=1)
    assert "3B's lesson hasn't ended" in unescape(school.press(f"{other_class}/serve"))
    assert "Another class" in school.press(f"{other_class}/play/1")
    assert "Ann" in tablet.get("/").text

    assert "The network is off" in school.press(f"{other_class}/serve", instead_of=class_id)
    remotes(school.room)
    assert "Allow for this class" in school.press("/room/tablets/network", on="true")
    assert "added for another class" in school.teacher.get("/room").text
    for answer in (tablet.get("/"), tablet.get("/events"), tablet.post("/type", data={"text": "C3"})):
        assert (answer.status_code, "Zoe" in answer.text) == (503, False)
    school.press("/room/tablets/admit", tablet=school.room.plan.now.tablets[0].id)
    assert "Zoe" in tablet.get("/").text

    school.press("/room/end")
    assert seen(school.serve(resume="true"))[1][-1] == "C3"


def test_the_overview_says_which_game_has_not_ended(school):
    tables = school.serve()
    tables[2].enter("C3", "it fell")
    page = school.press("/room/all", order="stop")
    assert (
        notice(page)
        == "Table 1: the game has ended. Table 2: not yet. First they must say whose fall it was."
    )
    assert 'Still to be done here: "End all games now".' in page
    tables[2].enter("nobody")
    eventually(lambda: "Still to be done" not in school.teacher.get("/room").text)
    assert notice(school.press("/room/all", order="stop")).startswith("All games have ended")


def test_a_table_that_is_stuck_or_has_stopped_is_named_and_obeys_later(school, monkeypatch):
    monkeypatch.setattr(lesson, "SECONDS_TO_OBEY", 0)
    tables = school.serve()
    school.room.lesson.tables[2].stop()
    school.room.lesson.tables[2].wait(None)
    with stalled(tables[1]):
        said = notice(school.press("/room/all", order="last_round"))
    assert re.match(r"Table 1: no answer yet\..* Table 2: not yet\..*Resume all tables", said)
    assert all(table.ping().scene.game.last_round for table in school.serve(resume="true").values())


def test_five_more_minutes_go_only_to_games_that_are_timed(school):
    tables = school.serve()
    tables[1].enter("C3", "ten minutes left", "pause")
    said = notice(school.press("/room/all", order="more_minutes"))
    assert said == "Table 1: five more minutes to play. Table 2: the game has no time limit, and stays so."
    assert tables[1].ping().scene.seconds_left > 600
    assert tables[2].ping().scene.seconds_left is None


def test_a_childs_undo_leaves_the_last_round_and_the_teacher_can_take_it_back(school):
    table = school.serve()[1]
    table.enter("C3", "C2")
    school.press("/room/all", order="last_round")
    table.enter("undo")
    school.kill_and_restart()
    table = school.serve(resume="true")[1]
    assert (school.pieces()[0], table.ping().scene.game.last_round) == (1, True)
    assert 'Table 1: take back "Last round for all"' in unescape(school.teacher.get("/room").text)
    assert "Table 1: take back" not in school.press("/room/table/1/take_back")
    assert (school.pieces()[0], table.ping().scene.game.last_round) == (1, False)


def test_a_pupils_board_follows_them_to_the_table_that_they_have_not_left(school):
    tables = school.serve()
    board = school.tablet(pupil=school.computer.pupil("Bob").id)
    tables[1].enter("C3", "Bob has left")
    tables[2].enter("Bob joins with blue")
    eventually(lambda: "Dan" in board.get("/").text)


@pytest.mark.parametrize("button", ["serve", "play/1", "read", "rotate", "choose"])
def test_minutes_that_were_typed_are_kept_whatever_is_pressed(school, button):
    assert not school.teacher.post(f"{school.root}/{button}", data=class_form(school, minutes=17)).is_error
    assert school.computer.read(arrangement.load, school.computer.school_class.id).arrangement.minutes == 17


def test_no_game_starts_with_seats_that_the_teacher_has_not_seen(school):
    form = class_form(school)
    page = school.press(f"{school.root}/serve", **form | {"here": form["here"][1:]})
    assert ("seated anew" in notice(page), school.room.lesson) == (True, None)
    assert "Ann" not in str(school.computer.tables)


def test_seats_made_by_hand_outlast_an_absence_new_minutes_and_a_change_of_seats(school):
    choose_by_hand(school, Ann=2, Bob=1, Cara=2, Dan=1, Eve=2, Fred=2)
    chosen, form = school.computer.tables, class_form(school, minutes=10)
    school.press(f"{school.root}/seat", **form | {"here": form["here"][1:]})
    assert school.computer.tables == [["Bob", "Dan"], ["Cara", "Eve", "Fred"]]
    school.press(f"{school.root}/seat", **form)
    assert school.computer.tables == chosen
    assert "Back to the seats I chose" in school.press(f"{school.root}/rotate", **form)
    assert school.computer.tables != chosen
    school.press(f"{school.root}/chosen", **form)
    assert school.computer.tables == chosen


def test_saving_one_device_loses_no_other(school):
    school.serve()
    page = school.teacher.get("/room/sound").text
    shown = dict(re.findall(r'name="was\.([^"]+)" value="([^"]*)"', page))
    form = shown | {f"was.{name}": value for name, value in shown.items()}
    school.tablet(table=2)
    school.press("/room/sound/devices", **form | {"1-loudspeaker": "Horn"})
    assert school.room.plan.now.stations == {1: Station(loudspeaker="Horn")}
    assert school.room.plan.now.tablet_at(2)
    assert "Tables 1 and 2 have the same" in school.press(
        "/room/sound/devices", **form | {"2-microphone": ""}
    )
    assert school.room.plan.now.stations == {1: Station(loudspeaker="Horn")}


def test_the_stored_lesson_holds_no_name(school):
    tables = school.serve()
    school.tablet(pupil=school.computer.pupil("Bob").id)
    tables[1].enter("C3", "Zelda joins with blue", "it fell")
    school.press("/room/all", order="stop")
    stored = (school.computer.folder / FILE_NAME).read_text()
    stored += school.computer.read(lambda db: str([*map(tuple, db.execute("SELECT * FROM notes"))]))
    assert "topple" in stored
    assert not [name for name in (*school.computer.names, "Zelda") if name in stored]
