"""Makes pages at random, each with checks that hold, and a twin on which every one of those checks is false."""

import html
import random
from typing import NamedTuple

import pytest

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aio"]
# Ways to keep words from being read.
HIDING = [
    "display: none",
    "visibility: hidden",
    "opacity: 0",
    "color: transparent",
    "color: #fff; background: #fff",
    "font-size: 0",
    "height: 0; overflow: hidden",
    "position: absolute; left: -9999px",
    "clip-path: inset(0 100% 0 0)",
    "position: absolute; clip: rect(0 0 0 0)",
    "transform: scale(0)",
]


class Case(NamedTuple):
    step: str
    good: str
    broken: str


class Maker:
    """Each method gives one case. Its names are new, so that cases can share a page."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = lambda *choices: self.random.choice(choices)
        self._used = set()

    def name(self):
        while (word := "".join(self.random.choices(SYLLABLES, k=4)).title())[:6] in self._used:
            pass
        self._used.add(word[:6])
        return word

    def _anywhere(self, markup):
        """In the document, a shadow root or a frame."""
        return self.pick(
            markup,
            markup,
            f"<div><template shadowrootmode=open>{markup}</template></div>",
            f'<iframe height=70 srcdoc="{html.escape(markup)}"></iframe>',
        )

    def _words(self):
        first, second = self.name(), self.name().lower()
        spelled = self.pick(f"{first} {second}", f"<b>{first}</b> {second}", f"{first}\n   <i>{second}</i>")
        return f"{first} {second}", spelled

    def _table(self, headers, rows):
        caption = self.name()

        def markup(rows):
            head = "".join(f"<th>{one}" for one in headers)
            body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
            return f"<table id={caption}><caption>{caption}</caption><thead><tr>{head}<tbody>{body}</table>"

        return caption, markup(rows), markup

    def presence(self):
        words, spelled = self._words()
        hidden = f'<div style="{self.pick(*HIDING)}">{spelled}</div>'
        broken = self.pick(hidden, hidden, f"<p>Not {spelled}</p>", f"<p>{words}ish</p>", f'<input value="{words}">')
        twin = self.pick("", "", f"<p hidden>{words}</p>", f"<p>{words}</p>")
        step = self.pick('Verify "{}" is visible', 'I should see "{}"', "{} is displayed").format(words)
        return Case(step, twin + self._anywhere(f"<p>{spelled}</p>"), self._anywhere(broken))

    def denial(self):
        words, spelled = self._words()
        good = self.pick("<p>Fine</p>", f'<div style="{self.pick(*HIDING)}">{spelled}</div>', f"<p>{words}ish</p>")
        restyled = f'<p style="text-transform: capitalize">{words.lower()}</p>'
        broken = self.pick(f"<p>{spelled}</p>", f"<p>See {spelled} here</p>", f"<button>{spelled}</button>", restyled)
        step = self.pick('I should not see "{}"', '"{}" is not shown').format(words)
        return Case(step, self._anywhere(good), self._anywhere(broken))

    def figure(self):
        label, amount, sign = self.name(), self.random.randint(2, 900), self.pick("$", "€", "")
        shape = self.pick(
            "<dl><dt>{}<dd id={}>{}</dl>", "<p>{}: <b id={}>{}</b></p>", "<table><tr><th>{}<td id={}>{}</table>"
        )
        shown = f"{sign}{amount}{self.pick('', '.00')}"
        others = [f"-{shown}", f"{amount}%", f"{sign}1{amount}", f"{sign}{amount}.50", f"{amount}k", f"1 of {amount}"]
        others += [f"<s>{shown}</s> {sign}1", f"<s>{shown}</s>", *[f"£{amount}"] * bool(sign)]
        step = f"The {label} {self.pick('is', 'shows')} {self.pick(amount, shown) if not sign else shown}"
        return Case(step, shape.format(label, label, shown), shape.format(label, label, self.pick(*others)))

    def comparison(self):
        label, limit = self.name(), self.random.randint(10, 900)
        broken = self.pick(f"${limit}", f"${limit - 1}.99", f"-${limit + 5}", f"{limit + 5}%", f"€{limit + 5}")
        shape = f"<dl><dt>{label}<dd id={label}>{{}}</dl>"
        return Case(f"The {label} is greater than ${limit}", shape.format(f"${limit + 1}"), shape.format(broken))

    def cell(self):
        column, first, second, value, other = (self.name() for _ in range(5))
        rows = [[first, value], [second, other]]
        _, good, markup = self._table([self.name(), column], rows)
        if self.pick(True, False):
            wrong = self.pick(other, f"Not {value}", f"{value}ish", f"<span hidden>{value}</span>", "")
            return Case(f"The {column} of {first} is {value}", good, markup([[first, wrong], [second, value]]))
        broken = self.pick([[first, other], [second, value]], [[second, other]])
        return Case(f"The {column} of {first} is not {other}", good, markup(broken))

    def count(self):
        rows = [[self.name(), number] for number in range(self.random.randint(2, 5))]
        caption, good, markup = self._table([self.name(), self.name()], rows)
        broken = self.pick(
            markup(rows[1:]), markup([*rows, [self.name(), 9]]), good.replace("<tbody><tr>", "<tbody><tr hidden>")
        )
        return Case(f"The {caption} table has {len(rows)} rows", good, broken)

    def every(self):
        column, value = self.name(), self.name()
        rows = [[self.name(), value] for _ in range(3)]
        _, good, markup = self._table([self.name(), column], rows)
        broken = self.pick([*rows, [self.name(), self.pick(f"Not {value}", self.name(), "")]], [])
        return Case(f"The {column} column only shows {value}", good, markup(broken))

    def order(self):
        column = self.name()
        rows = [[self.name(), amount] for amount in sorted(self.random.sample(range(1, 2000), 4))]
        _, good, markup = self._table([self.name(), column], rows)
        step = self.pick(f"The table is sorted by {column}", f"{rows[0][0]} is listed before {rows[1][0]}")
        return Case(step, good, markup([rows[1], rows[0], *rows[2:]]))

    def section(self):
        title, other, item, filler = (self.name() for _ in range(4))
        shape = self.pick(
            "<section><h2>{}</h2><ul><li>{}</ul></section>",
            "<fieldset><legend>{}</legend><p>{}</p></fieldset>",
            "<div class=card><h3>{}</h3><p>{}</p></div>",
        )
        within, beside = (
            shape.format(title, one) + shape.format(other, two) for one, two in ((item, filler), (filler, item))
        )
        if self.pick(True, False):
            return Case(f'"{item}" is in the {title} section', within, beside)
        return Case(f'"{item}" is not in the {title} section', beside, self.pick(within, shape.format(other, item)))

    def field(self):
        label, first, second = self.name(), self.name(), self.name()
        step, broken = self.pick(
            (f"{label} is {first} {second}", f"{first} {second}s"),
            (f"{label} starts with {first}", f"{second} {first}"),
            (f"{label} ends with {second}", f"{second} {first}"),
            (f'The {label} field contains "{second}"', f"{first} {second}s"),
            (f"{label} is not {second}", second),
            (f"{label} is not empty", ""),
        )
        shape = f'<p><label>{label} <input value="{{}}"></label></p>'
        return Case(step, shape.format(f"{first} {second}"), shape.format(broken))

    def state(self):
        label = self.name()
        step, shape, good, broken = self.pick(
            ("{} is checked", "<label><input type=checkbox {1}> {0}</label>", "checked", ""),
            (
                "{} is unchecked",
                "<p role=checkbox tabindex=0 aria-checked={1}>{0}</p>",
                "false",
                self.pick("true", "mixed"),
            ),
            ("The {} button is disabled", "<button {1}>{0}</button>", "disabled", ""),
            (
                "The {} link is enabled",
                "<a href=# {1}>{0}</a>",
                "",
                self.pick("aria-disabled=true", "class=disabled", "hidden"),
            ),
            ("The {} tab is selected", "<button role=tab aria-selected={1}>{0}</button>", "true", "false"),
            ("{} is expanded", "<details {1}><summary>{0}</summary>More</details>", "open", ""),
            ("{} is required", "<label>{0} <input {1}></label>", "required", ""),
            ("{} is Large", "<label>{0} <select><option>Small<option {1}>Large</select></label>", "selected", ""),
            ("There is no {} button", "<{1}>{0}</{1}>", "p", "button"),
        )
        return Case(
            step.format(label), f"<div>{shape.format(label, good)}</div>", f"<div>{shape.format(label, broken)}</div>"
        )

    def message(self):
        thing = self.name().lower()
        shape = self.pick("<p role=status>{}</p>", "<div class=toast>{}</div>")
        good = self.pick(f"The {thing} was sent.", f"Your {thing} 1042 has been sent to Ann.")
        broken = self.pick(
            f"The {thing} was not sent.", f"The {thing} will be sent.", f"The {thing} is late. A note was sent."
        )
        return Case(f"A message says that the {thing} was sent", shape.format(good), shape.format(broken))

    def tone(self):
        """At most one of these on a page."""
        error = self.pick(
            '<p style="color: #c00">Pick a later day</p>',
            "<p class=error>Pick a later day</p>",
            "<p>Error: card declined</p>",
            "<p role=alert>❌ Pick a later day</p>",
        )
        harmless = self.pick("<p role=status>Your order has been placed</p>", f"<div hidden>{error}</div>")
        return self.pick(
            Case("An error is shown", error, harmless), Case("No error is shown", harmless, self._anywhere(error))
        )

    def page(self, size):
        kinds = [self.presence, self.denial, self.figure, self.state] * 2
        kinds += [self.comparison, self.cell, self.count, self.every, self.order, self.section, self.field]
        self._used.clear()
        cases = [self.pick(self.tone, self.message)(), *(self.pick(*kinds)() for _ in range(size - 1))]
        self.random.shuffle(cases)
        return cases


@pytest.fixture
def maker():
    return Maker
