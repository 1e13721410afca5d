from werkzeug.wrappers import Response

from odoo import http
from odoo.http import request

from ..models.features.widgets import frame


class Widgets(http.Controller):
    @http.route("/ai_skills/widget/<int(max=2147483647):widget_id>", type="http", auth="user", methods=["GET"])
    def widget(self, widget_id: int, **_query: object) -> Response:
        widget = request.env["ai.widget"]._owned(widget_id)
        if not widget:
            raise request.not_found()
        page = widget._page_for(request.httprequest.user_agent.string)
        return request.make_response(page, list(frame.HEADERS.items()))
