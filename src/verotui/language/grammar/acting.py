"""The grammar of moving about: navigation, the pointer, keys, tabs, dialogs and waiting."""

import re
from collections.abc import Iterator
from typing import Literal, cast

from verotui.language.grammar import vocabulary as words
from verotui.language.grammar.patterns import Bindings, fits, match, wording_of
from verotui.language.grammar.phrases import ordinal_of, phrase, verb_phrase
from verotui.language.grammar.rules import ODD, SLIGHTLY_ODD, Grammar, Sense
from verotui.language.grammar.values import number_of, split_list, text_of
from verotui.language.grammar.verbs import base_form
from verotui.language.keys import key_of
from verotui.language.tokens import Tokens, said, unquoted
from verotui.model import intents as do
from verotui.model import statements as st
from verotui.model.descriptions import Link, Phrase

GRAMMAR = Grammar()
rule = GRAMMAR.rule

ADDRESS = re.compile(
    r"[a-z][a-z0-9+.-]*://\S+|about:\w+|\.{0,2}/\S*|\{\{\w+\}\}\S*|(localhost|\d+(\.\d+){3})(:\d+)?(/\S*)?", re.I
)
# "shop.example.com" is an address, but "report.pdf" may be a link.
HOST = re.compile(r"([\w-]+\.)+[a-z]{2,}(:\d+)?(/\S*)?|[\w-]+(/[\w.-]*)+", re.I)
PENDING = "deletion|delete|removal|action|operation|question"
MOST_REPEATS = 100
LONGEST_WAIT_SECONDS = 3600
DROPS: dict[str, Link] = {"above": "above", "before": "above", "below": "under", "after": "under", "under": "under"}
DROPS |= {"to the left of": "left", "left of": "left", "to the right of": "right", "right of": "right"}
DROP_WORDS = "|".join(key.replace(" ", "_") for key in DROPS)


def _counted(tokens: Tokens) -> Iterator[tuple[Tokens, int]]:
    yield tokens, 1
    for bound in match("{rest} word=once|twice|thrice", tokens):
        yield bound["rest"], ("once", "twice", "thrice").index(bound["word"][0].word) + 1
    for bound in match("{rest} {count} more? times", tokens):
        count = number_of(bound["count"])
        if count and count.text.isdecimal() and 0 < int(count.text) <= MOST_REPEATS:
            yield bound["rest"], int(count.text)


@rule(
    "$OPEN|$GO|am_on|is_on|are_on to? $THE? url|page|address|site|website? at|:? {address} "
    "tab=in_a_new_tab|in_new_tab?",
    "$OPEN a? tab=new_tab at|with|on|to {address}",
    "{address}",
)
def _visit(bound: Bindings) -> Iterator[Sense]:
    address = text_of(bound["address"])
    if address and len(bound["address"]) == 1:
        if ADDRESS.fullmatch(address.text):
            yield Sense(do.Visit(address=address, new_tab="tab" in bound))
        elif HOST.fullmatch(address.text):
            yield Sense(do.Visit(address=address, new_tab="tab" in bound), ODD)


@rule("$OPEN|$GO|am_on|is_on to? $THE? home_page|homepage|site|website|app|application|base_url|start_page")
def _visit_base(_: Bindings) -> Iterator[Sense]:
    yield Sense(do.Visit())


@rule(
    "go|navigate|move way=back|forward one|a? page?",
    "way=back|forward",
    "$GO way=back? to the previous page|screen",
    "$CLICK on? the? browser|browser's way=back|forward button?",
)
def _history(bound: Bindings) -> Iterator[Sense]:
    way: Literal["back", "forward"] = "forward" if wording_of(bound.get("way", ())) == "forward" else "back"
    # A pager's "Previous page" is meant where there is one.
    yield Sense(do.Plain(statement=st.Navigate(way)), 0.0 if "way" in bound else 4 * ODD)


@rule("reload|refresh $THE? current? $PAGE|tab?")
def _reload(_: Bindings) -> Iterator[Sense]:
    yield Sense(do.Plain(statement=st.Navigate("refresh")))


@rule("$CLICK $ON? {target}", "focus $ON? {target}")
def _click(bound: Bindings) -> Iterator[Sense]:
    for target, times in _counted(bound["target"]):
        yield Sense(do.Click(phrase(target), times=times))
    first, *others = split_list(bound["target"]) or [()]
    if others and all(part[0].quoted or part[0].text[:1].isupper() for part in others):
        yield Sense(do.Click(phrase(first)), ODD, tuple((*said("click"), *other) for other in others))


