"""However a tester lays a test case out, each step and each check is run, or reported with its line."""

import pytest

from verotui.language.tokens import tokenise
from verotui.project.loading import expand
from verotui.project.stepfiles import UnreadableSteps, read_step_file
from verotui.project.steplines import read_step
from verotui.vero.parser import parse
from verotui.vero.tree import find
from verotui.vero.writer import write_document

OPEN, PAY, PAID = "Open /cart", "Click Pay", '"Paid" is visible'
START = f"# Shop\n\n## Pay\n\n1. {OPEN}\n2. {PAY}\n"
FEATURE = f"Feature: Shop\n  Scenario: Pay\n    Given I open /cart\n    Then {PAID}\n"


@pytest.fixture
def steps(write):
    def read(text, name="a.md"):
        return [[step.text for step in scenario.steps] for scenario in read_step_file(write(name, text))]

    return read


@pytest.mark.parametrize(
    "ending",
    [
        "\n**Expected result:** {}",
        "**Expected result**: {}",
        "   *Expected:* {}",
        "\n__Result:__ {}",
        "\nExpected - {}",
        "\n> **Expected:** {}",
        "   - Expected: {}",
        "   - {}",
        "   {}",
        "3. Expected:\n   - {}",
        "\n**Expected**\n\n{}",
        "\n**Expected results:**\n{}",
        "\nExpected\n--------\n{}",
        "\n### Expected behaviour\n\n{}\n",
        "\n### Expected result(s)\n\n1. Then {}",
        "\n### Expected\n\n> {}",
        "\n### Expected\n\n```\n{}\n```",
        "\n### Expected\n\n    {}",
        "\n### Expected: {}",
        "\n<details><summary>Expected</summary>\n\n{}\n\n</details>",
        "\n<p><b>Expected:</b> {}</p>",
        "\n<ul><li>{}</li></ul>",
        "\n```steps\n{}\n```",
        "\n| Expected |\n|---|\n| {} |",
        "3.{}",
        "\nStep 3: {}",
        "\n### Step 3: {}",
        "\nc. {}",
        "- [ ] {}",
        "\n• {}",
        "\n> 3. {}",
    ],
)
def test_a_check_in_markdown_is_run(ending, steps):
    assert steps(START + ending.format(PAID)) == [[OPEN, PAY, PAID]]


@pytest.mark.parametrize(
    "ending",
    [
        "\n{}",
        "\nThe customer should then get a receipt by post",
        "\n**Note**: also verify the version",
        "\n## Order history\nBack on the home page",
        "\nSame as last time",
        "\n## Afterwards\nBack on the home page",
        "\n> {}",
        "\n```\n{}\n```",
        "   ```\n   Thanks\n   ```",
        "\nNote: {}",
        "\n## Check\n{}",
        "\n## Log out\nClick Log out",
        "\n## {}",
        "\n<div>{}</div>",
        "\n<table><tr><td>{}</td></tr></table>",
        "\n| Item |\n|---|\n| Mug |",
        "\n| Step | Test data |\n|---|---|\n| Type the name | Ada |",
        "\n| Step |\n|---|\n| Click Home | {} |",
        "\n### Expected\nNone of these is shown:",
    ],
)
def test_a_possible_step_that_would_not_run_is_an_error_with_its_line(ending, steps):
    text = START + ending.format(PAID)
    with pytest.raises(UnreadableSteps, match=r"may be a step|would not be used|more cells|cannot|no steps") as raised:
        steps(text)
    assert raised.value.problems[-1].line == len(text.removesuffix("```").strip().split("\n"))


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "1.{}\n2.{}\n3.{}",
        "1) {}\n(2) {}\n3: {}",
        "a. {}\nb) {}\niii. {}",
        "A. {}\nB. {}\nExpected: {}",
        "1.1 {}\n1.2 {}\n1.3. {}",
        "1 - {}\n2 {}\nStep 3 - {}",
        "#1 {}\n#2. {}\n#3: {}",
        "Preconditions: {}\nSteps: {}\nExpected result: {}",
        "Preconditions:\n{}\n\nSteps:\n1. {}\n\nExpected results:\n{}",
        "Title: Paying\n{}\n{}\n{}",
        "{}\n\n{}\n{}",
        "| # | Step | Expected result | Status |\n|-|-|-|-|\n| 1 | {} | - | |\n| 2 | {} | {} | Pass |",
        "Step | Action | Expected\n--- | --- | ---\n1 | 1. {}<br>2. {} | {}",
        "No.\tAction\tExpected\n1\t{}\t\n2\t{}\t{}",
    ],
)
def test_every_numbering_label_and_table_gives_the_same_steps(text, name, steps):
    assert steps(text.format(OPEN, PAY, PAID), name) == [[OPEN, PAY, PAID]]


