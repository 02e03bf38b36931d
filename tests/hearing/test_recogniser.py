"""The ways in which Vosk fails, and that we avoid each."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

import pytest
import vosk

from tests.support.listening import Players, recogniser
from tests.support.speech import recording
from tests.support.talk import table
from voice_balance.errors import UserError
from voice_balance.hearing.transcription import recogniser as recognisers
from voice_balance.hearing.transcription.loading import load_model
from voice_balance.hearing.transcription.recogniser import Decoder
from voice_balance.hearing.transcription.sampling import Sample, sample_speech
from voice_balance.language.texts import explain
from voice_balance.models.library import find_model


def decode(decoder, words, lang="en"):
    decoder.feed(recording(words, lang=lang))
    return decoder.finish()


def refuse(*_, **__):
    raise OSError(errno.EPERM, "not allowed")


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_model_knows_each_word_that_we_give_it_and_we_give_it_each_word_of_the_game(lang):
    grammar = table(lang, "red,blue" if lang == "en" else "красный,синий").conversation.activity.grammar()
    sample = sample_speech(grammar, lang).within(recogniser(lang).knows)
    words = {word for sentence in sample.sentences for word in sentence.split()}
    assert {word for word in words if not recogniser(lang).knows(word)} == set()
    assert set(filter(recogniser(lang).knows, grammar.words)) <= words


def test_it_tells_which_names_can_be_heard():
    assert recogniser("ru").knows("Аня")
    assert not any(map(recogniser("ru").knows, ["Аня Ыыщвк", "3", "", "аня\0x"]))


def test_an_unknown_name_spoils_nothing_and_prints_nothing(capfd):
    players = Players("ru", table("ru", 'Ыыщвк "\\:красный,Боря:синий'))
    assert players.say("красный в центр") == ["placed C3"]
    assert capfd.readouterr() == ("", "")


def test_an_empty_grammar_does_not_crash():
    decoder = Decoder(load_model(find_model("en")), Sample([]))
    assert decode(decoder, "hello")[0].words in ((), ("[unk]",))


def test_the_grammar_may_change_in_mid_utterance_without_set_grammar(monkeypatch):
    monkeypatch.delattr(vosk.KaldiRecognizer, "SetGrammar")
    players, sound = Players(), recording("red in the centre", lang="en")
    list(players.listener.feed(sound[:16000]))
    players.talk.begin(table("en", "Emma:red,Peter:blue").conversation.activity)
    assert players.sound(sound[16000:]) == ["placed C3"]
    assert "fell bump" in players.say("Peter bumped the table")


def test_recognisers_are_renewed_and_word_times_hold(monkeypatch):
    made, real = [], vosk.KaldiRecognizer
    monkeypatch.setattr(vosk, "KaldiRecognizer", lambda *arguments: made.append(1) or real(*arguments))
    monkeypatch.setattr(recognisers, "RENEW_AFTER_SECONDS", 3)
    decoder = recogniser("en").decoder(table().conversation.activity.grammar())
    starts = [decode(decoder, "undo")[0].spans[0][0] for _ in range(5)]
    assert len(made) == 3
    assert starts == pytest.approx([starts[0]] * 5, abs=0.01)


@pytest.fixture
def windows(monkeypatch, tmp_path):
    """A Cyrillic temporary folder, no links, and a Vosk that needs an ASCII path. Lists the settings read."""
    settings, real = [], vosk.Model

    def model(path):
        assert isinstance(path, str)
        assert path.isascii()
        settings.append((Path(path) / "conf/model.conf").read_text(encoding="utf-8"))
        return real(path)

    (tmp_path / "Мария").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Мария"))
    monkeypatch.setattr(os, "symlink", refuse)
    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(vosk, "Model", model)
    return settings


def test_a_model_loads_under_a_cyrillic_user_name_and_leaves_nothing_behind(windows, tmp_path):
    folder = Path.cwd()
    assert load_model(find_model("en")).vosk_model_find_word("red") >= 0
    assert "--lattice-beam=6" in windows[0].splitlines()
    assert (Path.cwd(), list((tmp_path / "Мария").iterdir())) == (folder, [])


def test_a_model_loads_with_a_full_disk(windows, monkeypatch):
    monkeypatch.setattr(shutil, "copyfile", refuse)
    assert load_model(find_model("en")).vosk_model_find_word("red") >= 0


def test_a_broken_model_is_explained(tmp_path):
    with pytest.raises(UserError) as caught:
        load_model(tmp_path)
    assert "voice-balance models" in explain(caught.value, "ru")
