from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from surefoot.verification.facts import Series
from surefoot.verification.figures import Figure
from surefoot.verification.matching import has_size, tolerance
from surefoot.verification.measures import conversions


class SizeIndex:
    """Finds the series that have a figure's number, whatever they are about."""

    def __init__(self, stated: Sequence[Series]) -> None:
        self._on_day: defaultdict[tuple[int, int], list[Series]] = defaultdict(list)
        sized: list[tuple[float, Series]] = []
        for series in stated:
            for fact in series.facts:
                for day in fact.days:
                    self._on_day[day.first, day.day].append(series)
                scales = () if fact.days else {1, fact.number.scale, *fact.other_scales}
                factors = product(scales, conversions(fact.measure).values() or [1])
                sized += [(abs(fact.number.value) * a * b, series) for a, b in factors]
        sized.sort(key=lambda each: each[0])
        self._sizes, self._series = [x[0] for x in sized], [x[1] for x in sized]

    def find(self, figure: Figure) -> list[Series]:
        if figure.mention.days:
            found = [
                x for day in figure.mention.days for x in self._on_day.get((day.first, day.day), ())
            ]
        else:
            size, slack = abs(figure.number.amount), 4 * tolerance(figure) * figure.number.scale
            found = self._series[
                bisect_left(self._sizes, size - slack) : bisect_right(self._sizes, size + slack)
            ]
        return [x for x in dict.fromkeys(found) if any(has_size(figure, fact) for fact in x.facts)]
