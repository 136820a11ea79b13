"""The shop's HTML."""

from collections.abc import Iterable, Mapping
from html import escape

from verotui.demo.stock import COUNTRIES, PASSWORD, PRODUCTS, STATUSES, USERNAME, Order, Visit

ALL_STATUSES = "All statuses"


def _money(cents: int) -> str:
    return f"${cents / 100:.2f}"


def _options(values: Iterable[str], chosen: str) -> str:
    return "".join(f"<option{' selected' * (value == chosen)}>{value}</option>" for value in values)


def _page(visit: Visit, title: str, body: str) -> str:
    account = '<a href="/logout">Log out</a>' if visit.signed_in else '<a href="/login">Account</a>'
    notice = f'<p class="notice" role="status">{escape(visit.notice)}</p>' if visit.notice else ""
    visit.notice = ""
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title} - Vero Shop</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="/shop.css"><script src="/shop.js" defer></script></head>
<body><header><strong>Vero Shop</strong>
<nav aria-label="Main"><a href="/">Products</a><a href="/orders">Orders</a>
<a href="/cart">Cart</a><span class="count" data-testid="cart-count">{visit.cart.total()}</span>{account}</nav></header>
<main>{notice}<h1>{title}</h1>{body}</main></body></html>"""


def products(visit: Visit, query: str) -> str:
    found = [product for product in PRODUCTS if query.lower() in product.name.lower()]
    cards = "".join(
        f"""<li class="card"><div class="swatch" style="background:{product.colour}"></div>
<h2>{product.name}</h2><p class="quiet">{product.blurb}</p>
<form method="post" action="/cart"><b>{_money(product.cents)}</b>
<button name="product" value="{product.name}">Add to cart</button></form></li>"""
        for product in found
    )
    body = f"""<form class="bar" role="search" action="/">
<input type="search" name="q" aria-label="Search products" placeholder="Search products" value="{escape(query)}">
<button class="primary">Search</button>
<span class="quiet">{len(found)} product{"s" * (len(found) != 1)} found</span></form>
<ul class="cards">{cards}</ul>"""
    return _page(visit, "Products", body)


def login(visit: Visit, username: str = "", refused: bool = False) -> str:
    problem = '<p class="problem" role="alert">Wrong username or password</p>' if refused else ""
    body = f"""<form class="sheet" method="post" action="/login">{problem}
<div class="field"><label for="username">Username</label>
<input id="username" name="username" autocomplete="off" value="{escape(username)}"></div>
<div class="field"><label for="password">Password</label><input id="password" name="password" type="password"></div>
<button class="primary">Log in</button><p class="quiet">Try {USERNAME} and {PASSWORD}.</p></form>"""
    return _page(visit, "Your account", body)


def orders(visit: Visit, status: str) -> str:
    status = status if status in STATUSES else ALL_STATUSES
    shown = [order for order in visit.orders if status in (order.status, ALL_STATUSES)]
    rows = "".join(
        f"""<tr><td>#{order.number}</td><td>{escape(order.customer)}</td>
<td><span class="status {order.status.lower()}">{order.status}</span></td><td>{_money(order.cents)}</td>
<td><form method="post" action="/orders/{order.number}/delete"><a href="/orders/{order.number}">Edit</a>
<button class="danger">Delete</button></form></td></tr>"""
        for order in shown
    )
    choices = "".join(
        f'<li role="option" aria-selected="{str(choice == status).lower()}">{choice}</li>'
        for choice in (ALL_STATUSES, *STATUSES)
    )
    body = f"""<div class="bar"><span id="filter-label">Status filter</span><div class="dropdown">
<div role="combobox" tabindex="0" aria-labelledby="filter-label" aria-expanded="false"
 aria-controls="statuses">{status}</div><ul id="statuses" role="listbox" hidden>{choices}</ul></div>
<span class="quiet">{len(shown)} order{"s" * (len(shown) != 1)}</span></div>
<table><thead><tr><th>Order</th><th>Customer</th><th>Status</th><th>Total</th><th>Actions</th></tr></thead>
<tbody>{rows}</tbody></table>"""
    return _page(visit, "Orders", body)


def order(visit: Visit, shown: Order) -> str:
    body = f"""<div class="columns"><form class="sheet" method="post"><h2>Details</h2>
<div class="field"><label for="customer">Customer</label>
<input id="customer" name="customer" value="{escape(shown.customer)}"></div>
<button class="primary">Save</button></form>
<form class="sheet" method="post"><h2>Progress</h2><div class="field"><label for="status">Status</label>
<select id="status" name="status">{_options(STATUSES, shown.status)}</select></div><button>Save</button></form></div>"""
    return _page(visit, f"Order #{shown.number}", body)


def cart(visit: Visit) -> str:
    if not visit.cart:
        return _page(visit, "Your cart", "<p>Your cart is empty.</p>")
    rows = "".join(
        f"""<tr><td>{product.name}</td><td>{count}</td><td>{_money(product.cents * count)}</td><td>
<form method="post" action="/cart/remove"><button name="product" value="{product.name}">Remove</button></form>
</td></tr>"""
        for product, count in visit.cart.items()
    )
    body = f"""<table><thead><tr><th>Product</th><th>Quantity</th><th>Price</th><th>Actions</th></tr></thead>
<tbody>{rows}</tbody></table><div class="bar"><b>Total: {_money(visit.cart_cents)}</b>
<a class="button primary" href="/checkout">Checkout</a></div>"""
    return _page(visit, "Your cart", body)


def checkout(visit: Visit, form: Mapping[str, str], problems: Mapping[str, str]) -> str:
    def marks(name: str) -> str:
        invalid = f' aria-invalid="true" aria-describedby="{name}-problem"' if name in problems else ""
        return f'id="{name}" name="{name}"{invalid}'

    def problem(name: str) -> str:
        return f'<p class="problem" id="{name}-problem">{problems[name]}</p>' if name in problems else ""

    def text_field(name: str, label: str) -> str:
        return f"""<div class="field"><label for="{name}">{label}</label>
<input {marks(name)} value="{escape(form.get(name, ""))}">{problem(name)}</div>"""

    body = f"""<form class="sheet" method="post" novalidate>{text_field("name", "Full name")}
{text_field("email", "Email")}<div class="field"><label for="country">Country</label>
<select {marks("country")}><option value="">Select one</option>{_options(COUNTRIES, form.get("country", ""))}</select>
{problem("country")}</div><div class="field"><label><input type="checkbox" {marks("terms")}
{"checked" * ("terms" in form)}> I agree to the terms</label>{problem("terms")}</div>
<div class="bar"><button class="primary">Place order</button><b>Total: {_money(visit.cart_cents)}</b></div></form>"""
    return _page(visit, "Checkout", body)


def thanks(visit: Visit, placed: Order) -> str:
    return _page(visit, "Thank you", f"<p>Order #{placed.number} is on its way to {escape(placed.customer)}.</p>")


def missing(visit: Visit) -> str:
    return _page(visit, "Not found", "<p>There is no such page.</p>")
