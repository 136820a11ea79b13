import pytest

from verotui.model.errors import VerotuiError
from verotui.project.stepfiles import read_step_file

STEPS = ["Open /login", "Type “José” into Name", "Click Log in"]
TEXT = "\n".join(STEPS) + "\n"
GHERKIN = """@shop
Feature: Search
  Background:
    Given I open /

  @smoke
  Scenario Outline: Find
    When I type "<word>" into Search
    Then "<count> found" is visible
    And the title is Products
    Examples:
      | word | count |
      | mug  | 2     |
      | lamp | 1     |
"""


def texts(path):
    return [[step.text for step in scenario.steps] for scenario in read_step_file(path)]


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r").encode("cp1252"),
        TEXT.replace(" ", "\xa0"),
        "# note\n\n// note\n" + TEXT.replace("\n", "  \n\n") + "-----",
        "1. {}\n2) {}\nStep 3: {}".format(*STEPS),
        "Steps:\n- {}\n• {}\n* [x] {}".format(*STEPS),
        "\x1b[32m{}\x1b[0m\n{}\n{}".format(*STEPS),
    ],
    ids=["bom", "utf-16", "no-bom", "windows-1252", "nbsp", "comments", "numbers", "bullets", "colours"],
)
def test_plain_text_reads_the_same_however_it_was_saved(content, write):
    assert texts(write("a.txt", content)) == [STEPS]


def test_markdown_has_a_scenario_for_each_heading(write):
    path = write("a.md", "# Shop\nProse.\n## Buy\n1. Type `a*b` into\n   **Name**\n### Expected\n- See it\n## Go\n- Go")
    assert texts(path) == [['Type "a*b" into Name', "Expected: See it"], ["Go"]]
    first, second = read_step_file(path)
    assert (first.feature, first.title, second.title) == ("Shop", "Buy", "Go")
    assert (first.steps[0].line, first.steps[0].column) == (4, 4)


def test_gherkin_has_a_scenario_for_each_example(write):
    mug, lamp = read_step_file(write("a.feature", GHERKIN))
    assert [step.text for step in lamp.steps] == [
        "I open /",
        'I type "lamp" into Search',
        'Then "1 found" is visible',
        "Then the title is Products",
    ]
    assert (mug.feature, mug.title, mug.tags) == ("Search", "Find (example 1)", ("shop", "smoke"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("When I", "when I", "a.feature:7:3: .* is no step"),
        ("    And the", "    Also the", "a.feature:10:5: not Gherkin"),
        ("Products\n", "Products\n | a |\n", "a.feature:10:5: a step with a table"),
        ("      | mug  | 2     |\n      | lamp | 1     |\n", "", "no rows under Examples"),
    ],
)
def test_gherkin_never_loses_a_step_silently(old, new, message, write):
    with pytest.raises(VerotuiError, match=message):
        read_step_file(write("a.feature", GHERKIN.replace(old, new)))


def test_a_binary_file_is_refused(write):
    with pytest.raises(VerotuiError, match="not a text file"):
        read_step_file(write("a.txt", b"PK\x03\x04\x14\x00\x06\x81\x08\x90"))


def test_a_stored_name_is_not_needed_from_outside(write):
    path = write("a.txt", "Type {{USER}} into Name\nRemember the total as sum\nType {{sum}} into Pay")
    assert read_step_file(path)[0].variable_names() == ["USER"]
