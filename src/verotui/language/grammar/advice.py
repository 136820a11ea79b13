"""What to tell the tester about a step that has no reading."""

from rapidfuzz import fuzz, process

from verotui.language.grammar.patterns import fits
from verotui.language.grammar.values import DESCRIBED, is_by_chance
from verotui.language.grammar.verbs import base_form
from verotui.language.tokens import tokenise
from verotui.model.errors import ErrorKind, StepFailure

EXAMPLES = (
    'Click the "Save" button',
    'Type "Ada" into First name',
    'Fill Email with "ada@example.com"',
    'Select "Canada" from Country',
    "Set Volume to 70",
    "Check Remember me",
    "Uncheck Newsletter",
    "Clear the Search field",
    "Open /login",
    "Go back",
    "Press Enter",
    "Hover over Help",
    "Scroll to the footer",
    "Drag Invoices above Orders",
    'Upload "photo.png" to Avatar',
    "Wait 2 seconds",
    'Wait for "Saved"',
    'Verify "Saved" is visible',
    "Verify the Total is $48.00",
    "Log in as ada with password {{PASSWORD}}",
    "Remember the order number",
    'If "Accept" is visible, click it',
)
SAME_VERB = 70
GENERAL_ADVICE = "Begin with what to do, such as Click, Type, Select or Verify. In the console, you can point instead."
BY_CHANCE_ADVICE = (
    "A replay cannot choose at random, so name the one that you mean. "
    "A text can be made up, in a step of its own: Type a random name into Name."
)


def not_understood(line: str) -> StepFailure:
    tokens = tokenise(line)
    gives_a_value = any(base_form(token.word) in ("type", "enter", "fill", "set", "input") for token in tokens[:3])
    if is_by_chance(tokens):
        advice = BY_CHANCE_ADVICE
    elif gives_a_value or any(fits(DESCRIBED, tokens[start:]) for start in range(len(tokens))):
        advice = 'Give the value itself, in quotes or as {{NAME}}: Type "ada@example.com" into Email.'
    elif tokens and tokens[0].word in ("otherwise", "else"):
        advice = 'Put both branches on one line: If "Accept" is visible, click it, otherwise click Continue.'
    else:
        first = tokens[0].word if tokens else ""
        alike = [one for one in EXAMPLES if fuzz.ratio(first, one.split()[0].lower()) >= SAME_VERB]
        best = process.extractOne(line, alike, scorer=fuzz.token_set_ratio, processor=str.lower)
        advice = f"The nearest phrasing that I know is: {best[0]}" if best else GENERAL_ADVICE
    return StepFailure(ErrorKind.NOT_UNDERSTOOD, "I do not understand this step.", advice)
