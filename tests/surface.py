"""The public surface, one promise to a line. Run this file to record it in surface.txt.

A break must change or remove a line, since new lines are recorded without question. So whatever
takes input has one line for all that it needs, which a new required input changes.
"""

import inspect
import json
import re
import sys
from enum import EnumType
from pathlib import Path

import typer.main

import surefoot
import surefoot.testing
from surefoot.cli.app import app
from surefoot.games.project import Project
from surefoot.games.tables import Table
from surefoot.server.app import api
from surefoot.settings.config import Config

RECORD = Path(__file__).with_suffix(".txt")
HEADING = "# What programs may rely on. A line may be added, but never changed or removed.\n"
COMMAND = "uv run python tests/surface.py"


def surface():
    lines = [*python_lines(surefoot), *python_lines(surefoot.testing), *command_lines(app)]
    return list(dict.fromkeys([*lines, *http_lines(api()), *_settings(), *_game_files()]))


def recorded():
    return RECORD.read_text(encoding="utf-8").splitlines()[1:]


def missing(lines, *, among):
    among = set(among)
    return [line for line in lines if line not in among]


def _needs(path, names):
    return f"{path} needs {', '.join(sorted(names)) or 'nothing'}"


def python_lines(module):
    for name in sorted(module.__all__):
        value, path = getattr(module, name), f"python {module.__name__}.{name}"
        yield from _class(path, value) if inspect.isclass(value) else _function(path, value)


def _class(path, kind):
    yield path
    ours = [each for each in kind.__mro__ if each.__module__.startswith("surefoot.")]
    if issubclass(kind, Exception):
        yield from (f"{path} extends {parent.__name__}" for parent in kind.__mro__[1:-2])
    # A class that users are handed, and never make, lists its public members in its docstring.
    if listed := re.search(r"^\s*Public: (.+?)\.", kind.__doc__ or "", re.DOTALL | re.MULTILINE):
        names = re.findall(r"`(\w+)`", listed[1])
    else:
        if inspect.isfunction(kind.__init__):
            yield from _parameters(path, inspect.signature(kind))
        names = [name for each in ours for name in _members(each)]
    for name in sorted(set(names)):
        member = inspect.getattr_static(kind, name, None)
        if inspect.isroutine(member) and callable(getattr(kind, name)):
            yield from _function(f"{path}.{name}", getattr(kind, name))
        else:
            yield f"{path}.{name}"


def _members(kind):
    assigned = re.findall(r"self\.(\w+)(?:: .+)? = ", inspect.getsource(kind))
    for name in (*vars(kind), *inspect.get_annotations(kind), *assigned):
        if re.fullmatch(r"(?!_|model_config|model_post_init)\w+|__a?(enter|exit)__", name):
            yield name


def _function(path, function):
    signature = inspect.signature(function)
    awaited = "awaitable " * inspect.iscoroutinefunction(function)
    yield f"{path}() -> {awaited}{_plain(inspect.formatannotation(signature.return_annotation))}"
    yield from _parameters(path, signature)


def _parameters(path, signature):
    parameters = [each for each in signature.parameters.values() if each.name != "self"]
    single = (x for x in parameters if x.kind not in (x.VAR_POSITIONAL, x.VAR_KEYWORD))
    yield _needs(path, (each.name for each in single if each.default is each.empty))
    for number, each in enumerate(parameters, 1):
        place = f" at position {number}" * (each.kind <= each.POSITIONAL_OR_KEYWORD)
        default = "" if each.default is each.empty else f" = {each.default!r}"
        typed = _plain(str(each.replace(default=each.empty)))
        yield f"{path}({typed}{re.sub(r' at 0x[0-9a-f]+', '', default)}){place}"


def _plain(text):
    """Where a type is defined is private."""
    return re.sub(r"\b([a-z_]\w*\.)+(?=[A-Z])|ForwardRef|['\"]", "", text)


def command_lines(app):
    return _command(typer.main.get_command(app), "command surefoot")


