"""Answers about the score, the turns and the moves so far. None of them changes the game."""

from itertools import groupby, islice

from voice_balance.dialogue.activity import Reply, answered, stray
from voice_balance.game.answers import quarrels
from voice_balance.game.responder import Responder
from voice_balance.language.command import Command
from voice_balance.language.wording import narration
from voice_balance.language.wording.commentary import latest_lines
from voice_balance.language.wording.narration import sentences
from voice_balance.rules import endings, falls
from voice_balance.rules.events import Placed
from voice_balance.rules.history import History
from voice_balance.rules.refusal import Refusal
from voice_balance.rules.setup import Player

_USUAL_LAST_MOVES = 3


def score(x: Responder, command: Command) -> Reply:
    player = x.named(command)
    if x.game.is_scored and (command.number or command.topic == "last"):
        return x.answer("score", _in_place(x, command.number))
    if player is None or not x.game.is_scored:
        return x.answer("score", narration.standings(x.naming, x.game))
    return x.answer("score", _has(x, player))


def turn(x: Responder, command: Command) -> Reply:
    if command.topic == "todo" and not x.game.over:
        if x.memory.prompt and x.memory.prompt.text:
            return help_(x, command)
        todo = x.naming.say("todo_move" if x.game.roll else "todo_roll", player=x.naming.player(x.game.turn))
        return x.answer(
            "turn", sentences(todo, narration.legal_moves(x.naming, x.game) if x.game.roll else "")
        )
    return x.answer("turn", narration.whose_turn(x.naming, x.game))


def next_player(x: Responder, command: Command) -> Reply:
    game, naming = x.game, x.naming
    following = game.next_after(game.turn)
    if game.over or following is None or following == game.turn:
        return turn(x, command)
    return x.answer(
        "turn", naming.say("then", player=naming.player(game.turn), next=naming.player(following))
    )


def colour(x: Responder, command: Command) -> Reply:
    player, naming = x.asker(command), x.naming
    colours = [naming.colour(colour) for colour in x.game.setup.colours[player]]
    return x.answer("colour", naming.say("plays_colours", player=naming.player(player), colours=colours))


def to_win(x: Responder, command: Command) -> Reply:
    game, naming, player = x.game, x.naming, x.asker(command)
    if game.over:
        return winner(x, command)
    if game.terms.kind == "together":
        return x.answer("to_win", narration.standings(naming, game))
    if not game.is_scored:
        return x.answer("to_win", naming.say("rule_winning_little"))
    terms, name, has = game.terms, naming.player(player), game.scores[player]
    if terms.has_target and has < terms.target:
        return x.answer(
            "to_win", naming.say("to_target", target=terms.target, player=name, points=terms.target - has)
        )
    behind = max(game.scores[other] for other in game.still_in) - has
    gap = naming.say("behind", player=name, points=behind) if behind > 0 else _lead(x)
    return x.answer("to_win", sentences(_length(x), gap))


def winner(x: Responder, _: Command) -> Reply:
    game, naming = x.game, x.naming
    if game.over:
        return x.answer("winner", narration.whose_turn(naming, game))
    state = _lead(x) if game.is_scored else narration.standings(naming, game)
    return x.answer("winner", sentences(naming.say("not_over"), state))


def round_(x: Responder, _: Command) -> Reply:
    game = x.game
    key = "round_extra" if game.is_extra_round else "round_of" if game.terms.rounds else "round_now"
    words = x.naming.say(key, round=game.round, rounds=game.terms.rounds)
    return x.answer("round", sentences(words, _length(x) if key == "round_now" and game.is_scored else ""))


def last_move(x: Responder, command: Command) -> Reply:
    placed, naming = last_placed(x.history, x.named(command)), x.naming
    if placed is None:
        return x.answer("last_move", naming.say("no_such_move" if last_placed(x.history) else "no_moves_yet"))
    words = naming.say("last_move", colour=naming.colour(placed.colour), cell=naming.cell(placed.cell))
    points = naming.say("reasons_total", points=placed.points) if placed.points else ""
    return x.answer("last_move", sentences(words, points), pointed=placed.cell)


