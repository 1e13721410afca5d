"""The Model Context Protocol over Streamable HTTP, for a server that keeps no session and answers in JSON.

It speaks the revision in which each request names its own version, and the earlier ones that begin with `initialize`.
"""

import base64
import json
from collections.abc import Callable, Mapping
from typing import Any

Json = dict[str, Any]
Handler = Callable[[Json], Json]

MAX_BYTES = 2 * 2**20
CURRENT = "2026-07-28"
# Newest first. The one before these needs batches, which later revisions dropped.
WITH_HANDSHAKE = ("2025-11-25", "2025-06-18")
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
HEADER_MISMATCH, UNSUPPORTED_VERSION = -32020, -32022
META = "io.modelcontextprotocol/"
CAPABILITIES: Json = {"tools": {}, "prompts": {}}


class RpcError(Exception):
    def __init__(self, code: int, message: str, status: int = 200, data: Json | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.error = {"code": code, "message": message, **({"data": data} if data else {})}

    def as_response(self, request_id: object = None) -> Json:
        """Unlike plain JSON-RPC, this protocol has no null id."""
        return {"jsonrpc": "2.0", **({} if request_id is None else {"id": request_id}), "error": self.error}


def respond(
    body: bytes, headers: Mapping[str, str], handlers: Mapping[str, Handler], server: Json, instructions: str
) -> tuple[int, Json | None]:
    """The HTTP status and body. The headers' names must not depend on case."""
    request_id = None
    try:
        message = _parsed(body)
        if "method" not in message or "id" not in message:
            return 202, None
        request_id, method, params = message["id"], message["method"], message.get("params", {})
        about = {"capabilities": CAPABILITIES, "instructions": instructions}
        if method == "initialize":
            wanted = params.get("protocolVersion")
            version = wanted if wanted in WITH_HANDSHAKE else WITH_HANDSHAKE[0]
            result = {"protocolVersion": version, "serverInfo": server, **about}
        elif _is_current(params, headers):
            _check_envelope(method, params, headers)
            discover = {"server/discover": lambda _params: {"supportedVersions": [CURRENT, *WITH_HANDSHAKE], **about}}
            result = _handle(method, params, {**handlers, **discover}, unknown_status=404)
            if method.endswith(("/list", "/discover")):
                # What a user may call can change at any time, and differs between users.
                result |= {"ttlMs": 0, "cacheScope": "private"}
            result |= {"resultType": "complete", "_meta": {f"{META}serverInfo": server}}
        else:
            result = _handle(method, params, {**handlers, "ping": lambda _params: {}}, unknown_status=200)
        return 200, {"jsonrpc": "2.0", "id": request_id, "result": result}
    except RpcError as error:
        return error.status, error.as_response(request_id)


def _parsed(body: bytes) -> Json:
    try:
        message = json.loads(body, parse_constant=int)
        # Half a surrogate pair could be neither stored nor quoted in the answer.
        json.dumps(message, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise RpcError(PARSE_ERROR, "The body is not JSON.", 400) from error
    is_valid = (
        isinstance(message, dict)
        and message.get("jsonrpc") == "2.0"
        and type(message.get("id", 0)) in (int, str)
        and isinstance(message.get("params", {}), dict)
        and (isinstance(message["method"], str) if "method" in message else bool({"result", "error"} & message.keys()))
    )
    if not is_valid:
        raise RpcError(INVALID_REQUEST, "The body must be one JSON-RPC 2.0 message.", 400)
    return dict(message)


def _is_current(params: Json, headers: Mapping[str, str]) -> bool:
    meta, version = params.get("_meta"), headers.get("mcp-protocol-version")
    if version == CURRENT or (isinstance(meta, dict) and f"{META}protocolVersion" in meta):
        return True
    if version and version not in WITH_HANDSHAKE:
        raise _unsupported(version)
    return False


def _check_envelope(method: str, params: Json, headers: Mapping[str, str]) -> None:
    meta = params.get("_meta")
    if not isinstance(meta, dict) or not {f"{META}protocolVersion", f"{META}clientCapabilities"} <= meta.keys():
        raise RpcError(
            INVALID_PARAMS, "params._meta must name the protocol version and the client's capabilities.", 400
        )
    version = meta[f"{META}protocolVersion"]
    # A proxy goes by the headers, so they must say what the body says.
    mirrored = {"mcp-protocol-version": version, "mcp-method": method}
    if method in ("tools/call", "prompts/get") and "name" in params:
        mirrored["mcp-name"] = params["name"]
    for header, value in mirrored.items():
        if not isinstance(value, str) or headers.get(header) not in (value, _encoded(value)):
            raise RpcError(HEADER_MISMATCH, f"The header {header} is missing, or differs from the body.", 400)
    if version != CURRENT:
        raise _unsupported(version)


def _encoded(value: str) -> str:
    return f"=?base64?{base64.b64encode(value.encode(errors='replace')).decode()}?="


def _unsupported(version: str) -> RpcError:
    data = {"supported": [CURRENT, *WITH_HANDSHAKE], "requested": version}
    return RpcError(UNSUPPORTED_VERSION, "Unsupported protocol version", 400, data)


def _handle(method: str, params: Json, handlers: Mapping[str, Handler], unknown_status: int) -> Json:
    if method not in handlers:
        raise RpcError(METHOD_NOT_FOUND, "Method not found", unknown_status)
    return handlers[method](params)
