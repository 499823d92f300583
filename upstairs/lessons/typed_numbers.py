"""Numbers as people type them, such as 0.25, 0,25, 1/4 and 25%."""

import re
from fractions import Fraction

from upstairs.i18n import number

MAX_LENGTH = 40
_DIGITS = r"(?:[0-9]+(?:[.,][0-9]+)*|[.,][0-9]+)"
_NUMBER = re.compile(rf"(?P<sign>[-−+]?) ?(?P<top>{_DIGITS})(?: ?/ ?(?P<bottom>{_DIGITS}))? ?(?P<percent>%?)")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,](?P<rest>[0-9]+))?"
)
_MOST_DECIMALS = 6
_LARGEST_DENOMINATOR = 100_000
_SIGNIFICANT_DIGITS = 12


def readings(text: str) -> set[Fraction]:
    """The numbers that a text may mean: none, one, or for a text like "1,296" both 1.296 and 1296."""
    found = _NUMBER.fullmatch(" ".join(text.split())) if len(text) <= MAX_LENGTH else None
    if not found:
        return set()
    factor = Fraction(-1 if found["sign"] in ("-", "−") else 1, 100 if found["percent"] else 1)
    tops, bottoms = _plain_readings(found["top"]), _plain_readings(found["bottom"] or "1")
    return {factor * top / bottom for top in tops for bottom in bottoms if bottom}


def _plain_readings(digits: str) -> set[Fraction]:
    found = {Fraction(digits.replace(",", "."))} if len(re.findall("[.,]", digits)) < 2 else set()
    if grouped := _GROUPED.fullmatch(digits):
        found.add(Fraction(f"{re.sub('[.,]', '', grouped['whole'])}.{grouped['rest'] or 0}"))
    return found


def written(value: Fraction) -> str:
    """A number as a reader would type it: as a short decimal, or else a fraction, or else a long decimal."""
    simple = value.limit_denominator(_LARGEST_DENOMINATOR)
    if is_near(simple, value):
        decimals = (count for count in range(_MOST_DECIMALS + 1) if (simple * 10**count).denominator == 1)
        count = next(decimals, None)
        return str(simple) if count is None else number(float(simple), count)
    exponent = int(f"{float(value):e}".partition("e")[2])
    return number(float(value), max(_SIGNIFICANT_DIGITS - 1 - exponent, 1)).rstrip("0").rstrip(".,")


def is_near(typed: Fraction, answer: Fraction, tolerance: Fraction = Fraction(0)) -> bool:
    """Whether a number is within the tolerance. It also allows for the rounding of a float."""
    rounding = 0 if answer.denominator == 1 else abs(answer) / 10 ** (_SIGNIFICANT_DIGITS - 2)
    return abs(typed - answer) <= tolerance + rounding
