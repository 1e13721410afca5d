"""A scene gives the part of the screen to show, or nothing for all of it. Its name is its picture's."""

import base64
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta

from playwright.sync_api import FilePayload, Locator

from .browser import Browser

Scene = Callable[[Browser], Locator | None]
SCENES: dict[str, Scene] = {}


def scene(function: Scene) -> Scene:
    SCENES[function.__name__.replace("_", "-")] = function
    return function


@scene
def overview(browser: Browser) -> None:
    browser.sign_in("admin")
    browser.open("ai-overview", "section[name=tasks]")


@scene
def task(browser: Browser) -> None:
    browser.sign_in("admin")
    browser.open(f"ai-tasks/{browser.first('ai.task', [])}", ".o_form_sheet")


@scene
def approval(browser: Browser) -> None:
    browser.sign_in("accountant")
    vendor = browser.first("res.partner", [("supplier_rank", ">", 0)])
    values = {"street": "Raktár utca 4.", "phone": "+36 1 555 0100"}
    _open_request(browser, "update_record", model="res.partner", id=vendor, values=values)


@scene
def which_rule(browser: Browser) -> Locator:
    browser.sign_in("admin")
    approver = _accountant(browser)
    browser.call("ai.approval.policy", "create", {"name": "Large amounts", "min_amount": 1e6, "approver_id": approver})
    browser.page.set_viewport_size({"width": 1280, "height": 1120})
    browser.open("action-ai_skills.action_rule_check", ".o_ai_skills_decides")
    browser.page.locator("div[name=amount] input").fill("2500000")
    browser.page.keyboard.press("Tab")
    browser.wait_for(".o_ai_skills_decides:has-text('policy')")
    return browser.page.locator(".modal-content")


@scene
def get_started(browser: Browser) -> None:
    browser.sign_in("admin")
    browser.open("ai-start", ".o_form_view")


@scene
def scheduled_answer(browser: Browser) -> None:
    browser.sign_in("accountant")
    skill = browser.first("ai.skill", [("code", "=", "morning_briefing")])
    schedule = browser.call("ai.scheduled.answer", "create", {"skill_id": skill, "repeat": "workdays"})
    browser.call("ai.scheduled.answer", "action_run_now", [schedule])
    while not browser.call("mail.message", "search_count", [("body", "ilike", "Bills due")]):
        browser.page.wait_for_timeout(500)
    browser.open(f"ai-scheduled-answers/{schedule}", ".o-mail-Message:has-text('Bills due')")


@contextmanager
def _edited_bill(browser: Browser) -> Iterator[int]:
    """A filled bill that has a slip in a quantity for a while."""
    browser.sign_in("accountant")
    filled = [("ai_skills_status", "=", "ready"), ("move_type", "=", "in_invoice")]
    (bill,) = browser.call("account.move", "search", filled, limit=1, order="id")
    lines = [("move_id", "=", bill), ("display_type", "=", "product")]
    (line,) = browser.call("account.move.line", "search_read", lines, ["quantity"], limit=1)
    browser.call("account.move.line", "write", [line["id"]], {"quantity": line["quantity"] * 10})
    yield bill
    browser.call("account.move.line", "write", [line["id"]], {"quantity": line["quantity"]})


@scene
def bills(browser: Browser) -> None:
    with _edited_bill(browser):
        browser.open("vendor-bills", "td[name=ai_skills_status] .badge")


@scene
def bill_review(browser: Browser) -> None:
    with _edited_bill(browser) as edited:
        browser.page.set_viewport_size({"width": 1280, "height": 1100})
        browser.open(f"vendor-bills/{edited}", ".o_ai_skills_alert")
        browser.page.locator(".nav-link[name=ai_skills_review]").click()
        browser.wait_for(".o_ai_skills_details")


@scene
def check_before_posting(browser: Browser) -> Locator:
    with _edited_bill(browser) as edited:
        browser.open("vendor-bills", ".o_data_row")
        # With a posted bill beside it, this is a selection of which nothing gets posted.
        posted = browser.first("account.move", [("state", "=", "posted")])
        question = browser.call("account.move", "action_post", [edited, posted])
        browser.page.evaluate("action => odoo.__WOWL_DEBUG__.root.env.services.action.doAction(action)", question)
        browser.wait_for("button[name=action_post_anyway]")
    return browser.page.locator(".modal-content")


