"""A language file, and numbers written the way it says."""

import tomllib
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from prviz.core.axis import Axis, round_to
from prviz.core.thresholds import Threshold
from prviz.text.templates import Amount, fill

_SYMBOLS = {"EUR": "€", "USD": "$", "GBP": "£", "JPY": "¥", "INR": "₹"}


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        file = tomllib.loads((Path(__file__).with_name("languages") / f"{code}.toml").read_text(encoding="utf-8"))
        self.words: dict[str, str] = file["words"]
        self.phrases: dict[str, str] = file["phrases"]
        self._numbers: dict[str, str] = file["numbers"]
        self._marks = str.maketrans({".": self._numbers["decimal"], ",": self._numbers["thousands"], "-": "−"})

    def say(self, phrase: str, **values: object) -> str:
        return fill(self.phrases[phrase], values.__getitem__)

    def decimal(self, value: float, places: int = 2) -> str:
        return f"{round_to(value, -places, ROUND_HALF_UP):,f}".translate(self._marks)

    def area(self, value: float) -> str:
        """Two decimals, or more where two would read as a false 0 or 1."""
        places = next((places for places in (2, 3, 4) if 0 < round(value, places) < 1), 2 if value in (0, 1) else 5)
        return self.decimal(value, places)

    def count(self, value: float) -> str:
        if isinstance(value, int) or value == 0:
            return self.decimal(value, 0)
        return self.decimal(value, min(6, max(1, 2 - Decimal(value).adjusted())))

    def amount(self, value: float) -> Amount:
        singular = value < 2 if self._numbers["singular"] == "below_two" else value == 1
        return Amount(self.count(value), singular)

    def percent(self, share: float) -> str:
        """A whole percentage. Only exactly 0 and exactly 1 read as 0% and 100%."""
        value = Decimal(repr(float(share))).scaleb(2)
        if 0 < value < Decimal("0.005"):
            return "<" + self._percent(Decimal("0.01"))
        if Decimal("99.95") <= value < 100:
            return ">" + self._percent(Decimal("99.9"))
        places = 2 if 0 < value < Decimal("0.095") else 1 if 0 < value < Decimal("0.95") or 99.5 <= value < 100 else 0
        return self._percent(round_to(value, -places, ROUND_HALF_UP))

    def exact_percent(self, share: float | Decimal) -> str:
        """With every digit, for a share that an author wrote or a tick."""
        return self._percent(Decimal(str(share)).scaleb(2).normalize())

    def score(self, value: Decimal, axis: Axis) -> str:
        """With as many decimals as `value` has."""
        if axis.percent and (value == 0 or value.adjusted() >= -7):
            return self._percent(value.scaleb(2))
        extreme = not -3 <= max(abs(axis.ticks[0]), abs(axis.ticks[-1])).adjusted() <= 6
        if extreme or not -7 <= value.adjusted() <= 9:
            return f"{value:e}".replace("e+", "e").translate(self._marks) if value else "0"
        return f"{value:f}".translate(self._marks)

    def threshold(self, cut: Threshold, axis: Axis) -> str:
        return (">\u00a0" if cut.past else "") + self.score(cut.shown, axis)

    def money(self, value: float, currency: str) -> str:
        whole = value == round(value) or value >= 10_000
        number = self.decimal(value, 0 if whole else min(8, max(2, 1 - Decimal(value).adjusted())))
        if not currency:
            return number
        sign = _SYMBOLS.get(currency.upper(), currency)
        pattern = self._numbers["money_with_code" if sign[-1].isalpha() else "money_with_symbol"]
        return fill(pattern, {"number": number, "currency": sign}.__getitem__)

    def _percent(self, value: Decimal) -> str:
        return self._numbers["percent"].replace("{number}", f"{value:f}".translate(self._marks))
