"""What one cell says: a number, a date, a word or nothing."""

import re
from typing import Literal, NamedTuple

Kind = Literal["number", "date", "word", "missing"]

VALUES: tuple[Kind, Kind] = ("number", "date")
EXACT_IN_FLOAT = 2**53
MAYBE_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
USUAL_MISSING = ["", "NA", "NaN", "nan"]
MISSING = re.compile(
    r"|\?+|n/?a|n\.a\.?|<na>|nan|nat|null|none|missing|\\n|\.{1,3}|[-\u2013\u2014]{1,3}"
    r"|#(n/a|nv|div/0!|value!|wert!|ref!|name\?|num!|null!|spill!|calc!|error!)|err:\d+",
    re.I,
)
PLAIN = re.compile(r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity)", re.I | re.A)

_CURRENCY = r"(?:US|CA|AU|NZ|HK|[ACR])?\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|CAD|AUD|JPY|INR|kr\.?|zł"
_DRESSED = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<prefix>{_CURRENCY})? ?(?P<inner>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<power>[eE][-+]?\d+)?"
    rf"(?P<close>\)?) ?(?P<suffix>%|{_CURRENCY})?(?P<after>[-)]?)",
    re.A,
)
_TYPOGRAPHY = str.maketrans("\u2212\u2013\u00a0\u202f\u2009\u2019", "--   '") | {
    code + 0xFEE0: code
    for code in range(ord("!"), ord("~"))  # the full-width forms
}
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{group}' ])\d{{3}}(?:\2\d{{3}})*|[1-9]\d?(?:,\d\d)+,\d{{3}})"
        rf"(?:[{mark}](\d*))?"
    )
    for mark, group in [(".", ","), (",", ".")]
}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\.?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d+))?)?"
    r" ?(?:(?P<half>[ap]m)|Z|UTC|(?P<sign>[-+])(?P<east_hours>\d\d?):?(?P<east_minutes>\d\d)?)?)?"
)
_DATES = [
    re.compile(pattern + _TIME, re.I | re.A)
    for pattern in [
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        rf"(?P<left>\d\d?)([-/])(?P<right>\d\d?)\2{_YEAR}",
        r"(?P<left>\d\d?)\. ?(?P<right>\d\d?)\. ?(?P<year>\d{4})",
        r"(?P<left>\d\d)\.(?P<right>\d\d)\.(?P<year>\d\d)",
        rf"{_WEEKDAY}{_DAY}[- /]{_MONTH},?[- /]{_YEAR}",
        rf"{_WEEKDAY}{_MONTH} {_DAY},? {_YEAR}",
    ]
]


class Options(NamedTuple):
    """What the caller settled; the separator, empty for a workbook; the decimal marks in use."""

    decimal: str | None
    day_first: bool | None
    text: list[str]
    separator: str
    marks: frozenset[str] = frozenset()


def number(cell: str) -> tuple[dict[str, str], str] | None:
    """The cell as Python spells numbers, under each decimal mark that fits; and its unit."""
    if PLAIN.fullmatch(cell) and not MAYBE_GROUPED.fullmatch(cell):
        return {".": cell} if "." in cell else {".": cell, ",": cell}, ""
    match = _DRESSED.fullmatch(cell if cell.isascii() else cell.translate(_TYPOGRAPHY))
    if not match:
        return None
    before, prefix, inner, digits, power, close, suffix, after = match.groups("")
    signs = before + inner + close + after
    if signs not in ("", "+", "-", "()") or (prefix and suffix) or (power and suffix == "%"):
        return None
    sign = "-" if signs in ("-", "()") else ""
    power = "e-2" if suffix == "%" else power
    readings = {}
    for mark, pattern in _DIGITS.items():
        if parts := pattern.fullmatch(digits):
            whole = re.sub(r"\D", "", parts[1]) if not parts[1].isdigit() else parts[1]
            readings[mark] = sign + whole + ("" if parts[3] is None else f".{parts[3]}") + power
    if prefix in ("$", "£") and len(readings) > 1:
        readings[","] = readings["."]
    return (readings, prefix or suffix) if readings else None


def date_match(cell: str) -> re.Match[str] | None:
    """Year, time, and either `day` and `month` or, in unknown order, `left` and `right`."""
    for pattern in _DATES:
        if match := pattern.fullmatch(cell):
            parts = match.groupdict()
            real = 0 < min(int(parts.get(side, 1)) for side in ("left", "right")) <= 12
            return match if real else None
    return None


def kind(cell: str) -> Kind:
    if PLAIN.fullmatch(cell):
        return "number"
    if MISSING.fullmatch(cell):
        return "missing"
    if number(cell):
        return "number"
    return "date" if date_match(cell) else "word"
