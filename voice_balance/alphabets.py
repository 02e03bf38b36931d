"""Latin and Cyrillic letters that look alike. The eye can't tell them apart; voices and recognisers can."""

import re

_LATIN_TWINS, _CYRILLIC_TWINS = "ABCEHIKMOPTXYËÏaceiopxyëï", "АВСЕНІКМОРТХУЁЇасеіорхуёї"
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_LATIN, _CYRILLIC = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]"), re.compile("[Ѐ-ӿ]")
_WORD = re.compile(r"(?:[^\W\d_]|['’\u0301])+")


def unmixed(text: str) -> str:
    """With each word in one alphabet, where look-alike letters allow it: «Cофья» loses its Latin C.

    A word that could be in either follows most of the text. A word in one alphabet is never changed.
    """
    if not _is_mixed(text):
        return text
    latin, cyrillic = len(_LATIN.findall(text)), len(_CYRILLIC.findall(text))
    tables = (_TO_LATIN, _TO_CYRILLIC) if latin > cyrillic else (_TO_CYRILLIC, _TO_LATIN)

    def mended(word: re.Match[str]) -> str:
        spellings = (word[0], *(word[0].translate(table) for table in tables))
        return next((each for each in spellings if not _is_mixed(each)), word[0])

    return _WORD.sub(mended, text)


def _is_mixed(word: str) -> bool:
    return bool(_LATIN.search(word) and _CYRILLIC.search(word))
