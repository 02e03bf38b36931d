"""`voice-balance home`: the home page, from which a teacher needs no terminal."""

import argparse
from contextlib import suppress

from voice_balance.classroom.openings import can_resume
from voice_balance.classroom.plan import load_plan
from voice_balance.cli.running import add_flags, run_session
from voice_balance.errors import UserError
from voice_balance.folders import home
from voice_balance.store import database


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    add_flags(parser, lang)


def run(options: argparse.Namespace) -> int:
    page = "room" if _lesson_waits() else "home"
    return run_session(options, lambda runner: runner.lobby.go_home(), page=page)


def _lesson_waits() -> bool:
    """Whether a lesson was broken off in mid-game. Its page then resumes all tables with one press."""
    plan = load_plan(home())
    if plan.lesson:
        with suppress(UserError), database.reading(home()) as db:
            return can_resume(db, plan.lesson, plan)
    return False
