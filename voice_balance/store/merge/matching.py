"""Who in a record is who here. Ids decide. Names count only between those who have never met."""

from collections.abc import Sequence

from voice_balance.store import identities
from voice_balance.store.database import Database
from voice_balance.store.merge import record
from voice_balance.store.merge.questions import Kind, Question, Questionnaire
from voice_balance.store.merge.record import ClassRecord, Identity
from voice_balance.store.merge.same_child import Child, match


def own_classes(db: Database, theirs: ClassRecord, questions: Questionnaire) -> list[str]:
    """The classes here that are this one: several, if another computer has found them to be the same."""
    if found := identities.known(db, theirs.school_class.ids):
        return found
    told_apart = identities.known(db, (each for other in theirs.other_classes for each in other.ids))
    for own in record.classes(db):
        if own.id in told_apart:
            continue
        shares_name = not set(own.marks).isdisjoint(theirs.school_class.marks)
        ours, others = (list(map(Child.of, side)) for side in (record.members(db, own.id), theirs.pupils))
        fewest = min(len(ours), len(others))
        shares_pupils = 2 * len(match(ours, others, Questionnaire())) > fewest
        is_likely = shares_name and (shares_pupils or not (fewest or own.is_erased))
        if is_likely or (not own.is_erased and (shares_name or shares_pupils)):
            key, name = f"{theirs.school_class.id}-{own.id}", theirs.school_class.name
            kind: Kind = "erased_class" if own.is_erased else "same_class"
            if questions.ask(Question(kind, key, name, is_likely, here=own.name)):
                return [own.id]
    return []


def by_name(
    db: Database, class_id: str, theirs: Sequence[Identity], questions: Questionnaire
) -> dict[str, str]:
    """From the ids of strangers to those of the pupils here whom they turn out to be."""
    met = {each.id: identities.known(db, each.ids) for each in theirs}
    taken = {own_id for ids in met.values() for own_id in ids}
    ours = [Child.of(own) for own in record.members(db, class_id) if own.id not in taken]
    strangers = [Child.of(each) for each in theirs if not met[each.id]]
    found = match(ours, strangers, questions, have_met=bool(taken))
    return {their_id: each.own.id for their_id, each in found.items()}
