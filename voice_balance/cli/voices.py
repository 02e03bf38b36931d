"""`voice-balance voices`: list the voices of a language, and hear them."""

import argparse
from contextlib import closing
from dataclasses import replace

from voice_balance.errors import Notice
from voice_balance.folders import home
from voice_balance.language.texts import explain, texts
from voice_balance.settings import Settings
from voice_balance.speaking.speaker import Speaker
from voice_balance.speaking.voices import Voices
from voice_balance.store.settings import load_settings

MOST_SECONDS_A_SAMPLE = 60


def configure(parser: argparse.ArgumentParser, lang: str) -> None:
    parser.add_argument("--listen", action="store_true", help=texts(lang, "doctor")("help_listen"))


def run(options: argparse.Namespace) -> int:
    words, settings = texts(options.lang, "doctor"), load_settings(home())[0]
    advice: list[Notice] = []
    with closing(Voices(options.lang, advice.append)) as voices:
        names, in_use = voices.names, voices.choose(settings.voice).name
    print(words("voice_list"))
    for name in names:
        print(words("in_use" if name == in_use else "listed", name=name))
    print(*(explain(each, options.lang) for each in advice), words("choose_voice"), sep="\n", flush=True)
    if options.listen:
        _play_samples(names, options.lang, settings)
    return 0


def _play_samples(names: list[str], lang: str, settings: Settings) -> None:
    def tell(notice: Notice) -> None:
        if notice.key != "embedded_voice":
            print(explain(notice, lang), flush=True)

    with closing(Speaker(lang, replace(settings, voice=""), tell)) as speaker:
        for name in names:
            speaker.settings = replace(settings, voice=name)
            speaker.say(texts(lang, "doctor")("sample", name=name))
            speaker.wait(MOST_SECONDS_A_SAMPLE)
