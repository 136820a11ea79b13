from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, String


def test_pygments_finds_the_lexer_and_tells_the_parts_apart():
    text = '# note\n#! BACK\nfill Shop.total WITH {{SUM}} "a # b"\n'
    kinds = {word: kind for kind, word in get_lexer_by_name("vero").get_tokens(text)}
    assert kinds["# note"] is Comment.Single
    assert kinds["#!"] is Comment.Preproc
    assert kinds["BACK"] is kinds["fill"] is Keyword
    assert kinds["{{SUM}}"] is Name.Variable
    assert kinds['"a # b"'] is String.Double
