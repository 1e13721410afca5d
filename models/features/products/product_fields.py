"""The fields of a product that depend on the country, as far as this database has them."""

from dataclasses import dataclass
from typing import Any, Literal

from odoo import api, models

from .... import compat
from ...core.records.access_scope import AccessScope

TAXES = ("taxes_id", "supplier_taxes_id")
# With the key under which Odoo gives the account that applies, from the product or else its category.
ACCOUNTS = {"property_account_income_id": "income", "property_account_expense_id": "expense"}
# Other addons bring these. A code means nothing without its type, so the two go together.
CODES = (("l10n_hu_product_code_type", "l10n_hu_product_code"), ("hs_code",), ("intrastat_code_id",))
SELLING, BUYING = ("taxes_id", "property_account_income_id"), ("supplier_taxes_id", "property_account_expense_id")


@dataclass(frozen=True)
class FieldGroup:
    """One or two fields that are filled together."""

    names: tuple[str, ...]
    kind: Literal["tax", "account", "code"]

    def label(self, product: models.Model) -> str:
        return " / ".join(product._fields[name]._description_string(product.env) for name in self.names)

    def applies_to(self, product: models.Model) -> bool:
        name = self.names[0]
        return product.sale_ok if name in SELLING else product.purchase_ok if name in BUYING else True

    def own_values(self, product: models.Model) -> tuple[Any, ...]:
        if self.kind == "tax":
            # A shared product has each company's taxes.
            return (product[self.names[0]]._filter_taxes_by_company(product.env.company),)
        return tuple(product[name] for name in self.names)

    def values(self, product: models.Model) -> tuple[Any, ...]:
        if self.kind == "account":
            return (product._get_product_accounts()[ACCOUNTS[self.names[0]]],)
        return self.own_values(product)

    def may_copy(self, values: tuple[Any, ...]) -> bool:
        return all(values) and (self.kind != "account" or bool(values[0].filtered_domain([compat.USABLE_ACCOUNT])))

    def in_words(self, product: models.Model, values: tuple[Any, ...]) -> str:
        shown = []
        for name, value in zip(self.names, values, strict=True):
            if isinstance(value, models.BaseModel):
                shown += value.mapped("display_name")
            elif value:
                shown.append(str(product._fields[name].convert_to_export(value, product)))
        return ", ".join(shown)


def field_groups(env: api.Environment) -> list[FieldGroup]:
    fields, scope = env["product.template"]._fields, AccessScope(env, "read")
    own_prefix = f"l10n_{(env.company.account_fiscal_country_id.code or '').lower()}_"
    listed = {name for names in CODES for name in names}
    local = [
        (name,)
        for name, field in fields.items()
        if name.startswith(own_prefix) and name not in listed and field.store and not field.readonly
        if field.type in ("char", "selection", "many2one")
    ]
    codes = [names for names in CODES if names[0].startswith(own_prefix) or not names[0].startswith("l10n_")]
    possible = [
        *(FieldGroup((name,), "tax") for name in TAXES),
        *(FieldGroup((name,), "account") for name in ACCOUNTS),
        *(FieldGroup(names, "code") for names in (*codes, *local)),
    ]
    return [one for one in possible if all(name in fields and scope.has_field(fields[name]) for name in one.names)]
