"""Fills `{name}` in prompts and shell commands. A name with no value stays as it is written.

A command gets each value through an environment variable, and the placeholder becomes a reference
to it. A shell does not parse what a variable expands to, so the command is scanned only to quote
that reference, and to find the places where the command itself would run a value as code.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from surefoot.kernel.errors import BadInput

MAX_VALUE_BYTES = 4096

_PLACEHOLDER = r"\{([\w.-]+)\}"
_UNLESS_SHELL_VARIABLE = rf"(?<!\$){_PLACEHOLDER}"
_NUMBER = r"-?[0-9]+"
_PLAIN_WORD = r"[A-Za-z0-9_./-]+"
_SHELL = r"(\S*/)?(ba|da|k|z)?sh"
_BEFORE_SCRIPT = rf"(^| ){_SHELL}( [-+]\S+( pipefail)?)* -[a-z]*c[a-z]*( -\S+)*$"
_IN_INNER_SCRIPT = (
    "in text that a shell runs as a script",
    """Pass it as an argument: sh -c 'echo "$1"' sh {name}.""",
)
_BEFORE_PROGRAM = r"(?s)[!{]|if|then|elif|else|while|until|do|time|command|builtin|\w+=.*"


class UnsafePlaceholder(BadInput):
    """A value would be read as code where its placeholder stands."""


@dataclass(frozen=True)
class ShellCommand:
    script: str
    env: Mapping[str, str]
    """Add it to the environment of the shell that runs the script."""


def fill_prompt(template: str, values: Mapping[str, str]) -> str:
    return re.sub(_PLACEHOLDER, lambda found: values.get(found[1], found[0]), template)


def fill_command(template: str, values: Mapping[str, str]) -> ShellCommand:
    """Raises UnsafePlaceholder. NUL characters are dropped: no process can be given one."""
    scan = _Scan(template, values, used=[])
    try:
        scan.commands()
    except RecursionError:
        raise UnsafePlaceholder("The command nests too deeply. Move it to a script.") from None
    env = {scan.variable(name): values[name].replace("\0", "") for name in scan.used}
    return ShellCommand("".join(scan.output), env)


def shorten(values: Mapping[str, str], folder: Path) -> tuple[dict[str, str], dict[Path, str]]:
    """Cuts long values and adds `{name_path}` for each. Also gives the files to write."""
    short, files = dict(values), dict[Path, str]()
    for name, value in values.items():
        if len(encoded := value.encode(errors="replace")) > MAX_VALUE_BYTES:
            file = folder / f"{quote(name, safe='')}.txt"
            start = encoded[:MAX_VALUE_BYTES].decode(errors="ignore")
            short[name] = f"{start}\n[truncated; the full text is in {file}]"
            short[f"{name}_path"] = str(file)
            files[file] = value
    return short, files


@dataclass(frozen=True)
class _Word:
    text: str
    placeholders: list[str]


@dataclass(frozen=True)
class _HereDocument:
    delimiter: str
    """As written, with its quotes."""
    position: int
    """Of the delimiter, in the output."""
    indented: bool
    pipeline: list[_Word]


class _Scan:
    """Copies a script to `output`, with one method for each of the shell's ways of quoting."""

    def __init__(self, script: str, values: Mapping[str, str], used: list[str]) -> None:
        self.script, self.values, self.used = script, values, used
        self.position = 0
        self.output: list[str] = []

    def commands(self, nested: bool = False) -> None:
        """To the end or, if nested, to the closing parenthesis."""
        words: list[_Word] = []  # Of the pipeline so far, each `|` among them.
        pending: list[_HereDocument] = []
        open_cases = 0
        while self.peek(r"[\s\S]"):
            if self.copy(r"[ \t]+|\\\n|#.*"):
                continue
            if opened := self.copy(r"<<(?!<)(-?)[ \t]*"):
                if word := self.copy(r"""('[^']*'|"[^"]*"|\\.|[^\s;&|<>()])+"""):
                    at = len(self.output) - 1
                    pending.append(_HereDocument(word[0], at, bool(opened[1]), words))
            elif self.copy(r"\(\("):
                self.enclosed("(", ")", "in arithmetic", depth=2)
            elif self.copy(r"\("):
                self.commands(nested=True)
            elif operator := self.copy(r"<<<|[0-9]*[<>][>&|]?|\|(?!\|)"):
                words.append(_Word(operator[0], []))
            elif end := self.copy(r"\|\||[;&)\n]"):
                texts = [word.text for word in words]
                if "[[" in texts and "]]" not in texts:
                    continue
                self.refuse_code(words)
                words = []
                if end[0] == ")" and nested and not open_cases:
                    return
                while end[0] == "\n" and pending:
                    self.here_document(pending.pop(0))
            else:
                words.append(last := self.word())
                # The patterns of a `case` end in parentheses that close nothing.
                if last.text in ("case", "esac") and _commands(words)[-1] == [last]:
                    open_cases += 1 if last.text == "case" else -1
        self.refuse_code(words)

    def word(self) -> _Word:
        start, used = self.position, len(self.used)
        while self.peek(r"[^ \t\n;&|<>()]"):
            if self.copy("'"):
                while self.peek("[^']"):
                    if not self.reference("'\"%s\"'"):
                        self.copy("[^']")
                self.copy("'")
            elif self.copy('"'):
                self.double_quoted('[^"]')
                self.copy('"')
            elif found := self.take(r"\$'(\\[\s\S]|[^\\'])*'"):
                self.paste(found[0], _PLAIN_WORD, "in $'…'", "Use ordinary quotes.")
            elif self.position == start and self.copy(r"\w+\[(?=[^\]\n]*\]\+?=)"):
                self.enclosed("[", "]", "in an array index")
            elif not (self.reference('"%s"') or self.expansion()):
                self.copy(r"\\?[\s\S]")
        return _Word(self.script[start : self.position], self.used[used:])

    def double_quoted(self, inside: str) -> None:
        while self.peek(inside):
            if self.take(rf"\\(?={_PLACEHOLDER})"):
                self.output.append("\\\\")  # Alone, it would escape the reference's `$`.
            elif not (self.reference("%s") or self.expansion()):
                self.copy(r"\\?[\s\S]")

    def expansion(self) -> bool:
        if self.copy(r"\$\(\("):
            self.enclosed("(", ")", "in arithmetic", depth=2)
        elif self.copy(r"\$\["):
            self.enclosed("[", "]", "in arithmetic")
        elif self.copy(r"\$\{"):
            self.enclosed("{", "}", "inside ${…}")
        elif self.copy(r"\$\("):
            self.commands(nested=True)
        elif found := self.take(r"`(\\[\s\S]|[^\\`])*`"):
            self.paste(found[0], _PLAIN_WORD, "between backticks", "Use $(…) instead.")
        else:
            return False
        return True

    def enclosed(self, opener: str, closer: str, where: str, depth: int = 1) -> None:
        """Bash can run commands from text that it reads as arithmetic, so only numbers go here."""
        start = self.position
        while depth and (found := self.take(r"\\?[\s\S]")):
            depth += (found[0] == opener) - (found[0] == closer)
        self.paste(self.script[start : self.position], _NUMBER, where, "Only a number can.")

    def here_document(self, document: _HereDocument) -> None:
        delimiter = re.sub(r"""['"\\]""", "", document.delimiter)
        last_line = ("\t*" if document.indented else "") + re.escape(delimiter)
        found = self.take(rf"(?ms)(.*?)(^{last_line}$\n?|\Z)")
        assert found
        body, used = found[1], len(self.used)
        quoted = delimiter != document.delimiter
        if not any(name in self.values for name in re.findall(_UNLESS_SHELL_VARIABLE, body)):
            self.output.append(found[0])
        elif quoted and not re.fullmatch(_PLAIN_WORD, delimiter):
            self.paste(found[0], _PLAIN_WORD, "in this here-document", "End it with EOF.")
        else:
            if quoted:
                # Nothing expands under a quoted delimiter: unquote it, and escape the body.
                self.output[document.position] = delimiter
                body = re.sub(r"[\\$`]", r"\\\g<0>", body)
            scan = _Scan(body, self.values, self.used)
            scan.double_quoted(r"[\s\S]")
            self.output += [*scan.output, found[2]]
        if any(map(_runs_its_input, _commands(document.pipeline))):
            self.require(self.used[used:], _PLAIN_WORD, *_IN_INNER_SCRIPT)

    def refuse_code(self, pipeline: list[_Word]) -> None:
        commands = _commands(pipeline)
        feeds_a_shell = any(map(_runs_its_input, commands))
        for command in commands:
            texts = [word.text for word in command]
            for index, word in enumerate(command):
                if not word.placeholders:
                    continue
                beside = texts[max(index - 1, 0) : index + 2]
                is_compared = any(re.fullmatch("-(eq|ne|lt|le|gt|ge)", text) for text in beside)
                is_script = re.search(_BEFORE_SCRIPT, " ".join(texts[:index]))
                if texts[0] == "let" or (texts[0] == "[[" and is_compared):
                    self.require(word.placeholders, _NUMBER, "in arithmetic", "Only a number can.")
                elif texts[0] in ("eval", "trap") or is_script or feeds_a_shell:
                    self.require(word.placeholders, _PLAIN_WORD, *_IN_INNER_SCRIPT)

    def reference(self, quoting: str) -> bool:
        found = self.peek(_UNLESS_SHELL_VARIABLE)
        if not found or found[1] not in self.values:
            return False
        self.position = found.end()
        self.used.append(found[1])
        self.output.append(quoting % f"${{{self.variable(found[1])}}}")
        return True

    def paste(self, text: str, harmless: str, where: str, fix: str) -> None:
        """Where no reference is safe, a value goes in as it is, provided that it is harmless."""
        self.require(re.findall(_UNLESS_SHELL_VARIABLE, text), harmless, where, fix)
        self.output.append(
            re.sub(_UNLESS_SHELL_VARIABLE, lambda found: self.values.get(found[1], found[0]), text)
        )

    def require(self, names: list[str], harmless: str, where: str, fix: str) -> None:
        for name in names:
            if name in self.values and not re.fullmatch(harmless, self.values[name]):
                raise UnsafePlaceholder(f"{{{name}}} cannot be kept plain text {where}. {fix}")

    def variable(self, name: str) -> str:
        return f"SUREFOOT_VALUE_{list(self.values).index(name)}"

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.script, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.position = found.end()
        return found

    def copy(self, pattern: str) -> re.Match[str] | None:
        if found := self.take(pattern):
            self.output.append(found[0])
        return found


def _commands(pipeline: list[_Word]) -> list[list[_Word]]:
    """Each starts at its program, past any keyword or assignment."""
    commands: list[list[_Word]] = [[]]
    for word in pipeline:
        if word.text == "|":
            commands.append([])
        elif commands[-1] or not re.fullmatch(_BEFORE_PROGRAM, word.text):
            commands[-1].append(word)
    return commands


def _runs_its_input(command: list[_Word]) -> bool:
    """A shell with neither `-c` nor a file to run."""
    text = " ".join(word.text for word in command)
    return bool(re.fullmatch(rf"(?s){_SHELL}( -[abd-z-]+)*( [0-9]*[<>].*)?", text))