@scene
def side_effects(browser: Browser) -> None:
    browser.sign_in("accountant")
    bill = browser.call("account.move", "create", {"move_type": "in_invoice", "ref": "2026/118"})
    vendor = browser.first("res.partner", [("supplier_rank", ">", 0), ("bank_ids", "!=", False)])
    _open_request(browser, "update_record", model="account.move", id=bill, values={"partner_id": vendor})


@scene
def bank_match(browser: Browser) -> Locator:
    browser.sign_in("accountant")
    browser.open("ai-bank-transactions", ".o_data_row")
    browser.page.locator(".o_data_row:has-text('NADAS') button:has-text('Match')").click()
    browser.wait_for(".modal button[name=action_approve]")
    return browser.page.locator(".modal-content")


@scene
def provider(browser: Browser) -> Locator:
    browser.sign_in("admin")
    provider = browser.call("ai.provider", "create", {"preset": "ollama"})
    browser.open(f"action-ai_skills.action_providers/{provider}", ".o_form_sheet")
    return browser.page.locator(".o_form_sheet_bg")


@scene
def closed_data(browser: Browser) -> Locator:
    browser.sign_in("admin")
    field = browser.first("ir.model.fields", [("model", "=", "product.template"), ("name", "=", "standard_price")])
    model = browser.first("ir.model", [("model", "=", "product.template")])
    browser.call("ai.closure", "create", {"model_id": model, "field_ids": [field]})
    browser.page.set_viewport_size({"width": 1280, "height": 300})
    browser.open("action-ai_skills.action_closures", ".o_data_row")
    return browser.page.locator(".o_action_manager")


def _say(browser: Browser, text: str) -> None:
    browser.page.locator(".o_ai_skills_input").fill(text)
    browser.page.locator(".o_ai_skills_send:enabled").click()
    browser.wait_for(".o_ai_skills_turn[data-state=done]")


def _open_panel(browser: Browser) -> Locator:
    browser.sign_in("accountant")
    browser.open("vendor-bills", ".o_list_view")
    browser.page.locator(".o_ai_skills_systray").click()
    browser.wait_for(".o_ai_skills_welcome")
    return browser.page.locator(".o_ai_skills_panel")


@scene
def chat_bills(browser: Browser) -> None:
    _open_panel(browser)
    pdfs = [("res_model", "=", "account.move"), ("mimetype", "=", "application/pdf")]
    files: list[FilePayload] = [
        {"name": file["name"], "mimeType": "application/pdf", "buffer": base64.b64decode(file["datas"])}
        for file in browser.call("ir.attachment", "search_read", pdfs, ["name", "datas"], limit=2)
    ]
    browser.page.locator(".o_ai_skills_file_input").set_input_files(files)
    _say(browser, "book these")


@scene
def chat_memory(browser: Browser) -> Locator:
    browser.page.set_viewport_size({"width": 1280, "height": 480})
    panel = _open_panel(browser)
    _say(browser, "Remember that Tisza Paper bills us quarterly.")
    return panel


@scene
def chat_widget(browser: Browser) -> None:
    browser.sign_in("accountant")
    browser.open("ai-chat", ".o_ai_skills_welcome")
    _say(browser, "payables by due date")
    browser.wait_for(".o_ai_skills_widget")


def _publish_plan(browser: Browser, question: str, tool: str, arguments: dict, answer: str) -> None:
    """The demo has no model, so a plan answers this question."""
    browser.sign_in("admin")
    step = {"name": "found", "tool": tool, "arguments": json.dumps(arguments)}
    values = {"name": question, "code": f"show_{tool}", "description": question, "trigger_keywords": question}
    values |= {"skill_type": "plan", "answer_template": answer}
    skill = browser.call("ai.skill", "create", {**values, "step_ids": [(0, 0, step)]})
    browser.call("ai.skill", "action_publish", [skill])


