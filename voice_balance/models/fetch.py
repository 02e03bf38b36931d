"""Getting a model from its makers into the library."""

import shutil
from pathlib import Path

from voice_balance.models.contents import SECOND_MODEL, SECOND_SIZES, size_of
from voice_balance.models.download import Progress, download
from voice_balance.models.errors import ModelDamaged, ModelError
from voice_balance.models.install import install_models
from voice_balance.models.library import model_folders, model_urls


def fetch_model(name: str, on_progress: Progress) -> Path:
    """Download and install the model, going on from where an earlier try stopped.

    `on_progress` gets the bytes so far and the bytes in all (0 if unknown). Raises ModelError.
    """
    urls, library = model_urls(name), model_folders()[0]
    is_zip = name != SECOND_MODEL
    partial = library / (f"{name}.zip.part" if is_zip else f"{name}.part")
    while True:
        if is_zip:
            resumed = download(urls[f"{name}.zip"], partial, on_progress)
        else:
            resumed = _download_files(urls, partial, on_progress)
        try:
            [model] = install_models(partial, [name], library)
        except ModelDamaged as error:
            _discard(partial)
            # What an earlier try left may be at fault, so a download from the start gets its chance.
            if not resumed:
                raise ModelDamaged("bad_download", urls=list(urls.values())) from error
        else:
            _discard(partial)
            return model


def _download_files(urls: dict[str, str], folder: Path, on_progress: Progress) -> bool:
    """The second model's files as one download. Says whether an earlier one had begun it."""
    resumed, before = any(size_of(folder / file) for file in urls), 0

    def report(done: int, _: int) -> None:
        on_progress(before + done, sum(SECOND_SIZES.values()))

    for file, size in SECOND_SIZES.items():
        try:
            if size_of(folder / file) != size:
                download(urls[file], folder / file, report)
        except ModelError as error:
            # Whoever is sent to another computer must come back with both files.
            error.values["urls"] = list(urls.values())
            raise
        before += size_of(folder / file)
    return resumed


def _discard(partial: Path) -> None:
    if partial.is_dir():
        shutil.rmtree(partial, ignore_errors=True)
    else:
        partial.unlink(missing_ok=True)
