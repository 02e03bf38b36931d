"""Which tablets may join, and which have."""

import hashlib
import math
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from voice_balance.classroom.plan import PlanFile, Tablet
from voice_balance.errors import UserError

CODE_DIGITS = 6
CODE_SECONDS = 5 * 60
# With these, the chance that guessing gets in is one in a hundred thousand for each code shown.
MOST_WRONG_CODES = 10
LONGEST_WAIT_SECONDS = 30
SEEN_SECONDS = 5


@dataclass(frozen=True)
class Invitation:
    code: str
    expires: float
    table: int | None
    pupil: str | None


class TooSoon(UserError):
    """A code was tried too soon after a wrong one."""


class Pairing:
    """Safe from any thread. There is one invitation at a time, and it lets one tablet in."""

    def __init__(self, plan: PlanFile, clock: Callable[[], float] = time.monotonic) -> None:
        self._plan, self._clock = plan, clock
        self._invitation: Invitation | None = None
        self._wrong: dict[str, tuple[int, float]] = {}
        self._seen: dict[str, tuple[float, str]] = {}

    @property
    def invitation(self) -> Invitation | None:
        invitation = self._invitation
        return invitation if invitation and self._clock() < invitation.expires else None

    def invite(self, table: int | None = None, pupil: str | None = None) -> Invitation:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}d}"
        with self._plan.lock:
            self._invitation, self._wrong = Invitation(code, self._clock() + CODE_SECONDS, table, pupil), {}
            return self._invitation

    def withdraw(self) -> None:
        self._invitation = None

    def join(self, typed: str, address: str, secret_before: str = "") -> str:
        """Returns the tablet's secret. It takes the place of any other in the same role."""
        with self._plan.lock:
            invitation = self._check("".join(filter(str.isdigit, typed)), address)
            secret, self._invitation = secrets.token_urlsafe(32), None
            before, class_id = self.find(_id_of(secret_before)), self._plan.now.lesson
            joined = Tablet(
                id=_id_of(secret),
                table=invitation.table,
                pupil=invitation.pupil,
                classes=(class_id,) if class_id else (),
                look=before.look if before else {},
            )
            others = [
                tablet
                for tablet in self._plan.now.tablets
                if (tablet.table, tablet.pupil) != (joined.table, joined.pupil)
                and tablet.id != _id_of(secret_before)
            ]
            self._plan.change(tablets=(*others, joined), gains=self._plan.now.gains_without(joined.table))
            return secret

    def recognise(self, secret: str, address: str) -> Tablet | None:
        tablet = self.find(_id_of(secret))
        if tablet:
            self._seen[tablet.id] = (self._clock(), address)
        return tablet

    def find(self, tablet_id: str) -> Tablet | None:
        return next((tablet for tablet in self._plan.now.tablets if tablet.id == tablet_id), None)

    def address_of(self, tablet: Tablet) -> str | None:
        """None unless it has been heard from lately."""
        when, address = self._seen.get(tablet.id, (-math.inf, ""))
        return address if self._clock() < when + SEEN_SECONDS else None

    def remove(self, tablet_id: str) -> None:
        with self._plan.lock:
            if tablet := self.find(tablet_id):
                others = tuple(each for each in self._plan.now.tablets if each != tablet)
                self._plan.change(tablets=others, gains=self._plan.now.gains_without(tablet.table))

    def admit(self, tablet_id: str, class_id: str) -> None:
        """Lets a table's tablet show this class too."""
        with self._plan.lock:
            if (tablet := self.find(tablet_id)) and class_id not in tablet.classes:
                self._edit(tablet, classes=(*tablet.classes, class_id))

    def keep_look(self, tablet_id: str, changes: Mapping[str, object]) -> None:
        with self._plan.lock:
            if tablet := self.find(tablet_id):
                self._edit(tablet, look={**tablet.look, **changes})

    def _edit(self, tablet: Tablet, **changes: object) -> None:
        edited, tablets = tablet.model_copy(update=changes), self._plan.now.tablets
        self._plan.change(tablets=tuple(edited if each == tablet else each for each in tablets))

    def _check(self, code: str, address: str) -> Invitation:
        invitation, (count, free_at) = self.invitation, self._wrong.get(address, (0, -math.inf))
        if invitation is None:
            raise UserError("tablet", "no_invitation")
        if self._clock() < free_at:
            raise TooSoon("tablet", "too_soon", seconds=math.ceil(free_at - self._clock()))
        if secrets.compare_digest(code.encode(), invitation.code.encode()):
            return invitation
        self._wrong[address] = (count + 1, self._clock() + min(2**count, LONGEST_WAIT_SECONDS))
        if sum(count for count, _ in self._wrong.values()) >= MOST_WRONG_CODES:
            self.withdraw()
            raise UserError("tablet", "too_many_codes")
        raise UserError("tablet", "wrong_code")


@dataclass(frozen=True)
class TabletLook:
    pairing: Pairing
    tablet_id: str

    def load(self) -> Mapping[str, object]:
        tablet = self.pairing.find(self.tablet_id)
        return tablet.look if tablet else {}

    def keep(self, changes: Mapping[str, object]) -> None:
        self.pairing.keep_look(self.tablet_id, changes)


def _id_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
