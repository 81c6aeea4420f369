"""The Pack builder's state: the Draft, the selected member and the undo stack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.content.packs.draft import DraftMember, PackDraft
from game.content.packs.legality import refusal
from game.content.packs.renown import ledger
from game.host.setup import content_library
from game.host.user_data import won_artifacts
from game.ui.packs.suitability import preview_table, suitabilities
from game.ui.widgets.context import Callback, Tip


class DraftEdit(NamedTuple):
    """A proposed change and its cost. Its callback applies it, or else says why it is refused."""

    callback: Callback
    why_not: str | None
    cost: int

    def tip(self, tooltip: Tip) -> Tip:
        return tooltip._replace(text=f"{tooltip.text}\n{self.why_not}") if self.why_not else tooltip


class DraftEditor:
    """Edits a Draft, with undo, and keeps it legal."""

    def __init__(self, draft: PackDraft, notify: Callable[[str], None]) -> None:
        self.member = 0
        self.won = [artifact.id for artifact in won_artifacts.load_won_artifacts(notify)]
        self.won += won_artifacts.load_won_trophies()
        self.scenarios = [entry.scenario for entry in content_library.library().scenarios.values()]
        self._notify = notify
        self._undo_stack: list[PackDraft] = []
        self.draft = draft
        self._set_draft(draft)

    @property
    def draft_member(self) -> DraftMember:
        return self.draft.members[self.member]

    @property
    def undo(self) -> Callback | None:
        """The callback that undoes the last change, or None if there is none."""
        return (lambda: self._set_draft(self._undo_stack.pop())) if self._undo_stack else None

    def propose(self, after: PackDraft, locked: str = "") -> DraftEdit:
        why_not = locked or refusal(after)
        callback = partial(self._notify, why_not) if why_not else partial(self._apply, after)
        payer = min(self.member, len(after.members) - 1)
        cost = ledger(after, payer).spent - ledger(self.draft, payer).spent if after.members else 0
        return DraftEdit(callback, why_not, cost)

    def _apply(self, after: PackDraft) -> None:
        if after != self.draft:
            self._undo_stack.append(self.draft)
            self._set_draft(after)

    def _set_draft(self, draft: PackDraft) -> None:
        if self.draft_member in draft.members:
            self.member = draft.members.index(self.draft_member)
        self.member = min(self.member, len(draft.members) - 1)
        self.draft = draft
        self.table = preview_table(draft)
        self.suitabilities = suitabilities(draft)
