import json
import random

import pytest

from tests.support.command_line import replies
from tests.support.speech import save_recording
from voice_balance import Engine, EngineError, Player
from voice_balance.cli.engine import serve

NEW = {"new": {"players": [{"name": "Аня", "colours": ["red"]}, {"colours": ["голубой"]}], "target": 50}}


def test_each_line_gets_exactly_one_and_the_engine_outlives_bad_ones(tmp_path):
    (tmp_path / "broken.wav").write_bytes(b"RIFF....WAVEnothing")
    bad = [
        "",
        "not json",
        "[]",
        "{}",
        '{"text": 5}',
        '{"text": "два", "audio": "x.wav"}',
        '{"txet": "два"}',
        '{"text": "\\ud800"}',
        '{"new": {}}',
        '{"new": {"players": [{"colours": ["red"]}, {"colours": ["red"]}]}}',
        '{"new": {"players": [{"colours": ["red"]}, {"colours": ["blue"]}], "target": 0}}',
        '{"audio": "a\\u0000b"}',
        json.dumps({"audio": str(tmp_path / "broken.wav")}),
        json.dumps({"audio": str(tmp_path / "absent.wav")}),
        json.dumps({"text": "x" * 1_000_000}),
        "[" * 50_000,
    ]
    lines = ["\ufeff" + json.dumps(NEW), '{"text": "в центр"}\r', *bad, '{"text": "какой счёт"}']
    _, placed, *errors, last = replies("engine", "--lang", "ru", typed=lines)
    assert placed["events"] == [
        {"type": "placed", "player": "Аня", "colour": "red", "cell": "C3", "points": 0}
    ]
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert not any("пошло не так" in error["error"] for error in errors)
    assert last["state"] == placed["state"]
    assert last["state"]["turn"] == "Голубой"


def test_the_python_api_plays_by_text_and_by_sound(tmp_path):
    engine = Engine("en")
    engine.new([Player("Ann", ["red"]), Player("Bob", ["blue"])], rounds=1)
    assert engine.text("I rolled two").state["roll"] == 2
    save_recording(tmp_path / "move.wav", "red on level two north", lang="en")
    assert engine.audio(tmp_path / "move.wav").say == "Red, level two north. Bob."
    save_recording(tmp_path / "talk.wav", "my brother has a red bicycle", lang="en")
    answer = engine.audio(tmp_path / "talk.wav")
    assert (answer.events, answer.say) == ([], "")


def test_a_bad_call_says_why_and_leaves_the_game():
    engine = Engine("en")
    engine.new([Player("Ann", ["red"]), Player("Bob", ["blue"])])
    with pytest.raises(EngineError, match="would fit two players"):
        engine.new([Player("Ann", ["red"]), Player("ANN", ["blue"])])
    with pytest.raises(EngineError, match="scored or little"):
        engine.new([Player("Ann", ["red"]), Player("Bob", ["blue"])], mode="big")
    assert engine.text("score").state["scores"] == {"Ann": 0, "Bob": 0}
    with pytest.raises(EngineError, match="no language"):
        Engine("xx")


def test_mangled_requests_never_fail_and_an_error_changes_nothing():
    chance, engine = random.Random(1), Engine("en")
    samples = [
        json.dumps(request).encode()
        for request in (NEW, {"text": "red on level two north"}, {"text": "undo"})
    ]
    state = serve(engine, samples[0], "en")["state"]
    for _ in range(1500):
        line = bytearray(chance.choice(samples))
        for _ in range(chance.randint(0, 3)):
            at = chance.randrange(len(line))
            line[at : at + chance.randint(0, 4)] = chance.choice(
                [b"", b'"', b"-1", b"null", b"[]", b"\xff", b"1e999", b"{"]
            )
        reply = serve(engine, bytes(line), "en")
        json.dumps(reply, ensure_ascii=False).encode()
        if "error" in reply:
            assert "went wrong" not in reply["error"]
            assert engine.text("").state == state
        state = reply.get("state", state)
