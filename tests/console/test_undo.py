import random

from verotui.session.script import Script, State


def test_undo_takes_back_any_changes_one_by_one():
    dice, script, seen = random.Random(7), Script(), []

    def now():
        return [(step, step.line, step.state is State.SKIPPED) for step in script.steps]

    for number in range(150):
        seen.append(now())
        change = dice.choice(["insert", "insert", "edit", "delete", "skip", "move"]) if script.steps[1:] else "insert"
        step = dice.choice(script.steps[1:] or [None])
        {
            "insert": lambda number, _: script.insert(dice.randint(0, len(script.steps)), [f"Click {number}"]),
            "edit": lambda number, step: script.edit(step, f"Tick {number}"),
            "delete": lambda _, step: script.delete(step),
            "skip": lambda _, step: script.toggle_skip(step),
            "move": lambda _, step: script.move(step, -1),
        }[change](number, step)
    while seen:
        assert script.undo() and now() == seen.pop()
    assert script.undo() is None


async def test_a_replay_asked_for_as_a_step_is_about_to_start_goes_first(open_console):
    async with open_console(timeout=0.5) as console:
        await console.run("Click Orders", "Click Delete for Bob")
        bench = console.app.bench

        def replay_once():
            if console.driver.activity == "running":
                bench.listeners.remove(replay_once)
                bench.replay()

        bench.listeners.append(replay_once)
        bench.edit(bench.script.steps[1], "Click Delete for Chen")
        await console.settle()
        assert console.states == ["passed", "passed"]
        assert "Chen Wei" not in await console.page.inner_text("table")
