"""Write a language's decoys.txt: its commonest words that the speech model knows.

Usage: python -m benchmarks.hearing.decoys LANG    (needs the wordfreq package)
"""

import re
import sys
import textwrap

from wordfreq import top_n_list

from voice_balance.hearing.recogniser import Recogniser
from voice_balance.language.texts import DATA
from voice_balance.models.library import find_model

COUNT = 2000
# Abbreviations have no sound of their own, and what is heard may be shown to children.
UNWANTED = re.compile(
    r"[^aeiouyаеёиоуыэюя]{2,}|[^aiавиксуяо]|.*[\d.].*|al|co|de|ii|im|la|re|uk|etc"
    r"|.*(fuck|shit|bitch|porn|damn).*|sex\w*|ass|dick|rape|hell|gay"
    r"|(бля|хуй|хер|пизд|секс|порн|дерьм|жоп).*|сука|чёрт"
)
CREDIT = """\
# Common words, commonest first: what table talk is heard as, so that it isn't taken for a command.
# Ranked by wordfreq (Robyn Speer, https://github.com/rspeer/wordfreq), whose data is CC BY-SA 4.0 and
# draws on Wikipedia, OpenSubtitles, SUBTLEX (Marc Brysbaert et al., freely available), Google Books and more.
"""


def main(lang):
    recogniser = Recogniser(find_model(lang), lang)
    words = [w for w in top_n_list(lang, 2 * COUNT) if recogniser.knows(w) and not UNWANTED.fullmatch(w)]
    text = textwrap.fill(" ".join(words[:COUNT]), 110, break_on_hyphens=False)
    (DATA / lang / "decoys.txt").write_text(f"{CREDIT}{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
