import os
from pathlib import Path

import pytest

from verotui.decoding import decode
from verotui.model.errors import VerotuiError
from verotui.runner import stream

ENGLISH = "Open /login\nType ada into Email\nClick the Sign in button\n"
WORDS = {
    "cp1250": ["Hasło", "Přihlásit", "Dziękujemy", "Előző"],
    "cp1251": ["Ошибка", "Войти", "Да", "Помилка"],
    "cp1252": ["José", "Größe", "Città", "€10", "“Pay”", "Contraseña"],
    "cp932": ["エラー", "保存", "ようこそ", "表示"],
}


@pytest.mark.parametrize("before", ["", ENGLISH * 50], ids=["alone", "in-english"])
@pytest.mark.parametrize("encoding", WORDS)
def test_one_foreign_word_is_read_rightly(encoding, before):
    for word in WORDS[encoding]:
        text = f'{before}I should not see "{word}"\n'
        for saved_as in (encoding, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
            assert decode(text.encode(saved_as)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "é",
        "BMW-Händler",
        "%PDF-é",
        "MZ",
        "+AGE- ~{<:~}",
        "<meta charset=cp1251>é",
        "IDимя",
        "\x1b[1mé\x01",
    ],
)
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text
    assert decode((ENGLISH * 5000 + text).encode()).endswith("\n" + text)


@pytest.mark.parametrize(("word", "encoding"), [("ОШИБКА", "cp1251"), ("Żółć", "cp1250")])
def test_a_doubt_is_an_error_and_no_guess(word, encoding):
    with pytest.raises(VerotuiError, match=r"a\.txt is not UTF-8, and its encoding is in doubt"):
        decode(f'I should not see "{word}"'.encode(encoding), "a.txt")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), b"Open /\0Click Pay"])
def test_a_binary_file_is_named_as_such(data):
    with pytest.raises(VerotuiError, match="not a text file"):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1251"])
async def test_standard_input_is_read_like_a_file(encoding, monkeypatch):
    reading, writing = os.pipe()
    os.write(writing, 'Open /\r\n\r\nClick "Войти"'.encode(encoding))
    os.close(writing)
    with open(reading) as source:
        monkeypatch.setattr("sys.stdin", source)
        assert [line async for line in stream._lines()] == ["Open /", "", 'Click "Войти"']


@pytest.mark.parametrize(("encoding", "is_copied"), [("utf-8-sig", False), ("utf-16", True), ("cp1251", True)])
def test_an_export_gets_its_data_as_utf_8(encoding, is_copied, write, verotui):
    write("Features/A.vero", 'FEATURE A { SCENARIO B { OPEN "/{{word}}" } }')
    write("rows.csv", "word\r\nОшибка\r\n".encode(encoding))
    for _ in range(1 + is_copied):
        done = verotui("export", "Features", "--to", "pytest", "--out", "out", "--data", "rows.csv")
        assert done.returncode == 0, done.stderr
    place = Path("out/test_a.py").read_text().partition('data_rows("')[2].partition('"')[0]
    assert Path("out", place).read_text("utf-8-sig") == "word\nОшибка\n"
    assert (place != "../rows.csv") == ("read a copy" in done.stdout) == is_copied
