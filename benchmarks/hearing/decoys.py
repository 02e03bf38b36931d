"""Write a language's decoys.txt: its commonest words, then rarer forms of the game's own.

Usage: python -m benchmarks.hearing.decoys LANG    (needs the wordfreq package)
"""

import re
import sys
import textwrap

from wordfreq import top_n_list

from voice_balance.hearing.transcription.recogniser import Recogniser
from voice_balance.language.language import load_language
from voice_balance.language.reading.spelling import tokens
from voice_balance.language.texts import DATA
from voice_balance.models.library import find_model

COUNT = 8000
# Abbreviations have no sound of their own, and what is heard may be shown to children.
UNWANTED = re.compile(
    r"[^aeiouyаеёиоуыэюя]{2,}|[^aiавиксуяо]|.*[\d.].*|al|co|de|ii|im|la|re|uk|etc"
    r"|.*(fuck|shit|bitch|porn|damn).*|sex\w*|ass|dick|rape|hell|gay|fag\w*|whor\w*|tits?|dildo"
    r"|nigg\w*|cunt\w*|cocks?|puss\w*|slut\w*|anal|penis|vagina|boobs?|bastards?|ass(es|holes?)|rap(ed|ing|ist)"
    r"|piss\w*|crap\w*|retard\w*|horny|nude|cum|orgasm|dicks|wank\w*|hoe"
    r"|(бля|хуй|хер|пизд|секс|порн|дерьм|жоп).*|сука|чёрт"
    r"|.*(хуе|хуё|хуя|пизд|ебан|ебат|ебал|говн|насил).*|(трах|наху|похуй|нахер|муда|пидо|шлюх|сучк|задниц|ублюд|сук[иуе]|срат).*"
)
CREDIT = """\
# Common words, commonest first: what table talk is heard as, so that it isn't taken for a command.
# Ranked by wordfreq (Robyn Speer, https://github.com/rspeer/wordfreq), whose data is CC BY-SA 4.0 and
# draws on Wikipedia, OpenSubtitles, SUBTLEX (Marc Brysbaert et al., freely available), Google Books and more.
"""


def forms_of_game_words(words, lang):
    """Those of `words` that share a stem with a word that the reader knows."""
    language = load_language(lang)
    stems = {language.stem(token) for word in language.grammar(("game",)).words for token in tokens(word)}
    return [word for word in words if language.stem("".join(tokens(word))) in stems]


def main(lang):
    recogniser = Recogniser(find_model(lang), lang)
    words = [w for w in top_n_list(lang, 6 * COUNT) if recogniser.knows(w) and not UNWANTED.fullmatch(w)]
    chosen = words[:COUNT] + forms_of_game_words(words[COUNT:], lang)
    text = textwrap.fill(" ".join(chosen), 110, break_on_hyphens=False)
    (DATA / lang / "decoys.txt").write_text(f"{CREDIT}{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
