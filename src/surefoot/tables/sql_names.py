"""Names that SQL takes without quotes."""

import re
from collections.abc import Iterable
from itertools import count

RESERVED = """
all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by
case cast check collate collation column columns concurrently constraint create cross default
deferrable desc describe distinct do else end except false fetch for foreign freeze from full
generated glob group having ilike in initially inner intersect into is isnull join lambda
lateral leading left like limit map natural not notnull null offset on only or order outer
overlaps pivot pivot_longer pivot_wider placing positional primary qualify references returning
right select semi show similar some struct summarize symmetric table tablesample then to
trailing true try_cast tuple union unique unpack unpivot using variadic verbose when where
window with
"""


def sql_names(names: Iterable[str], prefix: str) -> list[str]:
    """All distinct. One that would not start with a letter gets the prefix."""
    reserved = RESERVED.split()
    taken: dict[str, None] = {}
    for name in names:
        name = re.sub(r"[\W_]+", "_", name.lower().replace("%", " pct"))[:60].strip("_")
        name = name if name[:1].isalpha() else f"{prefix}_{name}".rstrip("_")
        name += "_" * (name in reserved)
        numbered = (f"{name.rstrip('_')}_{number}" for number in count(2))
        taken[next(x for x in numbered if x not in taken) if name in taken else name] = None
    return [*taken]
