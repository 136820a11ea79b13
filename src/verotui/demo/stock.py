"""What the shop sells, what one visitor has done to it, and the rules of its checkout."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

USERNAME = "ada"
PASSWORD = "verodemo"
COUNTRIES = ("Canada", "France", "Germany", "Japan", "United Kingdom", "United States")
STATUSES = ("Paid", "Pending", "Shipped", "Refunded")


@dataclass(frozen=True)
class Product:
    name: str
    cents: int
    colour: str
    blurb: str


PRODUCTS = (
    Product("Blue Mug", 1200, "#3b82f6", "Stoneware, 350 ml"),
    Product("Travel Mug", 1850, "#14b8a6", "Keeps its heat all day"),
    Product("Desk Lamp", 3900, "#f59e0b", "Warm, dimmable light"),
    Product("Notebook", 650, "#ef4444", "Dotted, 120 pages"),
    Product("Fountain Pen", 2400, "#8b5cf6", "Fine steel nib"),
    Product("Canvas Bag", 1500, "#84cc16", "Carries a laptop"),
)


@dataclass
class Order:
    number: int
    customer: str
    status: str
    cents: int


def _first_orders() -> list[Order]:
    return [
        Order(1040, "Alice Johnson", "Paid", 12900),
        Order(1041, "Bob Martinez", "Pending", 5420),
        Order(1042, "Chen Wei", "Shipped", 3900),
        Order(1043, "Dana Okafor", "Paid", 1850),
        Order(1044, "Emil Novak", "Refunded", 2400),
        Order(1045, "Farah Haddad", "Pending", 7150),
    ]


@dataclass
class Visit:
    """Each cookie has a shop of its own, so parallel runs never see each other and a fresh context starts afresh."""

    signed_in: bool = False
    notice: str = ""
    cart: Counter[Product] = field(default_factory=Counter)
    orders: list[Order] = field(default_factory=_first_orders)
    next_number: int = 1046

    @property
    def cart_cents(self) -> int:
        return sum(product.cents * count for product, count in self.cart.items())

    def order(self, number: str) -> Order | None:
        return next((order for order in self.orders if str(order.number) == number), None)

    def place_order(self, customer: str) -> Order:
        order = Order(self.next_number, customer, "Paid", self.cart_cents)
        self.next_number += 1
        self.orders.append(order)
        self.cart.clear()
        return order


def checkout_problems(form: Mapping[str, str]) -> dict[str, str]:
    """The message for each field that is wrong."""
    problems = {}
    if not form.get("name", "").strip():
        problems["name"] = "Enter your full name"
    if not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", form.get("email", "")):
        problems["email"] = "Enter a valid email address"
    if form.get("country") not in COUNTRIES:
        problems["country"] = "Choose a country"
    if "terms" not in form:
        problems["terms"] = "Accept the terms to continue"
    return problems
