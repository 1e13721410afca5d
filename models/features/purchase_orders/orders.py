"""Reading a vendor's orders and products for the matcher.

A vendor may have thousands of open lines, so PostgreSQL ranks them and only the likeliest come here.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from odoo import models
from odoo.tools import SQL, escape_psql

from .... import compat
from ....lib.coding.wording import split_code
from ....lib.orders.articles import code_keys
from ....lib.orders.references import SQL_KEY, cites, key_of, keys_in
from ....lib.orders.values import Article, Item, OrderLine
from ....lib.words import fold
from ...core.records.exchange_rates import latest_rate
from ..vendor_bills.lines import as_decimal

CONFIRMED = ("purchase", "done")
# For so long after its delivery, a line that is billed in full or cancelled is still looked at: it may be billed.
_RECENT = timedelta(days=366)
_MAX_LINES, _MAX_LINES_AN_ITEM, _MAX_LINES_A_PRODUCT = 100, 4, 12
_MAX_LEARNT = 2000


def contacts_of(vendor_id: int | SQL) -> SQL:
    """The vendor's own, and those of a second contact with its tax number."""
    return SQL(
        """SELECT contact.id FROM res_partner own
             JOIN res_partner same ON same.id = own.id OR same.ai_skills_tax_key = own.ai_skills_tax_key
             JOIN res_partner contact ON contact.commercial_partner_id = same.id
            WHERE own.id = %s""",
        vendor_id,
    )


def with_orders(vendors: models.Model) -> set[int]:
    """The ids of those that have any order, in one query."""
    vendors.env["purchase.order"].flush_model(["partner_id"])
    query = SQL("SELECT vendor FROM unnest(%s::int[]) vendor WHERE %s", vendors.ids, _has_orders(SQL("vendor")))
    return {vendor_id for (vendor_id,) in vendors.env.execute_query(query)}


def _has_orders(vendor_id: int | SQL) -> SQL:
    return SQL("EXISTS (SELECT FROM purchase_order WHERE partner_id = ANY(ARRAY(%s)))", contacts_of(vendor_id))


