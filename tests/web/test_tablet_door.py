"""What the network can reach. Loopback stands in for the classroom's address."""

import re
import ssl

import httpx
import pytest

from tests.support.browser import origin_of
from tests.support.classroom import eventually
from voice_balance.web.app import PAGES
from voice_balance.web.tables.sites import TABLE_ROUTES
from voice_balance.web.tablets import certificate


def test_the_network_is_off_until_the_teacher_turns_it_on_and_every_page_then_says_so(school, tmp_path):
    assert "The network is off" in school.teacher.get("/room").text
    assert not (tmp_path / certificate.FILE_NAME).exists()
    tablet = school.tablet(table=1)
    eventually(lambda: "Network on" in school.teacher.get("/home").text)
    school.teacher.post("/room/end")
    with pytest.raises(httpx.TransportError):
        tablet.get("/")


def test_a_tables_own_pages_on_the_computer_need_the_key_too(school):
    address = school.teacher.post("/room/table/2").headers["location"]
    assert school.client(origin_of(address)).get("/").status_code == 403
    assert "Dan" in school.client(origin_of(address)).get(address).text


def test_a_stranger_sees_only_the_form_for_joining(school):
    stranger, code = school.invite(table=1)
    for answer in (stranger.get("/"), stranger.get("/events"), stranger.post("/type", data={"text": "C3"})):
        assert (answer.status_code, "Ann" in answer.text) == (403, False)
    assert stranger.get("/join", params={"code": code}).status_code == 200
    assert stranger.post("/join", data={"code": "x"}).status_code == 403
    assert school.pieces() == [0, 0]
    assert school.room.plan.now.tablets == ()


def test_a_tablet_reaches_its_own_table_and_no_other_page(school):
    tablet, class_id = school.tablet(table=2), school.computer.school_class.id
    page = tablet.get("/").text
    assert "Dan" in page and "Ann" not in page
    tablet.post("/type", data={"text": "C3"})
    assert school.pieces() == [0, 1]
    own = {route.path for route in TABLE_ROUTES}
    others = [route for module in PAGES for route in module.ROUTES if route.path not in own]
    assert len(others) > 30
    for route in others:
        address = re.sub(r"\{[^}]*\}", class_id, re.sub(r"\{\w+:int\}", "1", route.path))
        assert tablet.request("POST" if "POST" in route.methods else "GET", address).status_code == 404, (
            address
        )


def test_the_teachers_pause_holds_a_tablets_moves_back(school):
    tablet = school.tablet(table=1)
    for order, pieces in (("pause", 0), ("go_on", 1)):
        school.teacher.post("/room/all", data={"order": order})
        school.room.lesson.tables[1].control.ping().result()
        tablet.post("/type", data={"text": "C3"})
        assert school.pieces() == [pieces, 0]


def test_devices_can_be_chosen_from_lists_and_one_that_is_unplugged_stays_chosen(school):
    page = school.teacher.post("/room/sound/devices", data={"2-microphone": "<USB>"}, follow_redirects=True)
    assert 'value="&lt;USB&gt;" selected' in page.text


def test_a_pupils_board_is_at_their_table_and_has_no_microphone(school):
    board = school.tablet(pupil=school.computer.pupil("Eve").id)
    assert "Dan" in board.get("/").text
    assert board.post("/sound?run=a&first=0&at=0&rate=16000", content=b"00").status_code == 404


def test_a_removed_tablet_is_cut_off_in_mid_stream(school):
    tablet = school.tablet(table=1)
    with tablet.stream("GET", "/events") as events:
        lines = events.iter_lines()
        assert "Ann" in next(lines)
        school.teacher.post("/room/tablets/remove", data={"tablet": school.room.plan.now.tablets[0].id})
        list(lines)
    assert tablet.get("/").status_code == 403


@pytest.mark.parametrize(
    ("label", "size", "status"),
    [
        ("at=0&rate=16000", 3, 200),
        ("at=nan&rate=16000", 2, 400),
        ("at=0&rate=1", 2, 400),
        ("at=0", 200_000, 413),
    ],
)
def test_bad_sound_is_refused(school, label, size, status):
    answer = school.tablet(table=1).post(f"/sound?run=a&first=0&{label}", content=bytes(size))
    assert answer.status_code == status


def test_another_site_cannot_press_for_a_tablet(school):
    tablet = school.tablet(table=1)
    assert (
        tablet.post("/type", data={"text": "C3"}, headers={"Origin": "https://a.invalid"}).status_code == 403
    )
    assert school.pieces() == [0, 0]


def test_the_certificate_is_kept_while_it_fits(tmp_path):
    path = certificate.certificate_for(tmp_path, ["192.168.0.2", "10.0.0.2"])
    first = path.read_bytes()
    assert certificate.certificate_for(tmp_path, ["10.0.0.2"]).read_bytes() == first
    assert certificate.certificate_for(tmp_path, ["10.0.0.3"]).read_bytes() != first
    path.write_bytes(first[:100])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(
        certificate.certificate_for(tmp_path, ["10.0.0.2"])
    )
