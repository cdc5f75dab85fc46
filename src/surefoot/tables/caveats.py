"""What was found and assumed in cleaning a table, and how to say it."""

from dataclasses import dataclass
from typing import ClassVar

MAX_EXAMPLES = 3
MAX_EXAMPLE_CHARS = 40


@dataclass(frozen=True)
class Caveat:
    en: ClassVar[str]
    zh: ClassVar[str]
    warns: ClassVar[bool] = True
    """Whether someone should look at the file before relying on its totals."""

    def worded(self, language: str) -> str:
        chinese = language == "zh"
        fields = {name: _shown(value, chinese) for name, value in vars(self).items()}
        if fields.get("column") == "":
            fields["column"] = "无名列" if chinese else "unnamed column"
        if "rows" in fields and not chinese:
            fields["rows"] += " row" if fields["rows"] == "1" else " rows"
        return (self.zh if chinese else self.en).format_map(fields)


def _shown(value: object, chinese: bool) -> str:
    match value:
        case tuple():
            examples = [_shown(each, chinese) for each in value[:MAX_EXAMPLES]]
            return ("、" if chinese else ", ").join(examples + ["…"] * (len(value) > MAX_EXAMPLES))
        case int() | float():
            return f"{round(value, 4):,.15g}"
        case _:
            text = str(value)
            return text if len(text) <= MAX_EXAMPLE_CHARS else f"{text[:MAX_EXAMPLE_CHARS]}…"


@dataclass(frozen=True)
class OwnTotals(Caveat):
    rows: int
    en = "Totals leave out {rows} with the table's own totals or averages."
    zh = "计算时未计入表中原有的 {rows} 行合计或平均值。"
    warns = False


@dataclass(frozen=True)
class WrongTotal(Caveat):
    column: str
    stated: float
    computed: float
    en = "The table gives a total of {stated} for {column}, but its rows add up to {computed}."
    zh = "表中{column}的合计为 {stated}，但各行相加为 {computed}。"


@dataclass(frozen=True)
class RawTotal(Caveat):
    column: str
    stated: float
    counted: tuple[str, ...]
    """One for each currency."""
    en = "The table's own total of {stated} for {column} differs from the counted total: {counted}."
    zh = "表中{column}原有的合计 {stated} 与实际计入的合计不同，后者为 {counted}。"


@dataclass(frozen=True)
class Statement(Caveat):
    en = "The rows are different measures, so they are not added up."
    zh = "各行是不同的指标，因此不作加总。"
    warns = False


@dataclass(frozen=True)
class Duplicates(Caveat):
    rows: int
    column: str
    ids: tuple[str, ...]
    en = "Totals leave out {rows} found to duplicate an earlier one ({column} {ids})."
    zh = "合计未计入 {rows} 行完全重复的记录（{column}：{ids}）。"


@dataclass(frozen=True)
class IdenticalRows(Caveat):
    rows: int
    en = "Totals include {rows} identical to an earlier one, as no id shows a duplicate."
    zh = "有 {rows} 行与前面的行完全相同；因没有编号可判断是否重复，合计仍计入。"


@dataclass(frozen=True)
class RepeatedIds(Caveat):
    rows: int
    column: str
    ids: tuple[str, ...]
    en = "Totals include {rows} with the {column} of an earlier one but other details ({ids})."
    zh = "有 {rows} 行的{column}与前面的行相同而内容不同（{ids}），合计仍计入。"


@dataclass(frozen=True)
class Cancelled(Caveat):
    rows: int
    column: str
    statuses: tuple[str, ...]
    en = "Totals leave out {rows} whose {column} is {statuses}."
    zh = "合计未计入{column}为{statuses}的 {rows} 行。"


@dataclass(frozen=True)
class Statuses(Caveat):
    rows: int
    column: str
    statuses: tuple[str, ...]
    en = "Totals include {rows} whose {column} is {statuses}."
    zh = "合计包含{column}为{statuses}的 {rows} 行。"


@dataclass(frozen=True)
class MixedCurrencies(Caveat):
    column: str
    currencies: tuple[str, ...]
    en = "{column} is in several currencies ({currencies}). Each has its own total, unconverted."
    zh = "{column}含多种货币（{currencies}），按币种分别合计，未作换算。"


@dataclass(frozen=True)
class AssumedCurrency(Caveat):
    rows: int
    column: str
    currency: str
    en = "{column} names no currency in {rows}, so {currency} was assumed, as in the others."
    zh = "{column}有 {rows} 行未注明币种，按其他行的 {currency} 计。"
    warns = False


@dataclass(frozen=True)
class NotNumbers(Caveat):
    rows: int
    column: str
    cells: tuple[str, ...]
    en = "The total of {column} leaves out {rows} where it is not an amount ({cells})."
    zh = "{column}有 {rows} 行不是可加总的数值（{cells}），合计未计入。"


@dataclass(frozen=True)
class GuessedDateOrder(Caveat):
    column: str
    cell: str
    read_as: str
    en = "{column} does not show whether day or month comes first: {cell} was read as {read_as}."
    zh = "{column}无法判断日和月的先后：{cell} 按 {read_as} 处理。"


@dataclass(frozen=True)
class GuessedDecimalMark(Caveat):
    column: str
    cell: str
    en = "In {column}, the point in {cell} was read as a decimal point, but may mark thousands."
    zh = "{column}中 {cell} 的点按小数点处理，但也可能是千位分隔符。"


@dataclass(frozen=True)
class FilledDown(Caveat):
    column: str
    en = "An empty cell of {column} was taken to continue the one above it."
    zh = "{column}的空白单元格按其上方的值处理。"
    warns = False
