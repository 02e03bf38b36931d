"""A site for one table or one pupil, and whose look it wears."""

import asyncio
import re
import threading
from contextlib import contextmanager

import httpx
import pytest

from tests.support.running import running
from tests.support.school import Computer
from voice_balance.rules.party import Party, Person
from voice_balance.session.remote import RemoteControl
from voice_balance.web.pages import home
from voice_balance.web.play import assets, commands, live, look
from voice_balance.web.requests import page_request
from voice_balance.web.requests.site_app import site_app
from voice_balance.web.views.appearance import Appearance, load_appearance
from voice_balance.web.views.site import Site
from voice_balance.web.views.viewer import Link, Viewer

ROUTES = [route for module in (assets, commands, live, look) for route in module.ROUTES]
SEATS = ("south", "west", "north")


class Screen:
    def __init__(self, loop, site):
        self._loop, self._site, self._pages = loop, site, site_app([*ROUTES, *home.ROUTES])

    async def app(self, scope, receive, send):
        await self._pages({**scope, "state": {"site": self._site}}, receive, send)

    def ask(self, method, path, **fields):
        client = httpx.AsyncClient(transport=httpx.ASGITransport(self.app), base_url="http://table")
        return self._loop.run(client.request(method, path, data=fields)).raise_for_status().text

    def look(self, path="/"):
        return re.search(r'data-scheme="(\w+)" data-size="(\d+)"', self.ask("GET", path)).groups()

    @property
    def far_left_cell(self):
        return re.search(r'data-cell="(..)"', self.ask("GET", "/"))[1]


@pytest.fixture
def school(tmp_path):
    school = Computer(tmp_path)
    school.edit("Борис", scheme="black", size="280")
    return school


@contextmanager
def lesson(school):
    """The class's table, and a way to put a screen before it."""
    people = (Person(one.spoken, seat, one.id) for one, seat in zip(school.pupils, SEATS, strict=True))

    def opening(runner):
        runner.lobby.start(school.setup(), Party(tuple(people)), school.school_class.id)

    with running(school.folder, opening) as table, asyncio.Runner() as loop:

        async def site(viewer):
            return Site(RemoteControl(table.runner), school.folder, viewer)

        yield table, lambda **viewer: Screen(loop, loop.run(site(Viewer(**viewer))))


def test_a_shared_board_wears_the_look_of_the_pupil_on_turn(school):
    with lesson(school) as (table, screen_for):
        shared = screen_for()
        assert shared.look() == ("white", "100")
        table.enter("C3")
        assert (shared.look(), shared.far_left_cell) == (("black", "300"), "A1")
        assert shared.look("/scores") == shared.look("/look") == ("white", "100")
        table.enter("C2")
        assert shared.look() == ("white", "100")


def test_a_pupils_own_board_has_their_seat_and_look_and_keeps_their_changes(school):
    with lesson(school) as (_, screen_for):
        own = screen_for(one_table=True, own_look=True, pupil=school.pupil("Борис").id)
        own.ask("POST", "/look", seat="east")
        assert (own.look(), own.far_left_cell) == (("black", "300"), "E1")
        assert "data-seat" not in own.ask("GET", "/") + own.ask("GET", "/look")
        own.ask("POST", "/look", scheme="blue", size=400)
        assert own.look("/look") == ("blue", "400")
    assert (school.pupil("Борис").scheme, school.pupil("Борис").size) == ("blue", 400)
    assert load_appearance(school.folder) == Appearance()


def test_a_table_opened_by_the_teacher_keeps_the_computers_look(school):
    with lesson(school) as (table, screen_for):
        table.enter("C3")
        assert screen_for(one_table=True, way_out=Link("/room", "All tables")).look() == ("white", "100")
        assert screen_for(one_table=True, own_look=True).look() == ("black", "300")


def test_a_pupils_own_board_takes_moves_only_on_their_turn(school):
    with lesson(school) as (table, screen_for):
        own = screen_for(one_table=True, own_look=True, pupil=school.pupil("Борис").id)
        table.enter("two")
        waiting = own.ask("GET", "/")
        assert "Анна’s turn" in waiting and 'id="dice"' not in waiting and 'id="legal"' not in waiting
        for press in ({"intent": "move", "cell": "C2"}, {"intent": "roll", "roll": 1, "replaces": True}):
            with pytest.raises(httpx.HTTPStatusError) as refusal:
                own.ask("POST", "/press", **press)
            assert "Wait, it’s Анна’s turn." in refusal.value.response.text
        table.enter("C2")
        assert 'id="dice"' in own.ask("GET", "/")
        own.ask("POST", "/press", intent="move", cell="C3")
        assert table.snapshot().scene.game.board.pieces == 2


