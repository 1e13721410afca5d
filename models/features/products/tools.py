"""The product localisation playbook's tools."""

from typing import Annotated, Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.records.access_scope import AccessScope
from ...runs.preview import Preview
from .product_check import ProductCheck

ProductId = Annotated[Id, "The id of the product (product.template, not product.product)."]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Checking the product"))
    def _check_product_localisation(self, product_id: ProductId) -> dict[str, Any]:
        """Show a product's taxes, accounts, tariff codes and translations, and what similar products suggest."""
        return self._product_check(product_id).report()

    @tool("write", label=_lt("Filling in the product"))
    def _fill_product_localisation(self, product_id: ProductId) -> dict[str, Any]:
        """Fill a product's empty taxes, accounts and codes as check_product_localisation proposes."""
        return self._product_check(product_id).fill()

    def _fill_product_localisation_preview(self, product_id: int) -> Preview:
        return self._product_check(product_id).preview()

    def _product_check(self, product_id: int) -> ProductCheck:
        return ProductCheck(AccessScope(self.env, "read").records("product.template", [product_id]))
