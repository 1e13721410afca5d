from urllib.parse import urlsplit

from odoo import http
from odoo.http import request

from ..lib import mcp
from ..lib.rate import RateLimit
from ..models.features.mcp.res_config_settings import DEFAULT_RATE

FAILED_SIGN_INS_A_MINUTE = 20
NO_VALID_KEY = (
    "Give a valid Odoo API key as a bearer token. If yours worked before, it has probably expired: "
    "Odoo's keys last one day unless a longer duration is chosen when they are made."
)
_rates = RateLimit()


class Mcp(http.Controller):
    @http.route(
        "/ai_skills/mcp", type="http", auth="public", csrf=False, save_session=False, max_content_length=mcp.MAX_BYTES
    )
    def serve(self, **_ignored: object) -> http.Response:
        """The API key is the caller's only right. A session cookie counts for nothing."""
        setting, received = request.env["ir.config_parameter"].sudo().get_param, request.httprequest
        if not setting("ai_skills.mcp_enabled"):
            return _refusal(404, "An administrator has not turned the MCP server on.")
        origin, own = received.headers.get("Origin"), urlsplit(setting("web.base.url") or "")
        if origin is not None and origin.lower() != f"{own.scheme}://{own.netloc}".lower():
            return _refusal(403, "Pages of this origin may not call this server.")
        if received.method != "POST":
            return _refusal(405, "This server offers no stream and keeps no session.", {"Allow": "POST"})
        user_id = _user_of_key(received.headers.get("Authorization", ""))
        allowed = int(setting("ai_skills.mcp_rate") or DEFAULT_RATE) if user_id else FAILED_SIGN_INS_A_MINUTE
        # Requests that run nothing leave no record, so each process counts those by itself.
        is_admitted = _rates.admits((request.db, user_id or received.remote_addr), allowed)
        if not is_admitted or (user_id and request.env["ai.run"]._mcp_calls_in_a_minute(user_id) >= allowed):
            return _refusal(429, "Too many requests.", {"Retry-After": "60"})
        if not user_id:
            return _refusal(401, NO_VALID_KEY, {"WWW-Authenticate": "Bearer"})
        request.update_env(user=user_id, context={})
        if not request.env.user.has_group("ai_skills.group_ai_user"):
            return _refusal(403, "This key's user lacks the AI: User right.")
        if received.mimetype != "application/json":
            return _refusal(415, "The content type must be application/json.")
        status, body = request.env["ai.mcp"]._respond(received.get_data(), received.headers)
        return request.make_json_response(body, status=status) if body else request.make_response("", status=status)


def _user_of_key(authorization: str) -> int | None:
    scheme, _space, key = authorization.partition(" ")
    if scheme.lower() != "bearer" or not key.strip().isalnum():
        return None
    return request.env["res.users.apikeys"].sudo()._check_credentials(scope="rpc", key=key.strip())


def _refusal(status: int, message: str, headers: dict[str, str] | None = None) -> http.Response:
    return request.make_json_response(mcp.RpcError(mcp.INVALID_REQUEST, message).as_response(), headers, status=status)
