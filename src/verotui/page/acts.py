"""When a longer label is another act or another field, and when a label is plainly broken.

Further words may complete an act with its object or its goal: "Save changes", "Add to cart". They make it another one
when they say how much ("Reply all"), how ("Pay later"), what else ("Save and close") or which sort ("Send test email").
"""

import re
from collections.abc import Set as AbstractSet
from itertools import islice

from verotui.language import lexicon
from verotui.language.words import SYNONYM, compare, stem, words_of
from verotui.model.descriptions import Description
from verotui.model.elements import Element, Snapshot
from verotui.model.verbs import LABEL_VERBS
from verotui.page import kinds
from verotui.page.structure import enclosing, form_of, texts_in, titles_above
from verotui.page.view import View


def _senses(listed: str) -> frozenset[str]:
    return frozenset(words_of(word).senses[0] for word in listed.split())


VERBS = frozenset(map(stem, LABEL_VERBS)) | _senses(" ".join(LABEL_VERBS))
HOW_MUCH = _senses("all other every everything everyone everywhere both entire permanently forever")
HOW = _senses("as with without via using later only instead anyway again anonymously top bottom")
# A label that gains or loses one of these does its deed to something else, unless that is what the page is about.
STAND_INS = _senses("draft copy template test preview sample")
# These only lead to a thing, so "View cart" is what a person calls Cart.
LEADING_TO = _senses("view show hide open browse manage edit add next back return list load search get download export")
JOINTS = _senses("to for in on at by from into about up out off")
# Words that name no particular object.
NO_OBJECT = _senses("new now another more one row it here selected current change entry record item detail")
COOKIES = _senses("cookie cookies")
# A label of more words is a sentence or a card, which a step quotes only in part.
LONGEST_ACT = 7
# Beside a field's name, these ask for a second one.
A_SECOND = _senses(
    "confirm verify verification again second secondary other another alternate alternative additional backup "
    "recovery emergency old previous former"
)
# Each is a kind of value, so that "Email subject" and "Company name" hold something else than an email or a name.
VALUE_KINDS = _senses("email password username phone mobile postcode city country company lastname name address")
_BROKEN = re.compile(
    r"\b(undefined|null|NaN)\b|\[object \w+\]|\{\{.*\}\}|\$\{.*\}|\{\d+\}|%[sd]\b|\ufffd|\?\?\?"
    r"|(?i:translation missing)"
    # The key of a translation: "cart.checkout", "BTN_SAVE".
    r"|^\W{0,2}[A-Za-z][\w-]*([._]|::?)[A-Za-z][\w.:-]*\W{0,2}$"
)


def has_broken(before: str, now: str) -> bool:
    """A label that was always "report.pdf" is no key of a translation."""
    return bool(before and _BROKEN.search(now) and not _BROKEN.search(before))


def begins_with_a_verb(label: str) -> bool:
    return not VERBS.isdisjoint(words_of(label).senses[:1])


def changes_the_act(short: str, long: str, topic: AbstractSet[str] = frozenset()) -> bool:
    """Whether the longer label does something else than the shorter. `topic` has the words of the page's titles."""
    asked, label = words_of(short).senses, words_of(long).senses
    extra = [word for word in label if word not in asked]
    shared = [place for place, word in enumerate(label) if word in asked]
    if not extra or not shared or len(label) > LONGEST_ACT:
        return False
    if label[0] not in asked:  # "Schedule send", "Send invoice".
        if label[0] in VERBS:
            is_adding_to = label[0] == "add" and label[shared[0] - 1] == "to"  # "Add to cart" is not Cart.
            return label[0] not in LEADING_TO or is_adding_to or bool(HOW_MUCH.intersection(extra))
        # "Bulk delete", "Force push".
        is_qualified = label[1:] == asked and label[0].isalpha() and label[0] not in {"yes", "ok", *topic}
        return is_qualified and asked[0] in VERBS - LEADING_TO - {"login", "signup"}
    if label[:2] == ("add", "to") and words_of(short).stems[0] != "add":
        return True  # To add to a cart is to create nothing.
    unexplained = {word for word in extra if word not in topic}
    if HOW_MUCH.intersection(extra) or HOW.intersection(extra[:2]) or STAND_INS & unexplained:
        return True
    if "and" in extra and not VERBS.isdisjoint(label[label.index("and") + 1 :][:1]):
        return True
    # With its object given, a further word before a preposition narrows that object: "Send email reminder".
    has_object = any(label[place] not in JOINTS for place in shared[1:])
    end = next((place for place in range(shared[-1], len(label)) if label[place] in JOINTS), len(label))
    narrowing = unexplained.intersection(label[:end]) - NO_OBJECT - JOINTS - lexicon.OF_THE_SCREEN
    return has_object and any(word.isalpha() for word in narrowing)