@scene
def chat_export(browser: Browser) -> Locator:
    answer = "The file has what you owe each vendor, in {{ found.currency }}, by days overdue."
    _publish_plan(browser, "Aged payables", "aged_balances", {"kind": "payable", "format": "xlsx"}, answer)
    _module, right = browser.call("ir.model.data", "check_object_reference", "base", "group_allow_export")
    browser.call("res.groups", "write", [right], {"user_ids": [(4, _accountant(browser))]})
    browser.page.set_viewport_size({"width": 1280, "height": 520})
    panel = _open_panel(browser)
    _say(browser, "Aged payables in Excel, please")
    return panel


def _accountant(browser: Browser) -> int:
    return browser.first("res.users", [("login", "=", "accountant")])


def _add_document(browser: Browser, name: str, *pages: str, group_ids: Sequence[int] = ()) -> int:
    browser.page.set_content("".join(f'<p style="break-after: page">{page}</p>' for page in pages))
    file = {"datas": base64.b64encode(browser.page.pdf()).decode(), "file_name": f"{name}.pdf"}
    return int(browser.call("ai.document", "create", {"name": name, "group_ids": list(group_ids), **file}))


@scene
def company_documents(browser: Browser) -> None:
    browser.sign_in("admin")
    _module, admins = browser.call("ir.model.data", "check_object_reference", "ai_skills", "group_ai_admin")
    _add_document(browser, "Accounting policy", "Assets under 200,000 Ft are written off at once.")
    _add_document(browser, "Office lease", "The deposit is three months of rent.")
    _add_document(browser, "Provider contract", "The notice period is thirty days.", group_ids=[admins])
    browser.page.set_viewport_size({"width": 1280, "height": 300})
    browser.open("ai-documents", ".o_data_row")


@scene
def chat_document(browser: Browser) -> Locator:
    answer = "{{ found.0.text }}"
    _publish_plan(browser, "Hotel night", "search_documents", {"query": "hotel night"}, answer)
    _add_document(browser, "Travel policy", "Take the train where you can.", "A hotel may cost 120 euros a night.")
    browser.page.set_viewport_size({"width": 1280, "height": 480})
    panel = _open_panel(browser)
    _say(browser, "What may a hotel night cost?")
    return panel


def _open_request(browser: Browser, tool: str, **arguments: object) -> Locator:
    request = browser.call("ai.assistant", "call_tool", tool, arguments)["approval_id"]
    browser.open(f"ai-approvals/{request}", "button[name=action_approve]")
    return browser.page.locator(".o_form_sheet_bg")


@scene
def email_request(browser: Browser) -> Locator:
    browser.sign_in("admin")
    posted = [("move_type", "=", "in_invoice"), ("state", "=", "posted")]
    (bill,) = browser.call("account.move", "search_read", posted, ["partner_id", "ref"], limit=1)
    browser.call("res.partner", "write", bill["partner_id"][:1], {"email": "billing@example.com"})
    browser.sign_in("accountant")
    body = f"Dear Sir or Madam,\n\nPlease send us a copy of your invoice {bill['ref']}."
    return _open_request(browser, "post_message", model="account.move", id=bill["id"], body=body, kind="email")


@scene
def batch_request(browser: Browser) -> Locator:
    browser.sign_in("accountant")
    bills = browser.call("account.move", "search", [("ai_skills_status", "=", "ready")], limit=3)
    values = {"invoice_payment_term_id": browser.first("account.payment.term", [("name", "=", "30 Days")])}
    return _open_request(browser, "update_records", model="account.move", ids=bills, values=values)


@scene
def skills(browser: Browser) -> None:
    browser.sign_in("admin")
    browser.page.set_viewport_size({"width": 1280, "height": 480})
    browser.open("ai-skills", ".o_data_row")


