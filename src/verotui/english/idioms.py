"""Idioms, each with the plainer wording that it means. A semicolon separates two steps."""

import re
from collections.abc import Iterator

from verotui.english.patterns import match
from verotui.english.tokens import Tokens, said

ORDERS = {
    "start|begin typing|entering|to_type {rest}": "type {rest}",
    "take {value} out_of|off {target}": "remove {value} from {target}",
    "confirm|answer|accept|dismiss|close it|the_dialog|the_popup|the_modal? with|using|via {target}": "click {target}",
    "answer|say|reply target=yes|no|ok": "click {target}",
    "head|go|navigate over|across to {target}": "go to {target}",
    "bring_up|pull_down|drop_down|pull_up|reveal {target}": "open {target}",
    "use {target} to find|search_for|look_for {value}": "search for {value} in {target}",
    "use {target} to select|choose|pick {value}": "select {value} from {target}",
    "do|run|perform a search for {value}": "search for {value}",
    "$LOGIN with|using the? credentials :? {rest}": "login with {rest}",
    "$TYPE a|an|the {target} of {value}": "type {value} into {target}",
    "$TYPE|$SET the? value|text|number {value} $INTO {target}": "type {value} into {target}",
    "$TYPE {value} in|into both text|input? fields|boxes|inputs|textboxes": (
        "type {value} into the first field ; type {value} into the second field"
    ),
    "$TYPE the value|text of|from {thing} in|into {target}": (
        "remember {thing} as copied ; type the remembered copied into {target}"
    ),
    "use {target} to enter|type {value}": "type {value} into {target}",
    "confirm {target} with {value}": "type {value} into confirm {target}",
    "bump|bring|turn {target} up|down to {value}": "set {target} to {value}",
    "edit|change|update {target} so_that_it|so_it|to say|says|read|reads {value}": "set {target} to {value}",
    "put|place a tick|check|checkmark|check_mark in|on|next_to|beside|against {target}": "tick {target}",
    "mark {target} as done|complete|completed|finished|checked": "tick {target}",
    "mark {target} as not_done|incomplete|undone|unchecked": "untick {target}",
    "make|set|mark {row} the|as_the|as name=default|primary": "tick {name} for {row}",
    "$CHOOSE|$TICK all|every the? rows|row|items|item|records|entries|results": "tick select all",
    "show|display|view {count} {things} per page": "set {things} per page to {count}",
    "$GO back? to {place} via|using|through the target=logo|breadcrumb": "click the {target}",
    "rename it to {value}": "set name to {value}",
    "give|leave it? a|an? name=rating|score|review of {value} unit=star|stars": "rate {name} {value} {unit}",
    "tab out|away|off of|from? the|this|that? field|box|input?": "press tab",
    "tab to the next field|box|input": "press tab",
    "scroll up|down? until you|i can? see {target}": "scroll to {target}",
    "wait a few|couple_of seconds": "wait 3 seconds",
    "wait a moment|bit": "wait 1 second",
    "copy the? text|value|contents in|from|of {target}": "remember {target} as copied",
    "paste it|that|the_text? in|into {target}": "type the remembered value into {target}",
}
CLAIMS = {
    "{one} is|are|should_be how=$STATE ,? but|and {two} is|are|should not": "{one} is {how} ; {two} is not {how}",
    "{thing} should? has|have a|an|the {name} of? {value}": "the {name} of {thing} is {value}",
    "{thing} should? shows|show a|an {name} of {value}": "the {name} of {thing} is {value}",
    "{thing} should? has|have name=status|state|type|role|priority {value}": "the {name} of {thing} is {value}",
    "{value} is|should no=not|no_longer? be? an_option|one_of_the_options|offered|available in|for {field}": (
        "{field} does {no} contain {value}"
    ),
    "the? search|query|filter should? return|returns|find|finds|yield|yields {thing}": "{thing} is visible",
    "{one} is|are|should_be shown|displayed|visible instead_of {two}": "{one} is visible ; {two} is not visible",
    "the? presence|visibility of {thing}": "{thing} is visible",
    "the? absence of {thing}": "{thing} is not visible",
    "{thing} is|are|was|were|has_been|have_been|should_be deleted": "{thing} is not visible",
    "{thing} is|are|should_be returned": "{thing} is visible",
    "{thing} is|should_be|gets|has_been|was updated|changed|increased|reduced|reset to {value}": "{thing} is {value}",
    "{thing} should? goes|go|rises|drops|drop|falls|increases|increase|decreases|decrease|"
    "defaults|default|resets|reset up|down? to {value}": "{thing} is {value}",
    "{thing} is|should_be pre-filled|prefilled|filled|populated|pre-populated in? with {value}": "{thing} is {value}",
    "{thing} should? retain|retains|keep|keeps its|the? value? {value}": "{thing} is {value}",
    "nothing is|should_be selected|chosen in|for {thing}": "{thing} is empty",
    "{thing} cannot|can_not be clicked|pressed": "{thing} is disabled",
    "the? {name} page|screen should? is|be displayed|shown|open|opened|loaded": "i am on the {name} page",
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
    for pattern, meaning in idioms.items():
        for bound in match(pattern, tokens):
            clauses = [
                tuple(
                    token
                    for word in clause.split()
                    for token in (bound.get(word[1:-1], ()) if re.fullmatch(r"\{\w+\}", word) else said(word))
                )
                for clause in meaning.split(" ; ")
            ]
            if [token.word for token in clauses[0]] != [token.word for token in tokens]:
                yield clauses
