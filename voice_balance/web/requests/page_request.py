"""One request, as a page's handler sees it, and the two kinds of route."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar, get_origin
from urllib.parse import quote, urlsplit

from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from voice_balance.errors import UserError
from voice_balance.session.remote import RemoteControl
from voice_balance.session.runner import Outcome
from voice_balance.session.snapshot import Snapshot
from voice_balance.settings import Settings
from voice_balance.web.views.site import Site

MAX_FORM_BYTES = 256 * 2**10
MAX_FIELDS = 2000
MAX_FILES = 50
SECONDS_TO_ANSWER = 20

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Upload:
    """`name` is only the browser's word for it: never a path to write to."""

    name: str
    data: bytes


@dataclass(frozen=True)
class PageRequest:
    """`fields` are those of the posted form, or of the query. `uploads` are the files that came with it."""

    http: Request
    fields: ImmutableMultiDict[str, str] = field(default_factory=ImmutableMultiDict)
    uploads: tuple[Upload, ...] = ()

    @property
    def site(self) -> Site:
        site: Site = self.http.state.site
        return site

    @property
    def control(self) -> RemoteControl:
        return self.site.control

    @property
    def lang(self) -> str:
        return self.control.snapshot().lang

    @property
    def settings(self) -> Settings:
        return self.control.snapshot().settings

    @property
    def path(self) -> Mapping[str, Any]:
        """The values of the route's `{placeholders}`."""
        return self.http.path_params

    def read(self, model: type[Model], prefix: str = "", **known: object) -> Model:
        """The fields, checked. An empty one counts as left out, and a `list` takes all of its name."""
        values: dict[str, object] = {}
        for name, about in model.model_fields.items():
            if given := [value for value in self.fields.getlist(prefix + name) if value.strip()]:
                values[name] = given if get_origin(about.annotation) is list else given[-1]
        try:
            return model.model_validate(values | known)
        except ValidationError:
            raise UserError("display", "bad_form") from None

    def wait(self, outcome: Outcome) -> Snapshot:
        """Until the control has carried a request out. Raises what it refused with."""
        try:
            return outcome.result(SECONDS_TO_ANSWER)
        except TimeoutError:
            raise UserError("display", "no_answer") from None

    def render(self, template: str, /, status: int = HTTPStatus.OK, **values: object) -> Response:
        here = self.http.url.path
        notice = self.site.notices.pop(here, "")
        return HTMLResponse(self.site.render(template, here=here, notice=notice, **values), status)

    def redirect(self, address: str, notice: str = "") -> Response:
        """Go on to a page, which shows `notice` once."""
        if notice:
            self.site.notices[urlsplit(address).path] = notice
        if "x-sent-by-script" in self.http.headers:  # It would follow a redirect unseen.
            return Response(
                status_code=HTTPStatus.NO_CONTENT, headers={"Location": quote(address, ":/?=&#%+")}
            )
        return RedirectResponse(address, HTTPStatus.SEE_OTHER)


Handler = Callable[[PageRequest], Response]
"""Runs on a worker thread, so it may wait for the disk or the control. A UserError is shown to the user."""


def page(path: str, handler: Handler) -> Route:
    """A GET, which must change nothing: any site can link to it."""

    def endpoint(http: Request) -> Response:
        return handler(PageRequest(http, http.query_params))

    return Route(path, endpoint)


def action(path: str, handler: Handler, max_bytes: int = MAX_FORM_BYTES) -> Route:
    """A posted form, of at most `max_bytes` with its files."""

    async def endpoint(http: Request) -> Response:
        if int(http.headers.get("content-length", 0)) > max_bytes:
            raise TooLarge("display", "too_large", kilobytes=max_bytes // 2**10)
        async with http.form(max_files=MAX_FILES, max_fields=MAX_FIELDS) as form:
            fields = [(name, value) for name, value in form.multi_items() if isinstance(value, str)]
            request = PageRequest(http, ImmutableMultiDict(fields), await _uploads(form))
        return await run_in_threadpool(handler, request)

    return Route(path, endpoint, methods=["POST"])


def download(data: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    """A file to save. Offer it from a `page`, by a link or a GET form."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, media_type=media_type, headers={"Content-Disposition": disposition})


class TooLarge(UserError):
    """A form or file past its route's limit."""


async def _uploads(form: FormData) -> tuple[Upload, ...]:
    files = [value for _, value in form.multi_items() if not isinstance(value, str)]
    return tuple([Upload(file.filename, await file.read()) for file in files if file.filename])
