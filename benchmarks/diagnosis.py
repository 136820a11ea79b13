"""Plants failures in the demo shop, and counts those whose cause is named with no language model.

Each fault is a script that runs in the shop's pages, or a request that is answered differently. Where a scenario passes
on the sound shop, it is also recorded there and replayed as Vero. Run: python benchmarks/diagnosis.py
"""

import asyncio
import logging
import socket
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from verotui.browser.launch import Launcher
from verotui.demo.server import Shop
from verotui.diagnosis.explain import diagnose
from verotui.project.loading import load_folder
from verotui.session.recorder import Recorder
from verotui.session.replay import Replay, ReplayFailed, replay_scenario
from verotui.session.session import Session
from verotui.settings import Settings

TARGET = 0.9
CART = ("Go to /", "Click Add to cart for Travel Mug", "Go to /cart")
CHECKOUT = (*CART, "Click Checkout")
PLACE = (*CHECKOUT, "Click Place order")
THANKED = 'Verify "Thank you" is visible'
ORDERS = ("Go to /orders", "Click Edit in the row for #1041")
NAME = ("Go to /login", "Type ada into Username")
LOG_IN = (*NAME, "Click Log in")
BUTTON = "$('form.sheet button')"
LINK = "$('a.button')"
EMPTY = "$('table').remove();"
FLOAT = "position:fixed;inset:0;background:#fff"


def script(path, code):
    prelude = "const $ = (selector) => document.querySelector(selector);"
    source = (
        f"addEventListener('DOMContentLoaded', () => {{ {prelude} if (location.pathname == '{path}') {{ {code} }} }})"
    )
    return lambda context: context.add_init_script(source)


def answer(pattern, **reply):
    return lambda context: context.route(pattern, lambda route: route.fulfill(**reply))


def refuse(pattern):
    return lambda context: context.route(pattern, lambda route: route.abort("connectionrefused"))


def stall(pattern):
    return lambda context: context.route(pattern, lambda _route: None)


def wrap(before, after):
    return script("/cart", f"{LINK}.outerHTML = `{before}${{{LINK}.outerHTML}}{after}`")


def overlay(path, html):
    return script(path, f"document.body.insertAdjacentHTML('beforeend', `{html}`); $('dialog')?.showModal()")


def closed_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}/"


