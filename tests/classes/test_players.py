"""A pupil is the same pupil, however they came to the table."""

from dataclasses import replace

import pytest

from tests.support.class_table import class_table
from tests.support.school import Computer
from voice_balance.classes import players, twins
from voice_balance.classes.errors import ClassError
from voice_balance.classes.exchange import last_deed
from voice_balance.classes.seating import arrangement
from voice_balance.classes.seating.chosen import Wish, arrange
from voice_balance.reports.report import report
from voice_balance.rules.board import COLOURS
from voice_balance.settings import Settings
from voice_balance.store import database, saved

CLASS = ("Ann Lee", "Bob Ray", "Cara Fox", "Ivy Moss", "Daniel Blue")
A_LAP = ("A1", "A2", "A3", "A4")


@pytest.fixture
def here(tmp_path):
    return Computer(tmp_path / "here", CLASS, "3B")


def join(table, name):
    table.seat("Ann", "Bob", "Cara")
    table.say(f"{name} joins with blue", *A_LAP)


def questions(computer):
    unclear = computer.read(players.unclear, computer.school_class.id)
    return [
        (each.name, [pupil.name for pupil in computer.pupils if pupil.id in each.likely]) for each in unclear
    ]


def answer(computer, choice):
    [asked] = computer.read(players.unclear, computer.school_class.id)
    players.answer(computer.folder, {(asked.game.id, asked.player): choice})


@pytest.mark.parametrize("name", ["Ivy", "ivy", "Ivy Moss"])
def test_one_who_joins_is_the_pupil_at_once_and_the_table_is_not_disturbed(here, name):
    here.edit("Ivy", patience="3")
    with class_table(here) as table:
        table.seat("Ann", "Bob", "Cara")
        table.say(f"{name} joins with blue", *A_LAP[:3], "it fell")
        before = table.scene
        table.lobby.follow_class_list()
        table.session.retune()
        assert (table.scene.text, table.scene.naming.players) == (before.text, before.naming.players)
        assert table.session.conversation.settings.patience == 3
        table.say("cancel", "A4")
    assert (here.games_of("Ivy"), questions(here)) == (1, [])


def test_players_who_are_entered_by_name_play_in_their_class(here):
    with class_table(here) as table:
        table.enter("Bob:red,Ivy:blue")
        table.say("A1", "A2")
    assert (here.games_of("Bob"), here.games_of("Ivy"), here.games_of("Ann")) == (1, 1, 0)


def test_names_that_two_classes_have_are_asked_about_except_in_a_lesson(here):
    other = Computer(here.folder, ("Bob Hill", "Ivy Stone"), "4A")
    with class_table(here) as table:
        table.enter("Bob:red,Ivy:blue")
        table.say("A1", "A2")
    assert (here.games_of("Ivy"), other.games_of("Ivy")) == (0, 0)
    assert questions(other) == [("Bob", ["Bob Hill"]), ("Ivy", ["Ivy Stone"])]
    first = other.read(players.unclear, other.school_class.id)[0]
    players.answer(here.folder, {(first.game.id, 0): other.pupil("Bob").id})
    assert (questions(here), questions(other), other.games_of("Bob")) == ([], [("Ivy", ["Ivy Stone"])], 1)
    with class_table(here, own_settings=Settings()) as table:
        table.seat("Ann", "Cara")
        table.enter("Bob:red,Ivy:blue")
        table.say("A1", "A2")
    assert here.games_of("Ivy") == 1


def test_one_common_name_does_not_make_a_game_the_classs(here):
    with class_table(here) as table:
        table.enter("Ann:red,Mum:blue,Dad:green")
        table.say("A1")
    assert (here.games_of("Ann"), questions(here)) == (0, [])


@pytest.mark.parametrize(
    ("name", "likely"),
    [("Ivy", ["Ivy Moss", "Ivy Stone"]), ("Dan", ["Daniel Blue"]), ("Moss", ["Ivy Moss"]), ("Zoe", [])],
)
def test_an_unclear_name_is_asked_about_and_the_answer_outlasts_further_play(here, name, likely):
    here.enrol("Ivy Stone")
    with class_table(here) as table:
        join(table, name)
        assert questions(here) == [(name, likely)]
        assert "isn't clear who played" in report(here.progress(), "en").summary
        answer(here, here.pupil("Stone").id)
        table.say("B1", "the window is north")
        table.lobby.follow_class_list()
        assert table.scene.naming.players[3] == "Ivy Stone"
    assert (here.games_of("Stone"), here.games_of("Moss"), questions(here)) == (1, 0, [])


def test_a_russian_short_name_is_suggested(tmp_path):
    here = Computer(tmp_path, ("Петров Борис", "Орлова Вера", "Ким Лев", "Иванова Анна"))
    with class_table(here, "ru") as table:
        table.seat("Борис", "Вера", "Лев")
        table.say("Аня играет синим")
    assert questions(here) == [("Аня", ["Иванова Анна"])]