def history(x: Responder, command: Command) -> Reply:
    """A few last moves, with the reasons on request; or a round or the game, each move with its reasons."""
    player, lines = x.named(command), latest_lines(x.history, x.naming)
    theirs = (line for line in lines if player in (None, line.player))
    if command.topic not in ("all", "round"):
        last = list(islice(theirs, max(command.number or _USUAL_LAST_MOVES, 1)))[::-1]
        reasons = sentences(*(sentences(line.text, line.why) for line in last if line.why))
        words = sentences(*(line.text for line in last)) or x.naming.say("no_moves_yet")
        return x.answer("history", words, details=reasons)
    told = list(theirs)[::-1]
    if command.topic == "round":
        told = [line for line in told if line.round == told[-1].round]
    parts = []
    for number, in_round in groupby(told, key=lambda line: line.round):
        parts += [
            x.naming.say("round_now", round=number),
            *(sentences(line.text, line.why) for line in in_round),
        ]
    return x.answer("history", sentences(*parts) or x.naming.say("no_moves_yet"))


def why(x: Responder, command: Command) -> Reply:
    player, naming = x.named(command), x.naming
    placed = last_placed(x.history, player) or last_placed(x.history)
    if not x.game.is_scored:
        words = naming.say("no_score")
    elif x.game.just_fell and (moment := falls.last_fall(x.history)):
        fell = narration.happening(naming, moment.step.events[0], moment.after)
        return x.answer("why", fell, details=naming.say("rule_fall"), offer="rule")
    elif x.game.over and not (placed and placed.awards):
        return quarrels.account(x, command)
    elif placed is None:
        words = naming.say("rule_scoring")
    elif placed.awards:
        words = narration.reasons(naming, placed)
    else:
        # Most pieces score nothing, and "why only four" is a sound from "I rolled a four".
        reply = x.answer("why", naming.say("no_points"))
        is_theirs = command.speaker == placed.player or (command.speaker is None and not x.game.roll)
        return reply if is_theirs or command.addressed else stray(reply)
    return x.answer("why", words)


def rule(x: Responder, command: Command) -> Reply:
    key = f"rule_{command.topic}"
    if key not in x.naming.language.say:
        raise Refusal("not_understood")
    terms = x.game.terms
    length = "rounds" if terms.rounds else "minutes" if terms.minutes else ""
    moment = "between_rounds" if x.history.latest and not x.game.board.pieces else ""
    variants = [f"{key}_{variant}" for variant in (terms.mode, length, terms.edition, moment)]
    key = next((variant for variant in variants if variant in x.naming.language.say), key)
    return x.answer("rule", x.naming.say(key, target=terms.target, rounds=terms.rounds, pieces=terms.pieces))


def help_(x: Responder, _: Command) -> Reply:
    question, game, naming = x.memory.prompt, x.game, x.naming
    if question and question.text:
        how = naming.say("help_question" if question.text.endswith("?") else "help_cancel")
        return answered("help", sentences(question.text, how))
    if game.over:
        return x.answer("help", naming.say("help_over"))
    cell = naming.cell("C2" if game.roll is None else game.legal_cells[0])
    example = naming.language.say("gist_placed", colour=naming.colour(game.hand(game.turn)[0]), cell=cell)
    moment = naming.say("help_roll" if game.roll is None else "help_move", example=example)
    first = sentences(narration.whose_turn(naming, game), moment, naming.say("help_guess"))
    # In one portion, however long: whoever needs the guessing can't ask for more.
    return x.answer_in_portions("help", (first, naming.say("help_more")))


def more(x: Responder, _: Command) -> Reply:
    rest = x.memory.rest
    return x.answer_in_portions(rest.topic, rest.portions) if rest else x.ignore("nothing_more")


def last_placed(history: History, player: Player | None = None) -> Placed | None:
    firsts = (moment.step.events[0] for moment in history.moments())
    return next(
        (event for event in firsts if isinstance(event, Placed) and player in (None, event.player)), None
    )


def _has(x: Responder, player: Player) -> str:
    return x.naming.say("has_points", player=x.naming.player(player), points=x.game.scores[player])


def _in_place(x: Responder, place: int | None) -> str:
    """With no `place` it is the last. Equal scores share one."""
    players = [player for player in x.game.standings if player not in x.game.away]
    points = x.game.scores[players[min(place or len(players), len(players)) - 1]]
    level = [x.naming.player(player) for player in players if x.game.scores[player] == points]
    return x.naming.say("in_place" if len(level) == 1 else "level_scores", players=level, points=points)


def _lead(x: Responder) -> str:
    leaders = endings.leaders(x.game)
    key = "leads" if len(leaders) == 1 else "level_scores"
    return x.naming.say(key, players=[x.naming.player(p) for p in leaders], points=x.game.scores[leaders[0]])


def _length(x: Responder) -> str:
    terms = x.game.terms
    key = "rounds" if terms.rounds else "minutes" if terms.minutes else "target"
    return x.naming.say(f"playing_{key}", rounds=terms.rounds, minutes=terms.minutes, target=terms.target)
