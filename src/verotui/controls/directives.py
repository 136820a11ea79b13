"""Steps that do nothing on the page: a manual one, an assumption, a precondition, a saved login."""

from verotui.controls.step import Step
from verotui.language.directives import ASSUME, PRECONDITION, WITH_DATA, after, login_in
from verotui.model import statements as st
from verotui.model.errors import ErrorKind, StepFailure


async def follow(step: Step) -> bool:
    """False if the line is none of them."""
    if words := after(st.MANUAL, step.line):
        await step.do(st.Log(f"{st.MANUAL} {words}"))
    elif name := login_in(step.line):
        await step.do(st.UseLogin(name))
    elif after(PRECONDITION, step.line):
        advice = "In the console, tie it to a saved login, a shared action or some steps. That holds for every case."
        raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "Nothing says how to bring this precondition about.", advice)
    elif WITH_DATA in step.line and not after(ASSUME, step.line):
        advice = "Write the values into the step, or show in the console where they go."
        raise StepFailure(ErrorKind.NOT_UNDERSTOOD, "I cannot tell where this step's test data goes.", advice)
    else:
        return bool(after(ASSUME, step.line))
    return True
