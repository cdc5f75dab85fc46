"""How a weak model gets a kit filled in: a few small questions, each answer held to the brief."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationError, create_model

from surefoot.games.kits import KITS, Kit, Piece
from surefoot.games.kits.kit import Color, Look, Theme
from surefoot.games.spec import Rule, SpecFile
from surefoot.games.writer.brief_reading import clauses_of, numbers_in, spoken_of
from surefoot.games.writer.forms import NotFilled, fill
from surefoot.games.writer.genres import GENRES, OTHERS, VAGUE, Genre, genres_in, is_likeliest
from surefoot.games.writer.prompts import prompt
from surefoot.games.writer.spec_guards import speaks_of
from surefoot.kernel.run import Run
from surefoot.text.language import is_chinese
from surefoot.text.numerals import NUMERAL
from surefoot.text.words import any_word

Settings = dict[str, Any]

MAX_CLAUSES = 24
_ARTICLE = re.compile(rf"^(?:an? |the |(?:\d+|{NUMERAL})(?: |[个条颗只张块根枚架]))", re.IGNORECASE)
_GAME = any_word("games? play(?:er)?s? wins? los[et]s? score", "游戏 玩家 赢 胜 输 失败 得分")
_NO_PIECE = any_word(
    "space arrow finger mouse screen board player game", "空格 方向键 屏幕 棋盘 玩家 游戏"
)
_Title = Annotated[str, Field(min_length=1, max_length=40)]
_Word = Annotated[str, Field(max_length=30)]


class _Picture(BaseModel):
    """Choose a picture."""

    picture: Look
    color: Color


async def new_kit(run: Run, brief: str) -> Kit:
    genre = await _genre(run, brief)
    form, mode = KITS[genre.kit], {"mode": genre.mode} if genre.mode else {}
    settings = form.usual("zh" if is_chinese(brief) else "en", genre.mode) | mode
    about = spoken_of(brief)
    pieces = [field for field in _piece_fields(form) if field in settings or field in about]
    settings |= await _words(run, form, brief, ["title", *about & {"theme"}, *pieces], settings)
    return _with_numbers(form.model_validate(settings), brief)


async def changed_kit(run: Run, kit: Kit, message: str) -> Kit:
    form, about = type(kit), spoken_of(message)
    changed = _with_numbers(kit, message)
    settings = changed.model_dump(mode="json")
    named = [field for field, name in _names(kit).items() if name in message.casefold()]
    for field in sorted(about & form.model_fields.keys()) if changed == kit else ():
        if isinstance(settings[field], int) and (field == "speed" or settings[field]):
            question = prompt("ask_direction", message=message, setting=field)
            way = await _choice(run, field, ["increase", "decrease"], question)
            step = max(1, settings[field] // 3) * (1 if way == "increase" else -1)
            changed = _setting(changed, field, settings[field] + step) or changed
    settings = changed.model_dump(mode="json")
    wanted = [field for field in ("title", "theme", *_piece_fields(form)) if field in about]
    settings |= await _words(run, form, message, wanted, settings)
    for field in named if settings == kit.model_dump(mode="json") else ():
        question = prompt("ask_new_look", message=message, piece=settings[field])
        seen = await fill(run, "draw", _Picture, question)
        settings[field] |= {"look": seen.picture, "color": seen.color}
    if (changed := form.model_validate(settings)) == kit:
        fields = ", ".join(
            field for field in form.model_fields if field not in ("language", "mode")
        )
        raise NotFilled(
            f"This model can change only the kit's settings, within their limits: {fields}."
        )
    return changed


def spec_of(kit: Kit, text: str, earlier: tuple[Kit, SpecFile] | None = None) -> SpecFile:
    """The kit's own lines, and the clauses of the text that gave it no number.

    Those that name nothing of the kit's are left out. The others cannot be checked.
    """
    own, known = kit.spec(), [*_names(kit).values(), kit.title.casefold()]
    kept, left_out = [], []
    if earlier:
        kept = [rule for rule in earlier[1].rules if rule not in earlier[0].spec().rules]
        left_out = [rule.says for rule in kept if rule.says in earlier[1].left_out]
    for clause in clauses_of(text):
        numbers, says = numbers_in(clause, type(kit).model_fields, _names(kit)), clause[:200]
        is_taken = all(getattr(kit, field) == value for field, value in numbers.items())
        is_about = spoken_of(clause) & type(kit).model_fields.keys()
        if is_taken and (numbers or (earlier and is_about) or clause.casefold() in known):
            continue
        is_kits = any(GENRES[name].kit == kit.name for name in genres_in(clause))
        is_named = _GAME.search(clause) or any(speaks_of(clause, *each) for each in own.lines())
        kept.append(Rule(says=says, check="none"))
        left_out += [] if is_taken and (is_kits or is_named) else [says]
    if len(kept) > MAX_CLAUSES:
        raise NotFilled(f"A kit cannot be all that is asked: it has {len(kept)} further points.")
    return SpecFile.model_validate(dict(own) | {"rules": own.rules + kept, "left_out": left_out})


async def _genre(run: Run, brief: str) -> Genre:
    """First among all genres. Unless that agrees with the brief, then among the likely ones."""
    likely, question = genres_in(brief), prompt("ask_genre", brief=brief)
    if likely:
        name = await _choice(run, "plays_like", [*GENRES, *OTHERS, *VAGUE], question)
        if not is_likeliest(name, brief):
            options = likely if name in likely else [*likely, *OTHERS]
            name = await _choice(run, "plays_like", options, question)
        if name in likely:
            return GENRES[name]
    raise NotFilled(
        f"No kit is such a game. Ask for one of these, or use a larger model: {', '.join(GENRES)}."
    )


async def _words(
    run: Run, form: type[Kit], text: str, fields: Sequence[str], settings: Settings
) -> Settings:
    """The title, the theme, and pieces whose names the text really has."""
    if not fields:
        return {}
    kinds: dict[str, Any] = {"title": _Title, "theme": Theme}
    asked: dict[str, Any] = {field: (kinds.get(field, _Word), ...) for field in fields}
    roles = {x: form.model_fields[x].description for x in fields if x not in kinds}
    question = prompt("ask_words", text=text, roles=roles, chinese=is_chinese(text))
    words = create_model("Words", __doc__="Describe a game.", **asked)
    answers = dict(await fill(run, "describe", words, question))
    given = {field: answers[field] for field in fields if field in kinds}
    for field in roles:
        name = _noun(answers[field])
        taken = [x["name"] for x in (settings | given).values() if isinstance(x, dict)]
        if name and name in text.casefold() and name not in taken and not _NO_PIECE.fullmatch(name):
            question = prompt("ask_look", name=name)
            seen = await fill(run, "draw", _Picture, question)
            look = next((x for x in get_args(Look) if x == name.split()[-1]), seen.picture)
            given[field] = {"name": name, "look": look, "color": seen.color}
    return given


async def _choice(run: Run, field: str, options: Sequence[str], question: str) -> str:
    one_of: Any = Literal[(*options,)]  # pyright: ignore[reportInvalidTypeForm]
    fields: dict[str, Any] = {field: (one_of, ...)}
    choice = create_model("Choice", __doc__="Answer a question about a game.", **fields)
    return dict(await fill(run, "answer", choice, question))[field]


def _with_numbers(kit: Kit, text: str) -> Kit:
    for clause in clauses_of(text):
        for field, value in numbers_in(clause, type(kit).model_fields, _names(kit)).items():
            kit = _setting(kit, field, value) or kit
    return kit


def _setting(kit: Kit, field: str, value: int) -> Kit | None:
    """None if the value is outside the kit's range."""
    try:
        return type(kit).model_validate(dict(kit) | {field: value})
    except ValidationError:
        return None


def _piece_fields(form: type[Kit]) -> list[str]:
    fields = form.model_fields.items()
    return [
        name for name, field in fields if Piece in (field.annotation, *get_args(field.annotation))
    ]


def _names(kit: Kit) -> Mapping[str, str]:
    return {field: piece.name.casefold() for field, piece in kit if isinstance(piece, Piece)}


def _noun(words: str) -> str:
    """In the singular, as far as that is a matter of an s."""
    return re.sub(r"(?<=[^su])s$", "", _ARTICLE.sub("", words.strip().casefold()))
