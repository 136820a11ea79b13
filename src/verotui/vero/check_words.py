"""The keywords of the checks that verotui adds to Vero, for the parser and the writer."""

from verotui.model import statements as s

# By the test, and whether it is negated.
TESTS: dict[tuple[s.Extent, bool], str] = {
    ("is", True): "IS NOT",
    ("is", False): "IS",
    ("shows", False): "SHOWS",
    ("shows", True): "DOES NOT SHOW",
    ("contains", False): "HOLDS WORDS",
    ("contains", True): "LACKS WORDS",
    ("starts", False): "STARTS WITH",
    ("starts", True): "DOES NOT START WITH",
    ("ends", False): "ENDS WITH",
    ("ends", True): "DOES NOT END WITH",
}
# What a remark makes of a plain CONTAINS.
REMARKS: dict[s.Extent, str] = {"shows": "AS SHOWN", "contains": "AS WORDS", "starts": "AT START", "ends": "AT END"}
WORDS_TESTS = {"is": "EXACTLY", "starts": "STARTING", "ends": "ENDING", "says": "SAYING"}
PLACES: dict[s.Within, str] = {"each": "IN EACH", "in": "IN", "directly": "DIRECTLY UNDER", "under": "UNDER"}
ANY_CASE, ANY_LONGER = "IN ANY CASE", "ANY LONGER"
# Vero's IF knows fewer states than its VERIFY.
IF_STATES = ("visible", "hidden", "enabled", "disabled", "checked")
