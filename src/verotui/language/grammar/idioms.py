"""Idioms, each with the plainer wording that it means. A semicolon separates two steps, and a bar two meanings.

`{noun}` binds only one common noun, and `{figure}` only a number or a quotation. A meaning may leave out `{noun}`, and
`{things}` unless those words say which ones. Each idiom needs a row in `tests/language/idioms.txt`.
"""

from collections.abc import Iterator

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import Bindings, match, wording_of
from verotui.language.grammar.prose import is_a_teller
from verotui.language.tokens import Tokens, said

# "Activate all users" asks for more than ticking their rows.
TICK_ROWS = "$CHOOSE|tick|check"
# A click on a menu or a dialog would only begin the deed.
DOES_IT_AT_ONCE = "button|link|icon|pencil|bin|can|x|cross"
AS_A_FILTER = "select the {value} option"
ORDERS = {
    "take {value} out_of|off {target}": "remove {value} from {target}",
    "confirm|answer|accept|dismiss|close it|the_dialog|the_popup|the_modal|the_confirmation? with|using {target}": (
        "click {target}"
    ),
    "head|go|navigate|move|continue|carry over|across|on to {target}": "go to {target}",
    "bring_up|pull_down|drop_down|pull_up|reveal {target}": "open {target}",
    "use {target} to select|choose|pick {value}": "select {value} from {target}",
    "$TYPE a|an|the {target} of {figure} {unit}?": "type {figure} {unit} into {target}",
    "$TYPE|$SET the? value|text|number {value} $INTO {target}": "type {value} into {target}",
    "$TYPE the value|text of|from {source} in|into {target}": (
        "remember {source} as copied ; type the remembered copied into {target}"
    ),
    "replace|overwrite the|its? current|existing? text|value|contents with {value}": "type {value}",
    "bump|bring|turn {target} up|down to {value}": "set {target} to {value}",
    f"{TICK_ROWS} all|every the? rows|row|items|item|records|entries|results": "tick select all",
    "show|display|view {count} {things}? per|a page": "set {things} per page to {count} | set page size to {count}",
    "$GO|$CLICK on? to? the? way=next|previous|first|last page of {things}": "go to the {way} page",
    "use {value} as|for|in {target}": "set {target} to {value}",
    "for|as {target} ,? use|put {value}": "set {target} to {value}",
    "use {target}": "select {target}",
    "write|leave|add|enter|type a|an|the {target} saying|that_says|reading|: {value}": "type {value} into {target}",
    "start|begin|make|open a new {thing}": "add {thing} | click new {thing}",
    "$CLICK on? the button|link|icon to {deed}": "{deed}",
    "try to? {deed}": "{deed}",
    "drill into|down_into {target}": "open {target}",
    "narrow|limit_the|restrict_the {things} down? to {value} {noun}?": AS_A_FILTER,
    "choose|opt|decide to {deed}": "{deed} | select {deed}",
    "$TYPE a|an|the|some? $QUALITY? {target} ,? such_as|like|e.g.|for_example {value}": "type {value} into {target}",
    "find|look_for|look_up {value} using|with|via the? search box|bar|field?": "search for {value}",
    "answer {target} with {value}": "set {target} to {value}",
    f"view|open|edit|delete|remove|clear {{thing}} using|with|via the|its {{means}}? kind={DOES_IT_AT_ONCE}": (
        "click the {means} {kind} for {thing}"
    ),
    "get rid of {thing}": "remove {thing}",
    "back|cancel|get|exit out of the? kind=dialog|modal|popup|confirmation": "cancel the {kind}",
    "rename it to {value}": "set name to {value}",
    "tab out|away|off of|from? the|this|that? field|box|input?": "press the tab key",
    "copy the? text|value|contents in|from|of {target}": "remember {target} as copied",
}
# A button or field that the words name as they stand comes before these.
LOOSE_ORDERS = {
    "subscribe|sign_up|opt_in to|for {target}": "tick {target}",
    "complete|finish the? task|todo|item? {target}": "mark {target} as done",
    "verb=increase|increment|decrease|decrement {target}": "{verb} {target} by 1",
    "show {target}": "open {target}",
    "hide {target}": "collapse {target}",
    "filter {things} to|by|on|for {value}": AS_A_FILTER,
    "filter to|by|for {value} {noun}": AS_A_FILTER,
    f"{TICK_ROWS} all|every the? {{things}}": "tick select all for {things}",
    "$CHOOSE|$TICK all|every the? {things}": "tick all checkboxes in {things}",
}
# Verbs that give a fact about a thing, with what pages call that fact.
FACTS = {
    "costs|cost|is_priced_at": "price cost amount total",
    "totals": "total amount",
    "earns|earn|is_paid": "salary pay wage",
    "lives_in|live_in|is_from|comes_from|is_based_in|is_located_in": "city country location address office",
    "works_at|works_for": "company",
    "works_in": "department team office city",
    "works_as": "role position job",
    "belongs_to|belong_to": "owner customer user category group",
    "is_written_by|was_written_by": "author",
    "weighs|weigh": "weight",
    "is_due|is_due_on": "due deadline",
    "expires|expires_on": "expiry expires",
}
ITS_FACT = "the {name} of {thing} is {value}"
BECAME = "was|were|is|are|has_been|have_been|should_be"
UNABLE = "i|you|the_user? cannot|can_not|am_unable_to|should_not_be_able_to"
CLAIMS = {
    **{
        f"{{thing}} should? {verbs} {{value}}": " | ".join(ITS_FACT.replace("{name}", name) for name in names.split())
        for verbs, names in FACTS.items()
    },
    "{thing} is_listed|is_shown|is_displayed|should_be_listed|appears|shows_up with a|an|the? {name} of? {value}": (
        ITS_FACT
    ),
    "{thing} should? shows|show|has|have {value} in|as|under the|its {name} column?": ITS_FACT,
    "{count} {things} have|has the {name} {value}": "there are {count} {things} with {name} {value}",
    "{things} should? remain|remains|come_back|comes_back|is_left|are_left|be_left": "{things} is visible",
    "{thing} is|are|should no=not? be? included_in|part_of|one_of|among {scope}": "{thing} is {no} visible in {scope}",
    "{thing} has_been|was|is|gets|should_be added to {scope}": "{thing} is visible in {scope}",
    "{thing} should? has|have|contains|contain no value|text|content": "{thing} is empty",
    "{value} is|should_be the selected|chosen|default {thing}": "{thing} is {value}",
    "{things} is|should_be|gets rejected|refused with the_message|the_error? {value}": "{value} is visible",
    "at least {count} {things} is|are {value}": "there are at least {count} {things} with {value}",
    "{thing} should|does? no=not? has|have {value} name=status|state": "the {name} of {thing} is {no} {value}",
    "{value} is|should no=not? be? entered|prefilled|pre-filled|shown|displayed? in {thing} kind=field|box|input": (
        "{thing} {kind} does {no} contain {value}"
    ),
    "{thing} is|should_be not_set|unset": "{thing} is empty",
    "{thing} cannot|can_not be selected|chosen|checked|ticked": "{thing} is disabled",
    "{value} is|should not be? listed? first|on_top|at_the_top": "the first item does not contain {value}",
    "{thing} should? shows|show|displays|display|has|have the|an validation? error message? :? {value}": (
        "{value} is visible for {thing}"
    ),
    "{thing} is|should_be optional": "{thing} is not required",
    "{thing} is|should_be back to|at {value}": "{thing} is {value}",
    "{value} should? appears|appear|shows_up in {thing} kind=field|box|input": "{thing} {kind} contains {value}",
    "{name} is|should_be {value} for {thing}": ITS_FACT,
    "neither {one} nor {two} is|are {how}": "{one} is not {how} ; {two} is not {how}",
    "{thing} is|are|should no=not? be? marked|marked_as|shown_as? done|completed": "{thing} is {no} checked",
    "{thing} is|should_be between {low} and {high}": "{thing} is at least {low} ; {thing} is at most {high}",
    "the selected|chosen|current|default|displayed {thing} is|should_be {value}": "the {thing} is {value}",
    "{thing} count|counter is|should_be|shows|reads {value}": "{thing} shows {value}",
    "{thing} is|should_be shown|displayed|listed as {value}": "{thing} is {value}",
    "{thing} is|should_be called|named {value}": "{thing} is {value} | {thing} name is {value}",
    f"{UNABLE} edit|change|type_in {{thing}}": "{thing} is read-only",
    "i_am|the_user_is|i_should_be asked|prompted to_confirm|for_confirmation": "a dialog is shown",
    "i_am|the_user_is|i_should_be logged|signed in as {name}": (
        "logged in as {name} is visible | signed in as {name} is visible"
        " | {name} is visible in the navigation ; the log in link is not visible"
        " | {name} is visible in the header ; the log in link is not visible"
    ),
    f"the {{thing}} {BECAME} successfully? how=created|saved|added|updated|sent successfully?": (
        "the success message says that {thing} was {how}"
    ),
    "the {name} page should? verb=shows|show|lists|list|contains|contain|displays|display {thing}": (
        "i am on the {name} page ; the page {verb} {thing}"
    ),
    "{value} is|should_be|comes|should_come listed|shown? first|on_top|at_the_top": "the first item shows {value}",
    "{one} comes|come|should_come link=before|after {two}": "{one} is {link} {two}",
    "{thing} should? has|have a|an|the {name} of? {value}": ITS_FACT,
    "{thing} should? shows|show a|an {name} of {value}": ITS_FACT,
    "{thing} should? has|have name=status|state|type|role|priority|price|total|quantity {value}": ITS_FACT,
    "{value} is|should no=not|no_longer? be? an_option|one_of_the_options|offered|available in|for {field}": (
        "{field} does {no} contain {value}"
    ),
    "the? search|query|filter should? return|returns|find|finds|yield|yields {thing}": "{thing} is visible",
    "i|we should? see|get a|an|the {teller} that|saying|confirming|stating that? {news}": "a {teller} says that {news}",
    "i_am|the_user_is told|informed|notified that {news}": "a message says that {news}",
    f"the {{noun}} {BECAME} how=deleted successfully?": "the success message says that {noun} was {how}",
    "{thing} is|are|was|were|has_been|have_been|should_be deleted": "{thing} is not visible",
    "{thing} is|should_be|gets|has_been|was updated|changed|increased|reduced|reset to {value}": "{thing} is {value}",
    "{thing} should? goes|go|rises|drops|drop|falls|increases|increase|decreases|decrease|"
    "defaults|default|resets|reset up|down? to {value}": "{thing} is {value}",
    "{thing} is|should_be pre-filled|prefilled|filled|populated|pre-populated in? with {value}": "{thing} is {value}",
    "{thing} should? retain|retains|keep|keeps its|the? value? {value}": "{thing} is {value}",
    "{thing} cannot|can_not be clicked|pressed": "{thing} is disabled",
    "the? {name} page|screen should? is|be displayed|shown|open|opened|loaded": "i am on the {name} page",
    "i|we should? see the {name} page|screen": "i am on the {name} page",
    "the? {name} page|screen should? opens|open|loads|load|appears|appear": "i am on the {name} page",
    "{value} is|should_be listed|shown? at the top of {thing}": "the first item in {thing} contains {value}",
    "{value} is|should_be the nth=first|second|third|last {thing}": "the {nth} {thing} contains {value}",
    "the? {column} column should? shows|show|says|say|is|be {value} for {row}": "the {column} of {row} is {value}",
}