def gains_an_object(short: str, long: str, known: AbstractSet[str]) -> bool:
    """Whether a verb that undoes things has been given something new to undo: "Close" and "Close account"."""
    asked, label = words_of(short).senses, words_of(long).senses
    is_grave = bool(asked) and asked[0] in lexicon.DESTRUCTIVE | lexicon.HARMLESS_ALONE
    objects = {word for word in label if word.isalpha()} - {*asked, *known} - NO_OBJECT - JOINTS
    return is_grave and label[:1] == asked[:1] and bool(objects) and label[-1] not in lexicon.OF_THE_SCREEN


def is_one_part(snapshot: Snapshot, element: Element, name: str) -> bool:
    """Of a label made of parts, such as "POST", "/books" and "Add a book", each part names the whole."""
    parts = [one.own_text for one in texts_in(snapshot, element) if one is not element]
    widens = (HOW_MUCH | HOW).intersection(words_of(element.text).senses).difference(words_of(name).senses)
    return len(parts) > 1 and not widens and any(compare(name, part).score >= SYNONYM for part in parts)


def is_another_act(view: View, element: Element, description: Description) -> bool:
    parent = element.parent
    if not (element.text or element.name) and parent and parent.own_text and kinds.is_interactive(parent):
        # Pressing the icon presses the words beside it.
        return not description.kind and is_another_act(view, parent, description)
    label = element.text or element.name
    if not description.name or kinds.is_field(element) or element.role in ("option", "tab", "treeitem"):
        return False
    if _has_another_object(view, element, description) or _is_its_noun(label, description):
        return True
    # A bare "Add" adds what the title of its form says.
    is_bare = description.kind and " " not in label and form_of(element)
    deed = next(titles_above(view.snapshot, element), label) if is_bare else label
    if kinds.is_interactive(element) and _acts_on_another_kind(deed, description):
        return True
    objects = (one.anchor.text for one in description.relations if description.verb)
    said = words_of(" ".join((description.name, *objects))).senses
    if said[1:2] == ("all",) and "all" not in words_of(f"{label} {element.name}").senses and len(label.split()) > 1:
        return True  # "Delete all users" is not "Delete selected".
    # The step may have given the name that it has for screen readers.
    names = (label, element.name, element.attributes.get("title", ""))
    is_its_name = any(name and compare(description.name, name).score >= SYNONYM for name in names)
    if is_its_name or not kinds.is_interactive(element) or is_one_part(view.snapshot, element, description.name):
        return False
    # "The invoice button" is a way to speak of "Send invoice".
    is_loose = description.place or not begins_with_a_verb(description.name)
    is_spoken_of = description.kind and not description.quoted and is_loose
    has_a_verb = begins_with_a_verb(label) or begins_with_a_verb(description.name)
    if is_spoken_of or not has_a_verb or _answers_for_cookies(element, description):
        return False
    anchors = (one.anchor.text for one in description.relations)
    known = _topic(view, element) | words_of(" ".join(anchors)).keys
    return changes_the_act(description.name, label, known)


def _is_its_noun(label: str, description: Description) -> bool:
    """To download is not to open Downloads, and News is nothing new. "The Download tab" may well be that tab."""
    asked, shown = words_of(description.name), words_of(label)
    is_plural = len(shown.plain) == 1 and shown.plain != shown.stems and shown.plain[0] not in asked.plain
    is_called_a_place = description.kind in ("tab", "link", "menu", "page", "section") and asked.stems == shown.stems
    is_the_verb = asked.senses[:1] == shown.senses and asked.senses[0] in VERBS
    return is_plural and is_the_verb and not is_called_a_place


def _acts_on_another_kind(label: str, description: Description) -> bool:
    """In "Delete card" the last word may be taken for the kind of element. It is still no "Delete account"."""
    asked, shown = words_of(description.name).senses, words_of(label).senses
    if description.kind not in {*kinds.CONTAINERS, "page"} or description.quoted or description.verb:
        return False
    is_begun = len(asked) == 1 and asked[0] in VERBS and shown[:1] == asked and len(shown) > 1
    harmless = NO_OBJECT | JOINTS | (lexicon.OF_THE_SCREEN if asked[0] in lexicon.HARMLESS_ALONE else frozenset())
    return is_begun and shown[1].isalpha() and shown[1] not in harmless


