"""Numbers, written the way a language file says."""

from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from prviz.core.axis import Axis, round_to
from prviz.core.bidi import isolated
from prviz.core.thresholds import Threshold
from prviz.text.templates import fill
from prviz.text.values import Value

_SYMBOLS = {"EUR": "€", "USD": "$", "GBP": "£", "JPY": "¥", "INR": "₹"}
_MOST_FINER_PLACES = 3
"""A threshold has up to this many more decimals than the axis can tell apart."""
_ZEROS = str.maketrans("123456789", "0" * 9)
_MULTIPLES = (("billion", 9), ("million", 6), ("thousand", 3))


def _without_noise(value: float) -> float:
    """A sum of weights that should be 1 may be 0.9999999999999999, which would be rounded differently."""
    return float(f"{value:.14g}")


def shape_of(text: str) -> str:
    """Digits share one width, so a thousand frames need only a few texts measured."""
    return text.translate(_ZEROS)


class Numbers:
    def __init__(self, style: Mapping[str, str]) -> None:
        self._style = style
        self.between = "; " if style["decimal"] == "," else ", "
        """What parts two numbers."""
        self._marks = str.maketrans({".": style["decimal"], ",": style["thousands"], "-": "−"})

    def decimal(self, value: float | Decimal, places: int = 2) -> str:
        return f"{round_to(value, -places, ROUND_HALF_UP):,f}".translate(self._marks)

    def area(self, value: float) -> str:
        """Two decimals; or more, for two significant digits or where two would read as a false 1."""
        value = _without_noise(value)
        if 0 < abs(value) < 0.095:
            return self.decimal(value, min(8, 1 - Decimal(f"{value:.2g}").adjusted()))
        exact = not 0 < abs(value) < 1
        return self.decimal(value, next((n for n in (2, 3, 4) if 0 < abs(round(value, n)) < 1), 2 if exact else 5))

    def count(self, value: float) -> str:
        if isinstance(value, int) or value == 0:
            return f"{int(value):,}".translate(self._marks)
        value = _without_noise(value)
        places = max(1, 2 - Decimal(value).adjusted())
        return self.decimal(value, places) if places <= 6 else f"{Decimal(value):.2e}".translate(self._marks)

    def amount(self, value: float) -> Value:
        """A count that a noun can agree with."""
        is_singular = value < 2 if self._style["singular"] == "below_two" else value == 1
        return Value(self.count(value), value, singular=is_singular)

    def compact(self, value: float, digits: int = 3) -> str:
        """Rounded, as in 1.6M."""
        rounded = Decimal(f"{value:.{digits}g}")
        if rounded and not -6 <= rounded.adjusted() < 12:
            return f"{rounded.normalize():e}".replace("e+", "e").translate(self._marks)
        name, power = next((each for each in _MULTIPLES if rounded.adjusted() >= each[1]), ("", 0))
        number = f"{rounded.scaleb(-power).normalize():f}".translate(self._marks)
        return self._pattern(name, number=number) if name else number

    def percent(self, share: float, places: int | None = None) -> str:
        """Whole unless `places` is given. Only exactly 0 and exactly 1 read as 0% and 100%."""
        value = Decimal(repr(_without_noise(share))).scaleb(2)
        if places is None:
            if 0 < value < Decimal("0.005"):
                return "<" + self._percent(Decimal("0.01"))
            if Decimal("99.95") <= value < 100:
                return ">" + self._percent(Decimal("99.9"))
            near_an_end = 0 < value < Decimal("0.95") or 99.5 <= value < 100
            places = 2 if 0 < value < Decimal("0.095") else int(near_an_end)
        return self._percent(round_to(value, -places, ROUND_HALF_UP))

    def exact_percent(self, share: float | Decimal) -> str:
        """With every digit, for a share that an author wrote or a tick."""
        return self._percent(Decimal(str(share)).scaleb(2).normalize())

    def score(self, value: Decimal, axis: Axis) -> str:
        """With as many decimals as `value` has."""
        if axis.percent and (value == 0 or value.adjusted() >= -7):
            return self._percent(value.scaleb(2))
        magnitude = (max(abs(axis.low), abs(axis.high)) if axis.kind == "linear" else value).adjusted()
        if not (-3 if axis.kind == "linear" else -4) <= magnitude <= 6 or not -7 <= value.adjusted() <= 9:
            return f"{value:e}".replace("e+", "e").translate(self._marks) if value else "0"
        return f"{value:f}".translate(self._marks)

    def threshold(self, threshold: Threshold, axis: Axis) -> str:
        shown, sign = threshold.shown, threshold.sign
        if axis.whole and shown == shown.to_integral_value():
            shown = shown.to_integral_value()
        finest = min(axis.exponent(float(shown)) - _MOST_FINER_PLACES, shown.adjusted() - _MOST_FINER_PLACES - 1)
        if int(shown.normalize().as_tuple().exponent) < finest:
            shown, sign = round_to(shown, finest), sign or "≈"
        return f"{sign}\u00a0{self.score(shown, axis)}" if sign else self.score(shown, axis)

    def money(self, value: float, currency: str, places: int | None = None) -> str:
        if places is None:
            value = _without_noise(value)
            whole = value == round(value) or abs(value) >= 10_000
            places = 0 if whole else min(8, max(2, 1 - Decimal(value).adjusted()))
        return self.with_currency(self.decimal(value, places), currency)

    def with_currency(self, number: str, currency: str) -> str:
        if not currency:
            return number
        symbol = _SYMBOLS.get(currency.upper(), currency)
        pattern = "money_with_code" if symbol[-1].isalpha() else "money_with_symbol"
        sign = "−" if number.startswith("−") else ""
        return sign + self._pattern(pattern, number=number.lstrip("−"), currency=isolated(symbol))

    def _percent(self, value: Decimal) -> str:
        return self._pattern("percent", number=f"{value:f}".translate(self._marks))

    def _pattern(self, name: str, **values: str) -> str:
        return fill(self._style[name], values.__getitem__)
