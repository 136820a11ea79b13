from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verotui.knowledge.chunks import chunks
from verotui.knowledge.criteria import Criterion
from verotui.knowledge.reading import _Reader, read_requirements
from verotui.knowledge.rows import rows_of
from verotui.knowledge.secrecy import scrubbed
from verotui.knowledge.wording import contradict, step_key
from verotui.variables import Variables

STEPS = ["I am on /login", "I click Log in", 'Then I see "Wrong, then right"', "Then the URL contains /login"]
GHERKIN = 'Given I am on /login\nWhen I click Log in\nThen I see "Wrong, then right"\nAnd the URL contains /login\n'


@pytest.fixture
def criteria(write):
    def read(text):
        return [one for one in read_requirements(write("login.md", text), Path()) if isinstance(one, Criterion)]

    return read


def test_every_kind_of_list_gives_criteria_with_their_lines(criteria):
    found = criteria(
        "---\ntitle: x\n---\n# Login\n\nProse.\n\n- A bullet that is\n  wrapped\n* [x] A task\n\n1. A number\n"
        "2) Another\n\n    • Indented, as in plain text\nAC-7: An id\n\n```sh\n- code\n```\n<!--\n- hidden\n-->\n"
        "- ~~Struck out~~\n\n| Id | Criterion |\n|---|---|\n| 1 | A cell |\n\n## Out of scope\n\n- Passkeys\n"
    )
    assert [(one.line, one.text) for one in found] == [
        (8, "A bullet that is wrapped"),
        (10, "A task"),
        (12, "A number"),
        (15, "Indented, as in plain text"),
        (16, "AC-7: An id"),
        (28, "A cell"),
    ]
    assert found[3].headings == ("Login", "Another")
    assert not any(one.steps for one in found)


@pytest.mark.parametrize(
    "text",
    [
        f"Scenario: Refused\n{GHERKIN}",
        f"## Refused\n\n{GHERKIN}",
        f"## Refused\n\n1. **AC1:** {GHERKIN}",
        f"### Scenario: Refused\n\n{GHERKIN}".replace("\n", "\n\n"),
        f"**Refused**\n{GHERKIN}".replace("Given", "**Given**").replace("When", "*When*"),
        f"```gherkin\nFeature: Login\n  @smoke\n  # note\n  Scenario: Refused\n{GHERKIN}```\n",
        "- Refused\n" + "".join(f"  - {line}\n" for line in GHERKIN.splitlines()),
        "1. Refused\n" + "".join(f"   {line}\n" for line in GHERKIN.splitlines()),
        "## Refused\n- " + GHERKIN.replace("\nWhen", ", when").replace("\nThen", ", then").replace("\nAnd", " And"),
        "Background:\nGiven I am on /login\n\nScenario: Refused\n" + GHERKIN.partition("\n")[2],
        f"Scenario: Refused\n{GHERKIN}".replace("click Log", "click\n   Log").replace("\n", "\r\n"),
    ],
)
def test_given_when_then_is_read_however_it_is_laid_out(criteria, text):
    (found,) = criteria(text)
    assert (found.name, [step.text for step in found.steps]) == ("Refused", STEPS)
    assert [step.role for step in found.steps] == ["given", "action", "check", "check"]


def test_one_line_scenarios_in_a_list_stay_apart(criteria):
    found = criteria(
        '- A prose one\n- When I click A, then I see "a"\n- When I click B, then I see "b"\n- Another prose one\n'
        '- Open /c and verify "c" is visible\n- The cart is emptied\n  when the order is placed\n'
    )
    assert [len(one.steps) for one in found] == [0, 2, 2, 0, 2, 0]


def test_bullets_that_open_a_page_and_end_in_a_statement_are_one_test(criteria):
    (found,) = criteria('- Open /orders\n- Click Edit\n- The title should contain "Order"\n')
    assert [step.role for step in found.steps] == ["action", "action", "check"]


def test_a_whole_test_in_one_bullet_does_not_swallow_the_next(criteria):
    assert [len(one.steps) for one in criteria('- Open /a and verify "a" is visible\n- Totals add up\n')] == [2, 0]


def test_a_tag_stays_what_saved_scenarios_carry(criteria):
    tags = [one.tag for one in criteria(f"# Login\n- Café opens.\n\n{GHERKIN}")]
    assert tags == ["req_de3e8fc194", "req_58445c63b0"]
    assert [one.tag for one in criteria(f"# Login\n1. Cafe\u0301  opens\n\nScenario: Named\n{GHERKIN}")] == tags