def test_a_pupils_own_board_offers_and_takes_nothing_but_their_own_play(school):
    with lesson(school) as (table, screen_for):
        own = screen_for(one_table=True, own_look=True, pupil=school.pupil("Борис").id)
        table.enter("C3")
        assert not re.findall('data-intent="(undo|fall|bell|leave)"|id="mend"', own.ask("GET", "/"))
        for path, fields in (
            ("/press", {"intent": "add_points", "name": "Борис", "number": 50}),
            ("/press", {"intent": "undo"}),
            ("/type", {"text": "undo"}),
        ):
            with pytest.raises(httpx.HTTPStatusError) as refusal:
                own.ask("POST", path, **fields)
            assert "for your own rolls and moves" in refusal.value.response.text
        own.ask("POST", "/type", text="C2")
        assert 'data-intent="undo"' in own.ask("GET", "/")
        own.ask("POST", "/press", intent="undo")
        table.enter("it fell")
        assert "data-choice" not in own.ask("GET", "/")
        assert table.snapshot().scene.game.board.pieces == 1


def test_a_pause_shows_for_as_long_as_it_lasts_and_a_tablet_waits_it_out(school):
    with lesson(school) as (table, screen_for):
        tablet, computer = screen_for(one_table=True, own_look=True), screen_for()
        computer.ask("POST", "/press", intent="pause")
        computer.ask("POST", "/press", intent="score")
        assert all('id="paused"' in computer.ask("GET", path) for path in ("/", "/scores"))
        assert 'id="pause"' in (html := tablet.ask("GET", "/")) and 'id="dice"' not in html
        with pytest.raises(httpx.HTTPStatusError, match="400"):
            tablet.ask("POST", "/press", intent="move", cell="C3")
        assert table.snapshot().scene.game.board.pieces == 0
        computer.ask("POST", "/press", intent="listen")
        assert 'id="pause' not in tablet.ask("GET", "/") + computer.ask("GET", "/")


def test_home_offers_an_unfinished_lesson_first(school):
    def first_offer(screen):
        return re.search(r'<[^<]*class="tile [^>]*>', screen.ask("GET", "/home"))[0]

    with lesson(school) as (_, screen_for):
        assert 'primary" href="/room"' in first_offer(screen_for(way_out=Link("/room", "Lesson")))
        assert first_offer(screen_for()) == '<button class="tile primary">'


def test_a_tablets_look_is_its_own(school):
    with lesson(school) as (_, screen_for):
        tablet = screen_for(one_table=True, own_look=True)
        tablet.ask("POST", "/look", scheme="beige")
        assert (tablet.look(), screen_for().look()) == (("beige", "100"), ("white", "100"))


def test_one_tables_pages_lead_nowhere_else(school):
    with lesson(school) as (table, screen_for):
        screen = screen_for(one_table=True, title="Table 2", way_out=Link("http://teacher/", "All tables"))
        served = {route.path for route in ROUTES} | {"#main", "http://teacher/"}
        for lines in (["C3"], ["stop the game", "yes"], ["other players"]):
            table.enter(*lines)
            for path in live.TEMPLATES:
                html = screen.ask("GET", path)
                assert set(re.findall(r'(?:<a [^>]*href|action|data-post)="(.*?)"', html)) <= served
                assert "Table 2</title>" in html
        assert table.snapshot().scene.kind == "setup"


def test_a_site_is_alive_only_while_its_table_is(school, monkeypatch):
    with lesson(school) as (table, screen_for):
        screen, thawed = screen_for(), threading.Event()
        table.runner.post(thawed.wait)
        with monkeypatch.context() as hurried, pytest.raises(httpx.HTTPStatusError, match="400"):
            hurried.setattr(page_request, "SECONDS_TO_ANSWER", 0.1)
            screen.ask("GET", "/alive")
        thawed.set()
        assert screen.ask("GET", "/alive") == ""
