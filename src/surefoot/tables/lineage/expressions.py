"""The value of an expression in DuckDB's parse tree, and the words for a condition."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol

from surefoot.tables.lineage.values import (
    BY_RANK,
    MADE_UP,
    UNKNOWN,
    Value,
    arithmetic,
    either,
    joined,
)

Node = dict[str, Any]


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_SUMS = {"sum": "sum total", "avg": "average", "mean": "average", "median": "median"}
_SUMS |= dict.fromkeys(("stddev", "stddev_samp", "stddev_pop"), "standard deviation")
_PICKS = {"min": "minimum lowest", "max": "maximum highest", "lag": "previous", "lead": "next"}
_PICKS |= {"mode": "commonest", "arg_min": "lowest", "arg_max": "highest"}
_PICKS |= {"min_by": "lowest", "max_by": "highest"}
_PICKS |= dict.fromkeys(_names("any_value first last first_value last_value"), "")
_QUANTILES = _names("quantile quantile_cont quantile_disc")
_COUNTS = _names("count count_star count_if countif")
_POSITIONS = _names("row_number rank dense_rank rank_dense ntile percent_rank")
_DATE_PARTS = _names("year quarter month week day monthname dayname dayofweek isodow")
_SAME_LABEL = _names("lower upper trim ltrim rtrim")
_ONE_OF = _names("coalesce ifnull greatest least")
AGGREGATES = frozenset({*_SUMS, *_PICKS, *_QUANTILES, *_COUNTS, "string_agg", "list"})
FUNCTIONS = AGGREGATES.union(
    _POSITIONS,
    _DATE_PARTS,
    _SAME_LABEL,
    _ONE_OF,
    _names("+ - * / round abs nullif if strftime date_trunc date_part date_diff datediff"),
    _names("left substr substring"),
    # These give nothing that counts, but do no harm in a condition or in another column.
    _names("~~ ~~* !~~ !~~* || // % concat length contains starts_with ends_with regexp_matches"),
    _names("right replace split_part floor ceil pow power sqrt printf format grouping make_date"),
    _names("to_days to_months to_years trunc strptime"),
)
_NUMERIC_TYPE = re.compile("DOUBLE|FLOAT|REAL|DECIMAL|NUMERIC|(?:BIG|HUGE)?INT(?:EGER)?", re.I)
_DATE_FORMAT = re.compile(r"(?:%-?[YymdbBaAWV](?:[-/ 年月日]+|$))+")
_RELATIONS = {"EQUAL": "", "IN": "", "BETWEEN": "between", "~~": "", "~~*": "", "contains": ""}
_RELATIONS |= {"GREATERTHAN": "over", "GREATERTHANOREQUALTO": "from"}
_RELATIONS |= {"LESSTHAN": "under", "LESSTHANOREQUALTO": "up to"}


class Scope(Protocol):
    def column(self, names: Sequence[str]) -> Value: ...

    def subquery(self, node: Node) -> Value: ...

    def row_count(self) -> Value: ...


def value_of(node: Node, scope: Scope) -> Value:
    match node["class"]:
        case "COLUMN_REF":
            return scope.column(node["column_names"])
        case "CONSTANT":
            return _constant(node["literal"])
        case "CAST":
            return _cast(value_of(node["child"], scope), node["type_expr"].get("type_name", ""))
        case "CASE":
            checks = [(check["when_expr"], check["then_expr"]) for check in node["case_checks"]]
            return _case(checks, node["else_expr"], scope)
        case "SUBQUERY" if node["subquery_type"] == "SCALAR":
            return scope.subquery(node["subquery"]["node"])
        case "OPERATOR" if node["type"] == "OPERATOR_COALESCE":
            return either([value_of(child, scope) for child in node["children"]])
        case "FUNCTION" | "WINDOW" if name_of(node) in AGGREGATES:
            return _aggregate(node, scope)
        case "WINDOW":
            return Value("position", (BY_RANK,))
        case "FUNCTION":
            return _function(name_of(node), _arguments(node), scope)
        case "COMPARISON" | "BETWEEN" | "CONJUNCTION":
            return Value("flag", condition_words(node, scope))
        case _:
            return replace(UNKNOWN, words=_columns_in(node, scope))


def condition_words(node: Node, scope: Scope) -> tuple[str, ...]:
    """A value is named only if the rows have it, so `region <> 'South'` is not about the South."""
    parts = conjuncts(node)
    columns = [_columns_in(part, scope) for part in parts]
    uses = Counter(columns)
    named = (
        _named_values(part, scope, uses[c] > 1) for part, c in zip(parts, columns, strict=True)
    )
    return joined(
        ["where"], *(joined(c, v or ["some"]) for c, v in zip(columns, named, strict=True))
    )


def conjuncts(node: Node | None) -> list[Node]:
    if node and node["type"] == "CONJUNCTION_AND":
        return [part for child in node["children"] for part in conjuncts(child)]
    return [node] if node else []


def walk(tree: object, *, subqueries: bool = True) -> Iterator[Node]:
    if isinstance(tree, dict):
        yield tree
        tree = [child for key, child in tree.items() if subqueries or key != "subquery"]
    if isinstance(tree, list):
        for child in tree:
            yield from walk(child, subqueries=subqueries)


def name_of(node: Node) -> str:
    return node.get("function_name", "").lower()


def values_in(tree: object, scope: Scope) -> list[Value]:
    """Of the columns and the windows that it uses."""
    nodes = walk(tree, subqueries=False)
    return [
        value_of(node, scope) if node["class"] == "COLUMN_REF" else Value("position", (BY_RANK,))
        for node in nodes
        if node.get("class") == "COLUMN_REF" or name_of(node) in _POSITIONS
    ]


def _columns_in(tree: object, scope: Scope) -> tuple[str, ...]:
    values = values_in(tree, scope)
    return joined(*((w for w in v.words if w.lower() not in v.labels) for v in values))


def _named_values(node: Node, scope: Scope, narrowed: bool) -> list[str]:
    """`narrowed` is for a column that another condition tests too."""
    if node["type"] == "CONJUNCTION_OR":
        each = [_named_values(child, scope, narrowed) for child in node["children"]]
        return [word for words in each for word in words] if all(each) else []
    relation = _RELATIONS.get(name_of(node) or node["type"].removeprefix("COMPARE_"))
    sides = [node[key] for key in ("left", "right", "input", "lower", "upper") if key in node]
    sides = sides or node.get("children") or _arguments(node)
    if relation is None or not sides or (subject := value_of(sides[0], scope)).flaw:
        return []
    literals = [side.get("child", side).get("literal", {}).get("text", "") for side in sides[1:]]
    if not subject.labels:
        said = [text for text in literals if re.fullmatch(r"[-\d./: ]+%?|[A-Z][a-z]{2,8}", text)]
        said = said if subject.kind == "date" else [x for x in said if not x.isalpha()]
        return [f"{relation} {' '.join(said)}".strip()] if said else []
    if relation or narrowed:
        return []
    if name_of(node):
        parts = [text.strip("%") for text in literals]
        return [x for x in parts if any(x.lower() in label for label in subject.labels)]
    return [text for text in literals if text.lower() in subject.labels]


def _arguments(node: Node) -> list[Node]:
    return [argument["expression"] for argument in node.get("arguments", ())]


def _constant(literal: Node) -> Value:
    if literal["kind"] in ("INTEGER", "NUMERIC"):
        return Value("constant", number=float(literal["text"]))
    return Value("constant", flaw="" if literal["kind"] == "NULL_LITERAL" else MADE_UP)


def _cast(value: Value, type_name: str) -> Value:
    if _NUMERIC_TYPE.fullmatch(type_name):
        is_number = value.is_figure or value.kind in ("constant", "date")
        return value if is_number else value.flawed(UNKNOWN.flaw)
    keeps = value.kind in ("date", "label") and type_name.upper() in ("DATE", "VARCHAR", "TEXT")
    return value if keeps else value.flawed(UNKNOWN.flaw)


def _case(checks: Sequence[tuple[Node, Node]], otherwise: Node, scope: Scope) -> Value:
    branches = [value_of(node, scope) for node in (*(then for _, then in checks), otherwise)]
    if len(checks) == 1 and branches[-1].is_nothing:
        return _where(either(branches), checks[0][0], scope)
    conditions = [when for when, _ in checks]
    value = either(branches).without_labels(values_in(conditions, scope))
    return value.about("where", *_columns_in(conditions, scope), "some")


def _where(value: Value, condition: Node, scope: Scope) -> Value:
    value = value.without_labels(values_in(condition, scope))
    return value.about(*condition_words(condition, scope))


def _function(name: str, nodes: list[Node], scope: Scope) -> Value:
    if name == "if":
        return _case([(nodes[0], nodes[1])], nodes[2], scope)
    values = [value_of(node, scope) for node in nodes]
    texts = [node.get("literal", {}).get("text", "") for node in nodes]
    match name, values:
        case "+" | "-" | "*" | "/", [left, right]:
            result = arithmetic(name, left, right)
            return result.flawed("it combines a figure with itself") if same(*nodes) else result
        case ("-" | "abs" | "round", [value]) | ("round", [value, Value("constant")]):
            return value if value.is_figure else value.flawed(MADE_UP)
        case "nullif", [value, Value("constant")]:
            return value
        case _, [_, *_] if name in _ONE_OF:
            return either(values)
        case _, [Value("label") as value] if name in _SAME_LABEL:
            return value
        case _, [Value("date") as value] if name in _DATE_PARTS:
            return value.about(name)
        case "date_trunc" | "date_part", [Value("constant"), Value("date") as value]:
            return value.about(texts[0].lower())
        case "strftime", [Value("date"), _] | [_, Value("date")] if _DATE_FORMAT.fullmatch(
            "".join(texts)
        ):
            return next(value for value in values if value.kind == "date")
        case "left" | "substr" | "substring", [Value("date") as value, *_] if all(texts[1:]):
            return value
        case "date_diff" | "datediff", [Value("constant"), start, end]:
            return arithmetic("-", end, start).about(texts[0].lower())
        case _:
            return replace(UNKNOWN, words=joined(*(value.words for value in values)))


def _aggregate(node: Node, scope: Scope) -> Value:
    name, nodes = name_of(node), _arguments(node)
    windowed = node["class"] == "WINDOW"
    if counts := name in _COUNTS:
        value = _count(node, scope)
    else:
        value, *others = (value_of(each, scope) for each in nodes)
        counts = value.kind == "flag"
        value = value.flawed(scope.row_count().flaw) if counts else value
        if name in _PICKS:
            # The third argument of lag is what it gives where there is no such row.
            value = either([value, *others[1:]]) if others[1:] else value
            value = value.about(_PICKS[name], *(word for other in others for word in other.words))
        elif name in _SUMS:
            value = _summed(value, name).about(_SUMS[name])
        elif name in _QUANTILES and others and round(others[0].number or 0, 2) == others[0].number:
            value = _summed(value, name).about(f"percentile {(others[0].number or 0) * 100:g}")
        else:
            value = value.flawed(UNKNOWN.flaw)
    if node.get("distinct"):
        value = value.about("distinct")
    if condition := node.get("filter") or node.get("filter_expr"):
        value = _where(value, condition, scope)
    framed = windowed and (node["orders"] or node["end"] != "CURRENT_ROW_RANGE")
    if counts and (framed or BY_RANK in value.words):
        value = value.flawed(MADE_UP)
    if windowed:
        running = "running" if framed and name in _SUMS else ""
        value = value.about(running, "across", *_columns_in(node["partitions"], scope))
    return replace(value, repeated=windowed)


def _summed(value: Value, name: str) -> Value:
    if not value.is_figure:
        return value.flawed(MADE_UP)
    if value.repeated:
        return value.flawed("a join or a subquery repeats the figures that it adds up")
    if value.kind == "flag":
        return replace(value, kind="count" if name == "sum" else "ratio").about("count")
    return value


def _count(node: Node, scope: Scope) -> Value:
    rows, nodes = scope.row_count(), [n for n in _arguments(node) if n["class"] != "STAR"]
    if not nodes:
        return rows
    if name_of(node) != "count":
        return _where(rows, nodes[0], scope)
    counted = value_of(nodes[0], scope)
    if counted.kind == "constant" and not node.get("distinct"):
        return rows
    flaw = counted.flaw or (rows.flaw if not node.get("distinct") or not rows.repeated else "")
    return replace(rows, flaw=flaw).about(*counted.words)


def same(one: Node, other: Node) -> bool:
    def shape(node: Node) -> list[object]:
        fields = (item for each in walk(node) for item in each.items() if item[0] != "alias")
        texts = ((k, v) for k, v in fields if isinstance(v, str | bool) or k == "column_names")
        return [str(text).lower() for text in texts]

    return shape(one) == shape(other)