def test_an_outline_gives_a_criterion_for_each_row(criteria):
    found = criteria(
        'Scenario Outline: Find\nWhen I search for <word>\nThen I see "<n> found"\n\nExamples:\n| word | n |\n'
        "| mug | 2 |\n| pen | 1 |\n"
    )
    assert [one.steps[1].text for one in found] == ['Then I see "2 found"', 'Then I see "1 found"']


def test_a_test_case_keeps_its_preconditions_and_its_expected_results(criteria):
    (found,) = criteria(
        "## Saving\nPreconditions:\n- Open /orders\n\nSteps:\n1. Click Edit\n2. Click Save\n\n"
        'Expected results:\n- "Saved" is shown\n- An email is sent\n'
    )
    assert found.name == "Saving"
    assert [step.role for step in found.steps] == ["given", "action", "action", "check", "check"]


@pytest.mark.parametrize(
    "text", ["- Search results are sorted\n- Delete must ask first\n", "- Verify that users can log in\n- Add to cart"]
)
def test_prose_that_begins_with_a_verb_is_no_procedure(criteria, text):
    assert [one.steps for one in criteria(text)] == [(), ()]


@pytest.mark.parametrize("rest", ["| a | b |", '"""\nx\n"""', "  - the total\n  - the tax"])
def test_what_hangs_under_a_then_is_never_dropped_silently(criteria, rest):
    (found,) = criteria(f'When I click Pay\nThen I see "Paid"\n{rest}\n')
    assert "Write a step for each value" in found.problem


PIECES = ["- ", "  - ", "1. ", "# ", "Given a", "When b", "Then c", "And", "Scenario:", "Examples:", "| x |", "```"]
PIECES += ["Expected:", "Preconditions:", "Background:", "Open /", "verify x", "===", "\n", "\n", "\n\n", " "]


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_file_is_read_to_its_end(pieces):
    text = "".join(pieces)
    assert all(1 <= one.line <= text.count("\n") + 1 for one in _Reader(Path("a.md"), Path(), rows_of(text)).read())


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("ab .\n", max_size=200), st.integers(1, 40))
def test_chunks_fit_and_lose_no_letter(text, limit):
    pieces = [piece for _, piece in chunks(text, lambda piece: len(piece) <= limit)]
    assert max(map(len, pieces)) <= limit
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "When I type hunter into Password",
        "Log in as ada with password hunter",
        'The password is "hunter".',
        "A customer who comes as ada with password hunter and pays gets a receipt",
        "Password: hunter",
        "The account's password is hunter2!",
        "Staging is at https://ada:hunter@example.test",
        "API key: sk-hunter-0123456789",
    ],
)
def test_a_secret_is_scrubbed(text, settings):
    assert "hunter" not in scrubbed(text, Variables(settings))


@pytest.mark.parametrize(
    "text",
    [
        "A password is at least 12 characters",
        "The password is hidden",
        'Then I see "Wrong username or password"',
        'A weak one shows "Enter a stronger password."',
        "Customers log in with a username and a password.",
        "Passwords expire after 90 days",
        "When I type {{PASSWORD}} into Password",
    ],
)
def test_words_about_passwords_are_kept(text, settings):
    assert scrubbed(text, Variables(settings)) == text


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A valid password logs in", "An invalid password does not log in"),
        ("A valid coupon is accepted", "A valid coupon is rejected"),
        ("A guest can order", "A guest can't order"),
        ("Shipping is free from $50", "Shipping is free from $60"),
        ('It says "Saved"', 'It says "Sent"'),
        ("Sorts ascending", "Sorts descending"),
        ("Moves money from savings to checking", "Moves money from checking to savings"),
        ("An admin can block a guest", "A guest can block an admin"),
        ("The user logs in", "The user logs out"),
        ("Admins are notified, not guests", "Guests are notified, not admins"),
    ],
)
def test_opposites_and_other_values_contradict(one, other):
    assert contradict(one, other)
    assert contradict(other, one)
    assert not contradict(one, one.lower())


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("I am on /login", "Go to /login", True),
        ("I click the Log in button", 'Click "Log in"', True),
        ('Then I see "Saved"', 'Verify "Saved" is visible', True),
        ('Then I do not see "Saved"', 'Verify "Saved" is not visible', True),
        ('Then I should not see "Saved"', 'Verify "Saved" is visible', False),
        ('Then I see "saved"', 'Verify "Saved" is visible', False),
        ("Type ada into Name", "Type bob into Name", False),
        ("Verify Ada is listed before Bob", "Verify Bob is listed before Ada", False),
    ],
)
def test_steps_are_the_same_only_up_to_their_grammar(one, other, is_same):
    assert (step_key(one) == step_key(other)) is is_same


