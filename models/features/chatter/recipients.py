"""Who gets an email that is sent from a record."""

from odoo import models


def own_contacts(record: models.Model) -> models.Model:
    return record if record._name == "res.partner" else record._mail_get_partners()[record.id]


def followers_of(record: models.Model) -> models.Model:
    """Those who get every email of the record."""
    emails = record.env.ref("mail.mt_comment")
    following = record.sudo().message_follower_ids.filtered(lambda follower: emails in follower.subtype_ids)
    return (following.partner_id.filtered("active") - record.env.user.partner_id).sorted("id")
