from math import ceil, inf
from typing import Annotated, ClassVar

from pydantic import Field

from surefoot.games.json_files import as_json
from surefoot.games.kits.kit import Kit, Name, Piece, Usuals
from surefoot.games.kits.lines import Lines
from surefoot.games.spec import Spec
from surefoot.games.tables import Row, Table

_BALANCE = "data/balance.json"

# One short play serves every coupling: open the shop, buy a crate, and wait.
_PLAY = [{"key": "Enter"}, {"wait": 4}, {"key": "1"}, {"wait": 150}]
_COUPLINGS = [
    ("Coins buy stock", "startCoins", 0, "stock", "down"),
    ("Waiting costs reputation", "patienceSeconds", 1, "reputation", "down"),
    ("Reputation brings customers", "startReputation", 100, "demand", "up"),
]
_INVARIANTS = {
    "Nothing is negative": "coins >= 0 && stock >= 0 && reputation >= 0",
    "Money adds up": "coins === books.opening.coins + books.earned - books.spent",
    "Stock adds up": "stock === books.opening.stock + books.bought - books.used",
    "Products add up": "books.used === making + shelf.length + books.sold + books.spoiled",
}


class Shop(Kit):
    """Run a shop or restaurant: buy stock, make products, serve customers, upgrade, earn coins."""

    name = "shop"
    parts = ("meter",)
    usuals: ClassVar[Usuals] = {
        None: ("city", {"customer": "customer", "product": "cake", "ingredient": "fruit"})
    }

    customer: Piece
    """Who comes to buy."""
    product: Piece
    """What is sold."""
    ingredient: Piece
    """The stock that a product is made from."""
    machine: Name = "machine"
    target: Annotated[int, Field(ge=30, le=10000)] = 200
    """The coins that win."""
    seconds: Annotated[int, Field(ge=0, le=300)] = 0
    """The time limit. 0: none."""

    def spec(self) -> Spec:
        say = Lines(self)
        return say.spec(
            things=[
                say.thing("appears", self.customer),
                say.thing("sold", self.product),
                say.thing("stock", self.ingredient),
            ],
            controls=[say.control("start", self.machine, "2", "tap")],
            rules=[say.rule("economy", "economy"), say.rule("couplings", "couplings")],
            win=say.ending("coins", "number", n=self.target),
            lose=say.ending("reputation", "number"),
            lost_after=inf,
            time_limit=self.seconds,
        )

    def files(self) -> dict[str, bytes]:
        return super().files() | {_BALANCE: as_json(self._balance().model_dump())}

    def project(self) -> dict[str, object]:
        fields = ("name", "row", "to", "state", "goes")
        return super().project() | {
            "tables": {"balance": _BALANCE},
            "couplings": [
                dict(zip(fields, coupling, strict=True), table="balance", play=_PLAY)
                for coupling in _COUPLINGS
            ],
            "invariants": [{"name": name, "holds": holds} for name, holds in _INVARIANTS.items()],
        }

    def _balance(self) -> Table:
        """Prices are set so that good service reaches the target with time to spare."""
        seconds = min(90, max(30, self.seconds or 90))
        sales = 0.055 * (self.speed + 2) * seconds
        price = max(3, ceil(self.target / sales))
        rows = {
            "price": (price, 1, 10 * price, "Of one product"),
            "tip": (ceil(price / 5), 0, price, "From a customer with half their patience left"),
            "startCoins": (price, 0, 10 * price, "At opening"),
            "startStock": (3, 0, 8, "At opening"),
            "maxStock": (8, 4, 8, "What the crate holds"),
            "crateSize": (4, 1, 4, "Stock in one purchase"),
            "crateCost": (price, 1, 10 * price, "Of one purchase"),
            "makeSeconds": (6, 1, 30, "For one product, before any upgrade"),
            "shelfSize": (6, 2, 6, "Products that the counter holds"),
            "freshSeconds": (14, 3, 120, "Until a product spoils"),
            "upgradeCost": (2 * price, 1, 20 * price, "Of the first; the second costs double"),
            "upgradeBoost": (0.5, 0, 2, "Speed of making that each upgrade adds"),
            "maxUpgrades": (2, 0, 2, "Upgrades on offer"),
            "patienceSeconds": (14, 1, 60, "Until a customer walks out"),
            "startReputation": (60, 1, 100, "Out of 100; at 0 the game is lost"),
            "serviceGain": (10, 0, 50, "Reputation for serving at once; less for later"),
            "walkoutLoss": (15, 0, 100, "Reputation lost when a customer walks out"),
            "quietSeconds": (6, 1, 30, "Between customers at reputation 0"),
            "busySeconds": (2, 1, 30, "Between customers at reputation 100"),
        }
        return Table(
            {
                name: Row(value=value, min=least, max=most, about=about)
                for name, (value, least, most, about) in rows.items()
            }
        )
