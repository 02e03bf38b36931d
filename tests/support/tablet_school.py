"""A lesson of two tables in this process, with a teacher and tablets that speak HTTP to it."""

import html
import re
import ssl
from contextlib import ExitStack, closing

import httpx

from tests.support.browser import origin_of
from tests.support.classroom import as_a_kill_leaves, classroom, remotes, seated_class
from voice_balance.session.remote import RemoteControl
from voice_balance.web.server import Display
from voice_balance.web.tablets import certificate


class School:
    def __init__(self, folder, stack, serving=True):
        self.computer, self._stack = seated_class(folder, 2), stack
        self.root = f"/class/{self.computer.school_class.id}"
        self._open()
        if serving:
            self.serve()

    def _open(self):
        self._program, folder = self._stack.enter_context(ExitStack()), self.computer.folder
        room = self.room = self._program.enter_context(classroom(folder))
        control = RemoteControl(room.host.runner)
        display = self._program.enter_context(closing(Display(control, folder, lambda: room)))
        display.start()
        self.teacher = self.client(origin_of(display.url))
        self.teacher.get(display.url)

    def kill_and_restart(self):
        with as_a_kill_leaves(self.computer.folder):
            self._program.close()
        self._open()

    def press(self, address, **fields):
        """The page that the teacher then sees."""
        return html.unescape(self.teacher.post(address, data=fields, follow_redirects=True).text)

    def serve(self, **fields):
        self.press(f"{self.root}/serve", **fields)
        return remotes(self.room)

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
