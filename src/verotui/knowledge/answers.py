"""Answers a question from the index: with the sources alone, or with a language model's words about them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from verotui.display import shown_path
from verotui.knowledge import providers
from verotui.knowledge.index import Kind
from verotui.knowledge.indexing import Progress
from verotui.knowledge.library import Library
from verotui.knowledge.secrecy import scrubbed
from verotui.llm.messages import TEXT, record_of
from verotui.model.errors import VerotuiError
from verotui.project.catalog import last_results

NOTHING = "Nothing in the requirements or the saved scenarios is relevant to that."
MOST_SOURCES = 5
_TURNS_REMEMBERED = 3
_MOST_FOLLOW_UP_WORDS = 6
_FOLLOWS_UP = re.compile(
    r"(?i)^\W*(and|also|what about|how about)\b|\b(it|that|this|those|these|them|they)(\s+(tested|covered))?\W*$"
)
_ANSWER = record_of(answer=TEXT, sources={"type": "array", "items": {"type": "integer"}})


@dataclass(frozen=True)
class Source:
    number: int
    kind: Kind
    file: str
    line: int
    heading: str
    text: str
    date: str
    score: float
    is_close: bool
    result: str | None
    """How a scenario last ran."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def brief(self) -> str:
        """A scenario's title and steps, or a passage, on few lines."""
        first, *rest = self.text.split("\n")
        return " ".join([first, *rest]) if self.kind == "text" else f"{first}\n{'; '.join(rest)}".strip()


@dataclass
class Reply:
    question: str
    sources: list[Source]
    answer: str | None = None
    """The language model's."""
    cited: list[int] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def sections(self) -> list[tuple[str, list[Source]]]:
        """An empty one is titled with what that means."""
        scenarios = [one for one in self.sources if one.kind == "scenario"]
        passages = [one for one in self.sources if one.kind != "scenario"]
        if not self.sources:
            return [(NOTHING, [])]
        return [
            (_title("Requirements", "No requirement", passages), passages),
            (_title("Scenarios", "No saved scenario", scenarios), scenarios),
        ]


def _title(found: str, none: str, sources: list[Source]) -> str:
    if not sources:
        return f"{none} is relevant."
    return (
        found if any(one.is_close for one in sources) else f"{none} matches closely. The nearest may not be relevant:"
    )


class Chat:
    def __init__(self, library: Library, *, most: int = MOST_SOURCES, uses_model: bool = True) -> None:
        self._library, self._most, self._uses_model = library, most, uses_model
        self._turns: list[Reply] = []
        self._subject = ""

    def retrieve(self, question: str, progress: Progress = lambda *_: None) -> Reply:
        """Blocks while the index is brought up to date."""
        library = self._library
        library.refresh(progress)
        if not any(library.counts().values()):
            raise VerotuiError("There are no requirements and no scenarios to ask about.", "Run `verotui index DIR`.")
        variables, results = library.variables(), last_results(library.settings)
        question = scrubbed(" ".join(question.split()), variables)
        hits = library.find(self._in_context(question), self._most, self._most)
        sources = []
        for number, hit in enumerate(hits, 1):
            entry, last = hit.entry, results.get(hit.entry.name)
            result = None if entry.kind != "scenario" else last.status if last else "not run"
            heading, text = variables.redact(entry.heading), variables.redact(entry.text)
            file = shown_path(entry.path)
            about = (entry.date, hit.score, hit.is_close, result)
            sources.append(Source(number, entry.kind, file, entry.line, heading, text, *about))
        return Reply(question, sources)

    def _in_context(self, question: str) -> str:
        """A question such as "And for guests?" means little without the one before it."""
        if self._subject and len(question.split()) <= _MOST_FOLLOW_UP_WORDS and _FOLLOWS_UP.search(question):
            return f"{self._subject} {question}"
        self._subject = question
        return question

    async def complete(self, reply: Reply) -> Reply:
        """A model that fails costs only its own words."""
        try:
            if reply.sources and self._uses_model:
                await self._consult(reply)
        except VerotuiError as error:
            reply.notices.append(f"The language model gave no answer. {error.with_advice}")
        self._turns = [*self._turns, reply][-_TURNS_REMEMBERED:]
        return reply

    async def _consult(self, reply: Reply) -> None:
        if (model := providers.language_model(self._library.settings, self._library.variables())) is None:
            return
        sources = (
            f"[{one.number}] {f'Scenario ({one.result})' if one.result else 'Requirement'}, {one.heading}: {one.text}"
            for one in reply.sources
        )
        history = (f"Q: {turn.question}\nA: {turn.answer or ''}" for turn in self._turns)
        fields = {"question": reply.question, "history": "\n".join(history), "sources": "\n\n".join(sources)}
        suite = self._library.suite_of(reply.sources[0].file)
        answer = await model.ask("ask", fields, schema=_ANSWER, suite=suite)
        text = answer.data["answer"].strip()
        cited = {*map(int, answer.data["sources"]), *map(int, re.findall(r"\[(\d{1,3})\]", text))}
        reply.notices += answer.notices
        if not cited:
            reply.notices.append("The language model found no answer in these sources.")
        elif not text or cited - {one.number for one in reply.sources}:
            reply.notices.append("The language model's answer is left out, as it does not rest on these sources.")
        else:
            reply.answer, reply.cited = text, sorted(cited)
