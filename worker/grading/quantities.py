"""References that are one number, with perhaps a unit and a tolerance."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from worker.grading.lexicon import FUNCTION_WORDS, NUMBER_WORDS

_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+)"
_NUMBER = rf"[-+]?{_DIGITS}(?:[eE][-+]?\d{{1,3}}| ?[x×*] ?10\^[-+]?\d{{1,3}})?"
_UNIT = r"(?:[%°]|[^\W\d])(?:[^\W\d]|[%°/^*·]|(?<=[^\W\d])\d|(?<=\^)-?\d| (?=[^\W\d]))*"
_LEAD = (
    r"(?:(?i:(?:the answer is|it is|it's|about|approximately|roughly) )"
    r"|[^\W\d]\w{0,2} ?[=≈] ?|[~≈] ?)*"
)
_QUANTITY = re.compile(rf"{_LEAD}(?P<currency>[$£€])?(?P<number>{_NUMBER}) ?(?P<unit>{_UNIT})?\.?")
_TOLERANCE = re.compile(
    rf",? ?\(?(?:(?:±|\+/?-|within|tolerance(?: of|:)?(?: ±| \+/?-)?) ?(?P<margin>{_NUMBER})"
    rf"|accept(?: anything)?(?: from| between)? "
    rf"(?P<low>{_NUMBER})(?: to | and | ?- ?)(?P<high>{_NUMBER}))"
    rf" ?(?P<unit>{_UNIT})?\)?",
    re.IGNORECASE,
)
_SYMBOLS = {
    name: symbol
    for symbol, names in (
        entry.split(":")
        for entry in """m:metre,meter km:kilometre,kilometer cm:centimetre,centimeter g:gram
        mm:millimetre,millimeter kg:kilogram mg:milligram s:second,sec ms:millisecond min:minute
        h:hour,hr L:litre,liter,l mL:millilitre,milliliter,ml N:newton J:joule kJ:kilojoule W:watt
        kW:kilowatt V:volt,v A:amp,ampere Ω:ohm Hz:hertz,hz Pa:pascal K:kelvin mol:mole %:percent
        °:degree,deg C:celsius,c F:fahrenheit /:per 2:squared 3:cubed $:dollar €:euro""".split()
    )
    for name in names.split(",")
}
_MOST_UNIT_WORDS = 4


@dataclass(frozen=True)
class Quantity:
    low: Decimal
    high: Decimal
    unit: str

    def accepts(self, other: "Quantity") -> bool:
        return self.low <= other.low <= self.high and self.unit == other.unit


def read_quantity(text: str) -> Quantity | None:
    """The text as one number and its unit, if it is nothing else."""
    found = _QUANTITY.fullmatch(NUMBER_WORDS.get(text.lower().rstrip("."), text))
    if not found:
        return None
    names = (found["unit"] or "").split()
    if len(names) > _MOST_UNIT_WORDS or any(n in FUNCTION_WORDS - {"per", "s"} for n in names):
        return None
    value = _value(found["number"])
    return Quantity(value, value, (found["currency"] or "") + _unit(found["unit"] or ""))


def numbers_in(words: Iterable[str]) -> list[Decimal]:
    return [Decimal(word) for word in words if re.fullmatch(r"-?[0-9]*\.?[0-9]+", word)]


def read_range(text: str) -> tuple[str, Quantity] | None:
    """A reference's number as text, and the range that its tolerance accepts."""
    tolerance = _TOLERANCE.search(text)
    if not tolerance:
        exact = read_quantity(text)
        return (text, exact) if exact else None
    bare = (text[: tolerance.start()] + text[tolerance.end() :]).strip()
    centre, unit = read_quantity(bare), tolerance["unit"] or ""
    if not centre:
        return None
    relative = unit == "%" and centre.unit != "%"
    if unit and not relative and not centre.unit:  # "9.8 ± 0.1 m/s"
        bare = f"{bare.rstrip('.')} {unit}"
        centre = Quantity(centre.low, centre.high, _unit(unit))
    if unit and not relative and _unit(unit) != centre.unit:
        return bare, centre  # a tolerance in another unit is not guessed at
    if not tolerance["margin"]:
        return bare, Quantity(_value(tolerance["low"]), _value(tolerance["high"]), centre.unit)
    margin = abs(_value(tolerance["margin"]) * (centre.low / 100 if relative else 1))
    return bare, Quantity(centre.low - margin, centre.high + margin, centre.unit)


def _value(number: str) -> Decimal:
    thousands = re.match(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?!\d)", number)
    number = number.replace(",", "" if thousands else ".")
    return Decimal(re.sub(r" ?[x×*] ?10\^", "e", number))


def _unit(text: str) -> str:
    """One spelling for a unit. Symbols keep their case: mW is not MW."""

    def symbol(name: re.Match[str]) -> str:
        word = name[0].lower().removesuffix("s") if len(name[0]) > 2 else name[0]
        return _SYMBOLS.get(word, word if len(name[0]) > 3 else name[0])

    return re.sub(r"[ ^]", "", re.sub(r"[^\W\d]+", symbol, text))
