"""First-try accuracy on the demo shop and on a restyled one, before and after ten corrections.

The steps use a team's own words for the shop's controls. They and their answers are model-labelled. The page says
which element was touched. Run: python benchmarks/learning.py
"""

import asyncio
import re
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from verotui.browser.launch import Launcher
from verotui.demo import routes
from verotui.demo.stock import PRODUCTS, Visit
from verotui.embeddings.local import shared_model
from verotui.healing.fingerprints import fingerprint
from verotui.memory.keys import correction_key
from verotui.memory.store import Memory
from verotui.memory.weights import START
from verotui.session.remembering import Learner, RememberingGuide
from verotui.session.session import Session
from verotui.settings import Settings

SITE = "http://127.0.0.1:9"  # Never contacted: the browser's requests are answered here.
SPY = """<script>for (const kind of ["click", "input"]) addEventListener(kind, (event) => {
  event.preventDefault(); window.touched = event.target }, true)</script>"""

# Page, the words, their purpose, and the name of the element that the tester picks.
CORRECTIONS = (
    ("/", "hamper", "click", "Cart"),
    ("/", "purchases", "click", "Orders"),
    ("/", "merchandise", "click", "Products"),
    ("/login", "nickname", "type", "Username"),
    ("/orders/1041", "buyer", "type", "Customer"),
    ("/orders/1041", "phase", "open", "Status"),
    ("/checkout", "homeland", "open", "Country"),
    ("/checkout", "recipient", "type", "Full name"),
    ("/cart", "till", "click", "Checkout"),
    ("/checkout", "I agree to the rules", "toggle", "I agree to the terms"),
)
# Page, step, and a selector of the right element: None if the step must fail.
SAME_WORDS = (
    ("/orders", "Click the hamper link", "a[href='/cart']"),
    ("/", "Click Add to hamper for Desk Lamp", "[value='Desk Lamp']"),
    ("/cart", "Click purchases", "a[href='/orders']"),
    ("/checkout", "Click Place purchase", "main button"),
    ("/login", "Click the merchandise link", "a[href='/']"),
    ("/", "Type mug into Search merchandise", "[name=q]"),
    ("/login", "Enter ada in the nickname field", "[name=username]"),
    ("/orders/1042", "Set the buyer field to Ann", "[name=customer]"),
    ("/orders/1042", "Choose Shipped in the phase dropdown", "[name=status]"),
    ("/orders", "Click the phase filter", "[role=combobox]"),
    ("/checkout", "Choose United Kingdom in the homeland dropdown", "[name=country]"),
    ("/checkout", "Enter Ann in the recipient field", "[name=name]"),
    ("/cart", "Press the till button", "a[href='/checkout']"),
    ("/checkout", "Tick the rules checkbox", "[name=terms]"),
)
OTHER_FORMS = (
    ("/login", "Click purchasing", "a[href='/orders']"),
    ("/cart", "Click merchandize", "a[href='/']"),
    ("/orders/1042", "Type Ann into buyer name", "[name=customer]"),
    ("/cart", "Click merchandise list", "a[href='/']"),
)
SYNONYMS = (
    ("/orders/1042", "Type Ann into purchaser", "[name=customer]"),
    ("/cart", "Click goods", "a[href='/']"),
    ("/checkout", "Type Ann into receiver", "[name=name]"),
    ("/checkout", "Select United Kingdom from motherland", "[name=country]"),
)
# These pass three times on the demo. The restyled shop rewords or doubles their controls.
HABITS = (
    ("/login", "Click Log in", "main button"),
    ("/checkout", "Type a@b.test into Email", "[name=email]"),
    ("/cart", "Click Checkout", "a[href='/checkout']"),
    ("/", "Click the Search button", "[role=search] button"),
)
MUST_FAIL = (
    ("/", "Click Empty hamper", None),
    ("/", "Click Add to hamper", None),
    ("/cart", "Click Cancel purchases", None),
    ("/orders/1042", "Type Ann into seller", None),
    ("/login", "Type Ann into buyer", None),
    ("/checkout", "Type Ann into sender", None),
    ("/checkout", "Click Log in", None),
    ("/orders", "Click Delete", None),
)
GROUPS = {
    "same words": SAME_WORDS,
    "other forms": OTHER_FORMS,
    "synonyms": SYNONYMS,
    "habits": HABITS,
    "must fail": MUST_FAIL,
}
ASIDE = "<aside><h2>Newsletter</h2><label>Email <input name=news></label></aside>"


