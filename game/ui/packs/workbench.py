"""What every part of the builder works on: the Draft, and the member who is being fitted out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.content.drafts import Draft, Hire
from game.content.pack_limits import refusal
from game.content.renown import ledger
from game.host import library, trophies
from game.ui.packs.parade import parade, suitabilities
from game.ui.sheet import Deed, Tip


class Trial(NamedTuple):
    """A change that has been tried out. Its deed makes it, or else says why not."""

    deed: Deed
    why_not: str | None
    cost: int

    def tip(self, told: Tip) -> Tip:
        return told._replace(text=f"{told.text}\n{self.why_not}") if self.why_not else told


class Workbench:
    """Its Draft is always legal."""

    def __init__(self, draft: Draft, notify: Callable[[str], None]) -> None:
        self.member = 0
        self.won = [artifact.id for artifact in trophies.won(notify)]
        self.scenarios = [entry.scenario for entry in library.library().scenarios.values()]
        self._notify = notify
        self._past: list[Draft] = []
        self.draft = draft
        self._show(draft)

    @property
    def hire(self) -> Hire:
        return self.draft.members[self.member]

    @property
    def undo(self) -> Deed | None:
        """None while there is nothing to undo."""
        return (lambda: self._show(self._past.pop())) if self._past else None

    def trial(self, after: Draft, locked: str = "") -> Trial:
        why_not = locked or refusal(after)
        deed = partial(self._notify, why_not) if why_not else partial(self._revise, after)
        payer = min(self.member, len(after.members) - 1)
        cost = ledger(after, payer).spent - ledger(self.draft, payer).spent if after.members else 0
        return Trial(deed, why_not, cost)

    def _revise(self, after: Draft) -> None:
        if after != self.draft:
            self._past.append(self.draft)
            self._show(after)

    def _show(self, draft: Draft) -> None:
        if self.hire in draft.members:
            self.member = draft.members.index(self.hire)
        self.member = min(self.member, len(draft.members) - 1)
        self.draft, self.table, self.suits = draft, parade(draft), suitabilities(draft)
