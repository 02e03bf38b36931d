"""When players argue: about whose fall it was, and about where the points came from."""

from collections import Counter
from collections.abc import Iterator

from voice_balance.dialogue.activity import Reply, asking, choice, meaningless
from voice_balance.dialogue.question import Question
from voice_balance.game import falls
from voice_balance.game.memory import WhoInstead
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.intents import Intent
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import events
from voice_balance.rules.falls import last_fall
from voice_balance.rules.history import Moment
from voice_balance.rules.setup import Player

_SOURCES = ("moves", "bonuses", "adjustments", "falls")


def not_culprit(x: Responder, command: Command) -> Reply:
    """ "It wasn't Tom" changes nothing until we are told who it was."""
    moment, culprit, player = last_fall(x.history), falls.culprit(x), x.named(command)
    is_the_culprit = culprit is not None and player in (None, culprit)
    if command.topic == "points" and not is_the_culprit:
        return account(x, command)
    if moment is None:
        return x.ignore("no_fall_counted")
    # Once play has gone on, only words that name both the culprit and the fall are sure to be about it.
    is_about_it = x.game.just_fell or (player is not None and command.topic is not None)
    if culprit is None:
        reply = x.answer("fall", x.naming.say("nobody_blamed"))
    elif not is_the_culprit:
        reply = x.answer("fall", x.naming.say("another_blamed", player=x.naming.player(culprit)))
    else:
        reply = _ask_who_instead(x, moment, culprit)
    return reply if command.addressed or (is_the_culprit and is_about_it) else meaningless(reply)


def account(x: Responder, command: Command) -> Reply:
    """Where the points of the one named came from, or everyone's."""
    naming, game, player = x.naming, x.game, x.named(command)
    if not game.is_scored:
        return x.answer("why", naming.say("no_score"))
    points: Counter[tuple[Player, str]] = Counter()
    for event in x.history.events():
        for owner, source, amount in _entries(event):
            points[owner, source] += amount
    if not any(points.values()):
        return x.answer("why", sentences(naming.say("no_points_yet"), naming.say("rule_scoring")))
    lines = [_account_of(x, each, points) for each in (game.standings if player is None else [player])]
    return x.answer("why", sentences(*lines), details=naming.say("how_to_mend"), offer="mending")


def _ask_who_instead(x: Responder, fall: Moment, culprit: Player) -> Reply:
    """Of those who were there, even if they have left since."""
    match x.context.question:
        case Question(no=Question() as other) | (Question(yes=Command(Intent.CORRECT_FALL)) as other):
            return asking(other)  # Another has just been named.
    others = [player for player in fall.before.still_in if player != culprit]
    ways_out = (choice(x.naming.language, intent) for intent in (Intent.NOBODY, Intent.CANCEL))
    return x.ask(x.naming.say("who_instead"), WhoInstead(), (*x.player_choices(others), *ways_out))


def _entries(event: events.Event) -> Iterator[tuple[Player, str, int]]:
    match event:
        case events.Placed():
            yield event.player, "moves", event.points
        case events.Adjusted():
            yield event.player, "adjustments", event.points
        case events.Fell(player=int(loser)):
            yield loser, "falls", -event.penalty
            if event.beneficiary is not None:
                yield event.beneficiary, "bonuses", event.bonus


def _account_of(x: Responder, player: Player, points: Counter[tuple[Player, str]]) -> str:
    say, name = x.naming.language.say, x.naming.player(player)
    parts = [say(f"from_{kind}", points=points[player, kind]) for kind in _SOURCES if points[player, kind]]
    if not parts:
        return x.naming.say("account_empty", player=name)
    if len(parts) == 1:
        return x.naming.say("account_of_one", player=name, parts=parts)
    return x.naming.say("account", player=name, parts=parts, total=x.game.scores[player])
