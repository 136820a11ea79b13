import httpx
import pytest

from verotui.demo.server import PASSWORD, USERNAME, Shop
from verotui.model.errors import VerotuiError


@pytest.fixture(scope="module")
def shop():
    with Shop() as shop:
        yield shop


def visitor(shop):
    return httpx.Client(base_url=shop.url, follow_redirects=True, trust_env=False)


def test_each_visitor_has_orders_of_their_own(shop):
    with visitor(shop) as first, visitor(shop) as second:
        assert "Bob Martinez" not in first.post("/orders/1041/delete").text
        assert "Bob Martinez" in second.get("/orders").text


def test_only_the_right_password_logs_in(shop):
    with visitor(shop) as client:
        assert "Wrong username" in client.post("/login", data={"username": USERNAME, "password": "no"}).text
        assert "Welcome back" in client.post("/login", data={"username": USERNAME, "password": PASSWORD}).text


def test_checkout_names_each_problem_and_escapes_what_was_typed(shop):
    with visitor(shop) as client:
        client.post("/cart", data={"product": "Notebook"})
        page = client.post("/checkout", data={"name": '"><b>', "email": "nope"}).text
        assert "Enter a valid email address" in page and "Choose a country" in page
        assert "&quot;&gt;&lt;b&gt;" in page


def test_an_unknown_order_is_not_found(shop):
    with visitor(shop) as client:
        assert client.get("/orders/7").status_code == 404


def test_a_port_in_use_is_a_clear_error(shop):
    with pytest.raises(VerotuiError, match="cannot use port"):
        Shop(int(shop.url.rpartition(":")[2]))
