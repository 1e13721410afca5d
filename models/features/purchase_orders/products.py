"""The account that Odoo gives a product on a bill."""

from functools import cached_property

from odoo import models


def is_valued(product: models.Model) -> bool:
    """Whether Inventory books its value. Its bill must then go to Odoo's account, whatever earlier bills did."""
    return "valuation" in product._fields and product.is_storable and product.valuation == "real_time"


class ProductAccounts:
    """Asks Odoo with a bill that is never saved, since Inventory and other addons each have a say."""

    def __init__(self, bill: models.Model, vendor: models.Model, position: models.Model) -> None:
        values = {"move_type": "in_invoice", "partner_id": vendor.id, "fiscal_position_id": position.id}
        self._values = {**values, "company_id": bill.company_id.id, "journal_id": bill.journal_id.id}
        self._env = bill.env

    def of(self, product: models.Model, order_line_id: int | None = None) -> models.Model:
        values = {"display_type": "product", "product_id": product.id, "purchase_line_id": order_line_id}
        return self._env["account.move.line"].new({**values, "move_id": self._bill}).account_id._origin

    @cached_property
    def _bill(self) -> models.Model:
        return self._env["account.move"].new(self._values)
