"""The route by which a table's tablet hears and speaks. Sound is 16-bit mono, both ways.

Plain requests, and no WebSocket: they work wherever the page itself has loaded, and none can pile up.
"""

import time
from http import HTTPStatus

import numpy as np
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from voice_balance.audio.resampling import to_pcm
from voice_balance.classroom.tablet_line import Parcel, TabletLine
from voice_balance.web.requests.page_request import PageRequest

MIN_RATE, MAX_RATE = 8000, 96000


class _Label(BaseModel):
    run: str = Field(max_length=40)
    first: int = Field(ge=0)
    at: float = Field(allow_inf_nan=False)
    rate: int = Field(ge=MIN_RATE, le=MAX_RATE)
    may_sleep: bool = False


async def exchange(http: Request) -> Response:
    line: TabletLine | None = http.state.line
    if line is None:
        raise HTTPException(HTTPStatus.NOT_FOUND)
    label, body = PageRequest(http, http.query_params).read(_Label), await http.body()
    samples = (np.frombuffer(body, "<i2", len(body) // 2) / 2**15).astype(np.float32)
    line.receive(Parcel(label.run, label.first, label.at, label.rate, samples))
    line.may_sleep = label.may_sleep
    at, voice = line.collect()
    times = {"X-Now": repr(time.perf_counter()), "X-Play-At": repr(at)}
    return Response(to_pcm(voice), media_type="application/octet-stream", headers=times)


ROUTES = (Route("/sound", exchange, methods=["POST"]),)
