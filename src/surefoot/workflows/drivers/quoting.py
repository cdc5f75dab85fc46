"""Placeholders in a shell command, as references to variables, so that a value is never code."""

import re
from collections.abc import Mapping

_TOKEN = re.compile(
    r"""(?<!\$)\{[\w.-]+\} | \\ | \$\( | ["'()`\n] | (?<!\S)\#
    | (?<!<)<<-?[ \t]*(?P<tag>[A-Za-z_]\w*)""",
    re.VERBOSE,
)
_REFERENCE = {"'": """'"${%s}"'""", '"': "${%s}", "<<": "${%s}"}


def refer(command: str, variables: Mapping[str, str]) -> str:
    """Turns each `{name}` into one word that expands the variable `variables[name]`.

    The quotes around it decide how the reference is written. If they are misread the word may come
    out wrong, but the value still does not run.
    """
    pieces, copied, at = list[str](), 0, 0
    opened, heredoc = [""], ""
    while found := _TOKEN.search(command, at):
        token, inside, at = found[0], opened[-1], found.end()
        if variable := token.startswith("{") and variables.get(token[1:-1]):
            pieces += [
                command[copied : found.start()],
                _REFERENCE.get(inside, '"${%s}"') % variable,
            ]
            copied = at
        elif (inside, token) in (("'", "'"), ('"', '"'), ("`", "`"), ("(", ")")):
            opened.pop()
        elif inside in ("'", "#"):
            if (inside, token) == ("#", "\n"):
                opened.pop()
                at -= 1
        elif token == "\\":
            at += 1
        elif token in ("$(", "`"):
            opened.append(token[-1])
        elif inside == "<<":
            if token == "\n" and command[at:].partition("\n")[0].lstrip("\t") == heredoc:
                opened.pop()
                heredoc = ""
        elif inside != '"':
            if token in ("'", '"', "(", "#"):
                opened.append(token)
            elif found["tag"]:
                heredoc = found["tag"]
            elif token == "\n" and heredoc and "<<" not in opened:
                opened.append("<<")
    return "".join(pieces) + command[copied:]
