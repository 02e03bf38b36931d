"""`voice-balance doctor`: a spoken, guided check of the libraries, the voice, the model and the hearing."""

import argparse
from contextlib import closing

from voice_balance.cli.checkup import libraries
from voice_balance.cli.checkup.report import Report
from voice_balance.folders import home
from voice_balance.language.texts import texts
from voice_balance.settings import Settings
from voice_balance.store.settings import load_settings


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    parser.add_argument("--quick", action="store_true", help=texts(lang, "doctor")("help_quick"))


def run(options: argparse.Namespace) -> int:
    settings, broken = load_settings(home())
    print(texts(options.lang, "doctor")("welcome"), flush=True)
    failures = list(libraries.failures(options.lang))
    losses = {failure.loss for failure in failures}
    with closing(Report(options.lang, settings, aloud="sound" not in losses)) as report:
        for failure in failures:
            report.note(libraries.notice_of(failure))
            report.tell(f"without_{failure.loss}")
        if not failures:
            report.tell("libraries_work")
        if broken:
            report.note(broken.notice)
        if "sound" not in losses:
            _check_sound(
                report, settings, can_hear=losses.isdisjoint(("hearing", "words")), is_quick=options.quick
            )
        return report.conclude()


def _check_sound(report: Report, settings: Settings, can_hear: bool, is_quick: bool) -> None:
    # Each step is imported only once its libraries are known not to kill the process.
    from voice_balance.cli.checkup.sound import check_microphone, check_voice

    check_voice(report, settings)
    has_microphone = check_microphone(report, settings)
    if can_hear:
        from voice_balance.cli.checkup.hearing import check_hearing, check_model, check_second_model

        recogniser = check_model(report)
        check_second_model(report, recogniser)
        if recogniser and has_microphone and not is_quick:
            check_hearing(report, settings, recogniser)
