"""Tells the answer in a teacher's note from the instructions around it."""

import re

from worker.grading.lexicon import MARKING_WORDS
from worker.grading.words import content, sentences, words

_MARKS = r"(?:marks?|credit|points?|score)"
_WHO = (
    r"(?:(?:the |a |an |each )?(?:good |correct |complete |full |strong )?"
    r"(?:students?|candidates?|learners?|answers?|responses?)(?:'s? (?:answers?|responses?))?|they)"
)
_SAY = (
    r"(?:say|said|state|mention|explain|include|note|identif|name|describe|describi|show|give|givi"
    r"|contain|cover|write|writi|point out|points out|refer to|refers to|indicat|stati|nami|noti"
    r"|includi|recogni[sz]|be\b)\w*"
)
_LEAD_IN = re.compile(
    r"^(?:(?:the )?(?:(?:model|sample|expected|correct|suggested|ideal|reference|example) )?"
    r"(?:answer|solution|response)s?(?: key)?(?: ?:| is:?| - |$)"
    r"|(?:key points|mark(?:ing)? (?:scheme|guide|notes)|rubric|look for|expected)(?: ?:|$)"
    r"|look for"
    rf"|(?:for full {_MARKS},? )?{_WHO} (?:should|must|needs? to|will|has to|have to) {_SAY}"
    rf"|(?:(?:award|give) )?(?:full|all|the|maximum|\d+) {_MARKS}(?: only)?"
    rf"(?: ?:| (?:if|when|for|to)(?: (?:any )?{_WHO}(?: (?:that|which|who))?)?(?: {_SAY})?)"
    rf"|accept any (?:answer|response|wording)s?(?: that| which)? {_SAY}"
    rf"|(?:should|must) (?:mention|say|state|explain)"
    r")(?!\w)(?: that\b)?(?: something like\b)?[ :]*",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"^\W*(?:please |do not |don't |never |only )*(?:award|give|mark|grade|accept|allow|deduct"
    r"|ignore"
    r"|check|penali[sz]e|be|use|see|refer|assess|take off|apply|consult|follow|ask)\b",
    re.IGNORECASE,
)
_OF_MARKING = re.compile(
    r"\b(?:marks?|marking|credit|rubric|spelling|grammar|wording|penali[sz]e|lenient|generous"
    r"|grading|judge?ment|discretion|(?:\d|half a|full) points?)\b",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"^\W*(?:(?:partial|half|no|zero) (?:a )?(?:credit|marks?)\b"
    r"|(?:answers|responses) (?:may|will) vary\W*$"
    r"|note (?:to|for) (?:the )?(?:marker|grader|tutor|TA)s?\b)",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    rf"^\W*(?:(?:do not|don't|never) (?:accept|allow|credit|(?:give|award) (?:\w+ )?{_MARKS} for)"
    rf"|reject ?:|(?:no|zero) {_MARKS} for|not accepted:)[ :]*(.+)",
    re.IGNORECASE,
)
_MARKING_STEMS = frozenset(content(tuple(MARKING_WORDS)))


def split_note(line: str) -> tuple[str, list[str]]:
    """The line's answer, and the answers that it tells the marker to refuse."""
    kept, refused = [], []
    for sentence in sentences(line):
        if refusal := _REFUSAL.match(sentence):
            refused += re.split(r",| or ", refusal[1])
        elif lead_in := _LEAD_IN.match(sentence):
            rest = sentence[lead_in.end() :]
            kept += [] if is_about_marking(rest, 0.6, least=1) else [_unquoted(rest)]
        elif not _is_instruction(sentence):
            kept.append(sentence)
    return " ".join(filter(None, kept)), refused


def _is_instruction(sentence: str) -> bool:
    if _ASIDE.match(sentence):
        return True
    if _ORDER.match(sentence):
        return bool(_OF_MARKING.search(sentence, 1)) or is_about_marking(sentence, 0.75, least=2)
    return bool(_OF_MARKING.search(sentence)) and is_about_marking(sentence, 0.7, least=2)


def is_about_marking(text: str, share: float, least: int) -> bool:
    stems = [one for one in content(words(text)) if one.isalpha()]
    return len(stems) >= least and sum(one in _MARKING_STEMS for one in stems) >= share * len(stems)


def _unquoted(text: str) -> str:
    return re.sub(r'^"([^"]+)"\.?$', r"\1", text)