@pytest.mark.parametrize(
    "text",
    [
        "| ID | Title | Preconditions | Steps | Expected result |\n|-|-|-|-|-|\n| 1 | Refused | I am on /login | "
        '1. I click Log in | - I see "Wrong, then right"<br>- the URL contains /login |\n',
        "## Refused\n| Given | When | Then |\n|-|-|-|\n"
        '| I am on /login | I click Log in | I see "Wrong, then right" |\n| | | the URL contains /login |\n',
        "## Refused\n| Step | Action | Expected |\n|-|-|-|\n| 1 | I am on /login | - |\n"
        '| 2 | I click Log in | I see "Wrong, then right"<br/>the URL contains /login |\n',
        "**AC2 - Refused**\n" + "".join(f"- {line}\n" for line in GHERKIN.splitlines()),
        f"Scenario: Refused\n{GHERKIN}".replace("And", "\nExpected result:"),
        f"Scenario: Refused\n{GHERKIN}".replace("And", "\n### Expected\n-"),
    ],
)
def test_a_test_case_is_read_whole_from_a_table_or_with_expectations_below_it(criteria, text):
    (found,) = criteria(text)
    assert found.name == "Refused"
    assert [step.text.removeprefix("Then ") for step in found.steps] == [one.removeprefix("Then ") for one in STEPS]
    assert [step.role == "check" for step in found.steps] == [False, False, True, True]


def test_each_row_of_a_table_of_cases_is_a_criterion_and_its_data_is_not_dropped(criteria):
    found = criteria('| Steps | Data | Expected |\n|-|-|-|\n| Open /a | | I see "a" |\n| Log in | bob | I see "b" |\n')
    assert [(one.line, "bob" in one.problem) for one in found] == [(3, False), (4, True)]


@pytest.mark.parametrize("steps", [GHERKIN, '1. Open /\n2. Verify "Cart" is visible\n'])
def test_a_table_of_expected_values_below_steps_is_never_dropped_silently(criteria, steps):
    (found,) = criteria(f"{steps}\n| Field | Expected |\n|-|-|\n| Total | 5 |\n")
    assert "Write a step for each value" in found.problem


def test_headings_and_ticket_fields_are_no_criteria_and_an_id_needs_no_colon(criteria):
    found = criteria(f"- **Priority:** High\n\n3.1 Refunds\n\nREQ-1 Refunds shall be quick.\n\n**AC4**\n{GHERKIN}")
    assert [one.name or one.text for one in found] == ["REQ-1 Refunds shall be quick.", "AC4"]


def test_a_feature_file_is_read_with_its_comments_and_stars(write):
    text = "Feature: Login\n  Scenario: Refused\n" + GHERKIN.replace("And", "# Why\n*")
    (found,) = read_requirements(write("login.feature", text), Path())
    assert (found.name, [step.text for step in found.steps]) == ("Refused", STEPS)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("steps", [GHERKIN, '1. Open /\n2. Verify "Cart" is visible\n'])
def test_a_sentence_that_expects_more_keeps_its_steps_from_covering_the_criterion(criteria, steps, gap):
    (found,), (without,) = criteria(f"{steps}{gap}Also the guest gets an email.\n"), criteria(steps)
    assert "expects more" in found.problem and "gets an email" in found.text
    assert found.steps == without.steps and found.tag != without.tag


def test_other_prose_below_steps_is_said_to_be_unchecked(criteria, open_library, write):
    write("reqs/login.md", f"{GHERKIN}\nThe guest gets an email.\n\n## Next\n\n{GHERKIN}\n## Last\n\nA remark.\n")
    followed, alone = open_library().coverage().standings
    assert followed.details() == ["The prose below its steps, at line 6, is not checked."]
    assert not alone.details() and followed.criterion.tag == alone.criterion.tag


@pytest.mark.parametrize("title", ["## Definition of Done", "# Definition of done (DoD)", "**Definition of Ready:**"])
def test_a_teams_checklist_holds_no_criteria(criteria, title):
    found = criteria(f"# Login\n\n- Ada can log in\n\n{title}\n\n- Code is reviewed\n- [ ] Tests pass\n\n{GHERKIN}")
    assert [one.line for one in found] == [3, 10]


def test_requirements_about_bundles_are_read_and_a_scenarios_bundle_is_not(open_library, write):
    write("reqs/bundles/discounts.md", "- A bundle costs less than its parts\n")
    write("reqs/scenarios/bundles/shop/pays/pays.meta.md", "## Steps\n\n1. Pay\n")
    assert [one.criterion.source for one in open_library().coverage().standings] == ["bundles/discounts.md"]
