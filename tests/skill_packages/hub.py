"""skills.sh, its audits, GitHub and a web site on one loopback server, with the replies that they document."""

import hashlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

from .common import skill_files, skill_md

REPOSITORY = "acme/skills"
SEARCH_HIT = {"skillId": "mileage-claims", "name": "Mileage claims", "installs": 1200, "source": REPOSITORY}


class Hub(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.bases = {name: f"{self.url}/{name}" for name in ("directory", "audits", "github_api", "github_files")}
        self.refs, self.commits, self.requests = {}, {}, []
        # By the start of a path: a status, a body and headers that take the place of the usual reply.
        self.replies = {}
        self.calls_left, self.is_truncated, self.more_entries = 60, False, []
        self.risks = {"mileage-claims": {"scanner": "safe", "reviewer": "low"}}
        self.push({**skill_files("skills/mileage/"), "skills/other/SKILL.md": skill_md("other"), "README.md": b"Hi"})

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_details):
        self.shutdown()
        self.server_close()

    def connect(self, env):
        parameters = {f"library_{name}": base for name, base in self.bases.items()} | {"private_hosts": "127.0.0.1"}
        for name, value in parameters.items():
            env["ir.config_parameter"].sudo().set_param(f"ai_skills.{name}", value)

    def push(self, files, ref="HEAD"):
        commit = self.refs[ref] = f"{len(self.commits) + 1:040x}"
        self.commits[commit] = files
        return commit

    def reply(self, path, query):
        self.requests.append(path)
        if given := next((reply for start, reply in self.replies.items() if path.startswith(start)), None):
            return given
        if path == "/directory/api/search":
            elsewhere = {"skillId": "docs", "name": "docs", "installs": 1, "source": "example.com"}
            return 200, {"skills": [SEARCH_HIT, elsewhere] if query["q"][0] in "mileage claims" else []}, {}
        if path == "/audits/audit" and query["source"] == [REPOSITORY]:
            names = self.risks.keys() & set(query["skills"][0].split(","))
            rest = {"alerts": 0, "score": 90, "analyzedAt": "2026-03-01T10:00:00Z"}
            return 200, {name: {by: {"risk": it, **rest} for by, it in self.risks[name].items()} for name in names}, {}
        if path.startswith(start := f"/github_files/{REPOSITORY}/"):
            commit, _slash, name = path.removeprefix(start).partition("/")
            return 200, self.commits[commit][name], {}
        if path.startswith(start := f"/github_api/repos/{REPOSITORY}/"):
            return self._api(path.removeprefix(start))
        return 404, {"message": "Not Found"}, {}

    def _api(self, path):
        if not self.calls_left:
            headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 1190)}
            return 403, {"message": "API rate limit exceeded"}, headers
        self.calls_left -= 1
        if path.startswith("commits/"):
            commit = {**self.refs, **{commit: commit for commit in self.commits}}.get(path.removeprefix("commits/"))
            return (200, commit.encode(), {}) if commit else (422, {"message": "No commit found for SHA"}, {})
        files = self.commits[path.removeprefix("git/trees/")]
        tree = [
            {"path": name, "mode": "100644", "type": "blob", "size": len(data), "sha": _blob(data)}
            for name, data in files.items()
        ]
        folder = {"path": "skills", "mode": "040000", "type": "tree", "sha": "0" * 40}
        return 200, {"tree": [folder, *tree, *self.more_entries], "truncated": self.is_truncated}, {}


def _blob(data):
    return hashlib.sha1(f"blob {len(data)}\0".encode() + data, usedforsecurity=False).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        status, body, headers = self.server.reply(unquote(parts.path), parse_qs(parts.query))
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_arguments):
        pass
