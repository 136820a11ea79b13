"""The recorded pages and labelled steps, and the scoring of verotui on them."""

from collections import Counter

from training import pages, upgrades
from training.actions import can_be_done, outcomes
from training.answers import is_right, view_of
from training.labels import read_labels
from training.steps import load_steps
from verotui.grounding.candidates import candidates
from verotui.grounding.decision import grounded
from verotui.grounding.judge import Case, judge
from verotui.grounding.matches import Ranking
from verotui.language.clause_readings import target_of
from verotui.model.descriptions import Precedent
from verotui.page.summary import shown_name

SPLITS = ("fit", "tune", "test")


def test_every_application_is_credited_and_no_writer_is_in_two_splits():
    for app in pages.app_names():
        is_real = pages.folder_of(app).parent == pages.APPS
        assert all(pages.about(app)[part] for part in ("name", "by", "licence")[: 3 if is_real else 1]), app
        assert pages.about(app)["split"] in SPLITS
    writers = [{step.writer for step in load_steps(split)} for split in SPLITS]
    assert sum(map(len, writers)) == len(set().union(*writers))


def test_a_page_is_stored_whole(tmp_path, monkeypatch):
    recorded = list(pages.load_pages("adminer").values())
    before = (pages.APPS / "adminer" / "pages.json.xz").read_bytes()
    monkeypatch.setattr(pages, "APPS", tmp_path)
    (tmp_path / "adminer").mkdir()
    pages.save_pages("adminer", recorded)
    assert pages.lzma.decompress((tmp_path / "adminer" / "pages.json.xz").read_bytes()) == pages.lzma.decompress(before)


def test_labels_are_read_as_stretches_of_their_step_and_a_slip_is_named(tmp_path):
    name = next(iter(pages.load_pages("adminer")))
    (tmp_path / "steps.txt").write_text(f"{name} | Put 12 in Qty and 1 in Box\n{name} | Click Go\n{name} | Buy it\n")
    labels = "1 | type | Put | Qty | | 12 | 5\n1 | type | Put | Box | | 1 | none\n2 | click | Click | Stop | | | 5\n"
    (tmp_path / "labels.txt").write_text(labels)
    steps, problems = read_labels("adminer", "w", tmp_path)
    assert [(one.target, one.value, one.found) for one in steps[0].clauses] == [
        ((10, 13), (4, 6), "one"),
        ((23, 26), (18, 19), "none"),
    ]
    assert [problem.split(": ")[0] for problem in problems] == ["labels.txt:3", "steps.txt:3"]


def test_the_right_element_is_nearly_always_a_candidate():
    seen, views = Counter(), {}
    for step in load_steps("tune"):
        if (key := (step.app, step.page_name)) not in views:
            views[key] = (view := view_of(step.page)), candidates(view)
        view, found = views[key]
        for label in (one for one in step.clauses if one.found in ("one", "unlisted")):
            indexes = {one.index for one in found}
            seen[not indexes.isdisjoint(label.elements) or any(is_right(view, label, one) for one in found)] += 1
    assert seen[True] >= 0.99 * seen.total() > 1000


def test_the_models_do_more_than_the_grammar_and_no_more_wrongly():
    steps = [step for step in load_steps("tune") if step.app == "gentelella"]
    alone, both = (Counter(one[1] for one in outcomes(steps, models=models)) for models in (False, True))
    assert both["right"] > 1.2 * alone["right"]
    assert both["wrong"] <= alone["wrong"]


def test_most_controls_of_an_upgrade_are_found_again_and_none_wrongly():
    seen = Counter(outcome for outcome, _ in upgrades.outcomes("tune"))
    assert seen["right"] > seen["missed"] and seen["refused"] > 50 and seen["wrong"] == 0


def test_the_judge_is_surer_of_an_element_that_like_words_have_meant_before():
    steps = [one for one in load_steps("tune") if one.app == "gentelella" and can_be_done(one)][:40]
    gains = []
    for step in steps:
        label, chances = step.clauses[0], []
        for is_taught in (False, True):
            view = view_of(step.page)
            grounding = grounded(view, label)
            if not (label.target and grounding.guesses):
                break
            guess = grounding.guesses[0]
            taught = [Precedent(target_of(label).text, shown_name(guess.element, view.snapshot), True)] * is_taught
            view.precedents = lambda _, taught=taught: taught
            chances.append(judge(Case(view, label, grounding, guess, Ranking())))
        gains += [chances[1] - chances[0]] if chances and chances[0] < 0.9 else []
    assert len(gains) > 5 and sum(gains) / len(gains) > 0.03