def plainer(tokens: Tokens, idioms: dict[str, str]) -> Iterator[list[Tokens]]:
    """Each way in which the words are an idiom, as the clauses that it stands for."""
    for pattern, meanings in idioms.items():
        for bound in filter(_suits, match(pattern, tokens)):
            for meaning in meanings.split(" | "):
                clauses = [_filled(clause, bound) for clause in meaning.split(" ; ")]
                if wording_of(clauses[0]) != wording_of(tokens) and not _loses_which(meaning, bound):
                    yield clauses


def _suits(bound: Bindings) -> bool:
    """ "Show only New York" is not about what is new, and "Enter the date of birth" gives no date."""
    noun, figure = bound.get("noun"), bound.get("figure")
    if "how" in bound and noun and noun[0].word in words.KIND_WORDS:
        return False
    # "The value of Total" can be copied. "The text of the page" only describes what to write.
    source = bound.get("source")
    if source and all(token.text.islower() and not token.quoted for token in source):
        return words.KIND_WORDS.get(source[-1].word) in ("field", "box", "cell", "heading")
    teller, news = bound.get("teller"), bound.get("news")
    if teller and news and not (is_a_teller(teller[-1]) and news[0].text in words.DETERMINERS):
        return False
    if noun and not (len(noun) == 1 and noun[0].word.isalpha() and noun[0].text.islower()):
        return False
    return not figure or (len(figure) == 1 and (not figure[0].word.isalpha() or figure[0].word in words.CARDINALS))


def _loses_which(meaning: str, bound: Bindings) -> bool:
    """ "Filter the orders by Paid" may lose the orders, but not "the 2024 orders" or "the orders of Bob"."""
    lost = () if "{things}" in meaning else bound.get("things", ())
    return any(not token.word.isalpha() or token.word in words.LINK_WORDS for token in lost)


def _filled(clause: str, bound: Bindings) -> Tokens:
    parts = (bound.get(word[1:-1], ()) if word[0] == "{" else said(word) for word in clause.split())
    return tuple(token._replace(spaced=token.spaced or not place) for part in parts for place, token in enumerate(part))