@rule("$GO to|into {target}", "$OPEN|enter {target}", "follow the? link to {target}")
def _go_to(bound: Bindings) -> Iterator[Sense]:
    """Opening what is already open must not close it, so this is an `Expand`, which clicks anything else."""
    yield Sense(do.Expand(phrase(bound["target"])), SLIGHTLY_ODD)
    for paged in match("page {number}", bound["target"]):
        if paged["number"][0].word in words.CARDINALS and (number := number_of(paged["number"])):
            yield Sense(do.Expand(phrase(said("page", number.text))), ODD)
    for paged in match("the {nth} page", bound["target"]):
        if (place := ordinal_of(wording_of(paged["nth"]))) is not None and place >= 0:
            yield Sense(do.Expand(phrase(said("page", str(place + 1)))), ODD)


@rule("gesture=$DOUBLE|$RIGHT|$HOVER on|over|to|at|onto? {target}", "open the context menu of|for|on {target}")
def _gesture(bound: Bindings) -> Iterator[Sense]:
    wording = wording_of(bound.get("gesture", ()))
    gesture: Literal["double", "right", "hover"] = "right"
    if wording in words.CLASSES["DOUBLE"] + words.CLASSES["HOVER"]:
        gesture = "double" if wording in words.CLASSES["DOUBLE"] else "hover"
    yield Sense(do.Click(phrase(bound["target"]), gesture=gesture), -SLIGHTLY_ODD)


@rule("verb=$EXPAND|$COLLAPSE|close {target}")
def _expand(bound: Bindings) -> Iterator[Sense]:
    verb = bound["verb"][0].word
    opens = verb in words.CLASSES["EXPAND"]
    yield Sense(do.Expand(phrase(bound["target"]), open=opens, unfolds=opens), 2 * ODD * (verb == "close"))
    if verb in ("expand", "collapse"):  # A button beside its title may say so.
        yield Sense(do.Click(verb_phrase((*bound["verb"], *bound["target"]))), 3 * ODD)


@rule("$CLICK|$CHOOSE|$OPEN|$GO|$EXPAND on|to? {path}", "{bare}")
def _walk(bound: Bindings) -> Iterator[Sense]:
    parts: list[Tokens] = [()]
    # With no verb, an arrow gives a field its value.
    marks = [one for one in words.PATH_MARKS if "path" in bound or one not in ("->", "→")]
    for token in bound.get("path") or bound["bare"]:
        if token.word in marks:
            parts.append(())
        else:
            parts[-1] += (token,)
    if len(parts) > 1 and all(parts) and ("path" in bound or parts[1][0].text.istitle()):
        yield Sense(do.Walk(phrase(parts[0]), path=tuple(map(phrase, parts[1:]))), ODD * ("bare" in bound))


@rule("press|hit|push|tap|send|use|type the? {key}", "press|hit the? {key} in|on|inside {target}")
def _press(bound: Bindings) -> Iterator[Sense]:
    target = phrase(bound["target"]) if "target" in bound else None
    for written, times in _counted(bound["key"]):
        for named in match(
            "key|keys|shortcut|keyboard_shortcut? {key} noun=key|keys|on_the_keyboard|shortcut?", written
        ):
            key = key_of(unquoted(named["key"]), called_a_key=len(named["key"]) < len(written))
            if key:
                quoted = named["key"][0].quoted
                yield Sense(do.Keys(target, key=key, times=times), ODD if quoted else -SLIGHTLY_ODD)


@rule(
    "scroll the_page? way=up|down? a_bit|a_little|the_page?",
    "scroll the_page? all_the_way? up|down? to the? very? way=top|bottom|end of_the_page|of_page?",
    "scroll {target} up|down? to the|its? way=top|bottom|end",
    "scroll up|down? to the? way=top|bottom|end of {target}",
    "scroll way=up|down in|inside|within {target}",
)
def _scroll(bound: Bindings) -> Iterator[Sense]:
    way = wording_of(bound.get("way", ())).replace("end", "bottom") or "down"
    target = phrase(bound["target"]) if "target" in bound else None
    yield Sense(
        do.ScrollPage(target, way=cast(Literal["up", "down", "top", "bottom"], way)), SLIGHTLY_ODD * bool(target)
    )


@rule("scroll up|down? to|until|till {target} is_visible|appears|is_shown?", "scroll {target} into view")
def _scroll_to(bound: Bindings) -> Iterator[Sense]:
    yield Sense(do.ScrollPage(phrase(bound["target"])), SLIGHTLY_ODD)