def _answers_for_cookies(element: Element, description: Description) -> bool:
    """To accept or reject a site's cookies is to press "Accept all" or "Reject all"."""
    asked = words_of(description.name).senses
    rest = set(words_of(element.text or element.name).senses) - {asked[0], "all", *COOKIES}
    notice = " ".join(f"{up.name} {up.text}" for up in islice(element.lineage(), 4) if up.tag not in ("body", "html"))
    return not rest and not COOKIES.isdisjoint(words_of(notice).keys)


def _topic(view: View, element: Element) -> frozenset[str]:
    return view.subject.union(*(words_of(title).keys for title in islice(titles_above(view.snapshot, element), 3)))


def _has_another_object(view: View, element: Element, description: Description) -> bool:
    """ "Close" is not "Close account", nor is "Clear the form" "Clear history"."""
    asked = words_of(description.name).senses
    if not asked or asked[0] not in (*lexicon.HARMLESS_ALONE, "clear", "delete"):
        return False
    label = words_of(element.text or element.name)
    objects = set(label.senses[1:]) - NO_OBJECT
    if label.senses[:1] != asked[:1] or not objects or label.senses[-1] in lexicon.OF_THE_SCREEN:
        return False
    anchors = (word for one in description.relations for word in words_of(one.anchor.text).senses)
    said = {*asked[1:], description.kind, *anchors}
    # The title of its page or dialog may have said what it acts on.
    dialogs = (up.name for up in element.ancestors() if kinds.is_dialog(up) and asked[0] == "close")
    is_titled = set(label.senses) <= view.subject or any(objects <= words_of(name).keys for name in dialogs)
    if objects & said or (is_titled and not description.verb) or kinds.is_icon(element):
        return False
    if description.verb and said & lexicon.OF_THE_SCREEN:
        return True
    # "Cancel" for Bob, or in the first row, acts on that very thing.
    is_beside = not description.verb and any(one.link in ("for", "near") for one in description.relations)
    is_placed = bool(description.relations) or description.ordinal is not None
    if is_beside or (is_placed and enclosing(element, "row", "listitem", "article")):
        return False
    if asked[0] == "delete":  # It is "Delete user", unless the page says that it is about something else.
        is_headed = next(titles_above(view.snapshot, element), None) is not None
        is_bare = len(asked) == 1 and not is_placed and not is_one_part(view.snapshot, element, description.name)
        return is_headed and is_bare and objects.isdisjoint(_topic(view, element))
    return asked[0] != "clear"


def changes_the_field(short: str, long: str, topic: AbstractSet[str] = frozenset()) -> bool:
    """ "Confirm email" and "Email subject" are not Email. "Work email" and "Email address" are."""
    asked, label = words_of(short).senses, words_of(re.sub(r"\((?!again|confirm|repeat).*?\)", "", long)).senses
    extra = [word for word in label if word not in asked]
    if not asked or not extra or len(label) > LONGEST_ACT or compare(short, long).score >= SYNONYM:
        return False
    if A_SECOND.intersection(extra) and not (A_SECOND.intersection(asked) or "code" in label):
        return True
    if asked[-1] not in VALUE_KINDS:
        return False
    if asked[-1] not in label:  # A word of another kind's name: the "address" of "Email address".
        return not VALUE_KINDS.isdisjoint(set(extra) - set(topic))
    place = label.index(asked[-1])
    before, after = label[max(place - 1, 0) : place], label[place + 1 : place + 2]
    # Someone else's: "Manager's email", "Company name".
    has_an_owner = bool(re.search(r"\w['’]s ", long)) or not VALUE_KINDS.isdisjoint(set(before) - {"mobile"})
    if has_an_owner and any(word in extra and word not in topic for word in before):
        return True
    harmless = lexicon.GENERIC_ENDINGS | JOINTS | VALUE_KINDS | {"you", "we", "if", "input", "box"}
    return any(word.isalpha() and word not in harmless and not word.endswith("ed") for word in after)


def is_another_field(view: View, element: Element, description: Description) -> bool:
    if not kinds.is_field(element) or kinds.is_toggle(element):
        return False
    caption = view.caption(element)
    label = element.label or element.name or (caption.text if caption else "")
    is_captioned_so = caption and compare(description.name, caption.text).score >= SYNONYM
    likeness = compare(description.name, label)
    if not likeness.extra or is_captioned_so:
        return False
    if description.kind in ("item", "row"):
        return True  # The "project" of "Parent project" was taken for a kind, and the label has another word for it.
    return changes_the_field(description.name, label, _topic(view, element))


def is_final(label: str) -> bool:
    """Whether it names an act that cannot be undone."""
    return not lexicon.DESTRUCTIVE.isdisjoint(words_of(label).senses[:1])
