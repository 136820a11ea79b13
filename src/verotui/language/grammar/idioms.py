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
    "start|begin typing|entering|to_type {rest}": "type {rest}",
    "take {value} out_of|off {target}": "remove {value} from {target}",
    "confirm|answer|accept|dismiss|close it|the_dialog|the_popup|the_modal|the_confirmation? with|using {target}": (
        "click {target}"
    ),
    "answer|say|reply target=yes|no|ok": "click {target}",
    "head|go|navigate|move|continue|carry over|across|on to {target}": "go to {target}",
    "bring_up|pull_down|drop_down|pull_up|reveal {target}": "open {target}",
    "use {target} to find|search_for|look_for {value}": "search for {value} in {target}",
    "use {target} to select|choose|pick {value}": "select {value} from {target}",
    "do|run|perform a search for|on {value}": "search for {value}",
    "$LOGIN with|using the? credentials :? {rest}": "login with {rest}",
    "$TYPE a|an|the {target} of {figure} {unit}?": "type {figure} {unit} into {target}",
    "$TYPE|$SET the? value|text|number {value} $INTO {target}": "type {value} into {target}",
    "$TYPE {value} in|into both text|input? fields|boxes|inputs|textboxes": (
        "type {value} into the first field ; type {value} into the second field"
    ),
    "$TYPE {value} in|into both the? {name} fields|boxes|inputs": (
        "type {value} into the first {name} field ; type {value} into the second {name} field"
    ),
    "$TYPE the value|text of|from {source} in|into {target}": (
        "remember {source} as copied ; type the remembered copied into {target}"
    ),
    "replace|overwrite the|its? current|existing? text|value|contents with {value}": "type {value}",
    "use {target} to enter|type {value}": "type {value} into {target}",
    "confirm {target} with {value}": "type {value} into confirm {target}",
    "bump|bring|turn {target} up|down to {value}": "set {target} to {value}",
    "edit|change|update {target} so_that_it|so_it|to say|says|read|reads {value}": "set {target} to {value}",
    "put|place a tick|check|checkmark|check_mark in|on|next_to|beside|against {target}": "tick {target}",
    "mark {target} as checked": "tick {target}",
    "mark {target} as unchecked": "untick {target}",
    "remove|clear the tick|check|checkmark|check_mark from|in|on|next_to {target}": "untick {target}",
    f"{TICK_ROWS} all|every the? rows|row|items|item|records|entries|results": "tick select all",
    "select|tick everything": "tick select all",
    "show|display|view {count} {things}? per|a page": "set {things} per page to {count} | set page size to {count}",
    "page forward": "go to the next page",
    "$GO|$CLICK on? to? the? way=next|previous|first|last page of {things}": "go to the {way} page",
    "use {value} as|for|in {target}": "set {target} to {value}",
    "for|as {target} ,? use|put {value}": "set {target} to {value}",
    "use {target}": "select {target}",
    "write|leave|add|enter|type a|an|the {target} saying|that_says|reading|: {value}": "type {value} into {target}",
    "make {target} equal to? {value}": "set {target} to {value}",
    "log|sign out|off of|from the? $PAGE|account|system": "click log out",
    "start|begin|make|open a new {thing}": "add {thing} | click new {thing}",
    "$CLICK on? the button|link|icon to {deed}": "{deed}",
    "put|place {thing} in|into the|my|your place=cart|basket|bag|wishlist": "add {thing} to {place}",
    "try to? {deed}": "{deed}",
    "fill {target} in|out with {value}": "fill {target} with {value}",
    "drill into|down_into {target}": "open {target}",
    "open {target} for editing": "edit {target}",
    "confirm you|i want|wish to delete|remove|discard|continue|proceed|leave|submit {it}?": "confirm the action",
    "apply the {value} {target} filter": "set {target} to {value}",
    "narrow|limit_the|restrict_the {things} down? to {value} {noun}?": AS_A_FILTER,
    "use the header|top|master|select_all checkbox|box to select all|everything|all_rows": "tick select all",
    f"{TICK_ROWS} the one=first|second|third|fourth and two=second|third|fourth|fifth|last rows|items": (
        "tick the {one} row ; tick the {two} row"
    ),
    "choose|opt|decide to {deed}": "{deed} | select {deed}",
    "take me to {target}": "go to {target}",
    "use {scope} to go_to|open|navigate_to {target}": "go to {target} in {scope}",
    "$CLICK the x|cross to close|dismiss {target}": "close {target}",
    "save your|my|the work": "click save",
    "submit|send the|your|my changes|details|data|answers": "submit the form",
    "$TYPE a|an|the|some? $QUALITY? {target} ,? such_as|like|e.g.|for_example {value}": "type {value} into {target}",
    "$CHOOSE a|an {target} ,? such_as|like|e.g.|for_example {value}": "select {value} from {target}",
    "$FLIP|move|slide {target} to the way=on|off position": "turn {target} {way}",
    "verb=$CHOOSE|$CLICK {target} instead_of|rather_than {other}": "{verb} {target}",
    "find|look_for|look_up {value} using|with|via the? search box|bar|field?": "search for {value}",
    "search with|using|by the? keyword|term|word {value}": "search for {value}",
    "$TYPE the|a search term|text|query|keyword :? {value}": "type {value} into the search field",
    "answer {target} with {value}": "set {target} to {value}",
    "answer {value} to|for {target}": "set {target} to {value}",
    "give a|an {value} to|for {target}": "select {value} for {target}",
    f"view|open|edit|delete|remove|clear {{thing}} using|with|via the|its {{means}}? kind={DOES_IT_AT_ONCE}": (
        "click the {means} {kind} for {thing}"
    ),
    "show {count} things=entries|rows|results": "set page size to {count} | set show {things} to {count}",
    "get rid of {thing}": "remove {thing}",
    "back|cancel|get|exit out of the? kind=dialog|modal|popup|confirmation": "cancel the {kind}",
    "exit|leave the kind=dialog|modal|popup|drawer": "close the {kind}",
    "verb=confirm|accept|cancel it? when|once prompted|asked": "{verb}",
    "$GO back? to {place} via|using|through the target=logo": "click the {target}",
    "rename it to {value}": "set name to {value}",
    "give|leave it? a|an {name} of {value} unit=star|stars": "rate {name} {value} {unit}",
    "tab out|away|off of|from? the|this|that? field|box|input?": "press the tab key",
    "tab to the next field|box|input": "press the tab key",
    "scroll up|down? until you|i can? see {target}": "scroll to {target}",
    "wait a few|couple_of seconds": "wait 3 seconds",
    "wait a moment|bit": "wait 1 second",
    "copy the? text|value|contents in|from|of {target}": "remember {target} as copied",
    "paste the_text? in|into {target}": "type the remembered value into {target}",
}
# A button or field that the words name as they stand comes before these.
LOOSE_ORDERS = {
    "subscribe|sign_up|opt_in to|for {target}": "tick {target}",
    "unsubscribe from {target}": "tick unsubscribe from {target} | untick {target}",
    "complete|finish the? task|todo|item? {target}": "mark {target} as done",
    "verb=increase|increment|decrease|decrement {target}": "{verb} {target} by 1",
    "show {target}": "open {target}",
    "hide {target}": "collapse {target}",
    "show|display|list only {value} {noun}?": AS_A_FILTER,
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
    "the? {name} column for|of {thing} should? is|be|reads|read|shows|show|says {value}": ITS_FACT,
    "{count} {things} have|has the {name} {value}": "there are {count} {things} with {name} {value}",
    "{things} should? remain|remains|come_back|comes_back|is_left|are_left|be_left": "{things} is visible",
    "{thing} is|are|should no=not? be? included_in|part_of|one_of|among {scope}": "{thing} is {no} visible in {scope}",
    "{thing} has_been|was|is|gets|should_be added to {scope}": "{thing} is visible in {scope}",
    "a new? kind=row|entry|item for {thing} has_been|was|is added|created": "the {kind} for {thing} is visible",
    "there is a|an {noun} for {thing} with a|the? {name} of? {value}": ITS_FACT,
    "nothing about {thing} is|should_be shown|displayed|visible|listed": "{thing} is not visible",
    "{thing} should? has|have|contains|contain no value|text|content": "{thing} is empty",
    "nothing is|should_be entered|typed|written in {thing}": "{thing} is empty",
    "{thing} kind=button|link is|should_be inactive": "{thing} {kind} is disabled",
    "{value} is|should_be the selected|chosen|default {thing}": "{thing} is {value}",
    "{things} is|should_be|gets rejected|refused with the_message|the_error? {value}": "{value} is visible",
    "validation fails for|on {thing}": "{thing} has an error",
    "i_am|i_should_be|we_are|the_user_is on page {number}": "page {number} is selected",
    "the current|active page is|should_be {number}": "page {number} is selected",
    "the? things=row|item|result count is|should_be {number}": "there are {number} {things}",
    "the? table|column headers|headings|columns are|should_be :? {names}": "the page has the columns {names}",
    "at least {count} {things} is|are {value}": "there are at least {count} {things} with {value}",
    "{value} is|should_be in nth=first|second|third|last place|position": "the {nth} item shows {value}",
    "i|you can find|read that? {thing}": "{thing} is visible",
    "{thing} should|does? no=not? has|have {value} name=status|state": "the {name} of {thing} is {no} {value}",
    "{value} is|should no=not? be? entered|prefilled|pre-filled|shown|displayed? in {thing} kind=field|box|input": (
        "{thing} {kind} does {no} contain {value}"
    ),
    "{value} is|should no=not? be? entered|typed|prefilled|pre-filled in {thing}": "{thing} does {no} contain {value}",
    "{value} is|should no=not? be? chosen|selected|set as {thing}": "{thing} is {no} {value}",
    "{thing} is|should_be not_set|unset": "{thing} is empty",
    "{thing} has|should_have nothing selected|chosen": "{thing} is empty",
    "the table|list|grid has|contains|shows data|rows|entries": "there is at least 1 row",
    "{thing} cannot|can_not be selected|chosen|checked|ticked": "{thing} is disabled",
    "{value} is|should not be? listed? first|on_top|at_the_top": "the first item does not contain {value}",
    "{thing} does|should not have a value": "{thing} is empty",
    "the table|list|grid|results is|are|should_be filtered|narrowed|reduced|down down? to {figure} {things}": (
        "there are {figure} {things}"
    ),
    "{thing} should? shows|show|displays|display|has|have the|an validation? error message? :? {value}": (
        "{value} is visible for {thing}"
    ),
    "{thing} is|should_be optional": "{thing} is not required",
    "{thing} is|should_be back to|at {value}": "{thing} is {value}",
    "{value} should? appears|appear|shows_up in {thing} kind=field|box|input": "{thing} {kind} contains {value}",
    "{name} is|should_be {value} for {thing}": ITS_FACT,
    "{value} heads|tops|leads the list|table": "the first item shows {value}",
    "{thing} can be clicked|pressed": "{thing} is enabled",
    "all of? the following are|should_be shown|displayed|visible|listed|present : {things}": "{things} are visible",
    "the system|app|page asks|prompts for_confirmation|me_to_confirm|to_confirm": "a dialog is shown",
    "{thing} is nowhere to_be_seen|to_be_found|on_the_page?": "{thing} is not visible",
    "neither {one} nor {two} is|are {how}": "{one} is not {how} ; {two} is not {how}",
    "{thing} is|are|should no=not? be? marked|marked_as|shown_as? done|completed": "{thing} is {no} checked",
    "{thing} is|are|should_be filled_in|filled|filled_out|populated": "{thing} is not empty",
    "{thing} is|should no=not? be? a how=required|mandatory|read-only field": "{thing} is {no} {how}",
    "no {thing} is|should_be|has_been selected|chosen": "{thing} is empty",
    "{thing} is|should_be between {low} and {high}": "{thing} is at least {low} ; {thing} is at most {high}",
    "the selected|chosen|current|default|displayed {thing} is|should_be {value}": "the {thing} is {value}",
    "{thing} count|counter is|should_be|shows|reads {value}": "{thing} shows {value}",
    "{thing} is|should_be shown|displayed|listed as {value}": "{thing} is {value}",
    "{thing} is|should_be called|named {value}": "{thing} is {value} | {thing} name is {value}",
    f"{UNABLE} click|press on? {{thing}}": "{thing} is disabled",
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
    "{thing} opens|appears|pops_up|is_shown ,? asking|saying|warning|reading {value}": "{thing} shows {value}",
    "the page is|should_be titled|called|headed {name}": "i am on the {name} page",
    "the {name} page should? verb=shows|show|lists|list|contains|contain|displays|display {thing}": (
        "i am on the {name} page ; the page {verb} {thing}"
    ),
    "{value} is|should_be|comes|should_come listed|shown? first|on_top|at_the_top": "the first item shows {value}",
    "{value} is|should_be|comes|should_come listed|shown? last|at_the_bottom|at_the_end": "the last item shows {value}",
    "{one} comes|come|should_come link=before|after {two}": "{one} is {link} {two}",
    "the list|table|results should? starts|start|begins|begin with {value}": "the first item shows {value}",
    "the list of {things} should? starts|start|begins|begin with {value}": "the first {things} shows {value}",
    "the list|table|results should? ends|end with {value}": "the last item shows {value}",
    "the nth=first|second|third|last one|row|item is|should_be for|about {value}": "the {nth} item shows {value}",
    "the nth=first|second|third|last one is|should_be {value}": "the {nth} item shows {value}",
    "{things} should? go|goes|run|runs|are_listed|is_listed|are_shown from|in? order=$ORDER order?": (
        "{things} are sorted {order}"
    ),
    "{one} is|are|should_be how=$STATE ,? but|and {two} is|are|should not": "{one} is {how} ; {two} is not {how}",
    "{thing} should? has|have a|an|the {name} of? {value}": ITS_FACT,
    "{thing} should? shows|show a|an {name} of {value}": ITS_FACT,
    "{thing} should? has|have name=status|state|type|role|priority|price|total|quantity {value}": ITS_FACT,
    "{value} is|should no=not|no_longer? be? an_option|one_of_the_options|offered|available in|for {field}": (
        "{field} does {no} contain {value}"
    ),
    "{field} should|does? no=not? has|have|contains|contain|offers|offer|includes|include a|an|the option {value}": (
        "{field} does {no} contain {value}"
    ),
    "no row|rows|item|items should? has|have|shows|show the|a|an? name=status|state|type|role|priority of? {value}": (
        "{value} is not in the {name} column"
    ),
    "no row|rows should? contains|contain|mentions|mention {value}": "{value} is not in the table",
    "the? search|query|filter should? return|returns|find|finds|yield|yields {thing}": "{thing} is visible",
    "{one} is|are|should_be shown|displayed|visible instead_of {two}": "{one} is visible ; {two} is not visible",
    "the? presence|visibility of {thing}": "{thing} is visible",
    "i|we should? see|get a|an|the {teller} that|saying|confirming|stating that? {news}": "a {teller} says that {news}",
    "a|an|the {teller} that|saying|confirming|stating that? {news} is|should_be shown|displayed": (
        "a {teller} says that {news}"
    ),
    "a|an|the {teller} should? appears|appear saying|confirming|stating that? {news}": "a {teller} says that {news}",
    "i_am|the_user_is told|informed|notified that {news}": "a message says that {news}",
    f"the {{noun}} {BECAME} how=deleted successfully?": "the success message says that {noun} was {how}",
    "i_am|the_user_is|i_should_be|the_user_should_be logged|signed out": (
        "the log in link is visible | the log in button is visible"
    ),
    "a new row|entry|item for? {thing} has_been|was|is added to {scope}": "{thing} is visible in {scope}",
    "the? absence of {thing}": "{thing} is not visible",
    "{thing} is|are|was|were|has_been|have_been|should_be deleted": "{thing} is not visible",
    "{thing}? kind=result|results|row|rows|matches is|are|should_be returned": "{thing} {kind} is visible",
    "{thing} is|should_be|gets|has_been|was updated|changed|increased|reduced|reset to {value}": "{thing} is {value}",
    "{thing} should? goes|go|rises|drops|drop|falls|increases|increase|decreases|decrease|"
    "defaults|default|resets|reset up|down? to {value}": "{thing} is {value}",
    "{thing} is|should_be pre-filled|prefilled|filled|populated|pre-populated in? with {value}": "{thing} is {value}",
    "{thing} should? retain|retains|keep|keeps its|the? value? {value}": "{thing} is {value}",
    "nothing is|should_be selected|chosen in|for {thing}": "{thing} is empty",
    "{thing} cannot|can_not be clicked|pressed": "{thing} is disabled",
    "{thing} cannot|can_not be edited|changed|modified": "{thing} is read-only",
    "the? {name} page|screen should? is|be displayed|shown|open|opened|loaded": "i am on the {name} page",
    "i|we should? see the {name} page|screen": "i am on the {name} page",
    "the? {name} page|screen should? opens|open|loads|load|appears|appear": "i am on the {name} page",
    "the browser|app|page should? goes|go|navigates|navigate|redirects|redirect to {name}": "i am on {name}",
    "{value} is|should_be listed|shown? at the top of {thing}": "the first item in {thing} contains {value}",
    "{value} is|should_be listed|shown? at the bottom|end of {thing}": "the last item in {thing} contains {value}",
    "{value} is|should_be the nth=first|second|third|last {thing}": "the {nth} {thing} contains {value}",
    "the? {column} column should? shows|show|says|say|is|be {value} for {row}": "the {column} of {row} is {value}",
    "a|the? dialog|modal|popup title|heading is|says|reads|should_be {value}": "the heading in the dialog is {value}",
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