@rule(
    f"$DRAG {{target}} and_drop_it|up|down? link=to|onto|on|into|in|over|{DROP_WORDS} {{onto}}",
    "$DRAG {target} from {origin} link=to|onto|into {onto}",
)
def _drag(bound: Bindings) -> Iterator[Sense]:
    target = phrase(bound["target"])
    if "origin" in bound:
        target = target.within("in", phrase(bound["origin"]))
    yield Sense(do.Move(target, onto=phrase(bound["onto"]), link=DROPS.get(wording_of(bound["link"]), "in")), ODD)


@rule(
    "$DRAG {target} up|down? to the? very? way=top|bottom|end of_the_list?",
    "$DRAG {target} way=up|down by? one? place|position|row?",
)
def _drag_in_list(bound: Bindings) -> Iterator[Sense]:
    way = cast(Literal["top", "bottom", "up", "down"], bound["way"][0].word.replace("end", "bottom"))
    yield Sense(do.Move(phrase(bound["target"]), onto=way, link="above" if way in ("top", "up") else "under"), 2 * ODD)
    yield Sense(do.Click(Phrase.named(f"move {way}", "button").within("for", phrase(bound["target"]))))


@rule("download {target}", "download {target} as|to {path}", "download the? file? from|with|using {target}")
def _download(bound: Bindings) -> Iterator[Sense]:
    path = text_of(bound["path"]) if "path" in bound else None
    if "path" in bound and not (path and re.search(r"\w\.\w|[/{]", path.text)):
        yield Sense(do.Fetch(phrase(bound["path"])), ODD)  # "As CSV" names the link, not the file.
    else:
        yield Sense(do.Fetch(phrase(bound["target"]), path=path), ODD - SLIGHTLY_ODD * bool(path))


@rule(
    "sort|order {things}? by|on {target} ,? in|from? order=$ORDER? order?",
    "sort {things}? order=$ORDER by|on {target}",
    "sort {target} ,? in|from? order=$ORDER order?",
)
def _sort(bound: Bindings) -> Iterator[Sense]:
    order = wording_of(bound.get("order", ()))
    yield Sense(do.Sort(phrase(bound["target"]), descending=order in words.DESCENDING if order else None), SLIGHTLY_ODD)


@rule("take|capture|grab|save? a? screenshot|screen_shot of_the_page? link=as|named|called? {label}?")
def _screenshot(bound: Bindings) -> Iterator[Sense]:
    label = bound.get("label", ())
    # With neither a link nor quotes, a noun may name an element: "Screenshot tab".
    if len(label) <= 1 and ("link" in bound or not label or label[0].word not in words.KIND_WORDS):
        yield Sense(do.Plain(statement=st.Screenshot(label=unquoted(label) or None)), -ODD)


@rule("wait|pause|sleep for|about? {amount} unit=$SECONDS|$MILLISECONDS|minute|minutes?")
def _sleep(bound: Bindings) -> Iterator[Sense]:
    number = number_of(bound["amount"])
    written = number.text if number else wording_of(bound["amount"])
    found = re.fullmatch(r"(\d+(?:\.\d+)?)(ms|s)?", "1" if written == "a" else written)
    if found and (unit := found[2] or wording_of(bound.get("unit", ()))):
        milliseconds = float(found[1]) * (
            1 if unit in words.CLASSES["MILLISECONDS"] else 60_000 if "min" in unit else 1000
        )
        if 0 < milliseconds <= LONGEST_WAIT_SECONDS * 1000:
            yield Sense(do.Plain(statement=st.Sleep(milliseconds)), -ODD)


@rule("wait for|until|till the? $PAGE to|is|has? fully? load|loads|loaded|finish_loading|reload|ready")
def _wait_for_load(_: Bindings) -> Iterator[Sense]:
    yield Sense(do.Plain(statement=st.WaitForLoad("load")), -ODD)


@rule(
    "$GO to the which=$NEWER|$FORMER|previous|other|last $TAB|popup",
    "$GO to the $TAB that which=opens|opened",
    "$GO to the? {number} browser_tab|browser_window|window",
    "switch to the? {number} tab",
    "switch to browser? tab|window {number}",
    "switch to the? $TAB titled|named|called|with_title {title}",
)
def _switch_tab(bound: Bindings) -> Iterator[Sense]:
    which = wording_of(bound.get("which", ()))
    if "title" in bound:
        yield Sense(do.GoToTab(which=unquoted(bound["title"])))
    elif "number" in bound:
        ordinal, number = ordinal_of(wording_of(bound["number"])), number_of(bound["number"])
        if ordinal is not None and ordinal >= 0:
            yield Sense(do.GoToTab(which=ordinal + 1))
        elif number and number.text.isdecimal():
            yield Sense(do.GoToTab(which=int(number.text)))
    elif which in words.CLASSES["FORMER"]:
        yield Sense(do.GoToTab(which=1))
    else:
        yield Sense(do.GoToTab(which="previous" if which in ("previous", "other") else "new"))


