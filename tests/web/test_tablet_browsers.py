"""A table plays by voice through a tablet, in each of the three engines that tablets' browsers have."""

import os
import re
from contextlib import suppress
from pathlib import Path

import httpx
import numpy as np
import pytest

from tests.support.browser import PATIENCE_SECONDS, Product
from tests.support.classroom import seated_class
from tests.support.far_network import LAPTOP, poor_link, ran_in_its_own_namespace
from tests.support.room import Room, wait_until
from tests.support.speech import speech
from tests.support.tablet_browsers import tablet_browser

ASKS = "[...document.querySelectorAll('#asks > *')].filter((each) => each.offsetHeight).map(({ id }) => id)"
REPLY = "document.querySelector('main').dataset.say"


def invitation(product, class_id):
    options = {"follow_redirects": True, "timeout": PATIENCE_SECONDS, "trust_env": False}
    with httpx.Client(base_url=product.origin, headers={"Origin": product.origin}, **options) as teacher:
        teacher.get(product.url)
        teacher.post(f"/class/{class_id}/serve")
        teacher.post("/room/tablets/network", data={"on": "true"})
        page = teacher.post("/room/tablets/invite", data={"table": 1}).text
    address, code = (re.search(f'class="{name}">([^<]+)', page)[1] for name in ("address", "code"))
    assert address.startswith(f"https://{LAPTOP}:")
    return f"{address}/join?code={code}"


@pytest.mark.parametrize("name", ["chromium", "firefox", "webkit"])
def test_a_tablet_joins_hears_a_move_and_answers_aloud(name, request):
    if ran_in_its_own_namespace(request):
        return
    computer = seated_class(Path(os.environ["VOICE_BALANCE_HOME"]), 1)
    with (
        poor_link() as link,
        Room(echo=np.eye(1, 128)[0]) as room,
        Product(command="home", mute=False) as product,
        tablet_browser(name, link, room) as tablet,
    ):
        link.delay = link.loss = 0  # A poor link is the matter of the whole lesson's test.
        tablet.go(invitation(product, computer.school_class.id))
        tablet.tap("form button")
        if name == "webkit":  # As in Safari, the wake lock takes a tap.
            wait_until(lambda: tablet.value_of(ASKS) == ["stay-awake"])
            tablet.tap("#stay-awake")
        room.wait_for_sound(0)
        room.wait_for_quiet()
        wait_until(lambda: tablet.value_of(ASKS) == [])

        def say_move():
            """As a player would, once more if a busy machine has broken the sound up."""
            room.play(speech("red on level two, north", "en") / 2)
            with suppress(AssertionError):
                return wait_until(lambda: "north. bob" in tablet.value_of(REPLY).lower(), timeout=8)

        before = room.now()
        wait_until(say_move)
        assert product.wait_for("placed")["cell"] == "C2"
        room.wait_for_sound(before)
