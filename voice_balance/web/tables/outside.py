"""What a browser gets while it has no table: a page on which to join, or one on which to wait."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from starlette.responses import HTMLResponse, Response

from voice_balance.language.texts import texts
from voice_balance.templates import html_templates
from voice_balance.web.views.appearance import load_appearance


class Outside:
    def __init__(self, folder: Path, lang: Callable[[], str]) -> None:
        self._folder, self._lang = folder, lang
        self._templates = html_templates("voice_balance.web")

    def page(self, name: str, status: int = HTTPStatus.OK, **values: object) -> Response:
        lang = self._lang()
        shared = {"lang": lang, "appearance": load_appearance(self._folder), "t": texts(lang, "tablet")}
        return HTMLResponse(
            self._templates.get_template(f"tablet/{name}.html").render(shared | values), status
        )

    def waiting(self) -> Response:
        return self.page("waiting", HTTPStatus.SERVICE_UNAVAILABLE)
