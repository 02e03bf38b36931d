from tests.support.command_line import QUIET, run
from voice_balance.folders import home
from voice_balance.store import database

ROW = ["A3", "B3", "C3", "D3", "E3"]


def play(*flags, typed):
    run("play", "--lang", "en", *QUIET, "--players", "Ann:red,Bob:blue", *flags, typed=typed)


def games(*arguments, **options):
    return run("games", *arguments, "--lang", "en", **options)


def test_games_are_listed_shown_round_by_round_and_resumed():
    play("--rounds", "2", typed=[*ROW, "Bob toppled it", "C3", "Bob bumped the table"])
    play("--little", typed=["C3", "put the game aside"])
    newest, oldest = games().stdout.splitlines()[:2]
    assert newest.endswith("Ann, Bob. Put aside in round 1.")
    assert oldest.endswith("Ann 9, Bob -20. Winner: Ann.")
    assert games("show", "2").stdout.splitlines()[1:] == [
        "Points:",
        "  Round 1. Ann: 9; Bob: -10",
        "  Round 2. Ann: 0; Bob: -10",
        "  Total. Ann: 9; Bob: -20",
    ]
    games("resume", "1", *QUIET, typed=["C2"])
    assert games("show").stdout.splitlines()[1:3] == ["Pieces placed:", "  Round 1. Ann: 1; Bob: 1"]
    assert "no game number 3" in games("show", "3").stderr


def test_a_record_of_little_players_says_who_toppled_it():
    play("--little", typed=["C3", "C2", "Bob toppled it"])
    assert games("show", "--moves").stdout.splitlines()[-1] == "It fell. Bob toppled it. Bob is out."


def test_a_damaged_database_is_told_and_restored():
    play("--rounds", "1", typed=["C3", "Bob toppled it"])
    (home() / database.FILE_NAME).write_bytes(b"rubbish" * 100)
    assert "voice-balance games restore" in games().stderr
    assert "Restored from the backup" in games("restore").stdout
    assert "Winner: Ann" in games().stdout