class VendorOrders:
    def __init__(self, vendor: models.Model, company: models.Model, items: Sequence[Item]) -> None:
        self.env, self.vendor, self.company, self.items = vendor.env, vendor, company, items
        self._unit_sizes: dict[int, dict[str, Decimal]] = {}

    @property
    def exist(self) -> bool:
        return self._first_look[0]

    @property
    def listed_products(self) -> list[int]:
        """Those that an item may name by a code, or as the vendor's price list does."""
        return self._first_look[1]

    @cached_property
    def _first_look(self) -> tuple[bool, list[int]]:
        """The only query for a vendor that has no orders and prints no known code."""
        for name in ("purchase.order", "product.supplierinfo", "product.product"):
            self.env[name].flush_model()
        words = {word.strip("[](),;:") for item in self.items for word in (item.code or "", *item.description.split())}
        query = SQL(
            """SELECT %(has_orders)s, ARRAY(
                   SELECT product.id FROM product_product product
                     JOIN product_template template ON template.id = product.product_tmpl_id
                    WHERE product.active AND template.purchase_ok
                      AND (template.company_id IS NULL OR template.company_id = ANY(%(companies)s))
                      AND product.id = ANY(ARRAY(
                          SELECT id FROM product_product
                           WHERE default_code = ANY(%(words)s::varchar[]) OR barcode = ANY(%(words)s::varchar[])
                           UNION
                          SELECT variant.id FROM product_supplierinfo listed
                            JOIN product_product variant ON variant.product_tmpl_id = listed.product_tmpl_id
                             AND variant.id = COALESCE(listed.product_id, variant.id)
                           WHERE listed.partner_id = ANY(ARRAY(%(contacts)s))
                             AND (%(listed_key)s = ANY(%(keys)s::text[])
                                  OR lower(listed.product_name) = ANY(%(names)s::text[])))))""",
            has_orders=_has_orders(self.vendor.id),
            companies=self.company.sudo().parent_ids.ids,
            words=sorted({spelling for word in words if word for spelling in (word, word.upper())}),
            contacts=contacts_of(self.vendor.id),
            listed_key=SQL(SQL_KEY, SQL("listed.product_code")),
            keys=sorted({key for item in self.items for key in code_keys(item)}),
            names=[item.description.strip().lower() for item in self.items],
        )
        has_orders, product_ids = self.env.execute_query(query)[0]
        return has_orders, product_ids

    def cited(self, text: str, labelled: Collection[str]) -> models.Model:
        """The orders, in any state, whose number or vendor reference the document prints."""
        orders = self.env["purchase.order"]
        orders.flush_model(["name", "partner_ref", "partner_id"])
        query = SQL(
            """WITH printed AS (SELECT unnest(%s::text[]))
               SELECT id, name, partner_ref FROM purchase_order
                WHERE partner_id = ANY(ARRAY(%s)) AND company_id = ANY(%s)
                  AND (%s IN (TABLE printed) OR %s IN (TABLE printed)) ORDER BY id""",
            sorted({*keys_in(text), *map(key_of, labelled)}),
            contacts_of(self.vendor.id),
            (self.env.companies | self.company).ids,
            SQL(SQL_KEY, SQL("name")),
            SQL(SQL_KEY, SQL("partner_ref")),
        )
        rows = self.env.execute_query(query) if text or labelled else []
        return orders.browse(row[0] for row in rows if any(cites(text, labelled, one or "") for one in row[1:]))

    def lines(
        self, cited: models.Model, currency: models.Model, day: date, ignoring: models.Model | None = None
    ) -> list[OrderLine]:
        """The likeliest for the items. The bill lines in `ignoring` don't count as billed.

        An order that is not confirmed has nothing to bill.
        """
        self.env["purchase.order.line"].check_access("read")
        ignoring = ignoring or self.env["account.move.line"]
        rows = self._ranked(cited, day, ignoring)
        articles = self.articles({row["product_id"] for row in rows}, learns=True)
        own: dict[int, float] = defaultdict(float)
        for line in ignoring.filtered("purchase_line_id"):
            own[line.purchase_line_id.id] += billed_quantity(line)
        rates = {
            one.id: latest_rate(one, currency, self.company, day)
            for one in currency.browse({row["currency_id"] for row in rows})
        }
        return [
            OrderLine(
                row["id"],
                row["order_name"],
                _as_ordered(articles[row["product_id"]], row["name"]),
                as_decimal(row["price"] * rates[row["currency_id"]]),
                as_decimal(row["product_qty"] * row["is_confirmed"]),
                as_decimal((row["qty_invoiced"] + row["qty_to_invoice"]) * row["is_confirmed"]),
                as_decimal(row["qty_invoiced"] - own[row["id"]]),
                tuple(as_decimal(quantity) for quantity in row["earlier"]),
                row["is_cited"],
                self.unit_sizes(row["unit_id"]),
            )
            for row in rows
        ]

    def _ranked(self, cited: models.Model, day: date, ignoring: models.Model) -> list[dict[str, Any]]:
        for name in ("purchase.order", "purchase.order.line", "account.move.line"):
            self.env[name].flush_model()
        query = SQL(
            """WITH scored AS (
                   SELECT line.id, line.product_id,
                          line.order_id = ANY(%(cited)s::int[]) AND purchase.state IN %(confirmed)s AS is_cited,
                          16 * (line.product_id = ANY(%(products)s::int[]))::int
                          + 16 * (lower(line.name) LIKE ANY(%(wordings)s::text[]))::int
                          + 4 * (round(line.price_unit) = ANY(%(prices)s::numeric[]))::int
                          + 4 * (COALESCE(NULLIF(abs(line.qty_to_invoice), 0), line.product_qty)
                                 = ANY(%(quantities)s::numeric[]))::int
                          + 4 * (line.qty_to_invoice != 0)::int
                          + 5 * (line.qty_invoiced < line.product_qty AND purchase.state IN %(confirmed)s)::int AS score
                     FROM purchase_order_line line JOIN purchase_order purchase ON purchase.id = line.order_id
                    WHERE purchase.partner_id = ANY(ARRAY(%(contacts)s)) AND purchase.company_id = %(company)s
                      AND line.product_id IS NOT NULL AND line.is_downpayment IS NOT TRUE
                      AND (line.date_planned > %(since)s OR line.order_id = ANY(%(included)s::int[])
                           OR (purchase.state IN %(confirmed)s
                               AND (line.qty_invoiced < line.product_qty OR line.qty_to_invoice != 0)))
               ), chosen AS (
                   SELECT id, is_cited
                     FROM (SELECT *, row_number() OVER (PARTITION BY product_id ORDER BY score DESC, id DESC) AS place
                             FROM scored) placed
                    WHERE is_cited OR place <= %(a_product)s
                    ORDER BY is_cited DESC, score DESC, id DESC
                    LIMIT %(most)s + (SELECT count(*) FROM scored WHERE is_cited))
               SELECT line.id, line.name, line.product_id, %(unit)s AS unit_id, line.product_qty, line.qty_invoiced,
                      line.qty_to_invoice, purchase.name AS order_name, purchase.currency_id, chosen.is_cited,
                      purchase.state IN %(confirmed)s AS is_confirmed,
                      COALESCE(line.price_subtotal / NULLIF(line.product_qty, 0), line.price_unit) AS price,
                      ARRAY(SELECT quantity::float FROM account_move_line
                             WHERE purchase_line_id = line.id AND parent_state != 'cancel'
                               AND id != ALL(%(ignoring)s::int[])) AS earlier
                 FROM chosen JOIN purchase_order_line line USING (id)
                 JOIN purchase_order purchase ON purchase.id = line.order_id ORDER BY line.id""",
            cited=cited.ids,
            included=(cited | ignoring.purchase_line_id.order_id).ids,
            products=[*self.listed_products, *(item.product for item in self.items if item.product)],
            wordings=[f"%{escape_psql(text)}%" for item in self.items if (text := item.description.strip().lower())],
            prices=[(item.price + Decimal("0.5")) // 1 for item in self.items],
            quantities=[abs(item.quantity) for item in self.items],
            contacts=contacts_of(self.vendor.id),
            company=self.company.id,
            confirmed=CONFIRMED,
            since=day - _RECENT,
            a_product=_MAX_LINES_A_PRODUCT,
            most=_MAX_LINES + _MAX_LINES_AN_ITEM * len(self.items),
            unit=SQL.identifier("line", compat.ORDER_LINE_UNIT),
            ignoring=ignoring.ids,
        )
        return self.env.execute_query_dict(query)

    def articles(self, product_ids: Collection[int], learns: bool = False) -> dict[int, Article]:
        """With `learns`, also under the wording of the vendor's posted lines that were linked to an order."""
        if not product_ids:
            return {}
        self.env["product.template"].flush_model(["name"])
        query = SQL(
            """SELECT product.id, product.default_code, product.barcode, listed.codes, listed.names,
                      -- Variants share their template's name.
                      CASE WHEN COALESCE(product.combination_indices, '') = '' THEN template.name END
                 FROM product_product product JOIN product_template template ON template.id = product.product_tmpl_id
                CROSS JOIN LATERAL (
                      SELECT array_agg(product_code) AS codes, array_agg(product_name) AS names
                        FROM product_supplierinfo
                       WHERE product_tmpl_id = template.id AND COALESCE(product_id, product.id) = product.id
                         AND partner_id = ANY(ARRAY(%s))) listed
                WHERE product.id = ANY(%s)""",
            contacts_of(self.vendor.id),
            list(product_ids),
        )
        learnt, articles = self._learnt(product_ids) if learns else {}, {}
        for product_id, reference, barcode, codes, listed_names, names in self.env.execute_query(query):
            labels = list(map(split_code, learnt.get(product_id, ())))
            articles[product_id] = Article(
                product_id,
                _distinct(*(listed_names or ()), *(names or {}).values(), *(name for _code, name in labels)),
                _distinct(barcode, *(codes or ()), *(code for code, _name in labels if code != reference)),
                _distinct(reference),
            )
        return articles

    def _learnt(self, product_ids: Collection[int]) -> dict[int, list[str]]:
        """Only a link that needed a person teaches anything."""
        query = SQL(
            """SELECT product_id, name FROM account_move_line
                WHERE partner_id = %s AND product_id = ANY(%s) AND purchase_line_id IS NOT NULL
                  AND parent_state = 'posted' AND ai_skills_order_match IN ('guess', 'person') AND name IS NOT NULL
                ORDER BY id DESC LIMIT %s""",
            self.vendor.id,
            list(product_ids),
            _MAX_LEARNT,
        )
        labels = defaultdict(list)
        for product_id, label in self.env.execute_query(query):
            labels[product_id].append(label)
        return labels

    def unit_sizes(self, unit_id: int) -> dict[str, Decimal]:
        """How many of this unit each unit that converts to it holds, by its name."""
        if unit_id not in self._unit_sizes:
            own = self._units.browse(unit_id)
            self._unit_sizes[unit_id] = {
                fold(unit.with_context(lang=lang).name): Decimal(f"{unit._compute_quantity(1, own, round=False):.12g}")
                for unit in self._units
                if compat.is_convertible(unit, own)
                for lang in {"en_US", self.env.lang or "en_US"}
            }
        return self._unit_sizes[unit_id]

    @cached_property
    def _units(self) -> models.Model:
        """Odoo ships most of them archived."""
        units = self.env["uom.uom"].with_context(active_test=False)
        return units.search([]) if any(item.unit for item in self.items) else units  # pylint: disable=no-search-all


def billed_quantity(line: models.Model) -> float:
    """What a bill's line adds to its order line's billed quantity."""
    unit = line.purchase_line_id[compat.ORDER_LINE_UNIT]
    quantity = line.product_uom_id._compute_quantity(line.quantity, unit, raise_if_failure=False)
    return -quantity if line.move_id.move_type == "in_refund" else quantity


def _as_ordered(article: Article, label: str) -> Article:
    """An order line starts with the product's code and name, and its buyer may have written more below."""
    code, text = split_code(label)
    names = _distinct(*article.names, text.partition("\n")[0], text)
    codes = article.own_codes if code in article.vendor_codes else _distinct(*article.own_codes, code)
    return Article(article.product, names, article.vendor_codes, codes)


def _distinct(*values: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))
