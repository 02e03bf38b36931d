"""The loaded speech model, which any number of tables share."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.errors import Notify, news

if TYPE_CHECKING:
    from voice_balance.hearing.transcription.recogniser import Recogniser


class Recognisers:
    """Safe from any thread. It keeps the latest language only, since a model is most of our memory."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loaded: dict[str, Recogniser] = {}

    def get(self, lang: str, notify: Notify, on_download: Callable[[], None]) -> "Recogniser":
        from voice_balance.hearing.transcription.recogniser import Recogniser

        with self._lock:
            if lang not in self._loaded:
                self._loaded.clear()
                self._loaded[lang] = Recogniser(_model_folder(lang, notify, on_download), lang)
            return self._loaded[lang]


def _model_folder(lang: str, notify: Notify, on_download: Callable[[], None]) -> Path:
    from voice_balance.models.errors import ModelMissing
    from voice_balance.models.library import fetch_model, find_model

    try:
        return find_model(lang)
    except ModelMissing:
        notify(news("cli", "fetching_model"))
        on_download()
    told = 0

    def tell_progress(done: int, total: int) -> None:
        nonlocal told
        if total and (quarters := 4 * done // total) > told:
            told = quarters
            notify(news("models", "progress", percent=25 * quarters))

    folder = fetch_model(lang, tell_progress)
    notify(news("cli", "model_fetched"))
    return folder
