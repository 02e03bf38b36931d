import pytest

from voice_balance.errors import UserError
from voice_balance.language.texts import explain
from voice_balance.settings import Settings
from voice_balance.store.settings import change_settings, load_settings

TEXT = 'format = 1\r\n# Урок\r\nrate = 0.8\r\nmicrophone = "Микрофон (USB)"\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_saved_by_notepad(tmp_path, encoding):
    (tmp_path / "settings.toml").write_bytes(TEXT.encode(encoding))
    assert load_settings(tmp_path) == (Settings(rate=0.8, microphone="Микрофон (USB)"), None)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_a_file_in_another_encoding_is_named_and_left_untouched(tmp_path, encoding):
    (tmp_path / "settings.toml").write_bytes(TEXT.encode(encoding))
    with pytest.raises(UserError, match="unreadable"):
        change_settings(tmp_path, {"rate": 1.5})
    assert (tmp_path / "settings.toml").read_bytes() == TEXT.encode(encoding)


def test_lines_pasted_from_a_document(tmp_path):
    (tmp_path / "settings.toml").write_text('format = "1"\nrate\xa0=\xa0"0,8"\n', encoding="utf-8")
    assert load_settings(tmp_path) == (Settings(rate=0.8), None)


@pytest.mark.parametrize("line", ["volume = 7", "volume = nan", "volum = 1", "hints: no", "[table]"])
def test_a_broken_line_is_named_and_only_it_falls_back(tmp_path, line):
    (tmp_path / "settings.toml").write_text(f"rate = 0.8\n{line}\nstrict = true\n")
    settings, trouble = load_settings(tmp_path)
    assert settings == Settings(rate=0.8, strict=True)
    assert "В строке 2" in explain(trouble, "ru")


def test_a_change_keeps_the_other_lines(tmp_path):
    (tmp_path / "settings.toml").write_bytes(TEXT.encode())
    change_settings(tmp_path, {"rate": "1,5", "hints": "нет", "voice": 'a "b"\nstrict = true'})
    expected = Settings(rate=1.5, hints=False, microphone="Микрофон (USB)", voice='a "b"\nstrict = true')
    assert load_settings(tmp_path) == (expected, None)
    assert "# Урок" in (tmp_path / "settings.toml").read_text(encoding="utf-8")


def test_a_bad_value_names_what_is_allowed_and_writes_nothing(tmp_path):
    with pytest.raises(UserError) as error:
        change_settings(tmp_path / "home", {"verbosity": "loud"})
    assert "brief, normal, teaching" in explain(error.value, "en")
    assert not (tmp_path / "home").exists()


def test_a_newer_file_is_left_untouched(tmp_path):
    (tmp_path / "settings.toml").write_text("format = 2\nrate = 2\n")
    with pytest.raises(UserError, match="newer"):
        change_settings(tmp_path, {"rate": 1.5})
    assert (tmp_path / "settings.toml").read_text() == "format = 2\nrate = 2\n"
