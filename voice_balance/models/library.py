"""Which models there are, where they are kept, and where they come from."""

import os
from pathlib import Path

from voice_balance.folders import home
from voice_balance.language.language import load_language
from voice_balance.language.texts import languages
from voice_balance.models.contents import SECOND_MODEL, SECOND_SIZES, missing_files
from voice_balance.models.errors import ModelMissing

MAKERS = "https://alphacephei.com/vosk/models"
HUB = "https://huggingface.co/openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb"


def model_folders() -> list[Path]:
    """The folders that may hold models, in the order of search. New models go into the first."""
    if chosen := os.environ.get("VOICE_BALANCE_MODELS"):
        return [Path(chosen).expanduser().absolute()]
    return [folder / "models" for folder in (home(), checkout()) if folder]


def checkout() -> Path | None:
    """The project's source folder, if the product runs from it."""
    folder = Path(__file__).resolve().parents[2]
    return folder if (folder / "pyproject.toml").is_file() else None


def model_names() -> dict[str, str]:
    """Each model's name, by what it is asked for: a language's code, or the second model's own name."""
    return {code: load_language(code).model for code in languages()} | {SECOND_MODEL: SECOND_MODEL}


def model_urls(name: str) -> dict[str, str]:
    """Where each of the model's files, or its zip, is fetched from: its makers, unless a mirror is named."""
    mirror = os.environ.get("VOICE_BALANCE_MIRROR", "").rstrip("/")
    if name == SECOND_MODEL:
        return {file: f"{mirror}/{name}/{file}" if mirror else f"{HUB}/{file}" for file in SECOND_SIZES}
    return {f"{name}.zip": f"{mirror or MAKERS}/{name}.zip"}


def find_named(name: str) -> Path | None:
    """The model's folder, unless it is absent or incomplete. Quick: it reads no file."""
    return next((place for place in _places(name) if not missing_files(place, name)), None)


def find_second_model() -> Path | None:
    return find_named(SECOND_MODEL)


def find_model(lang: str) -> Path:
    """The folder of the language's model. Raises ModelMissing."""
    name = load_language(lang).model
    if found := find_named(name):
        return found
    for place in sorted(_places(name), key=lambda place: len(missing_files(place, name))):
        if os.path.isdir(place):  # noqa: PTH112 - Path.is_dir raises where access is denied
            raise ModelMissing("incomplete", folder=str(place), file=missing_files(place, name)[0], lang=lang)
    raise ModelMissing("missing", name=name, lang=lang)


def _places(name: str) -> list[Path]:
    # "Extract all" on Windows puts the model's folder inside another of the same name.
    return [place for folder in model_folders() for place in (folder / name, folder / name / name)]