@rule("close $THE? current|$NEWER? $TAB")
def _close_tab(_: Bindings) -> Iterator[Sense]:
    yield Sense(do.Plain(statement=st.CloseTab()), SLIGHTLY_ODD)


@rule(
    "verb=$ACCEPT|$DISMISS|close it",
    "verb=$ACCEPT|$DISMISS|close $THE? browser|javascript|js|native? $NATIVE $BOX?",
    "verb=$ACCEPT|$DISMISS|close $THE? {name} "
    "kind=$NATIVE|banner|notice|message|toast|notification|drawer|overlay $BOX?",
    "verb=$ACCEPT|$DISMISS|close $THE? kind=banner|notice|message|toast|notification|drawer|overlay",
)
def _answer(bound: Bindings) -> Iterator[Sense]:
    verb = wording_of(bound["verb"])
    reply: Literal["accept", "dismiss", "close"] = "accept" if verb in words.CLASSES["ACCEPT"] else "dismiss"
    name, kind = bound.get("name", ()), bound.get("kind", ())
    if not (name and name[0].word in words.DETERMINERS):
        target = phrase((*name, *kind)) if kind else None
        yield Sense(do.Answer(target, reply="close" if verb in ("close", "dismiss") else reply), ODD * bool(name))


@rule(
    f"verb=confirm|accept|cancel it|the? {PENDING}? in|on the confirmation? $NATIVE $BOX?",
    "verb=confirm|accept|cancel|agree",
    f"verb=confirm|cancel the? {PENDING}",
)
def _answer_briefly(bound: Bindings) -> Iterator[Sense]:
    """A button with that very word comes first."""
    yield Sense(do.Answer(reply="dismiss" if bound["verb"][0].word == "cancel" else "accept"), 2 * ODD)


@rule(
    "$TYPE {text} $INTO the? browser? prompt $BOX? and_accept_it|and_accept|and_confirm|and_click_ok|and_press_ok?",
    "answer|accept the prompt $BOX? with {text}",
    "answer|reply {text} to|in the prompt",
)
def _answer_prompt(bound: Bindings) -> Iterator[Sense]:
    if text := text_of(bound["text"]):
        yield Sense(do.Answer(reply="accept", text=text), -ODD)


@rule(
    "verb=$NOTE {target}",
    "verb=$NOTE {target} as|into {name}",
    "verb=$NOTE {target} and save|store|remember|keep|call it as? {name}",
)
def _note(bound: Bindings) -> Iterator[Sense]:
    plainly = bound["verb"][0].word in ("remember", "note", "memorise", "memorize", "store", "capture", "grab")
    name = bound.get("name", ())
    if (plainly or name) and len(name) <= 3 and (name or not fits("{target} as {name}", bound["target"])):
        for inner in match("$THE? value|text of|from|in {target}", bound["target"]):
            bound = {**bound, **inner}
        called = unquoted(name or bound["target"]).strip("{}$")
        yield Sense(do.Note(phrase(bound["target"]), name=called), 0.0 if plainly else ODD)


@rule(
    "do_not|does_not|never|avoid {deed}",
    "skip_clicking {rest}",
    "leave {rest} as_it_is|as_is|unchanged|alone|untouched",
)
def _refrain(bound: Bindings) -> Iterator[Sense]:
    """Only from something that a tester does: "I do not receive an email" is a claim."""
    is_a_deed = "deed" not in bound or base_form(bound["deed"][0].word) not in (None, *words.OUTCOMES)
    # "Do not pay, go back" still asks for something.
    if is_a_deed and not fits("{first} ,|;|but|then {more}", bound.get("deed") or bound["rest"]):
        yield Sense(do.Plain())


@rule("clear|delete all? the? browser? place=cookies|local_storage|storage")
def _clear_store(bound: Bindings) -> Iterator[Sense]:
    yield Sense(do.Plain(statement=st.ClearStore("cookie" if bound["place"][0].word == "cookies" else "storage")))
