import socket
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from ...models.core.chat.channel import Listener
from ..chat.common import new_conversation, say
from ..common import call_tool, new_user
from ..providers.common import Turn, new_provider, start_model_server

PACKAGE = {
    "code": "mileage",
    "name": "Mileage <b>claim</b>",
    "description": "When someone asks what a trip pays.",
    "instructions": "Multiply by the rate.\n\nRound.  \n",
    "files": {"rates.md": "47 Ft a kilométer\r\n<img src=x>", "old.md": "Old", "total.py": "print(47 * 10)\n"},
}


class Chatting:
    @classmethod
    def set_up_chat(cls):
        cls.server = start_model_server(cls)
        new_provider(cls.env, cls.server)
        cls.user, cls.admin = new_user(cls.env, "anna"), new_user(cls.env, "bela", "ai_skills.group_ai_admin")

    def answer_with(self, user, tool, /, after=(), **arguments):
        """A new conversation in which the model makes this call, and its turn."""
        self.server.script(*(Turn(calls=[call]) for call in after), Turn(calls=[(tool, arguments)]), "Here it is.")
        chat = new_conversation(self.env, user)
        # In an HttpCase, the thread that streams the answer would wait for the test's cursor.
        with patch.object(Listener, "_send"):
            return chat, say(chat, "Please")

    def proposed(self, user=None, **changes):
        reply = call_tool(self.env, user or self.admin, "propose_skill", package={**PACKAGE, **changes})
        self.assertEqual(reply["status"], "ok", reply)
        return self.env["ai.skill.proposal"].with_user(self.admin).browse(reply["result"]["proposal_id"])

    def installed(self, **changes):
        proposal = self.proposed(**changes)
        proposal.action_install()
        return proposal.skill_id


@contextmanager
def listener():
    """A loopback port, and a list that gets an entry for each connection to it, even one that sends nothing."""
    connections = []

    def accept():
        with suppress(OSError):
            while True:
                connection, peer = server.accept()
                connections.append(peer)
                connection.close()

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=accept, daemon=True).start()
        yield server.getsockname()[1], connections
        server.shutdown(socket.SHUT_RDWR)


def probing_page(port):
    return Path(__file__).with_name("probe.html").read_text(encoding="utf-8").replace("PORT", str(port))
