"""The loaded speech models, which any number of tables share."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from voice_balance.errors import Notify, UserError, news

if TYPE_CHECKING:
    from voice_balance.hearing.transcription.recogniser import Recogniser

# More than a network's sign-in page, which must not be announced as a download at every start.
UNDER_WAY_BYTES = 5_000_000

log = logging.getLogger(__name__)


class Recognisers:
    """Safe from any thread. It keeps the latest language only, since a model is most of our memory."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loaded: dict[str, Recogniser] = {}
        self._alone: Recogniser | None = None
        self._has_tried_second = False
        self._adding: threading.Thread | None = None

    def get(self, lang: str, notify: Notify, on_download: Callable[[], None]) -> "Recogniser":
        from voice_balance.hearing.transcription.recogniser import Recogniser

        with self._lock:
            if lang not in self._loaded:
                self._loaded.clear()
                self._loaded[lang] = Recogniser(_model_folder(lang, notify, on_download), lang)
                self._alone = self._loaded[lang]
            return self._loaded[lang]

    def add_second(self, notify: Notify) -> None:
        """Call it once a table listens: the second model takes seconds to load, and would hold that up."""
        from voice_balance.models.library import find_second_model

        with self._lock:
            recogniser, self._alone = self._alone, None
            if recogniser and (folder := find_second_model()):
                self._adding = threading.Thread(target=recogniser.consult, args=(folder,), daemon=True)
                self._adding.start()
            elif recogniser and not self._has_tried_second:
                self._has_tried_second = True
                threading.Thread(
                    target=self._fetch_second, args=(notify,), name="download", daemon=True
                ).start()

    def wait_for_second(self) -> None:
        """A recording is heard faster than the second model loads, and must come out the same each time."""
        if self._adding:
            self._adding.join()

    def _fetch_second(self, notify: Notify) -> None:
        """Play goes on meanwhile, so only the beginning and a good end are told."""
        from voice_balance.models.contents import SECOND_MODEL
        from voice_balance.models.fetch import fetch_model

        before = UNDER_WAY_BYTES

        def tell_beginning(done: int, _: int) -> None:
            nonlocal before
            if before < UNDER_WAY_BYTES <= done:
                notify(news("models", "second_fetching"))
            before = done

        try:
            folder = fetch_model(SECOND_MODEL, tell_beginning)
            with self._lock:
                for recogniser in self._loaded.values():
                    recogniser.consult(folder)
            notify(news("models", "second_fetched"))
        except UserError as error:
            log.info("The second model was not fetched: %s", error.key)
        except Exception:
            log.exception("The second model could not be added")


def installed_recogniser(lang: str) -> "Recogniser":
    """With the second model, if that is there. Nothing is downloaded."""
    from voice_balance.hearing.transcription.recogniser import Recogniser
    from voice_balance.models.library import find_model, find_second_model

    recogniser = Recogniser(find_model(lang), lang)
    if folder := find_second_model():
        recogniser.consult(folder)
    return recogniser


def _model_folder(lang: str, notify: Notify, on_download: Callable[[], None]) -> Path:
    from voice_balance.language.language import load_language
    from voice_balance.models.errors import ModelMissing
    from voice_balance.models.library import find_model

    try:
        return find_model(lang)
    except ModelMissing:
        notify(news("cli", "fetching_model"))
        on_download()
    from voice_balance.models.fetch import fetch_model

    told = 0

    def tell_progress(done: int, total: int) -> None:
        nonlocal told
        if total and (quarters := 4 * done // total) > told:
            told = quarters
            notify(news("models", "progress", percent=25 * quarters))

    folder = fetch_model(load_language(lang).model, tell_progress)
    notify(news("cli", "model_fetched"))
    return folder