@pytest.mark.parametrize(
    "line",
    [
        "2 Items are shown",
        "A. Smith is in the list",
        "#1042 is in the list",
        "404: Not found is shown",
        "1.5 kg is shown",
        "Step 2 of 3 is shown",
    ],
)
def test_a_value_at_the_start_is_no_number(line, steps):
    assert read_step(line, 1).text == line
    assert tokenise(line)[0].start == 0
    assert steps(f"- {line}") == [[line]]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_an_expected_result_never_acts_and_the_steps_may_go_on_after_it(name, steps):
    text = "1. Click Pay\n\nExpected:\n\n- Open orders\n- Save draft\n\n2. Open orders\n3. Save draft"
    assert steps(text, name) == [[PAY, "Expected: Open orders", "Expected: Save draft", "Open orders", "Save draft"]]


@pytest.mark.parametrize("text", ["Open /\nTitle: Dr\nClick Save", "Title: Dr\nAction: Approve", "Open /\nTitle: Dr"])
def test_title_is_a_field_among_the_steps(text, steps):
    assert steps(text, "a.txt") == [text.split("\n")]


def test_titles_and_a_column_of_titles_start_scenarios(write):
    for text in (
        "Title: One\nOpen /a\n\nTitle: Two\nOpen /b",
        "Test case 1: One\nOpen /a\nScenario: Two\nOpen /b",
        "| Test case | Steps |\n|-|-|\n| One | Open /a |\n| | Click Pay |\n| Two | Open /b |",
    ):
        assert [scenario.title for scenario in read_step_file(write("a.txt", text))] == ["One", "Two"]


def test_a_wrapped_line_is_one_step_and_a_further_line_is_another(steps):
    assert steps("- I should not see Error\nThank you page") == [["I should not see Error", "Thank you page"]]
    text = '- Type Ada into\n  Name\n- Type "a\n  b" into Note\nClick Save\n\nExpected: the total\nis 5\nCart is empty'
    assert steps(text) == [
        ["Type Ada into Name", 'Type "a b" into Note', "Click Save", "the total is 5", "Cart is empty"]
    ]


def test_a_step_that_is_written_as_a_heading_is_not_lost(steps):
    with pytest.raises(UnreadableSteps, match=":2:1: a title is not run"):
        steps(f"# Shop\n## 1. {PAY}\n**Expected:** I should not see Error")


def test_steps_between_two_rules_are_no_front_matter(steps):
    assert steps(f"---\ntitle: Pay\ntags:\n  - shop\n---\n- {PAY}") == [[PAY]]
    assert steps(f"---\nSteps:\n1. {PAY}\n\n---\n- {PAID}") == [[PAY, PAID]]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.txt", f"{PAY}\n#total shows 48\n#click Undo\n# the total is 48", [2]),
        ("a.md", f"---\ntitle: Pay\nbefore:\n  - Click Undo\n---\n- {PAY}", [4]),
    ],
)
def test_a_possible_step_in_a_comment_or_in_front_matter_is_named(name, text, lines, write):
    (scenario,) = read_step_file(write(name, text))
    assert [step.text for step in scenario.steps] == [PAY]
    assert [problem.line for problem in scenario.warnings] == lines


