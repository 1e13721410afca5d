"""For scheduled agents: which bills are worth a try, and when another."""

from datetime import timedelta
from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL

from .... import compat
from .documents import files_query
from .doubles import number_key
from .history import MAX_BILLS
from .nav import synced_domain
from .verdict import BILL_TYPES

# NAV has an invoice within days, but its import may be run only now and then.
LATE_TWIN_DAYS = 120


def asks_for_true(operator: str, value: Any) -> bool:
    """Whether a search on a Boolean field wants the records for which it is set."""
    is_true = any(value) if operator in ("in", "not in") else bool(value)
    return is_true == (operator in ("=", "in"))


def ids_to_complete(env: api.Environment) -> list[int]:
    """Empty drafts with a document, untouched e-invoices, and filled bills whose NAV twin may have come."""
    env.flush_all()
    query = SQL(
        """SELECT bill.id FROM account_move bill LEFT JOIN ai_bill_review review ON review.move_id = bill.id
            WHERE bill.move_type IN ('in_invoice', 'in_refund') AND bill.state = 'draft' AND bill.auto_post = 'no'
              AND review.outcome IS DISTINCT FROM 'undone' AND EXISTS (%(files)s)
              AND NOT EXISTS (
                  SELECT FROM account_move_line line WHERE line.move_id = bill.id AND line.display_type = 'product'
                     AND (line.price_unit != 0 OR line.name != '' OR line.product_id IS NOT NULL)
                     AND (line.is_imported IS NOT TRUE OR bill.is_manually_modified))
           UNION
           SELECT bill.id FROM ai_bill_review review JOIN account_move bill ON bill.id = review.move_id
            WHERE review.outcome = 'filled' AND review.is_hungarian AND bill.state != 'cancel'
              AND (bill.state = 'draft' OR (review.write_date > %(since)s AND review.blocker IS NULL))
              AND EXISTS (
                  SELECT FROM account_move other
                    JOIN res_partner theirs ON theirs.id = other.commercial_partner_id
                    JOIN res_partner ours ON ours.id = bill.commercial_partner_id
                   WHERE other.move_type IN ('in_invoice', 'in_refund') AND %(other_key)s = %(own_key)s
                     AND other.id != bill.id AND other.state != 'cancel' AND other.amount_total != 0
                     AND NOT EXISTS (SELECT FROM ai_bill_review WHERE move_id = other.id AND outcome = 'duplicate')
                     AND (ours.id = theirs.id OR other.amount_total = bill.amount_total
                          OR ARRAY[ours.ai_skills_tax_key, ours.ai_skills_group_key]
                             && ARRAY[theirs.ai_skills_tax_key, theirs.ai_skills_group_key]))""",
        files=files_query(SQL("bill.id")),
        since=fields.Datetime.now() - timedelta(days=LATE_TWIN_DAYS),
        other_key=number_key(SQL("other.ref")),
        own_key=number_key(SQL("bill.ref")),
    )
    return list({*(row[0] for row in env.execute_query(query)), *_untouched_synced(env["account.move"].sudo()).ids})


def _untouched_synced(moves: models.Model) -> models.Model:
    drafts = [("move_type", "in", BILL_TYPES), ("state", "=", "draft"), ("auto_post", "=", "no")]
    unread = [("ai_skills_review_ids", "not any", [("outcome", "in", ("filled", "merged", "undone"))])]
    return moves.search([*drafts, ("is_manually_modified", "=", False), *unread, *synced_domain(moves)], order="id")


