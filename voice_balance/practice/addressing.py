"""Telling whose turn it is in an exercise. That pupil is the first of `naming`'s people."""

from voice_balance.language.texts import texts
from voice_balance.language.wording.naming import Naming
from voice_balance.practice.questions.examiner import side_name
from voice_balance.rules.compass import turned


def heading(naming: Naming, title: str) -> str:
    """It shows whose results are being kept."""
    words, name = texts(naming.language.code, "practice"), naming.party.people[0].name
    return words("heading_kept" if name else "heading_not_kept", name=name, title=title)


def addressed(naming: Naming, text: str, is_first: bool, is_next: bool = False) -> str:
    """A pupil who is alone is named only once. After another's praise, a bare name would seem part of it."""
    name, is_alone = naming.party.people[0].name, len(naming.party.people) == 1
    if name and is_next and not is_alone:
        return f"{texts(naming.language.code, 'practice')('next_pupil', name=name)} {text}"
    return f"{name}. {text}" if name and (is_first or not is_alone) else text


def seat_told(naming: Naming) -> str:
    """What is opposite the pupil. Their left and right stay for them to work out."""
    words, seat = texts(naming.language.code, "practice"), naming.party.people[0].seat
    return words("you_face" if seat else "sit_facing", name=side_name(naming, turned(seat or "south", 2)))
