import copy
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from xllamacpp import json_schema_to_grammar

from surefoot.text.schemas import sendable_schema

TEXT, WHOLE = {"type": "string"}, {"type": "integer"}


def taking(**properties):
    return {"type": "object", "properties": properties}


def test_an_ordinary_schema_is_sent_as_it_is_whatever_its_names_and_data():
    data = {"type": "array", "$ref": "#/nowhere", "required": True}
    schema = taking(
        items={"type": "array", "items": taking(type=TEXT, oneOf=WHOLE), "maxItems": 5},
        properties={"type": "object", "default": data, "additionalProperties": WHOLE},
        enum={"enum": [data, 1, None], "description": "Any of these."},
        day={"anyOf": [TEXT | {"format": "date"}, {"type": "null"}], "default": None},
        code={"oneOf": [TEXT | {"pattern": r"^[A-Z]{2}-[0-9]+(\.x)?$"}, WHOLE | {"minimum": 0}]},
    ) | {"required": ["items"], "additionalProperties": False}
    assert json.dumps(sendable_schema(schema)) == json.dumps(schema)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"type": ["array", "null"]}, {"type": ["array", "null"], "items": {}}),
        ({"type": "String", "required": True, "description": None}, TEXT),
        ({"type": "any", "enum": [], "default": float("nan"), "x-order": 1}, {}),
        (
            WHOLE | {"minimum": 1, "exclusiveMinimum": True, "maximum": 2**64},
            WHOLE | {"minimum": 1},
        ),
        (TEXT | {"minLength": 5, "maxLength": 2}, TEXT),
        (TEXT | {"maxLength": 65536}, TEXT | {"description": '{"maxLength": 65536}'}),
        ({"required": ["a", "a", 1]}, {"required": ["a"], "properties": {"a": {}}}),
        (
            {"patternProperties": {"^a": TEXT}, "additionalProperties": False},
            {"description": json.dumps({"patternProperties": {"^a": TEXT}})},
        ),
        ({"propertyNames": {"enum": ["a"]}}, {"description": '{"propertyNames": {"enum": ["a"]}}'}),
        (
            TEXT | {"anyOf": [{"format": "date"}, {"const": ""}]},
            {"anyOf": [TEXT | {"format": "date"}, TEXT | {"const": ""}]},
        ),
        (
            {"items": [TEXT, WHOLE], "additionalItems": False},
            {"prefixItems": [TEXT, WHOLE], "items": {"anyOf": [TEXT, WHOLE]}},
        ),
        (True, {}),
        ("string", {}),
        ({"$ref": "#/$defs/a~1b", "description": "Mine."}, TEXT | {"description": "Mine."}),
        ({"allOf": [{"$ref": "#named"}]}, TEXT),
        ({"$ref": "#"}, {"type": "object"}),
        ({"$ref": "#/properties/p"}, {}),
        ({"$ref": "#/$defs/absent"}, {}),
        ({"$ref": "other.json#/$defs/a~1b"}, {}),
    ],
)
def test_a_parameter_that_a_provider_would_refuse_is_made_plain(given, sent):
    schema = taking(p=given) | {"$defs": {"a/b": TEXT | {"$anchor": "named"}}}
    assert sendable_schema(schema) == taking(p=sent)


@pytest.mark.parametrize("pattern", [r"^\p{L}+$", "a", r"^\d+$", "^(?!_).*$", "^(a$", "^字+$"])
def test_a_pattern_that_some_provider_cannot_compile_is_told_in_the_description(pattern):
    sent = sendable_schema(taking(p=TEXT | {"pattern": pattern}))["properties"]["p"]
    assert json.loads(sent.pop("description")) == {"pattern": pattern}
    assert sent == TEXT


def test_the_roots_alternatives_become_one_object_with_all_their_parameters():
    page = taking(kind={"const": "page"}, id=TEXT) | {"required": ["kind", "id"]}
    row = taking(kind={"const": "row"}, at=WHOLE) | {"required": ["kind", "at"]}
    short = {"if": {"required": ["at"]}, "then": taking(note={"const": "x"}, why=TEXT)}
    schema = {
        "allOf": [taking(note=TEXT), short],
        "oneOf": [{"$ref": "#/$defs/page"}, row, {"type": "null"}],
        "not": {"required": ["id", "at"]},
        "$defs": {"page": page},
    }
    kind = {"anyOf": [{"const": "page"}, {"const": "row"}]}
    merged = taking(note=TEXT, kind=kind, id=TEXT, at=WHOLE, why=TEXT) | {"required": ["kind"]}
    sent = sendable_schema(schema)
    assert json.loads(sent.pop("description"))["alternatives"] == [
        {"required": ["kind", "id"], "properties": {"kind": {"const": "page"}}},
        {"required": ["kind", "at"], "properties": {"kind": {"const": "row"}}},
    ]
    assert sent == merged