def retry_keys(bills: models.Model) -> dict[int, str]:
    """Each changes when its bill does, or anything that could have made it wait. Take it after the bill's run."""
    env = bills.env
    env.flush_all()
    query = SQL(
        """SELECT bill.id, md5(concat_ws('|',
               ROW(bill.state, bill.move_type, bill.partner_id, bill.ref, bill.invoice_date, bill.currency_id,
                   bill.amount_total, bill.auto_post, bill.fiscal_position_id, bill.reversed_entry_id,
                   review.chosen_lines, review.chosen_vendor_id,
                       own.name, own.vat, own.ai_skills_group_key),
               (SELECT count(*) FROM res_currency WHERE active),
               CASE review.blocker WHEN 'order' THEN %(orders)s WHEN 'document' THEN company.write_date::text
                    WHEN 'coding' THEN ROW(ARRAY(SELECT id FROM account_tax WHERE active IS NOT TRUE ORDER BY id),
                                           ARRAY(%(retired_accounts)s))::text END,
               ARRAY(SELECT checksum FROM ir_attachment WHERE id = ANY(ARRAY(%(files)s)) ORDER BY id),
               ARRAY(SELECT ROW(other.id, other.state, other.ref, other.amount_total, other.commercial_partner_id)
                       FROM account_move other
                      WHERE other.move_type IN ('in_invoice', 'in_refund') AND other.id != bill.id
                        AND %(other_key)s = %(own_key)s ORDER BY other.id),
               ARRAY(SELECT ROW(other.id, other.state, other.ref, other.invoice_date, other.amount_total)
                       FROM ai_bill_review_other_rel link JOIN account_move other ON other.id = link.account_move_id
                      WHERE link.ai_bill_review_id = review.id ORDER BY other.id),
               ARRAY(SELECT ROW(vendor.id, vendor.active, vendor.name, vendor.vat, vendor.write_date,
                                ARRAY(SELECT ROW(ai_skills_key, active, allow_out_payment) FROM res_partner_bank
                                       WHERE partner_id = vendor.id ORDER BY id),
                                -- A draft from NAV may be the witness of a page that could not be read.
                                NULLIF((SELECT count(*) FROM account_move
                                         WHERE commercial_partner_id = vendor.id AND state = 'draft'
                                           AND move_type IN ('in_invoice', 'in_refund') AND amount_total != 0
                                           AND review.blocker IN ('document', 'vendor')), 0),
                                ARRAY(SELECT ROW(id, write_date, ai_skills_no_history) FROM account_move
                                       WHERE commercial_partner_id = vendor.id AND move_type = 'in_invoice'
                                         AND state = 'posted' AND review.blocker IN ('coding', 'document', 'other')
                                       ORDER BY invoice_date DESC, id DESC LIMIT %(most_bills)s))
                       FROM res_partner vendor
                      WHERE vendor.id = ANY(ARRAY[review.vendor_id, bill.commercial_partner_id] || ARRAY(
                                SELECT partner_id FROM res_partner_bank WHERE ai_skills_key = ANY(clue.keys)))
                         OR vendor.ai_skills_tax_key = ANY(clue.keys) OR vendor.ai_skills_name_key = ANY(clue.keys)
                         OR vendor.ai_skills_group_key = ANY(clue.keys)
                      ORDER BY vendor.id)))
             FROM account_move bill
             JOIN res_company company ON company.id = bill.company_id
             JOIN res_partner own ON own.id = company.partner_id
             LEFT JOIN ai_bill_review review ON review.move_id = bill.id
            CROSS JOIN LATERAL (
                  SELECT ARRAY(SELECT jsonb_array_elements_text(review.clues))::varchar[] AS keys) clue
            WHERE bill.id = ANY(%(ids)s)""",
        files=files_query(SQL("bill.id")),
        other_key=number_key(SQL("other.ref")),
        own_key=number_key(SQL("COALESCE(review.number, bill.ref)")),
        orders=_cited_orders(env),
        retired_accounts=SQL(
            "SELECT id FROM account_account WHERE COALESCE(%s, FALSE) != %s ORDER BY id",
            SQL.identifier(compat.USABLE_ACCOUNT[0]),
            compat.USABLE_ACCOUNT[2],
        ),
        most_bills=MAX_BILLS,
        ids=bills.ids,
    )
    return {**dict.fromkeys(bills.ids, ""), **dict(env.execute_query(query))}


def _cited_orders(env: api.Environment) -> SQL:
    """The state of the purchase orders that a review's reason names."""
    if "purchase.order" not in env:
        return SQL("NULL")
    return SQL(
        """ARRAY(SELECT ROW(id, invoice_status) FROM purchase_order
                  WHERE state IN ('purchase', 'done') AND strpos(review.reason_words::text, name) > 0
                  ORDER BY id)::text"""
    )
