"""`voice-balance play`: a game by microphone, loudspeaker and keyboard."""

import argparse
from dataclasses import replace

from voice_balance.cli.running import add_flags, run_session
from voice_balance.errors import UserError, trouble
from voice_balance.game.players import parse_players, seat_players
from voice_balance.language.language import load_language
from voice_balance.language.texts import texts
from voice_balance.rules.setup import Terms
from voice_balance.session.runner import Runner


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    words = texts(lang, "cli")
    parser.add_argument("--players", metavar=words("list"), help=words("help_players"))
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--target", type=int, metavar="N", help=words("help_target"))
    length.add_argument("--rounds", type=int, metavar="N", help=words("help_rounds"))
    kinds = parser.add_mutually_exclusive_group()
    for kind in ("little", "together"):
        kinds.add_argument(
            f"--{kind}", action="store_const", const=kind, dest="kind", help=words(f"help_{kind}")
        )
    parser.add_argument("--resume", action="store_true", help=words("help_resume"))
    add_flags(parser, lang)


def run(options: argparse.Namespace) -> int:
    # Bad flags are refused before any device is opened.
    language, terms = load_language(options.lang), _terms(options, Terms())
    entrants = None if options.players is None else parse_players(language, options.players)
    if entrants and not entrants[1:] and terms.kind != "together":
        raise UserError("cli", "alone_needs_together")
    seated = None if entrants is None else seat_players(language, entrants, terms)

    def open_game(runner: Runner) -> None:
        games, terms = runner.lobby, _terms(options, runner.session.settings.terms)
        game_id = games.last_open() if options.resume else None
        if game_id:
            games.resume(game_id, in_its_language=not options.lang_chosen)
        elif seated:
            games.start(replace(seated[0], terms=terms), seated[1])
        else:
            games.play(terms if options.kind or options.target or options.rounds else None)
        if options.resume and not game_id:
            runner.notify(trouble("cli", "nothing_to_resume"))

    return run_session(options, open_game)


def _terms(options: argparse.Namespace, usual: Terms) -> Terms:
    target = usual.target if options.target is None else options.target
    return replace(usual, target=target, rounds=options.rounds).of_kind(options.kind or "scored")
