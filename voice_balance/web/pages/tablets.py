"""The teacher's page of tablets: the network's switch, invitations, and who has joined."""

import sys
from dataclasses import dataclass
from pathlib import Path

import segno
from markupsafe import Markup
from pydantic import BaseModel
from starlette.responses import Response

from voice_balance.classroom.pairing import CODE_SECONDS, Invitation
from voice_balance.classroom.plan import Tablet
from voice_balance.errors import UserError
from voice_balance.folders import firewall_script
from voice_balance.language.texts import texts
from voice_balance.store import database, pupils
from voice_balance.web.lesson_servers import lesson_servers
from voice_balance.web.requests.page_request import PageRequest, action, page

HERE = "/room/tablets"


class _Switch(BaseModel):
    on: bool


class _Role(BaseModel):
    table: int | None = None
    pupil: str | None = None


@dataclass(frozen=True)
class _Joined:
    id: str
    role: str
    address: str | None
    is_admitted: bool


def show_tablets(request: PageRequest) -> Response:
    servers, pairing = lesson_servers(request), lesson_servers(request).classroom.pairing
    lesson, invitation = servers.lesson, pairing.invitation
    seated = {pupil_id for table in lesson.tables.values() for pupil_id in table.pupils}
    with database.reading(request.site.folder) as db:
        present = [pupil for pupil in pupils.pupils(db, lesson.class_id) if pupil.id in seated]
    plan = servers.classroom.plan.now
    return request.render(
        "room/tablets.html",
        urls=servers.network.urls,
        is_unreached=servers.network.is_unreached,
        firewall_script=firewall_script(),
        # A firewall sees the Python that runs, not a virtual environment's link to it.
        program=Path(getattr(sys, "_base_executable", sys.executable)).resolve(),
        numbers=list(lesson.tables),
        pupils=present,
        invitation=invitation,
        invited=invitation and _role(request, invitation),
        minutes=CODE_SECONDS // 60,
        qr_code=lambda url: _qr_code(url, texts(request.lang, "room")("qr_code")),
        joined=[
            _Joined(each.id, _role(request, each), pairing.address_of(each), plan.admits(each))
            for each in plan.tablets
        ],
    )


def switch(request: PageRequest) -> Response:
    network = lesson_servers(request).network
    if request.read(_Switch).on and lesson_servers(request).lesson:
        network.turn_on()
    else:
        network.turn_off()
    return request.redirect(HERE)


def invite(request: PageRequest) -> Response:
    role, tables = request.read(_Role), lesson_servers(request).lesson.tables
    if role.table in tables:
        lesson_servers(request).classroom.pairing.invite(table=role.table)
    elif any(role.pupil in table.pupils for table in tables.values()):
        lesson_servers(request).classroom.pairing.invite(pupil=role.pupil)
    else:
        raise UserError("display", "bad_form")
    return request.redirect(HERE)


def admit(request: PageRequest) -> Response:
    servers = lesson_servers(request)
    servers.classroom.pairing.admit(request.fields.get("tablet", ""), servers.lesson.class_id)
    servers.classroom.rewire()
    return request.redirect(HERE)


def remove(request: PageRequest) -> Response:
    lesson_servers(request).classroom.pairing.remove(request.fields.get("tablet", ""))
    lesson_servers(request).classroom.rewire()
    return request.redirect(HERE, texts(request.lang, "room")("tablet_removed"))


def _role(request: PageRequest, holder: Tablet | Invitation) -> str:
    words = texts(request.lang, "room")
    if holder.table:
        return words("role_table", number=holder.table)
    with database.reading(request.site.folder) as db:
        pupil = pupils.pupil(db, holder.pupil or "")
    return words("role_pupil", name=pupil.name) if pupil else words("role_nobody")


def _qr_code(url: str, title: str) -> Markup:
    # Black on white in every scheme: cameras don't read the reverse.
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(title=title, omitsize=True, svgclass="qr", lineclass=None, light="#fff"))


ROUTES = (
    page(HERE, show_tablets),
    action(f"{HERE}/network", switch),
    action(f"{HERE}/invite", invite),
    action(f"{HERE}/admit", admit),
    action(f"{HERE}/remove", remove),
)