@scene
def split_bill(browser: Browser) -> None:
    browser.sign_in("accountant")
    heads = [
        f"<h1>Invoice</h1><p>Invoice number: A-{number}<p>Invoice date: 16 March 2026" for number in (551, 552, 553)
    ]
    pages = [heads[0], "Continued", heads[1], heads[2], "Continued"]
    browser.page.set_content("".join(f'<div style="break-after: page">{page}</div>' for page in pages))
    file = {
        "name": "March invoices.pdf",
        "datas": base64.b64encode(browser.page.pdf()).decode(),
        "res_model": "account.move",
    }
    bill = browser.call("account.move", "create", {"move_type": "in_invoice"})
    browser.call("ir.attachment", "create", {**file, "res_id": bill})
    browser.call("account.move", "ai_complete_bills", [bill])
    browser.open(f"vendor-bills/{bill}", ".o_form_statusbar")
    browser.page.locator(".o_form_statusbar").get_by_role("button", name="Review", exact=True).click()
    browser.page.locator("button[name=cut].btn-primary").first.evaluate("cut => cut.scrollIntoView({block: 'center'})")
    browser.wait_for(".o_ai_skills_page img")
    browser.call("account.move", "unlink", [bill])


@scene
def new_vendors(browser: Browser) -> None:
    browser.sign_in("accountant")
    browser.page.set_viewport_size({"width": 1280, "height": 420})
    browser.open("new-vendors", ".o_ai_skills_table .o_data_row")


@scene
def accounts_and_taxes(browser: Browser) -> None:
    new_vendors(browser)
    browser.page.locator("button[name=action_add]").click()
    browser.wait_for("button[name=action_fill]")
    browser.page.locator(".o_notification_close").click()
    browser.wait_for("body:not(:has(.o_notification))")


@scene
def review_screen(browser: Browser) -> None:
    with _edited_bill(browser):
        browser.open("review-bills", ".o_ai_skills_page img")


@scene
def month_end_close(browser: Browser) -> None:
    browser.sign_in("accountant")
    end = date.today().replace(day=1) - timedelta(1)
    cleaner, licensor = browser.call("res.partner", "create", [{"name": "Tiszta Iroda Bt."}, {"name": "Kódfa Kft."}])
    year = {"ai_skills_period_start": str(end.replace(day=1)), "ai_skills_period_end": f"{end.year + 1}-{end:%m}-01"}
    bills: list[tuple[int, date, dict]] = [
        (cleaner, end.replace(day=15) - timedelta(30 * ago), {"price_unit": 85_000}) for ago in (1, 2, 3)
    ]
    for vendor, day, line in [*bills, (licensor, end, {"price_unit": 1_200_000, **year})]:
        header = {"move_type": "in_invoice", "partner_id": vendor, "invoice_date": str(day), "date": str(day)}
        values = {**header, "ref": f"{day:%Y/%m}", "invoice_line_ids": [[0, 0, {"name": "Service", **line}]]}
        browser.call("account.move", "action_post", [browser.call("account.move", "create", values)])
    browser.page.set_viewport_size({"width": 1280, "height": 1100})
    close = browser.call("ai.month.close", "create", {"month": f"{end:%Y-%m}"})
    browser.open(f"month-end-close/{close}", ".o_ai_skills_finding")


