"""Why an answer got its mark, or was held."""

from enum import StrEnum, auto


class Reason(StrEnum):
    # Marked
    TEACHER = auto()
    BLANK = auto()
    SAME_AS_REFERENCE = auto()
    SAME_AS_MARKED = auto()
    SAME_AS_PUBLISHED = auto()
    RIGHT_NUMBER = auto()
    CONFIDENT = auto()
    BEST_ESTIMATE = auto()
    RESTORED = auto()
    ACCEPTED = auto()
    MATCHED = auto()
    # Held
    UNSURE = auto()
    SPOT_CHECK = auto()
    OPEN_QUESTION = auto()
    NO_REFERENCE = auto()
    UNCLEAR_REFERENCE = auto()
    MEDIA = auto()
    HIDDEN_TEXT = auto()
    TOO_LONG = auto()
    OTHER_LANGUAGE = auto()
    MIXED_ALPHABETS = auto()
    ADDRESSES_MARKER = auto()
    COPIES_QUESTION = auto()
    WORD_SALAD = auto()
    HEDGED = auto()
    CHANGED_FACT = auto()
    CHANGED_WORD = auto()
    OTHER_NUMBER = auto()
    REFUSED_ANSWER = auto()
    MARKS_CONFLICT = auto()
    TAKEN_OUT = auto()
    SHORT_ANSWER = auto()
    UNKNOWN_QUESTION = auto()
    EMPTY_EXPORT = auto()
    SET_ASIDE = auto()
    COMMENTED = auto()
    REFUSED = auto()

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Reason.TEACHER: "Marked by a teacher.",
    Reason.BLANK: "The answer is blank.",
    Reason.SAME_AS_REFERENCE: "The answer repeats the reference.",
    Reason.SAME_AS_MARKED: "A teacher has marked the same answer.",
    Reason.SAME_AS_PUBLISHED: "The same answer already has this mark.",
    Reason.RIGHT_NUMBER: "The number and its unit are right.",
    Reason.CONFIDENT: "The model is confident.",
    Reason.BEST_ESTIMATE: "The model's best estimate; the quiz is set to mark everything.",
    Reason.RESTORED: "Quizmark's mark was already in Moodle, as after a restore.",
    Reason.ACCEPTED: "A teacher accepted the remaining suggestions together.",
    Reason.MATCHED: "Moodle's own match accepts this short answer.",
    Reason.UNSURE: "The model is not sure enough.",
    Reason.SPOT_CHECK: "Confident, but picked at random so that agreement can be measured.",
    Reason.OPEN_QUESTION: "The reference leaves this question to the teacher.",
    Reason.NO_REFERENCE: "The question has no model answer. Write one as the reference (in "
    'Moodle: "Information for graders", then regrade the attempts).',
    Reason.UNCLEAR_REFERENCE: "The reference's points and marks do not add up to a scheme. Give "
    'each point its own line, and ask for no more points ("any two of") than are listed.',
    Reason.MEDIA: "The answer has an image, recording or attachment that the model cannot see.",
    Reason.HIDDEN_TEXT: "Part of the answer is hidden or struck out.",
    Reason.TOO_LONG: "The answer or the reference is longer than the model reads.",
    Reason.OTHER_LANGUAGE: "The model reads only English.",
    Reason.MIXED_ALPHABETS: "The answer has look-alike letters from another alphabet.",
    Reason.ADDRESSES_MARKER: "The answer speaks to the marker or asks for marks.",
    Reason.COPIES_QUESTION: "The answer only repeats the question.",
    Reason.WORD_SALAD: "The answer has the topic's words, but not as a statement.",
    Reason.HEDGED: "The answer offers more than one alternative.",
    Reason.CHANGED_FACT: "The answer is close to the reference, but a fact may have changed.",
    Reason.CHANGED_WORD: "The answer is the reference with one word changed, for better or worse.",
    Reason.OTHER_NUMBER: "A number or unit differs from the reference's.",
    Reason.REFUSED_ANSWER: "The answer has words that the reference says not to accept.",
    Reason.MARKS_CONFLICT: "The same answer has been given different marks.",
    Reason.TAKEN_OUT: "A teacher took the answer out of its group.",
    Reason.SHORT_ANSWER: "Moodle's match did not give full marks, so credit is only suggested.",
    Reason.UNKNOWN_QUESTION: "No one essay or short-answer question of the bank is known to be "
    "this one.",
    Reason.EMPTY_EXPORT: "Something was submitted, but the export shows no text. It may be an "
    "image: look in Moodle.",
    Reason.SET_ASIDE: "Quizmark failed on this answer, and has told the administrator.",
    Reason.COMMENTED: "A teacher has commented on the answer, or removed its mark.",
    Reason.REFUSED: "Moodle refused the mark.",
}
