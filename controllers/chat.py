from werkzeug.wrappers import Response

from odoo import http
from odoo.exceptions import UserError
from odoo.http import request

from ..models.core.chat.ai_turn_display import shown_file
from ..models.core.chat.limits import MAX_BYTES


class Chat(http.Controller):
    @http.route(
        "/ai_skills/chat/<int:conversation_id>/upload",
        type="http",
        auth="user",
        methods=["POST"],
        max_content_length=2 * MAX_BYTES,
    )
    def upload(self, conversation_id: int, **_form: object) -> Response:
        conversation, file = request.env["ai.conversation"].browse(conversation_id), request.httprequest.files["file"]
        try:
            stored = conversation._add_file(file.filename or "", file.read(MAX_BYTES + 1))
        except UserError as error:
            return request.make_json_response({"error": error.args[0]}, status=400)
        return request.make_json_response(shown_file(stored))
