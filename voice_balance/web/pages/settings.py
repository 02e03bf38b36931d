"""Every lasting setting, as a form. Its controls follow from the settings' own schema."""

from collections.abc import Mapping
from contextlib import closing
from typing import Any, Literal

from starlette.responses import Response

from voice_balance.errors import UserError
from voice_balance.language.language import load_language
from voice_balance.language.texts import languages, texts
from voice_balance.store.settings import NAMES, schemas
from voice_balance.web.requests.page_request import PageRequest, action, page

GROUPS = {
    "voice": ("lang", "voice", "loudspeaker", "rate", "volume", "verbosity", "console_text"),
    "hearing": (
        "microphone",
        "patience",
        "wake_word",
        "push_to_talk",
        "confirm_moves",
        "ignore_distant",
        "keep_utterances",
    ),
    "advice": ("hints", "lean_warning"),
    "rests": ("rest_minutes", "rest_close_eyes", "rest_look_far", "rest_hands", "rest_text"),
    "rules": ("edition", "finish", "pieces", "strict", "keep_everyone_in"),
}
PER_CENT_STEPS = (10, 25, 50, 60, 70, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300, 400)

Options = list[tuple[object, str]]


def show_settings(request: PageRequest) -> Response:
    now = request.control.snapshot()
    values, schema = vars(now.settings) | {"lang": now.lang}, schemas()
    options = {
        name: offered
        for name, value in values.items()
        if (offered := _options(now.lang, name, value, schema[name]))
    }
    return request.render("settings.html", groups=GROUPS, schema=schema, values=values, options=options)


def save_settings(request: PageRequest) -> Response:
    """Only what was changed on the page, so as not to undo a "slower" that was said while it stood open."""
    fields = request.fields
    changes = {
        name: fields[name] for name in NAMES if name in fields and fields[name] != fields.get(f"was.{name}")
    }
    if changes:
        request.wait(request.control.change_settings(changes))
    words = texts(request.lang, "display")
    if "try" in fields:
        request.wait(request.control.read_aloud(words("sample")))
    return request.redirect("/settings", notice=words("saved"))


def _options(lang: str, name: str, value: Any, schema: Mapping[str, Any]) -> Options:
    """The present value is always among them, even an unplugged device, or saving would forget it."""
    words = texts(lang, "display")
    if name == "lang":
        return [(code, load_language(code).traits.name) for code in languages()]
    if "enum" in schema:
        return [(option, words(f"{name}_{option}")) for option in schema["enum"]]
    if schema["type"] == "number":
        factors = sorted({value, *(step / 100 for step in PER_CENT_STEPS)})
        return [
            (factor, f"{factor:.0%}")
            for factor in factors
            if schema["minimum"] <= factor <= schema["maximum"]
        ]
    if name in ("voice", "microphone", "loudspeaker"):
        found = _voices(lang) if name == "voice" else _devices("input" if name == "microphone" else "output")
        return [(item, item or words("automatic")) for item in dict.fromkeys(["", *found, value])]
    return []


def _voices(lang: str) -> list[str]:
    from voice_balance.speaking.voices import Voices

    with closing(Voices(lang)) as voices:
        return voices.names


def _devices(kind: Literal["input", "output"]) -> list[str]:
    from voice_balance.audio.portaudio import portaudio

    try:
        return [device.name for device in portaudio().devices(kind)]
    except UserError:  # No sound system: the other settings still matter.
        return []


ROUTES = (page("/settings", show_settings), action("/settings", save_settings))
