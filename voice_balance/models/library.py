"""Where each language's model is kept, and fetching the one that is missing."""

import os
from collections.abc import Callable
from pathlib import Path

from voice_balance.folders import home
from voice_balance.language.language import load_language
from voice_balance.models.contents import missing_files
from voice_balance.models.errors import ModelDamaged, ModelMissing

MAKERS = "https://alphacephei.com/vosk/models"


def model_folders() -> list[Path]:
    """The folders that may hold models, in the order of search. New models go into the first."""
    if chosen := os.environ.get("VOICE_BALANCE_MODELS"):
        return [Path(chosen).expanduser().absolute()]
    return [folder / "models" for folder in (home(), checkout()) if folder]


def checkout() -> Path | None:
    """The project's source folder, if the product runs from it."""
    folder = Path(__file__).resolve().parents[2]
    return folder if (folder / "pyproject.toml").is_file() else None


def model_url(name: str) -> str:
    """Where the model's zip is fetched from: its makers, unless a mirror is named."""
    return f"{(os.environ.get('VOICE_BALANCE_MIRROR') or MAKERS).rstrip('/')}/{name}.zip"


def find_model(lang: str) -> Path:
    """The folder of the language's model. Raises ModelMissing."""
    name = load_language(lang).model
    # "Extract all" on Windows puts the model's folder inside another of the same name.
    places = [place for folder in model_folders() for place in (folder / name, folder / name / name)]
    for place in places:
        if not missing_files(place):
            return place
    for place in sorted(places, key=lambda place: len(missing_files(place))):
        if os.path.isdir(place):  # noqa: PTH112 - Path.is_dir raises where access is denied
            raise ModelMissing("incomplete", folder=str(place), file=missing_files(place)[0], lang=lang)
    raise ModelMissing("missing", name=name, lang=lang)


def fetch_model(lang: str, on_progress: Callable[[int, int], None]) -> Path:
    """Download and install the language's model, going on from where an earlier try stopped.

    `on_progress` gets the bytes so far and the bytes in all (0 if unknown). Raises ModelError.
    """
    from voice_balance.models.download import download
    from voice_balance.models.install import install_models

    name = load_language(lang).model
    url, library = model_url(name), model_folders()[0]
    partial = library / f"{name}.zip.part"
    while True:
        resumed = download(url, partial, on_progress)
        try:
            [model] = install_models(partial, [name], library)
        except ModelDamaged as error:
            partial.unlink(missing_ok=True)
            # What an earlier try left may be at fault, so a download from the start gets its chance.
            if not resumed:
                raise ModelDamaged("bad_download", url=url) from error
        else:
            partial.unlink(missing_ok=True)
            return model
