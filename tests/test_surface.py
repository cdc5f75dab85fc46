from types import ModuleType

import pytest
from fastapi import FastAPI
from pydantic import BaseModel
from surface import COMMAND, command_lines, http_lines, missing, python_lines, recorded, surface
from typer import Option, Typer

# A product with one of each kind of thing, for changes to be tried on.
SHOP = """
__all__ = ["price"]
def price(sku: str, *, tax: bool = False) -> float: ...

command = Typer(add_completion=False)
@command.command()
def sell(item: str, gift: bool = False): ...

class Line(BaseModel): code: str
class Order(BaseModel): lines: list[Line]
class Bill(BaseModel): total: int

server = FastAPI()
@server.post("/orders")
def order(body: Order, rush: bool = False) -> Bill: ...
"""
BREAKS = {
    "renamed argument": ("sku:", "code:"),
    "changed default": ("tax: bool = False", "tax: bool = True"),
    "new required argument": ("*, tax", "*, shop: str, tax"),
    "removed flag": (", gift: bool = False", ""),
    "new required flag": ("gift: bool = False", "gift: bool = False, to: str = Option()"),
    "moved route": ("/orders", "/sales"),
    "new required query": ("rush: bool", "shop: str, rush: bool"),
    "new required field": ("code: str", "code: str; count: int"),
    "renamed response field": ("total: int", "sum: int"),
    "response field of another type": ("total: int", "total: str"),
    "response field that may be absent": ("total: int", "total: int = 0"),
}
ADDITIONS = {
    "optional argument": ("*, tax", "*, shop: str = '', tax"),
    "optional flag": ("gift: bool = False", "gift: bool = False, to: str = ''"),
    "optional field": ("code: str", "code: str; count: int = 1"),
    "response field": ("total: int", "total: int; tax: int"),
}


def lines_of(source):
    shop = ModuleType("shop")
    vars(shop).update(BaseModel=BaseModel, FastAPI=FastAPI, Option=Option, Typer=Typer)
    exec(source, vars(shop))
    return [*python_lines(shop), *command_lines(shop.command), *http_lines(shop.server)]


@pytest.mark.parametrize("change", BREAKS)
def test_a_break_takes_away_a_line(change):
    assert missing(lines_of(SHOP), among=lines_of(SHOP.replace(*BREAKS[change])))


@pytest.mark.parametrize("change", ADDITIONS)
def test_an_addition_only_adds_lines(change):
    assert set(lines_of(SHOP)) < set(lines_of(SHOP.replace(*ADDITIONS[change])))


@pytest.fixture(scope="module")
def now():
    return surface()


def test_nothing_that_was_public_has_changed_or_gone(now):
    if broken := missing(recorded(), among=now):
        pytest.fail("\n".join(["Programs rely on these. Bring them back:", *broken]), pytrace=False)


def test_whatever_is_public_is_recorded(now):
    if added := missing(now, among=recorded()):
        advice = f"These must then work for ever. If callers need no change, run: {COMMAND}"
        pytest.fail("\n".join([*added, advice]), pytrace=False)
