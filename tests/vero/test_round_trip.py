"""Whatever is written parses back to the same tree, and any text stays text in an export."""

import ast
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from verotui.model import program as p
from verotui.model import statements as s
from verotui.model.selectors import By, FieldRef, Has, Nth, Selector, WithText
from verotui.model.values import Constant, Environment, Joined, RelativeDate, Variable
from verotui.vero.export.languages import Python
from verotui.vero.names import camel_case, pascal_case
from verotui.vero.parser import parse
from verotui.vero.writer import write_document

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

texts = st.text(st.characters() | st.sampled_from("\"'\\\n\r\t#{}!u \x00\x85\u2028\ufeff"), max_size=12)
names = st.sampled_from(["total", "who", "x", "name", "button", "date"])
simple = texts | st.integers(-999, 999) | st.booleans() | st.builds(Environment, names) | st.builds(Variable, names)
values = (
    simple
    | st.builds(Constant, st.just("Shop"), names)
    | st.builds(Joined, st.tuples(simple, simple))
    | st.builds(RelativeDate, st.integers(-9, 9), st.integers(-9, 9), texts)
)
bare = st.builds(Selector, st.sampled_from(By), texts) | st.builds(Selector, st.just(By.ROLE), texts, values)
modifiers = st.builds(Nth, st.integers(-2, 3)) | st.builds(WithText, texts, st.booleans()) | st.builds(Has, bare)
selectors = st.builds(
    lambda one, more: Selector(one.by, one.value, one.name, tuple(more)), bare, st.lists(modifiers, max_size=2)
)
targets = selectors | st.builds(FieldRef, st.just("Shop"), names)
states = st.sampled_from(get_args(s.State))
flags, extents, comparisons = (
    st.booleans(),
    st.sampled_from(get_args(s.Extent)),
    st.sampled_from(["=", "!=", "<", ">="]),
)
of_element = st.sampled_from([one for one in get_args(s.OfElement) if one != "count"])
readings = st.one_of(
    st.builds(s.VerifyReading, targets, of_element, extents, values, flags, flags, st.none() | texts, portable=flags),
    st.builds(s.VerifyReading, targets, st.just("text"), extents, values, any_case=flags),
    st.builds(s.VerifyReading, targets, st.sampled_from(["text", "value", "count"]), comparisons, values),
    st.builds(s.VerifyReading, st.none(), st.sampled_from(get_args(s.OfPage)), extents, values, flags, flags),
)
kinds, tests = st.sampled_from(get_args(s.Kind)), st.sampled_from(["shows", "is", "starts", "ends", "says"])
things = st.one_of(
    st.builds(s.VerifyShown, kinds, values, test=tests, negated=flags, any_case=flags, portable=flags),
    st.builds(s.VerifyShown, kinds, texts, targets, st.sampled_from(get_args(s.Within)), negated=flags),
    st.builds(s.VerifyShown, st.just("error"), st.none(), st.none() | targets, negated=st.just(True), eventually=flags),
)
plain = st.one_of(
    st.builds(s.Open, values, st.booleans()),
    st.builds(s.Navigate, st.sampled_from(["refresh", "back", "forward"])),
    st.builds(s.SwitchTab, st.none() | st.integers(1, 3)),
    st.builds(s.SwitchFrame, st.none() | selectors),
    st.builds(s.AnswerDialog, st.just(True), st.none() | values),
    st.builds(s.Pointer, targets, st.sampled_from(["click", "double", "right", "force", "hover"])),
    st.builds(s.Fill, targets, values),
    st.builds(s.Clear, targets),
    st.builds(s.Select, targets, st.lists(values, max_size=2).map(tuple)),
    st.builds(s.SetChecked, targets, st.booleans()),
    st.builds(s.Press, texts),
    st.builds(s.TypeKeys, values),
    st.builds(s.Drag, targets, targets, st.sampled_from([None, "above", "below", "left", "right"])),
    st.builds(s.Scroll),
    st.builds(s.ScrollUntil, targets, targets),
    st.builds(s.Upload, targets, st.lists(values, max_size=2).map(tuple), st.booleans()),
    st.builds(s.Download, targets, st.none() | values),
    st.builds(s.Screenshot, st.none() | targets, st.none() | texts),
    st.builds(s.Store, st.sampled_from(["cookie", "storage"]), values, values),
    st.builds(s.Sleep, st.integers(1, 5000)),
    st.builds(s.WaitFor, targets),
    st.builds(s.WaitForUrl, values, st.booleans()),
    st.builds(s.VerifyState, targets, states, st.booleans()),
    st.builds(s.VerifyContent, targets, st.sampled_from(["text", "contains", "value", "count", "class"]), values),
    st.builds(s.VerifyAttribute, targets, values, values),
    st.builds(s.VerifyPage, st.sampled_from(["url", "title"]), values, st.booleans()),
    readings,
    things,
    st.builds(s.VerifyColumn, targets, values),
    st.builds(s.VerifyOrder, targets, targets, st.booleans()),
    st.builds(s.VerifySorted, targets, st.booleans()),
    st.builds(s.VerifyDialog, values, st.booleans()),
    st.builds(s.Remember, names, targets),
    st.builds(p.Declare, st.just("TEXT"), names, st.builds(p.Replace, values, texts, texts)),
    st.builds(p.VerifyVariable, names, st.sampled_from(["equals", "contains"]), values),
    st.builds(p.Perform, st.just("Shop"), names, st.lists(values, max_size=2).map(tuple)),
)
blocks = st.lists(plain, max_size=2).map(tuple)
statements = st.one_of(
    plain,
    st.builds(s.If, st.builds(s.VerifyState, targets, states, st.booleans()) | readings | things, blocks, blocks),
    st.builds(s.Repeat, values, blocks),
    st.builds(p.Try, blocks, blocks),
)


def read_back(*declarations):
    document = parse(write_document(declarations).encode().decode())
    assert document.problems == ()
    return document.declarations


def feature(*body):
    return p.Feature("Shopping", (p.Scenario("Buy", body),))


@seeded
@given(st.lists(statements, max_size=3))
def test_statements_survive_writing(body):
    assert read_back(feature(*body)) == (feature(*body),)


@seeded
@given(selectors, texts)
def test_pages_survive_writing(selector, text):
    page = p.Page("Shop", ("/a*",), (p.Field("one", selector),), (p.PageConstant("TEXT", "two", text),))
    assert read_back(page) == (page,)


@seeded
@given(texts)
def test_no_comment_becomes_a_statement(text):
    written = feature(s.Press("a", comments=(f"{text}\nCLICK 'x'", "! BACK")))
    assert read_back(written) == (written,)


@seeded
@given(st.text(max_size=30) | st.sampled_from(["status", "2 weeks", "Select", "日本語", ""]))
def test_any_text_gives_legal_names(text):
    page = p.Page(pascal_case(text, "Site"), (), (p.Field(camel_case(text, "the"), Selector(By.CSS, "a")),))
    assert read_back(page) == (page,)


@seeded
@given(texts)
def test_python_strings_stay_text(text):
    assert ast.literal_eval(Python().string(text)) == text


WORDS = 'PAGE Page FEATURE Feature SCENARIO Scenario IF TRY VERIFY CLICK FIELD field use A . = { } ( @ "s" 1 #! $ \n \n'


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join))
def test_broken_text_gives_problems_within_it(text):
    assert all(1 <= problem.line <= text.count("\n") + 1 for problem in parse(text).problems)
