"""Receiving goods, with or without Inventory."""

from odoo import models


def receive(quantities: dict[models.Model, float]) -> None:
    """For each order line, so much more arrives. A negative quantity goes back to the vendor."""
    for line, quantity in quantities.items():
        if line.qty_received_method == "manual":
            line.qty_received += quantity
        elif quantity > 0:
            _finish(line.move_ids.filtered(lambda move: move.state not in ("done", "cancel"))[:1], quantity)
        else:
            came = line.move_ids.filtered(lambda move: move.state == "done")[0]
            places = {"location_id": came.location_dest_id.id, "location_dest_id": came.location_id.id}
            values = {"origin_returned_move_id": came.id, "to_refund": True, "picking_id": False, **places}
            back = came.copy({**values, "product_uom_qty": -quantity, "purchase_line_id": line.id})
            _finish(back._action_confirm(), -quantity)


def _finish(move: models.Model, quantity: float) -> None:
    move.write({"quantity": quantity, "picked": True})
    move._action_done()