@scene
def bank_import(browser: Browser) -> None:
    browser.sign_in("accountant")
    browser.open("ai-bank-transactions", ".o_data_row")
    browser.page.get_by_role("button", name="Import Statement").click()
    browser.page.locator(".modal button[name=action_choose_file]").click()
    browser.wait_for(".o_import_action")
    rows = [
        "Számlakivonat",
        "Könyvelés dátuma;Értéknap;Partner neve;Közlemény;Terhelés;Jóváírás;Egyenleg",
        "2026.03.02.;2026.03.02.;Kovász Pékség Bt.;INV/2026/00041, 42;;101 600,00;1 351 600,00",
        "2026.03.04.;2026.03.03.;;Vásárlás TANKPONT 0412;23 456,00;;1 328 144,00",
    ]
    file: FilePayload = {"name": "kivonat.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode("cp1250")}
    browser.page.mouse.move(0, 0)
    browser.page.locator(".o_control_panel input[type=file]").first.set_input_files(file)
    browser.wait_for(".o_import_data_content:has-text('Money Out')")


@scene
def bank_choice(browser: Browser) -> Locator:
    browser.sign_in("accountant")
    browser.open("ai-bank-transactions", ".o_data_row")
    browser.page.locator(".o_data_row:has-text('köszönjük') button:has-text('Match')").click()
    browser.wait_for(".modal button[name=action_propose]")
    return browser.page.locator(".modal-content")


@scene
def reminder(browser: Browser) -> Locator:
    browser.sign_in("accountant")
    customer = {"partner_id": browser.first("res.partner", [("name", "like", "Tinta")])}
    request = browser.call("ai.assistant", "call_tool", "send_payment_reminder", customer)["approval_id"]
    browser.open(f"ai-approvals/{request}", "button[name=action_approve]")
    return browser.page.locator(".o_form_sheet_bg")


@scene
def reminder_levels(browser: Browser) -> None:
    browser.sign_in("admin")
    browser.page.set_viewport_size({"width": 1280, "height": 300})
    browser.open("ai-reminder-levels", ".o_data_row")


@scene
def order_match(browser: Browser) -> None:
    """The stationer bills more paper than came, and at a higher price."""
    browser.sign_in("admin")
    bill = browser.first("account.move", [("ref", "=", "PH-0103")])
    vendor = browser.first("res.partner", [("invoice_ids", "in", bill)])
    lines = []
    for name, ordered, received, price in (("Másolópapír A4", 30, 15, 1750), ("Számviteli szakkönyv", 2, 2, 9400)):
        product = browser.call("product.product", "create", {"name": name, "purchase_method": "receive"})
        values = {"product_id": product, "product_qty": ordered, "qty_received": received, "price_unit": price}
        lines.append([0, 0, values])
    order = browser.call("purchase.order", "create", {"partner_id": vendor, "order_line": lines})
    browser.call("purchase.order", "button_confirm", [order])
    browser.sign_in("accountant")
    browser.call("account.move", "action_ai_skills_undo", [bill])
    browser.call("account.move", "ai_complete_bills", [bill])
    browser.open(f"vendor-bills/{bill}", ".o_ai_skills_alert")
    browser.page.locator(".o_form_statusbar").get_by_role("button", name="Review", exact=True).click()
    browser.wait_for(".o_ai_skills_page img")
    browser.page.locator(".o_ai_skills_orders").scroll_into_view_if_needed()


@scene
def skill_tests(browser: Browser) -> Locator:
    """A plan, since the demo has no model. Its draft has lost a condition."""

    def search(*domain: list) -> str:
        return json.dumps({"model": "account.move", "domain": domain})

    def test(name: str, **call: str) -> list:
        return [0, 0, {"name": name, "kind": "inputs", "call_ids": [[0, 0, call]]}]

    browser.sign_in("admin")
    bills, posted = ["move_type", "=", "in_invoice"], ["state", "=", "posted"]
    values = {
        "name": "Posted vendor bills",
        "code": "posted_vendor_bills",
        "skill_type": "plan",
        "step_ids": [[0, 0, {"name": "bills", "tool": "search_records", "arguments": search(bills, posted)}]],
        "test_ids": [
            test("Lists vendor bills", tool="search_records", arguments=search(bills)),
            test("Leaves out drafts", tool="search_records", arguments=search(posted)),
            test("Changes no bill", tool="update_record", rule="forbidden"),
        ],
    }
    skill = browser.call("ai.skill", "create", values)
    browser.call("ai.skill", "action_publish", [skill])
    step = browser.first("ai.skill.step", [("skill_id", "=", skill)])
    browser.call("ai.skill", "write", [skill], {"step_ids": [[1, step, {"arguments": search(bills)}]]})
    browser.open(f"ai-skills/{skill}", "button[name=action_publish]")
    browser.page.locator("button[name=action_publish]").click()
    browser.page.locator(".modal button[name=action_run]").click()
    browser.wait_for(".modal:not(:has(.fa-spin)) .o_ai_skills_worse")
    return browser.page.locator(".modal-content")
