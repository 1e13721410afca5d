from typing import Any

from playwright.sync_api import Page

# The first page builds Odoo's assets.
TIMEOUT_MS = 180_000
SETTLE_MS = 700


class Browser:
    def __init__(self, page: Page) -> None:
        self.page = page
        page.set_default_timeout(TIMEOUT_MS)

    def sign_in(self, login: str) -> None:
        """The demo's passwords are its logins."""
        self._post("/web/session/authenticate", db="ai_skills", login=login, password=login)

    def call(self, model: str, method: str, *arguments: Any, **options: Any) -> Any:
        return self._post("/web/dataset/call_kw", model=model, method=method, args=arguments, kwargs=options)

    def first(self, model: str, domain: list) -> int:
        return int(self.call(model, "search", domain, limit=1)[0])

    def open(self, path: str, selector: str) -> None:
        self.page.goto(f"/odoo/{path}")
        self.wait_for(selector)

    def wait_for(self, selector: str) -> None:
        self.page.locator(selector).first.wait_for()
        self.page.wait_for_timeout(SETTLE_MS)

    def _post(self, path: str, **params: Any) -> Any:
        answer = self.page.request.post(path, data={"jsonrpc": "2.0", "params": params}, timeout=TIMEOUT_MS).json()
        if "error" in answer:
            raise RuntimeError(answer["error"]["data"]["message"])
        return answer.get("result")