def test_descriptions_and_comments_do_not_stop_a_run_and_possible_steps_are_named(write, verotui):
    text = f"# Shop\nAbout paying.\n## Pay\nVerify that a guest can pay.\n\n- {PAY}\n\n<!--\n- Click Undo\n-->\n"
    (scenario,) = read_step_file(write("a.md", text + "Note: the bank is slow\n## Notes\nThis file is kept by Ada."))
    assert [step.text for step in scenario.steps] == [PAY]
    assert [problem.line for problem in scenario.warnings] == [4, 11, 13]
    checked = verotui("check", "a.md")
    assert checked.returncode == 0
    assert "a.md:4:1: warning: this is taken for a description" in checked.stdout
    assert "a.md:4:1: warning" in verotui("run", "a.md", "-k", "nothing").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FEATURE.replace("Shop\n", "Shop\n  Scenario Lost\n    When I click Pay\n"), ":3:1: Gherkin would not run"),
        (FEATURE.replace("Pay\n", "Pay\n    # A note\n    Click Pay\n"), ":4:1: Gherkin would not run"),
        (FEATURE + f"  Examples:\n    Then {PAID}\n    | a |\n    | 1 |", ":6:1: Gherkin would not run"),
        (FEATURE + "  Rule: Guests\n    Background:\n      Given I click Pay", ":7:7: no scenario runs this step"),
        (
            FEATURE + '    And I do not see "<eror>"\n  Examples:\n    | error |\n    | No |',
            ":5:5: <eror> is no column",
        ),
        (FEATURE + '      """\n      Thanks\n      """', ":4:5: a step with a table or a doc string"),
    ],
)
def test_gherkin_names_the_line_that_it_would_lose(text, message, steps):
    with pytest.raises(UnreadableSteps, match=message):
        steps(text, "a.feature")


def test_a_story_above_gherkin_is_no_step(steps):
    story = "Shop\n  In order to get my goods\n  As a guest\n  I want to pay\n  And be thanked\n"
    assert steps(FEATURE.replace("Shop\n", story), "a.feature") == [["I open /cart", f"Then {PAID}"]]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        (r'Type "C:\temp\" into Path', ["C:\\temp\\"]),
        (r'Type "C:\new" into "Path"', [r"C:\new", "Path"]),
        (r'Type "\\server\share\" into "Path"', ["\\\\server\\share\\", "Path"]),
        (r'Type "C:\a\" into From and "D:\b\" into To', ["C:\\a\\", "D:\\b\\"]),
        (r"Type 'C:\temp\' into the user's Path", ["C:\\temp\\"]),
        (r'Verify Path is "C:\".', ["C:\\"]),
        (r'Type "\" into "Separator"', ["\\", "Separator"]),
        (r'Type "say \"hi\" now" into "Note"', ['say "hi" now', "Note"]),
        (r'Type "a 5\" nail" into Name', ['a 5" nail']),
        (r'Type "\"hi\"" into Note', ['"hi"']),
    ],
)
def test_a_backslash_means_what_it_shows_also_once_saved(line, values):
    assert [token.text for token in tokenise(line) if token.quoted] == values
    spelled = values[0].replace("\\", "\\\\").replace('"', '\\"')
    saved = write_document(parse(f'FEATURE A {{ SCENARIO B {{ LOG "{spelled}" }} }}').declarations)
    assert values[0] in find(parse(saved).declarations, str)


def test_a_folder_is_searched_for_tests_that_are_named_like_documents(write, tmp_path):
    for name in ("README.md", "LICENSE-MIT.txt", "requirements-dev.txt", "license_renewal.txt", "requirements.feature"):
        write(f"steps/{name}", PAY)
    assert [path.name for path in expand([tmp_path / "steps"])] == ["license_renewal.txt", "requirements.feature"]
