"""What comes of each kind of line in labelled sets, heard one stretch at a time.

Usage: python -m benchmarks.hearing.score SET... --noise FOLDER...
A command is `right` at once, `confirmed` by a yes, `wrong` if it changed the game in some other way, or else
`missed` or `silent`. Talk is `obeyed`, `answered` or `left alone`.
"""

from collections import Counter, defaultdict

from benchmarks.hearing.trials import expectation_at, meant_by, table_at, trials_asked_for
from tests.support.wordings import YES, meets
from voice_balance.hearing.habits import load_habits
from voice_balance.hearing.judgement.verdict import Verdict, judge, weigh_candidates
from voice_balance.language.heard import Reading


def verdict_on(trial):
    if not trial.candidates:
        return Verdict()
    expectation, habits = expectation_at(trial.lang, trial.line), load_habits(trial.lang)
    return judge(weigh_candidates(trial.candidates, trial.loudness, expectation, habits), expectation)


def outcome(trial, verdict):
    line, table = trial.line, table_at(trial.lang, trial.line)
    game = table.conversation.scene().game
    said = table.hear(verdict.readings)
    has_changed = table.conversation.scene().game != game
    if line.expect == "nothing":
        return "obeyed" if has_changed else "answered" if said else "left alone"
    if not said:
        return "silent"
    if is_as_meant(table, trial):
        return "right"
    if not has_changed and "asked" in table.events:
        table.type(YES[trial.lang])
        return "confirmed" if is_as_meant(table, trial) else "missed"
    return "wrong" if has_changed else "missed"


def is_as_meant(table, trial):
    if trial.line.kind == "wording":
        return meets(table, trial.line.expect)
    perfect, meant = table_at(trial.lang, trial.line), meant_by(trial)
    perfect.hear([Reading(trial.line.words, meant)] if meant else [])
    return table.reports == perfect.reports


def main():
    for name, trials in trials_asked_for(__doc__).items():
        counts = defaultdict(Counter)
        for trial in trials:
            group = trial.line.kind, "talk" if trial.line.expect == "nothing" else trial.room
            counts[group][outcome(trial, verdict_on(trial))] += 1
        for group, count in sorted(counts.items()):
            print(name, *group, f"of {count.total()}:", dict(count.most_common()))


if __name__ == "__main__":
    main()
