"""A grammar is a list of rules: a pattern, and a function from its bindings to what they may mean."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from verotui.language.grammar.patterns import Bindings, match
from verotui.language.tokens import Tokens
from verotui.model.intents import Intent

# A reading that the words allow but that people mean less often.
SLIGHTLY_ODD = 0.02
ODD = 0.06


class Sense(NamedTuple):
    """One meaning of a clause. `then` holds further clauses that it implies."""

    intent: Intent
    cost: float = 0.0
    then: tuple[Tokens, ...] = ()


Builder: TypeAlias = Callable[[Bindings], Iterable[Sense | Intent]]


class Grammar:
    def __init__(self) -> None:
        self._rules: list[tuple[str, Builder]] = []

    def rule(self, *patterns: str) -> Callable[[Builder], Builder]:
        def register(builder: Builder) -> Builder:
            self._rules.extend((pattern, builder) for pattern in patterns)
            return builder

        return register

    def senses(self, tokens: Tokens) -> Iterator[Sense]:
        for pattern, builder in self._rules:
            for bindings in match(pattern, tokens):
                yield from (made if isinstance(made, Sense) else Sense(made) for made in builder(bindings))
