import re
from pathlib import Path

import pytest

from voice_balance.language.language import load_language
from voice_balance.store.settings import NAMES

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(("lang", "page"), [("en", "playing.md"), ("ru", "playing.ru.md")])
def test_each_phrase_in_the_players_guide_is_understood(lang, page):
    language, names = load_language(lang), ("Ann", "Bob", "Аня", "Боря")
    grammars = [language.grammar(groups, names) for groups in (("game", "room"), ("sides", "setup"))]
    quoted = re.findall(r"`([^`]+)`", (DOCS / page).read_text(encoding="utf-8"))
    phrases = [text for text in quoted if not text.startswith(("voice-balance", "--")) and text not in NAMES]
    assert len(phrases) > 70
    assert [phrase for phrase in phrases if not any(each.read(phrase).commands for each in grammars)] == []


@pytest.mark.parametrize("page", ["settings.md", "settings.ru.md"])
def test_each_setting_is_explained(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [name for name in NAMES if f"`{name}`" not in text] == []
