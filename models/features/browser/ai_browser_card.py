"""What the person who approves an action is shown."""

from collections.abc import Callable, Iterator
from typing import Any

from odoo import models

from ....lib.runners.browser.errors import BrowserError
from ....lib.runners.browser.page_contents import Target, without_tokens
from ...core.runs.calls import current_call
from ...runs.preview import Change, Preview, Screenshot

Rows = list[tuple[str, str]]


class AiBrowser(models.AbstractModel):
    _inherit = "ai.browser"

    def _preview(
        self,
        title: str,
        elements: list[str],
        url: str = "",
        more_rows: Callable[[list[Target]], Rows] = lambda _targets: [],
    ) -> Preview:
        with self._explaining():
            try:
                sight = self._look(elements, url)
            except BrowserError as fault:
                if fault.cause in ("no_element", "holds_others") and current_call.get().findings.approval:
                    # Unlike the one that was approved, which makes that stale.
                    return Preview(title)
                raise
            rows = [
                (self.env._("Address"), self._shown_address(url)),
                *self._rows_of(sight),
                *more_rows(sight["targets"]),
            ]
        no_page = self.env._("None yet, so there is no screenshot. The site is contacted only once you approve.")
        rows.append((self.env._("Current page"), without_tokens(sight["address"]) or no_page))
        return Preview(
            title,
            changes=[Change(label, "", text) for label, text in dict.fromkeys(rows) if text],
            fingerprint=sight["digest"],
            screenshot=Screenshot(sight["screenshot"], sight["marks"]) if sight["address"] else None,
        )

    def _shown_address(self, url: str) -> str:
        """One that the assistant made up is shown whole: behind `token=`, a mask would hide any data."""
        said = (turn.text or "" for turn in self._conversation().sudo().turn_ids)
        return without_tokens(url) if url and any(url in text for text in said) else url

    def _rows_of(self, sight: dict[str, Any]) -> Iterator[tuple[str, str]]:
        targets = sight["targets"]
        for target in targets:
            yield self._kind_of(target), target["label"] or self.env._("Without a name")
        for target in targets:
            yield self.env._("In the row"), target["row"]
            yield self.env._("Leads to"), without_tokens(target["link"])
            yield (
                self.env._("Form goes to"),
                target["action"] and f"{without_tokens(target['action'])} ({target['method']})",
            )
            yield (
                self.env._("In the frame"),
                "" if target["frame"] == sight["address"] else without_tokens(target["frame"]),
            )

    def _kind_of(self, target: Target) -> str:
        if target["tag"] in ("input", "textarea", "select"):
            return self.env._("Field")
        return {"a": self.env._("Web link"), "button": self.env._("Button")}.get(target["tag"], self.env._("Element"))
