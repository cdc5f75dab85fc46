"""The command line of `go test`."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self

# Every other flag takes a value.
_SWITCHES = {
    *("a", "n", "x", "v", "c", "h", "help", "race", "msan", "asan", "cover", "short", "failfast"),
    *("json", "benchmem", "trimpath", "work", "modcacherw", "linkshared", "buildvcs", "fullpath"),
    "artifacts",
}


@dataclass
class Command:
    go: list[str]
    """The words before `test`."""
    flags: list[tuple[str, list[str]]] = field(default_factory=list)
    """Each with its name, and its words as they were given."""
    packages: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    """From `-args` on."""

    @classmethod
    def parse(cls, words: list[str]) -> Self:
        start = words.index("test", 3 if words[1] == "-C" else 1)
        command, ahead = cls(words[:start]), words[start + 1 :]
        while ahead and ahead[0] not in ("-args", "--args", "--"):
            word = ahead.pop(0)
            if not word.startswith("-"):
                command.packages.append(word)
                continue
            name, equals, _ = word.lstrip("-").removeprefix("test.").partition("=")
            takes_next = ahead and not equals and name not in _SWITCHES
            given = [word, ahead.pop(0)] if takes_next else [word]
            if name == "C":
                command.go += given
            else:
                command.flags.append((name, given))
        command.rest = ahead
        return command

    def value(self, name: str) -> str:
        """Empty if the flag is absent or off."""
        given = dict(self.flags).get(name, ["", ""])
        value = given[1] if len(given) > 1 else given[0].partition("=")[2] or "true"
        return "" if value == "false" else value

    def only(self, names: Collection[str]) -> list[str]:
        return [word for name, given in self.flags if name in names for word in given]

    def without(self, names: Collection[str]) -> list[str]:
        return self.only(dict(self.flags).keys() - names)
