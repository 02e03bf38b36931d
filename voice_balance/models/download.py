"""A download that survives a broken connection."""

import re
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import httpx

from voice_balance.models.contents import size_of
from voice_balance.models.errors import ModelError
from voice_balance.models.sources import MAX_BYTES, MAX_MEGABYTES

ATTEMPTS = 5
TIMEOUT = httpx.Timeout(20, connect=4)

Progress = Callable[[int, int], None]


def download(url: str, partial: Path, on_progress: Progress) -> bool:
    """Bring `partial` up to the whole of `url`. Says whether an earlier download had begun it."""
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        resumed = size_of(partial) > 0
        with _client(url) as client:
            _persist(client, url, partial, on_progress)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ModelError("interrupted" if size_of(partial) else "offline", urls=[url]) from error
    except OSError as error:
        raise ModelError("cannot_write", folder=str(partial.parent)) from error
    return resumed


def _client(url: str) -> httpx.Client:
    trusted = httpx.create_ssl_context()
    # A school's web filter or antivirus signs with a certificate that only the system knows.
    trusted.load_default_certs()
    try:
        return httpx.Client(
            verify=trusted, timeout=TIMEOUT, follow_redirects=True, headers={"Accept-Encoding": "identity"}
        )
    except (ImportError, ValueError) as error:  # A kind of proxy that httpx cannot use.
        raise ModelError("offline", urls=[url]) from error


def _persist(client: httpx.Client, url: str, partial: Path, on_progress: Progress) -> None:
    """Try again only while tries bring something, so that having no network is reported at once."""
    for attempt in range(1, ATTEMPTS + 1):
        before = size_of(partial)
        try:
            _fetch_rest(client, url, partial, on_progress)
            return
        except httpx.TransportError:
            if attempt == ATTEMPTS or size_of(partial) <= before:
                raise


def _fetch_rest(client: httpx.Client, url: str, partial: Path, on_progress: Progress) -> None:
    have = size_of(partial)
    with client.stream("GET", url, headers={"Range": f"bytes={have}-"} if have else {}) as response:
        if have and response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        if not response.is_success:
            raise ModelError("refused", urls=[url], status=response.status_code)
        done = _first_byte(response)
        length = int(response.headers.get("Content-Length", 0))
        total = done + length if length else 0
        partial.touch()
        with partial.open("r+b") as file:
            file.truncate(done)
            file.seek(done)
            for chunk in response.iter_bytes():
                done += len(chunk)
                if max(done, total) > MAX_BYTES:
                    file.truncate(0)
                    raise ModelError("too_large", source=url, limit=MAX_MEGABYTES)
                file.write(chunk)
                on_progress(done, total)


def _first_byte(response: httpx.Response) -> int:
    """Where the body begins in the file. A server may ignore the range and send everything."""
    stated = re.match(r"bytes (\d{1,9})-", response.headers.get("Content-Range", ""))
    return int(stated[1]) if stated and response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