FETCHING = script("/orders", EMPTY + "fetch('/api/orders').catch(() => {})")
NOISE = script("/cart", "new Image().src = '/gone.png'")
PLANTED = (
    ("renamed", PLACE, script("/checkout", f"{BUTTON}.textContent = 'Complete order'")),
    ("renamed", (*CHECKOUT, "Type Ann into Full name"), script("/checkout", "$('label').textContent = 'Legal name'")),
    ("renamed", PLACE, script("/checkout", f"{BUTTON}.textContent = 'Buy now'")),
    ("removed", CHECKOUT, script("/cart", f"{LINK}.remove()"), NOISE),
    ("removed", PLACE, script("/checkout", f"{BUTTON}.remove()")),
    ("removed", NAME, script("/login", "$('.field').remove()")),
    ("ambiguous", ("Go to /orders", "Click Delete")),
    ("ambiguous", LOG_IN, script("/login", f"{BUTTON}.after({BUTTON}.cloneNode(true))")),
    ("covered", CHECKOUT, overlay("/cart", f'<div style="{FLOAT}">We use cookies <button>Accept</button></div>')),
    ("covered", LOG_IN[::2], overlay("/login", "<dialog>Join our list <button>No thanks</button></dialog>")),
    ("disabled", PLACE, script("/checkout", f"{BUTTON}.disabled = true")),
    ("disabled", NAME, script("/login", "$('#username').disabled = true")),
    ("read_only", NAME, script("/login", "$('#username').readOnly = true")),
    ("read_only", (*CHECKOUT, "Type a@b.test into Email"), script("/checkout", "$('#email').readOnly = true")),
    ("hidden", CHECKOUT, wrap("<details><summary>More</summary>", "</details>")),
    (
        "hidden",
        CHECKOUT,
        wrap("<button role=tab aria-controls=p>Next</button><div id=p role=tabpanel hidden>", "</div>"),
    ),
    ("hidden", CHECKOUT, wrap("<button aria-haspopup=true>Options</button><div role=menu hidden>", "</div>")),
    ("detached", LOG_IN, script("/login", f"$('#username').oninput = () => {BUTTON}.remove()")),
    ("detached", CHECKOUT, script("/cart", f"setInterval(() => {LINK}.replaceWith({LINK}.cloneNode(true)), 15)")),
    ("slow", ORDERS, FETCHING, stall("**/api/orders")),
    ("slow", ORDERS, script("/orders", "$('table').outerHTML = '<p>Loading orders…</p>'")),
    ("form_refused", (*PLACE, THANKED)),
    ("form_refused", (*LOG_IN, "Click Log out")),
    (
        "form_refused",
        (*PLACE, THANKED),
        script("/checkout", "$('form').noValidate = false; $('#name').required = true"),
    ),
    ("login_redirect", ORDERS, answer("**/orders", status=302, headers={"location": "/login"})),
    ("login_redirect", ORDERS, script("/orders", "location.replace('/login?next=orders')")),
    ("http_error", ORDERS, answer("**/orders", status=500, body="Something went wrong")),
    ("http_error", ("Go to /orders/9", "Type Bo into Customer")),
    ("http_error", ORDERS, FETCHING, answer("**/api/orders", status=503)),
    ("http_error", ORDERS, FETCHING, answer("**/api/orders", status=403)),
    ("script_error", ORDERS, script("/orders", EMPTY + "window.orders.map(String)")),
    (
        "script_error",
        (*CHECKOUT, 'Verify "Full name" is visible'),
        script("/cart", f"{LINK}.onclick = (event) => {{ event.preventDefault(); track() }}"),
    ),
    ("unreachable", (f"Go to {closed_address()}",)),
    ("unreachable", ORDERS, FETCHING, refuse("**/api/orders")),
    (
        "changed_value",
        (*CART, 'Verify the heading is "Your cart"'),
        script("/cart", "$('h1').textContent = 'Bag'"),
        NOISE,
    ),
    ("changed_value", (*NAME, 'Verify Username has the value "bob"')),
    (
        "changed_value",
        ("Go to /orders", 'Verify the title is "Orders - Vero Shop"'),
        script("/orders", "document.title = 'A'"),
    ),
    ("not_understood", ("Go to /", "Make it all nicer somehow")),
    ("not_understood", ("Go to /", "Frobnicate the basket twice")),
)


async def english(session, steps):
    results = []
    for step in steps:
        results.append(await session.run_step(step))
        if results[-1].error:
            break
    return results


async def causes(settings, launcher, steps, faults):
    """What is named in English, and in Vero if the scenario can be recorded. A scenario that passes names nothing."""

    async def planted(session):
        for fault in faults:
            await fault(session.tabs.context)
        return session

    async with Session(settings, launcher=launcher) as session:
        last = (await english(await planted(session), steps))[-1]
        if last.error:
            yield "English", diagnose(last.text, last.error)
    async with Session(settings, launcher=launcher) as session:
        results = await english(session, steps) if faults else [last]
    if results[-1].success:
        Recorder(settings).plan(results, title="Planted", feature="Shop").commit()
        program = load_folder(settings.scenarios)
        (feature,) = (feature for document in program.documents for feature in document.features)
        async with Session(settings, launcher=launcher) as session:
            try:
                replay = Replay(await planted(session), program, settings.scenarios)
                await replay_scenario(replay, feature, feature.scenarios[0])
            except ReplayFailed as failure:
                yield "Vero", diagnose("", failure.error)


async def measure(folder, url):
    settings = Settings(workspace=folder / "workspace", base_url=url, embeddings=False, timeout=1)
    launcher, verdicts = Launcher(settings), {"English": [], "Vero": []}
    for number, (cause, steps, *faults) in enumerate(PLANTED, 1):
        async for form, found in causes(replace(settings, scenarios=folder / str(number)), launcher, steps, faults):
            verdicts[form].append(found.label == cause)
            if found.label != cause:
                print(
                    f"{number} in {form}: {cause} was called {found.label}. {found.cause} {found.finding}", flush=True
                )
    await launcher.close()
    for form, right in verdicts.items():
        print(f"{form}: {sum(right)} of {len(right)} failures named rightly, of {len(PLANTED)} faults")
    return all(sum(right) >= TARGET * len(right) > 0 for right in verdicts.values())


if __name__ == "__main__":
    logging.getLogger("asyncio").disabled = True  # It reports each request that was left unanswered on purpose.
    with tempfile.TemporaryDirectory() as temporary, Shop() as shop:
        sys.exit(not asyncio.run(measure(Path(temporary), shop.url)))
