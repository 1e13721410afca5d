"""A mail server on loopback, which Odoo really talks SMTP to."""

import email
import email.policy
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer
from unittest.mock import patch

from odoo import modules


class MailServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Session)
        # Each email with the addresses that it was delivered to.
        self.received = []
        # These addresses get a 550.
        self.unknown = set()

    def to(self, address):
        return [message for recipients, message in self.received if address in recipients]


class _Session(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 localhost\r\n")
        recipients = []
        for line in self.rfile:
            verb, reply = line[:4].upper(), b"250 OK"
            if verb == b"MAIL":
                recipients = []
            elif verb == b"RCPT":
                address = line.decode().partition("<")[2].partition(">")[0]
                if address in self.server.unknown:
                    reply = b"550 5.1.1 No such user"
                else:
                    recipients.append(address)
            elif verb == b"DATA":
                self.wfile.write(b"354 Go on\r\n")
                data = b"".join(part.removeprefix(b".") for part in iter(self.rfile.readline, b".\r\n"))
                self.server.received.append((recipients, email.message_from_bytes(data, policy=email.policy.default)))
            elif verb == b"QUIT":
                reply = b"221 Bye"
            self.wfile.write(reply + b"\r\n")


def start_mail_server(case):
    """Makes it the database's outgoing server for this test."""
    server = MailServer()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    case.addCleanup(server.server_close)
    case.addCleanup(server.shutdown)
    values = {"name": "Loopback", "smtp_host": "127.0.0.1", "smtp_port": server.server_address[1], "sequence": 0}
    case.env["ir.mail_server"].create(values)
    return server


def send_queued_mail(env):
    """As the mail cron does. Odoo sends nothing while it knows that a test is running."""
    with (
        patch.object(modules.module, "current_test", False),
        patch.object(threading.current_thread(), "testing", False, create=True),
    ):
        env["mail.mail"].sudo().search([("state", "=", "outgoing")]).send()