def _command(command, path):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    needed = []
    for each in command.params:
        kind = each.type_descriptor.annotation
        choices = list(kind) if isinstance(kind, EnumType) else []
        takes = "choice" if choices else _plain(inspect.formatannotation(kind))
        notes = ["required"] * each.required
        if each.default not in (None, "", False):
            notes.append(f"default {each.default}")
        names = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts
        needed += names[:1] * each.required
        for name in (*names, *each.secondary_opts):
            yield f"{path} {name}: {', '.join([takes, *notes])}"
            yield from (f"{path} {name} {choice}" for choice in choices)
    yield _needs(path, needed)
    for name, child in sorted(getattr(command, "commands", {}).items()):
        yield from _command(child, f"{path} {name}")


def http_lines(server):
    described = server.openapi()
    schemas, taken = described["components"]["schemas"], set()
    for url, methods in sorted(described["paths"].items()):
        for method, route in methods.items():
            yield (path := f"route {method.upper()} {url}")
            request = route.get("requestBody", {})
            taken |= _reached(request, schemas)
            needed = ["a body"] * request.get("required", False)
            for each in route.get("parameters", ()):
                if each["in"] != "path":
                    name, required = f"{each['in']} {each['name']}", each.get("required", False)
                    needed += [name] * required
                    yield from _shapes(f"{path} {name}", each["schema"], required)
            yield _needs(path, needed)
            successes = {k: v for k, v in route["responses"].items() if k.startswith("2")}
            yield from (f"{path} {status}" for status in successes)
            for part, body in ({"body": request} | successes).items():
                for media, content in body.get("content", {}).items():
                    yield from _shapes(f"{path} {part} {media}", content.get("schema", {}))
    yield from _objects("json", schemas, taken)


def _reached(value, schemas, seen=frozenset()):
    """The names of the schemas that a value refers to, however indirectly."""
    names = set(re.findall(r'"\$ref": "[^"]*/([^"]+)"', json.dumps(value))) - seen
    return names.union(*(_reached(schemas[name], schemas, seen | names) for name in names))


def _objects(kind, schemas, taken):
    """A new field that is always given breaks nobody. One that must be sent does."""
    for name, schema in sorted(schemas.items()):
        yield from _shapes(f"{kind} {name}", schema)
        if name in taken:
            yield _needs(f"{kind} {name}", schema.get("required", ()))


def _shapes(path, schema, required=False):
    """A line for each alternative, so that a new one changes no line."""
    if required:
        yield f"{path} is required"
    if "$ref" in schema:
        yield f"{path}: {schema['$ref'].rpartition('/')[2]}"
    elif alternatives := schema.get("anyOf") or schema.get("oneOf"):
        for each in alternatives:
            yield from _shapes(path, each)
    elif values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        yield from (f"{path}: {json.dumps(value)}" for value in values)
    elif "properties" in schema:
        for name, field in schema["properties"].items():
            yield from _shapes(f"{path}.{name}", field, name in schema.get("required", ()))
    elif isinstance(inner := schema.get("items") or schema.get("additionalProperties"), dict):
        yield from _shapes(path + ("[]" if "items" in schema else "{}"), inner)
    else:
        yield f"{path}: {schema.get('type', 'anything')}"


def _settings():
    source = "".join(file.read_text("utf-8") for file in Path(*surefoot.__path__).rglob("*.py"))
    for name in sorted(re.findall(r'(?:\bvariable\("|"SUREFOOT_)([A-Z_]+)"', source)):
        yield f"variable SUREFOOT_{name}"
    for key, default in Config().values().items():
        yield f"config {key}: default {json.dumps(default)}"


def _game_files():
    for model in (Project, Table):
        schema = model.model_json_schema()
        schemas = schema.pop("$defs") | {model.__name__: schema}
        yield from _objects("game", schemas, taken=schemas)


if __name__ == "__main__":
    now = surface()
    if "--force" not in sys.argv and (broken := missing(recorded(), among=now)):
        sys.exit("\n".join([*broken, "These no longer hold. If no release had them, add --force."]))
    RECORD.write_text(HEADING + "".join(f"{line}\n" for line in now), encoding="utf-8")
