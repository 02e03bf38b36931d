"""Routes as an application, and a site that follows its table."""

from collections.abc import Callable, Iterable
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import ASGIApp

from voice_balance.errors import UserError
from voice_balance.rules.refusal import Refusal
from voice_balance.session.remote import RemoteControl
from voice_balance.web.requests.problems import show_problem
from voice_balance.web.views.site import Site
from voice_balance.web.views.viewer import Viewer


def site_app(routes: Iterable[Route]) -> ASGIApp:
    """Each request's scope must have its `Site` in `state`."""
    problems = (UserError, Refusal, HTTPException, Exception)
    return Starlette(routes=list(routes), exception_handlers=dict.fromkeys(problems, show_problem))


def open_site(control: RemoteControl, folder: Path, viewer: Viewer) -> tuple[Site, Callable[[], None]]:
    """The site, and how to close it. For the server's thread."""
    site = Site(control, folder, viewer)
    unsubscribe = control.subscribe(lambda _snapshot: site.changes.announce())

    def close() -> None:
        unsubscribe()
        site.changes.close()

    return site, close
