"""How long replies last in this computer's default voice: a plain move, and the portions of long answers.

python -m benchmarks.replies
"""

import random
import statistics
from collections.abc import Iterator
from contextlib import closing

from voice_balance.dialogue.conversation import Conversation
from voice_balance.game.activity import GameActivity
from voice_balance.game.players import parse_players, seat_players
from voice_balance.language.command import Command, Spot
from voice_balance.language.intents import Intent
from voice_balance.language.language import load_language
from voice_balance.rules.board import CELLS
from voice_balance.rules.events import Placed
from voice_balance.rules.history import History
from voice_balance.rules.setup import Terms
from voice_balance.speaking.clips import RATE
from voice_balance.speaking.phrases import pause_after, phrases
from voice_balance.speaking.voices import Voices

PLAYERS = {"en": "Ann:red,Bob:blue,Cara:green", "ru": "Аня:красный,Боря:синий,Вика:зелёный"}
MOVES = 30
QUESTIONS = (
    Command(Intent.BOARD),
    Command(Intent.MOVES),
    Command(Intent.HISTORY),
    Command(Intent.PIECES),
    Command(Intent.HINT),
    Command(Intent.HELP),
)


def play(lang: str) -> Iterator[Conversation]:
    """After each move, told with no roll: its answer must name the level too."""
    language, chance = load_language(lang), random.Random(0)
    setup, party = seat_players(language, parse_players(language, PLAYERS[lang]), Terms())
    now = Conversation(language, GameActivity(language, History(setup), party))
    for _ in range(MOVES):
        now = now.command(Command(Intent.MOVE, Spot.at(chance.choice(CELLS))), "page")
        yield now


def portions(now: Conversation) -> Iterator[str]:
    for question in QUESTIONS:
        asked = now.command(Command(Intent.ROLL, roll=4), "page").command(question, "page")
        yield asked.reply.say
        while asked.offers(Intent.MORE):
            asked = asked.command(Command(Intent.MORE), "page")
            yield asked.reply.say


def seconds(voices: Voices, text: str) -> float:
    parts = phrases(text)
    samples = sum(len(voices.render(part, voices.choose(None), 1.0)) for part in parts)
    return samples / RATE - pause_after(parts[-1])


def main() -> None:
    for lang in PLAYERS:
        game = list(play(lang))
        plain = [now.reply.say for now in game if (placed := now.reply.find(Placed)) and not placed.points]
        with closing(Voices(lang)) as voices:
            move = statistics.median(seconds(voices, text) for text in plain)
            longest, text = max((seconds(voices, text), text) for text in portions(game[-1]))
            print(
                f"{lang}, {voices.names[0]}: plain move {move:.2f} s, longest portion {longest:.1f} s: {text}"
            )


if __name__ == "__main__":
    main()
