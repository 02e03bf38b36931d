"""A lesson of two tables in this process, with a teacher and tablets that speak HTTP to it."""

import re
import ssl
from contextlib import closing

import httpx

from tests.support.browser import origin_of
from tests.support.classroom import classroom, eventually, seated_class
from voice_balance.web.server import Display
from voice_balance.web.tablets import certificate


class School:
    def __init__(self, folder, stack):
        self.computer, self._stack = seated_class(folder, 2), stack
        self.room = stack.enter_context(classroom(folder))
        display = stack.enter_context(closing(Display(self.room.host, folder, lambda: self.room)))
        display.start()
        self.teacher = self.client(origin_of(display.url))
        self.teacher.get(display.url)
        self.teacher.post(f"/class/{self.computer.school_class.id}/serve")
        eventually(lambda: all(table.opened.is_set() for table in self.room.lesson.tables.values()))

    def client(self, origin, **options):
        client = httpx.Client(
            base_url=origin, headers={"Origin": origin}, timeout=60, trust_env=False, **options
        )
        return self._stack.enter_context(client)

    def invite(self, **role):
        """A tablet that trusts only the computer's own certificate, and the code on the teacher's page."""
        if not self.room.plan.now.network:
            self.teacher.post("/room/tablets/network", data={"on": "true"})
        page = self.teacher.post("/room/tablets/invite", data=role, follow_redirects=True).text
        trust = ssl.create_default_context(cafile=self.computer.folder / certificate.FILE_NAME)
        origin, code = (re.search(f'class="{name}">([^<]+)', page)[1] for name in ("address", "code"))
        return self.client(origin, verify=trust), code

    def tablet(self, **role):
        tablet, code = self.invite(**role)
        assert tablet.post("/join", data={"code": code}).status_code == 303
        return tablet

    def pieces(self):
        return [
            table.control.snapshot().scene.game.board.pieces for table in self.room.lesson.tables.values()
        ]