def test_a_name_that_anthropic_refuses_moves_to_the_description():
    schema = taking(**{"$top": WHOLE, "q": taking(名=TEXT)})
    schema |= {"required": ["$top", "q"], "additionalProperties": False}
    sent = sendable_schema(schema)
    assert sent["properties"] == {"q": taking(名=TEXT)}
    assert "$top" in sent["description"]
    Draft202012Validator(sent).validate({"$top": 1, "q": {}})
    assert sendable_schema(schema, any_names=True) == schema


@pytest.mark.parametrize(
    "doubled",
    [
        lambda part: taking(a=part, b=part),
        lambda part: {"patternProperties": {"a": part, "b": part}},
        lambda part: {"allOf": [part, part]},
        lambda part: {"anyOf": [part, part]},
        lambda part: {"type": "array", "prefixItems": [part]},
    ],
)
def test_references_that_double_at_each_level_stay_small_and_cost_no_parameter(doubled):
    levels = {f"n{n}": doubled({"$ref": f"#/$defs/n{n + 1}"}) for n in range(300)}
    last = taking(mode=TEXT | {"enum": ["a", "b"]})
    sent = sendable_schema(taking(tree={"$ref": "#/$defs/n0"}, last=last) | {"$defs": levels})
    assert len(json.dumps(sent)) < 60_000
    assert sent["properties"]["last"] == last


def test_a_large_part_that_is_named_often_is_sent_once():
    country = TEXT | {"enum": [f"country {n}" for n in range(300)]}
    names = {f"p{n}": {"$ref": "#/$defs/country"} for n in range(50)}
    sent = sendable_schema(taking(**names) | {"$defs": {"country": country}})
    assert [*sent["properties"].values()] == [country, *[TEXT] * 49]


@pytest.mark.parametrize("depth", [100, 5000])
def test_nesting_is_cut_before_a_providers_parser_gives_up(depth):
    schema = TEXT
    for _ in range(depth):
        schema = taking(a=schema)
    assert json.dumps(sendable_schema(schema)).count("{") < 100


NAMES = st.sampled_from(["a", "type", "$b"])
SCALARS = st.sampled_from([None, True, 0, 1, 2.5, "", "a", "array"])
VALUES = st.recursive(
    SCALARS, lambda v: st.lists(v, max_size=2) | st.dictionaries(NAMES, v), max_leaves=4
)
TYPES = st.sampled_from(["object", "array", "string", "integer", "null", ["array", "string"]])


def schemas(inner):
    several = st.lists(inner, min_size=1, max_size=2)
    keywords = {
        "type": TYPES,
        "enum": st.lists(VALUES, min_size=1, max_size=2),
        "required": st.lists(NAMES, unique=True),
        "pattern": st.sampled_from(["a", "^a$"]),
        "$ref": st.just("#/$defs/node"),
        "properties": st.dictionaries(NAMES, inner),
        "patternProperties": st.fixed_dictionaries({"^a": inner}),
        **dict.fromkeys(["minimum", "maximum", "maxItems"], st.integers(0, 2)),
        **dict.fromkeys(["items", "additionalProperties", "not", "unevaluatedItems"], inner),
        **dict.fromkeys(["anyOf", "oneOf", "allOf", "prefixItems"], several),
    }
    pairs = st.one_of([st.tuples(st.just(key), values) for key, values in keywords.items()])
    return st.lists(pairs, max_size=3).map(dict)


VALID = st.recursive(st.booleans(), schemas, max_leaves=6)
WORDS = """type properties required items prefixItems anyOf oneOf allOf if then enum const default
$ref $id $defs pattern minimum maxLength description additionalProperties dependencies"""
KEYWORDS = st.sampled_from(WORDS.split())
JUNK = st.recursive(
    SCALARS | st.sampled_from([float("inf"), -1, "#", "#/$defs", "#/items/0", "//[", "object"]),
    lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYWORDS, v, max_size=4),
    max_leaves=12,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(VALID, st.lists(VALUES, min_size=5, max_size=5))
def test_a_value_that_fits_a_parameter_fits_what_is_sent(parameter, values):
    node = taking(a={"$ref": "#/$defs/node"}) | {"additionalProperties": False}
    schema = taking(p=parameter) | {"$defs": {"node": node}}
    original, sent = Draft202012Validator(schema), Draft202012Validator(sendable_schema(schema))
    for value in values:
        assert sent.is_valid({"p": value}) or not original.is_valid({"p": value})


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.dictionaries(KEYWORDS, JUNK) | (JUNK | VALID).map(lambda each: taking(p=each)))
def test_anything_at_all_becomes_a_schema_that_validators_and_llama_cpp_take(schema):
    before = copy.deepcopy(schema)
    sent = sendable_schema(schema)
    assert schema == before
    Draft202012Validator.check_schema(sent)
    json_schema_to_grammar(json.dumps(sent, allow_nan=False))
    assert sent["type"] == "object"
    assert not sent.keys() & {"oneOf", "anyOf", "allOf", "enum", "not", "$ref"}
    assert all(re.fullmatch(r"[\w.-]+", name) for name in sent["properties"])
