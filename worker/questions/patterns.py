"""The turns of phrase with which English prose defines and explains."""

import re


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_IS = "(?:is|are|was|were)"
_OFTEN = "(?:(?:also|often|simply|basically|generally|typically|usually|sometimes|commonly) )?"
_ARTICLE = '(?:(?:the|an?) )?"?'
_NAMED = f"{_OFTEN}(?:called|known as|referred to as|termed)"
_OPENING = (
    r"(?:(?:however|in contrast|by contrast|conversely|thus|therefore|finally|similarly|in general"
    r"|in short|on the other hand|first|second|third|lastly|in addition|additionally|essentially"
    r"|simply put|meanwhile|in other words|technically|likewise|by definition|remember|further"
    r"|furthermore|moreover|also|instead|indeed|as a result|alternatively|in fact|of course), "
    r"|(?:recall|note|remember) that |(?:but|and|so) )?"
)
OPENING = _any_case(f"^{_OPENING}")
SUBJECT = _any_case(
    f"{_OPENING}(?:in (?-i:[A-Z]\\w+),? )?(?P<from>(?:the (?:term|word|concept of) )?{_ARTICLE})"
)
SUBJECT_OF_CLAUSE = _any_case(f"[,:;] (?:while |whereas )?(?P<from>(?:the term )?{_ARTICLE})$")
NEXT_CLAUSE = re.compile(rf"; |, (?:while|whereas) |, and (?=(?:[^ ;,]+ ){{1,14}}(?:{_IS}|means) )")
SECOND_NAME = re.compile(
    rf'"?(?: \([^()]{{1,60}}\))?'
    rf"(?:, (?:or|{_NAMED}) (?P<alias>[^ ,]+(?: [^ ,]+){{0,2}})(?:,|(?=\.$)))?"
    r"(?:, (?:on the other hand|in contrast|by contrast|however|then),)?"
)
_DID = (
    "required|established|prohibited|banned|created|provided|allowed|gave|granted|imposed|declared"
    "|placed|set|authorized|outlawed|abolished|forbade|mandated|guaranteed|called for|offered"
    "|stated|proposed(?! by)|protected|regulated|promised|sought to|aimed to|lowered|raised"
    "|reduced|limited|restricted|barred|stipulated|permitted|made it|ended|divided|exempted"
)
AFTER_SUBJECT = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "definition": rf" (?:(?:{_IS}|can be) {_OFTEN}defined as|{_OFTEN}refer(?:s|red)? to(?! as)"
        r"|means|relates to|denotes|describes|(?:is|are) used to (?:describe|refer to)) ",
        "event": rf" (?:{_OFTEN}(?:occurs?|happens?|takes? place|arises?|exists?|is) "
        r"(?:when|if|whenever)|involves?) ",
        "theory": r" (?:states|holds|says|argues|proposes|claims|asserts|maintains|posits) that ",
        "purpose": rf" (?:(?:is|are) {_OFTEN}(?:responsible for|used to|used for|designed to)"
        r"|(?:functions?|serves?) (?:to|as)) ",
        "function": r" (?=(?:control|regulate|protect|transport|synthesize|secrete|anchor)s? )",
        "cause": rf" (?:{_IS} {_OFTEN}caused by|(?:can )?results? from) ",
        "effect": r" (?:can |may |often )?(?:causes?|leads? to|results? in) ",
        "parts": r" (?:consists? of|(?:is|are) (?:composed|made up|comprised) of) (?=.* and )",
        "deed": rf"(?: of \d{{4}})? (?=(?:{_DID}) )",
        "copula": rf" {_IS} {_OFTEN}",
        "label": r"(?::| [-–—]) ",
    }.items()
}
_COUNT = "(?:there are|the) (?:two|three|four|five|six) (?:\\w+ )?"
_ONE = r"(?:the|one|an?|another) (?:\w+ )?"
BEFORE_OWNER = {
    kind: _any_case(f"{_OPENING}{pattern} {_ARTICLE}")
    for kind, pattern in {
        "purpose": r"(?:the|one) (?:\w+ )?(?:function|purpose|role|goal|aim|job) of",
        "advantage": f"{_ONE}(?:advantage|benefit|strength) of",
        "drawback": f"{_ONE}(?:(?:disadvantage|drawback|weakness|limitation) of|problem with)",
        "example": r"(?:(?:an?|one|another|some) )?(?:\w+ )?examples? of",
        "types": f"{_COUNT}(?:types|kinds|forms|categories) of",
        "steps": f"{_COUNT}(?:stages|steps|phases) (?:of|in)",
    }.items()
}
EXPLAINS = re.compile(
    r" (?:focus(?:es)? on|represents?|measures?|ensures?|shows?|specif(?:y|ies)|dictates?"
    r"|requires?|has|have|examines?|suggest(?:s|ed)?|explains?|allows?|(?:is"
    r"|are) based on|includes?|contains?) "
)
AFTER_OWNER = re.compile(r"(?::| (?:is|are|includes?|would be)\b:?) \S+ \S+ \S")
CALLED = _any_case(
    rf"{_OPENING}(?:(?P<what>.+?),? (?:{_IS} {_NAMED}|we call)"
    rf"|\w+ (?:call|refer to) (?P<object>.+?)(?: as)?) {_ARTICLE}"
)
GLOSS = re.compile(
    rf"(?:, which {_IS} |(?:, or |, |—| ?: )(?=an? |the )|: )(?P<said>[^—;]+)(?:—.*|;.*)?$"
)
# On parts of speech.
NOUN_PHRASE = re.compile(
    r"(?:DT (?:\S+ ){0,5}?|(?:JJR? |, |VBG |VBN (?=NN|JJ)){0,3})NNS? |VBG (?:DT|NN|WDT|IN)"
)
JUDGES = _any_case(
    r"(?:an?|the) (?:\w+ly |very )?(?:example|important|common|most|best|good|great|key|major|big"
    r"|only|first|second|third|next|last|same|other|result|reason|case|useful|powerful|vital|crucial"
    r"|critical|essential|popular|bit|little|lot|problem|opposite|hard|serious|difficult"
    r"|dominant|one\b)|one of|not\b|part of"
)
# What is said leans on something unsaid, compares, or is about the word and not the thing.
NO_MEANING = _any_case(
    r"^(?:their|its|his|her|more|less|for|an? (?:\w+ )?word|the (?:long|large|small|big+)est \w+ of"
    r"|an? (?:\w+ly|rather|very) (?:common|rare|new|broad|large|small)"
    r"|the (?:least|most) \w+ (?:type|kind|form)|an example of)\b|\bthat \w+[.,]"
)
POINTS_ELSEWHERE = _any_case(
    r"\b(?:this|these|those(?! (?:who|that|which|members))|such(?! as)|(?:above"
    r"|below)(?! (?:the|which))"
    r"|here|earlier|former|latter|(?:figure|table|chapter)s? \d[\d.-]*|(?:the|next"
    r"|previous) (?:figure|chapter|slide)|again"
    r"|labell?ed (?-i:[A-Z])"
    r"|the following|our example"
    r"|as well(?! as)|for (?:example|instance))\b|[?{}=_\\]|\(\W*\)"
)
LEANS_BACK = _any_case(
    r"(?:(?:\S+ ){0,3}?(?:he|she|it|they|his|her|its|their)|that|there|others?|another|also|then)\b"
)
CITATION = re.compile(r" ?\([^()]*\b(?:1[89]|20)\d\d[a-z]?\)| ?\[\d+\]| *-- ?source:.*")
