"""What all pages share while the display runs."""

from functools import partial
from pathlib import Path

from voice_balance.language.texts import explain, texts
from voice_balance.language.wording.commentary import latest_lines
from voice_balance.rules.board import COLOURS
from voice_balance.rules.compass import SIDES
from voice_balance.rules.party import MAX_NAME_LENGTH
from voice_balance.rules.setup import MAX_HEAD_START, MAX_MINUTES, MAX_PLAYERS
from voice_balance.session.remote import RemoteControl
from voice_balance.templates import html_templates
from voice_balance.web.views.appearance import SCHEMES, SIZES
from voice_balance.web.views.board_view import view_board
from voice_balance.web.views.changes import Changes
from voice_balance.web.views.choices import choice_id
from voice_balance.web.views.close_up import next_press, rings
from voice_balance.web.views.looks import Looks
from voice_balance.web.views.rights import may_undo, scene_for, wait_for
from voice_balance.web.views.viewer import Viewer

ANYONE = Viewer()
TEMPLATE_GLOBALS = {
    "explain": explain,
    "latest_lines": latest_lines,
    "may_undo": may_undo,
    "next_press": next_press,
    "rings": rings,
    "scene_for": scene_for,
    "view_board": view_board,
    "COLOURS": COLOURS,
    "MAX_HEAD_START": MAX_HEAD_START,
    "MAX_MINUTES": MAX_MINUTES,
    "MAX_NAME_LENGTH": MAX_NAME_LENGTH,
    "MAX_PLAYERS": MAX_PLAYERS,
    "SCHEMES": SCHEMES,
    "SIDES": SIDES,
    "SIZES": SIZES,
}


class Site:
    """`notices` has, for a page's path, what to tell whoever opens it next."""

    def __init__(self, control: RemoteControl, folder: Path, viewer: Viewer = ANYONE) -> None:
        self.control, self.folder, self.viewer = control, folder, viewer
        self.looks = Looks(folder, viewer)
        self.changes = Changes()
        self.notices: dict[str, str] = {}
        self._templates = html_templates("voice_balance.web")
        self._templates.filters.update(choice_id=choice_id)
        self._templates.globals.update(TEMPLATE_GLOBALS)

    def render(self, template: str, /, **values: object) -> str:
        """A template also gets the snapshot `now`, the display's words `ui`, and `texts(area)` for others."""
        now = self.control.snapshot()
        follows_turn = values.get("here") == "/" and not self.viewer.is_teachers_table
        shared = {
            "now": now,
            "lang": now.lang,
            "viewer": self.viewer,
            "appearance": self.looks.current(now.scene, follows_turn),
            "wait": wait_for(now.conversation, self.viewer),
            "can_turn": self.looks.fixed_seat(now.scene) is None,
            "ui": texts(now.lang, "display"),
            "texts": partial(texts, now.lang),
        }
        return self._templates.get_template(template).render(shared | values)