def test_a_guest_is_asked_about_once(here):
    with class_table(here) as table:
        join(table, "Zoe")
        answer(here, players.GUEST)
        table.lobby.follow_class_list()
        table.say("new game", "yes", "A1")
    assert (len(here.games), questions(here)) == (2, [])


def test_a_pupil_renamed_to_a_classmate_is_asked_about(here):
    with class_table(here) as table:
        table.seat("Ann", "Bob")
        table.say("A1", "A2", "rename Bob to Ivy")
    assert (here.games_of("Bob"), questions(here)) == (1, [("Ivy", ["Ivy Moss"])])
    answer(here, here.pupil("Ivy").id)
    assert (here.games_of("Bob"), here.games_of("Ivy"), questions(here)) == (0, 1, [])


def test_an_answer_that_cannot_be_true_changes_nothing(here):
    other = Computer(here.folder, ("Zoe Hill",), "4A")
    with class_table(here) as table:
        join(table, "Zoe")
    before = here.dump()
    for pupil, reason in ((here.pupil("Ann"), "plays_twice"), (other.pupil("Zoe"), "one_class_a_game")):
        with pytest.raises(ClassError, match=reason):
            answer(here, pupil.id)
    assert here.dump() == before


def test_an_answer_travels_in_the_class_file(here, tmp_path):
    with class_table(here) as table:
        join(table, "Dan")
    there, unanswered = Computer(tmp_path / "there", (), "3B"), here.export()
    there.merge(unanswered)
    answer(here, here.pupil("Daniel").id)
    assert there.merge(here.export()).games == {"named": 1}
    assert there.merge(unanswered).games == {"known": 1}
    assert (there.games_of("Daniel"), questions(there)) == (1, [])


def test_games_that_an_older_program_left_unlinked_are_mended(here, tmp_path):
    joined, entered = here.add_game(), here.add_game()
    here.unlink(joined, "Ivy")
    here.unlink(entered, "Ann", "Bob", "Cara", "Ivy")
    there = Computer(tmp_path / "there", (), "3B")
    there.merge(here.export())
    assert (here.games_of("Ivy"), there.games_of("Ivy")) == (0, 1)
    here.write(lambda db: db.execute("PRAGMA user_version = 2"))
    assert here.games_of("Ivy") == 2
    assert here.write(database.format_of) == database.FORMAT
    assert here.read(saved.load, entered.id) == entered


def test_two_records_of_one_child_are_joined_on_every_computer_and_can_be_parted(here, tmp_path):
    here.enrol("Anne Leigh")
    here.edit("Anne", rate="2", spoken="Annie")
    wishes = [Wish(pupil, 1 + place // 3) for place, pupil in enumerate(here.pupils)]
    here.write(arrangement.keep_chosen, here.school_class.id, arrange(wishes, COLOURS))
    with class_table(here) as table:
        for name in ("Ann", "Annie"):
            table.seat(name, "Bob")
            table.say("A1")
    here.add_drill("Annie")
    there, apart = Computer(tmp_path / "there", (), "3B"), here.export()
    there.merge(apart)
    before = here.pupils, here.tables
    twins.join(here.folder, here.pupil("Lee").id, here.pupil("Leigh").id)
    assert here.tables == [["Bob", "Cara"], ["Ivy", "Daniel", "Ann"]]
    assert here.read(arrangement.load, here.school_class.id).chosen.tables[0] == tuple(
        here.pupil(name).id for name in ("Bob", "Cara")
    )
    there.merge(here.export())
    there.merge(apart)
    for each in (here, there):
        ann = each.pupil("Ann")
        assert (each.names, ann.spoken, ann.rate) == (list(CLASS), "Ann", 2)
        assert (each.games_of("Ann"), len(each.progress().of(ann).drills)) == (2, 1)
    assert list(last_deed.take_back(here.folder).classes.values()) == ["3B"]
    assert (here.pupils, here.tables) == before
    assert (here.games_of("Lee"), here.games_of("Leigh")) == (1, 1)


def test_two_who_played_each_other_are_not_joined_but_a_skipped_double_is(here):
    with class_table(here) as table:
        table.seat("Ann", "Bob", "Cara")
        table.say("skip", "A1", "A2")
    with pytest.raises(ClassError, match="played_together"):
        twins.join(here.folder, here.pupil("Bob").id, here.pupil("Cara").id)
    twins.join(here.folder, here.pupil("Ann").id, here.pupil("Bob").id)
    assert here.games_of("Ann") == 1


def test_a_game_that_two_copies_here_went_on_with_counts_once(here):
    with class_table(here) as table:
        table.seat("Ann", "Bob")
        table.say("A1")
        game = here.read(saved.load, table.lobby.game_id)
        more = Computer(here.folder.with_name("scratch"), CLASS[:2]).add_game().entries[:1]
        here.write(saved.save, replace(game, entries=game.entries + more, sources=("typed",) * 2), False)
        table.say("A2")
    assert (len(here.games), here.games_of("Ann")) == (2, 1)
