"""What the shop answers to each request."""

from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from verotui.demo import pages
from verotui.demo.stock import PASSWORD, PRODUCTS, STATUSES, USERNAME, Visit, checkout_problems


@dataclass(frozen=True)
class Answer:
    body: str = ""
    status: HTTPStatus = HTTPStatus.OK
    location: str = ""
    content_type: str = "text/html"


def _redirect(location: str) -> Answer:
    return Answer(status=HTTPStatus.SEE_OTHER, location=location)


def answer(visit: Visit, method: str, path: str, form: Mapping[str, str]) -> Answer:
    """`form` holds the query of a GET or the fields of a POST."""
    product = next((product for product in PRODUCTS if product.name == form.get("product")), None)
    match method, [part for part in path.split("/") if part]:
        case "GET", []:
            return Answer(pages.products(visit, form.get("q", "").strip()))
        case "GET", ["login"]:
            return Answer(pages.login(visit))
        case "POST", ["login"]:
            if (form.get("username"), form.get("password")) != (USERNAME, PASSWORD):
                return Answer(pages.login(visit, form.get("username", ""), refused=True))
            visit.signed_in, visit.notice = True, "Welcome back, Ada"
            return _redirect("/")
        case "GET", ["logout"]:
            visit.signed_in, visit.notice = False, "You are logged out"
            return _redirect("/login")
        case "GET", ["cart"]:
            return Answer(pages.cart(visit))
        case "POST", ["cart"] if product:
            visit.cart[product] += 1
            visit.notice = f"Added {product.name} to your cart"
            return _redirect("/")
        case "POST", ["cart", "remove"] if product:
            del visit.cart[product]
            return _redirect("/cart")
        case _, ["checkout"]:
            return _checkout(visit, method, form)
        case "GET", ["thanks", number] if placed := visit.order(number):
            return Answer(pages.thanks(visit, placed))
        case "GET", ["orders"]:
            return Answer(pages.orders(visit, form.get("status", "")))
        case "GET", ["orders", number] if order := visit.order(number):
            return Answer(pages.order(visit, order))
        case "POST", ["orders", number] if order := visit.order(number):
            order.customer = form.get("customer", "").strip() or order.customer
            if form.get("status") in STATUSES:
                order.status = form["status"]
            visit.notice = f"Order #{number} saved"
            return _redirect("/orders")
        case "POST", ["orders", number, "delete"] if order := visit.order(number):
            visit.orders.remove(order)
            visit.notice = f"Order #{number} deleted"
            return _redirect("/orders")
    return Answer(pages.missing(visit), HTTPStatus.NOT_FOUND)


def _checkout(visit: Visit, method: str, form: Mapping[str, str]) -> Answer:
    if not visit.cart:
        return _redirect("/cart")
    problems = checkout_problems(form) if method == "POST" else {}
    if method == "GET" or problems:
        return Answer(pages.checkout(visit, form, problems))
    return _redirect(f"/thanks/{visit.place_order(form['name'].strip()).number}")
