import base64
from pathlib import Path

import pytest

from verotui.files import ensure_workspace
from verotui.language.masking import secrets_in
from verotui.redaction import Secrets


@pytest.mark.parametrize(
    ("line", "secrets"),
    [
        ("Type 4821 into PIN", ["4821"]),
        ("Type x7Yq into secret-data", ["x7Yq"]),
        ("Enter the API key sk-123", ["sk-123"]),
        ('Paste "open sesame" in the access token field of the Settings form', ["open sesame"]),
        ("Fill in Name with Ada and PIN with 4821", ["4821"]),
        ("Log in as ada with PIN 4821", ["4821"]),
        ('Set the Authorization header to "Bearer abc12345.x"', ["abc12345.x"]),
        ("Type k9 into Name and type x7Yq into apiKey", ["x7Yq"]),
        ("Open /reset?user=7&token=a1b2&next=/home", ["a1b2"]),
        ("Go to https://ada:p%40ss@example.test/#access_token=zz9.", ["p%40ss", "zz9"]),
        ("Wibble 4821 into the PIN", ["4821"]),
        ("Fill in Password and Confirmation with Zebra-L222", ["Zebra-L222"]),
        ("Log in as boss (Zebra-R888)", ["Zebra-R888"]),
        ("Enter the credentials boss / Zebra-S999.", ["Zebra-S999"]),
        ("Log in as TestUser01", []),
        ("Open /in?pw=hunter22&otp=123456&pass=1", ["hunter22", "123456"]),
        ("Type ci-2024 into Token name", []),
        ("Type 4096 into Max tokens", []),
        ("Select Ethereum from Token", []),
        ("Set Pin to top to yes", []),
        ("Type a random number into PIN", []),
        ('Verify the token is "Expired"', []),
        ("Open /browse?key=PROJ-1&code=US&token={{TOKEN}}", []),
        ("Click Basic information", []),
        ("The password should match its confirmation", []),
        ('"Invalid user or password" is displayed. The bar still offers Sign in.', []),
        ('Sign in as the boss (test data: "boss / x7Yq-1")', ["x7Yq-1"]),
        ('Make a user (test data: Name "Ann"; PIN "4821")', ["4821"]),
        ("The API key field should be read-only, so nobody can change it", []),
    ],
)
def test_the_secrets_that_a_step_names(line, secrets):
    assert [text.text for text in secrets_in(line)] == secrets


@pytest.mark.parametrize(
    "spelling",
    [
        'Blue&"Kettle" 42é',
        'blue&"kettle" 42É',
        "Blue%26%22Kettle%22+42%C3%A9",
        "Blue%2526%2522Kettle%2522%252042%25c3%25a9",
        r"Blue\u0026\"Kettle\" 42\u00e9",
        r"Blue&\\\"Kettle\\\" 42é",
        "Blue&amp;&quot;Kettle&#34;&nbsp;42&#xE9;",
        "blue-kettle-42é",
        base64.b64encode('Blue&"Kettle" 42é'.encode()).decode(),
    ],
)
def test_a_secret_is_hidden_in_every_spelling(spelling):
    secrets = Secrets()
    secrets.add('Blue&"Kettle" 42é', "PASSWORD")
    assert secrets.redact(f"Got <{spelling}>.") == "Got <••••>."


def test_an_ordinary_word_is_hidden_in_any_case_until_the_site_or_the_steps_use_it():
    secrets, text = Secrets(), "{{PASSWORD}}: Password, /password/reset, password"
    secrets.add("password", "PASSWORD")
    assert secrets.redact(text) == "{{PASSWORD}}: ••••, /••••/reset, ••••"
    secrets.note_public("Type {{PASSWORD}} into Password")
    assert secrets.redact(text) == "{{PASSWORD}}: Password, /password/reset, ••••"
    assert secrets.redact(text, recording=True) == text


def test_a_workspace_among_other_files_closes_only_its_own(write):
    own, other = write("shared/runs/a.jpg", "x"), write("shared/notes.txt", "x")
    for path in (own, other, other.parent):
        path.chmod(0o755)
    ensure_workspace(Path("shared"))
    assert [path.stat().st_mode & 0o777 for path in (own, other, other.parent)] == [0o700, 0o755, 0o755]
