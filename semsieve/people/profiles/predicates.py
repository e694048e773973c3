"""The parts of a biography's opening that say what its subject is, and not what a father or a teacher was."""

import re

from semsieve.people.profiles.spans import SENTENCE_END
from semsieve.people.word_lists import HAN, any_of, is_chinese, word_list

# Later sentences tell of passing jobs and of other people.
_OPENING_STATEMENTS, _OPENING_SENTENCES, _OPENING_CHARACTERS, _CHINESE_SENTENCES = 2, 6, 1000, 3

_OTHERS = any_of(word_list("english_others"))
_BRACKETS = re.compile(r" \([^()]*(?:\([^()]*\)[^()]*)*\)")
_ASIDE = re.compile(rf", (?:whose|(?:the |a |an )?(?:\w+ )?(?:{_OTHERS}|student) of) [^,]*,")
_COPULA = re.compile(
    r"(?: (?:is|was|am|became|has been|(?:serve|work)[sd]? as|trained as)|I['’]m|Occupation(?:s|\(s\))?:)"
    r" (?:(?:also|currently|now|later|(?:widely |best )?(?:known|regarded|considered)(?: as)?) )*"
)
_OTHER_SUBJECT = re.compile(r"\W*(?:His|Her|Their|My|Its?|This|There|\w+['’]s)\b").match
_OTHER_PEOPLE = word_list("english_others") | {"teacher", "adviser", "advisor"}
_RELATIVE_PRONOUNS = (" who", " which", " that", " where")
_WORDS = re.compile(r"\w+").findall
_END = re.compile(
    r"\b(?:who|whose|whom|which|that|where|when|while|with|by|to|under|like|than|after|including|known for|noted for|"
    rf"(?<!-)born|student of|{_OTHERS}(?! (?:therapist|physician|doctor|lawyer|historian|psych)))\b"
)
_DESCENT = re.compile(
    rf"(?:the |an? )?(?:\w+ )?(?:{_OTHERS}|student) of .*?"
    r"(?:,| and (?:(?:later|then) )?(?:is|was|became) | and (?:later|then) |$)"
)

_KIN = any_of(word_list("chinese_kin"))
_CHINESE_OTHERS = (
    f"{any_of(word_list('chinese_kin') | word_list('chinese_others'))}"
    f"|(?=[父母导老])(?<![{HAN}])(?:[父母]|[导老]师(?=[{HAN}]{{2,3}}[是为,，]))"
)
_TURNS_TO_OTHER = re.compile(_CHINESE_OTHERS).search
_CHINESE_ITEM = re.compile(r"[,、;:()\s]|(?<=[家师员人者手授])(?:以及|[和与及兼])|等")
# A sentence that starts with a relative is theirs until it turns back. Elsewhere only the clause is.
_ENGLISH_ASIDE = re.compile(
    rf" (?=[HhMmwsdbn]|[A-Z]\w*['’]s )(?:(?:His|Her|My) (?:\w+ )?{_OTHERS}\b(?:(?! s?he | I )[^.;\n])*"
    rf"|(?:(?:his|her|my|whose|\w+['’]s) (?:\w+ )?{_OTHERS}\b|(?:son|daughter|wife|husband) of |not an? )[^.,;\n]*)"
)
_PARENTS = re.compile(r"(?<=[Bb]orn )([^.\n]{0,50}?)\b(to an? [^.,;\n]*)")
_CHINESE_ASIDE = re.compile(
    rf"(?:(?<![^。；;\n])[其他她]?的?{_KIN}(?:[^。；;，,\n]|[，,](?![他她本现\d]))*|(?:{_CHINESE_OTHERS})[^。；;，,\n]*)"
)
_MAY_HAVE_ASIDE = re.compile("[父母公爷妻夫偶子女哥弟姐妹兄舅师业嫁友]|的学生").search


def english_statements(text: str, name: str) -> list[str]:
    """What follows "is" or "was" where the person is the subject, and what the first sentence says without a verb."""
    opening = _ASIDE.sub("", _BRACKETS.sub("", text[:_OPENING_CHARACTERS]))
    own = {"he", "she", "i", *(part for part in _WORDS(name.lower()) if len(part) > 1)}
    statements: list[str] = []
    sentences = SENTENCE_END.split(opening, _OPENING_SENTENCES)[:_OPENING_SENTENCES]
    for number, sentence in enumerate(sentences):
        for copula in _COPULA.finditer(sentence):
            subject = sentence[: copula.start()]
            if _is_somebody_else(subject):
                break
            is_own = number == 0 or copula[0][0] != " " or not own.isdisjoint(_WORDS(subject.lower()))
            is_denied = sentence.startswith(("not ", "never "), copula.end())
            if is_own and not is_denied and (statement := _until_others(sentence[copula.end() :])):
                statements.append(statement)
                break
        if len(statements) == _OPENING_STATEMENTS:
            break
    if not _OTHER_SUBJECT(sentences[0]):
        verb = _COPULA.search(sentences[0])
        bare = sentences[0][: verb.start()].partition(", ")[2] if verb else sentences[0]
        if bare and not (verb and _is_somebody_else(bare)) and not bare.startswith("born"):
            statements.insert(len(statements) if verb else 0, _until_others(bare.replace(name, "") if name else bare))
    return statements


def _is_somebody_else(subject: str) -> bool:
    if _OTHER_SUBJECT(subject) or subject.endswith(_RELATIVE_PRONOUNS):
        return True
    return not _OTHER_PEOPLE.isdisjoint(subject.rpartition(",")[2].split())


def _until_others(predicate: str) -> str:
    if descent := _DESCENT.match(predicate):
        predicate = predicate[descent.end() :]
    end = _END.search(predicate)
    return predicate[: end.start() if end else None].strip()


def chinese_statements(folded: str) -> list[str]:
    """The items of the opening sentences, up to where each turns to another person."""
    items: list[str] = []
    for sentence in list(filter(None, re.split("[。;\n]", folded)))[:_CHINESE_SENTENCES]:
        is_about_other, before = False, ""
        for clause in sentence.split(","):
            is_about_other = bool(_TURNS_TO_OTHER(clause)) or (is_about_other and _goes_on(before, clause))
            before = clause
            if not is_about_other:
                items += filter(None, _CHINESE_ITEM.split(clause))
    return items


def _goes_on(before: str, clause: str) -> bool:
    """Whether a clause describes the other person of the one before: 父亲李四，著名画家."""
    if clause.startswith(("他", "她", "本人", "现任", "现为")):
        return False
    return clause.startswith(("也", "又", "亦", "曾", "后")) or not re.search("[是为]|师[从承]|学生$|之[子女]$", before)


def without_others(text: str) -> str:
    """The text at its own length, with the clauses about relatives and teachers struck out."""
    if not is_chinese(text):
        text = _PARENTS.sub(lambda match: match[1] + "|" * len(match[2]), text) if " to a" in text[:400] else text
        return _ENGLISH_ASIDE.sub(_struck_out, text)
    return _CHINESE_ASIDE.sub(_struck_out, text) if _MAY_HAVE_ASIDE(text) else text


def _struck_out(match: re.Match[str]) -> str:
    return "|" * len(match[0])