def restyled(html, path):
    html = re.sub(r' class="(\w+)', lambda found: f' class="v2-{found[1]} {found[1]}', html)
    html = re.sub(r'<a (href="/(?:orders|cart)")>', r'<a role="button" \1>', html).replace(">Checkout</a>", ">Pay</a>")
    if path == "/":
        # A second form with nothing around it to tell it from the first.
        html = html.replace("</main>", "<form><button class=primary>Search</button></form></main>")
    return html.replace("</main>", f"</main>{ASIDE}") if path == "/checkout" else html


class Trial:
    def __init__(self, session):
        self.session, self.is_restyled = session, False

    async def answer(self, route):
        path = route.request.url.removeprefix(SITE)
        if path in ("/shop.css", "/shop.js"):
            await route.fulfill(path=Path(routes.__file__).parent / "site" / path[1:])
            return
        visit = Visit()
        visit.cart[PRODUCTS[0]] += 1
        html = routes.answer(visit, "GET", path, {}).body + SPY
        await route.fulfill(body=restyled(html, path) if self.is_restyled else html, content_type="text/html")

    async def verdict(self, path, step, selector):
        await self.session.run_step(f"Open {path}")
        result = await self.session.run_step(step)
        check = "selector => window.touched ? !!selector && !!touched.closest(selector) : null"
        is_right = await self.session.tabs.page.evaluate(check, selector)
        if is_right is False or (result.success and not is_right):
            print(f"  wrong: {step}")
            return "wrong"
        return "right" if is_right or selector is None else "missed"

    async def measure(self, title, groups=GROUPS, styles=(False, True)):
        for self.is_restyled in styles:
            counts = {name: Counter([await self.verdict(*case) for case in cases]) for name, cases in groups.items()}
            scores = ", ".join(f"{name} {count['right']}/{count.total()}" for name, count in counts.items())
            wrong = sum(count["wrong"] for count in counts.values())
            print(f"{title:<17}{'restyled' if self.is_restyled else 'demo':<10}{scores}; {wrong} wrong", flush=True)


async def main(workspace):
    settings = Settings(workspace=workspace, base_url=SITE, timeout=0.05)
    if not shared_model(None).wait(120):
        raise SystemExit("The embedding model is needed: run `verotui doctor --fix`.")
    launcher = Launcher(settings)
    with Memory(workspace, settings) as memory:
        guide = RememberingGuide(memory)

        async def trial(session):
            made = Trial(session)
            session.performer.timeout_ms = 5000
            await session.tabs.context.route("**/*", made.answer)
            return made

        async with Session(replace(settings, timeout=2), launcher=launcher, guide=guide) as teacher:
            teaching = await trial(teacher)
            async with Session(settings, launcher=launcher, guide=guide) as session:
                measuring = await trial(session)
                await measuring.measure("before")
                for path, wording, purpose, name in CORRECTIONS:
                    await teacher.run_step(f"Open {path}")
                    snapshot = await teacher.snapshot()
                    element = next(one for one in snapshot.elements if one.name == name and "control" in one.flags)
                    memory.teach(correction_key(snapshot.url, wording, purpose), fingerprint(element, snapshot))
                learner = Learner(teacher, guide, "run")
                for case in HABITS * settings.least_interactions:
                    await teaching.verdict(*case)
                learner.conclude()
                memory.flush()
                await measuring.measure("after")
                for signal in START:
                    guide.adviser.signals = set(START) - {signal}
                    await measuring.measure(f"without {signal}", styles=[True])
    await launcher.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
