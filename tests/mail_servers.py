"""The `smtp` fixture: mail servers on this computer, which keep what they are given."""

import email
import email.policy
import socket
import ssl
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

HOST, SENDER = "127.0.0.1", "instructor@example.com"
USER, PASSWORD = "sample-user", "a-sample-password"


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


class Mailbox:
    def __init__(self, port):
        self.port, self.envelopes = port, []
        self.on_address = self.on_message = self.on_kept = lambda address, server: None  # may give another reply

    async def handle_RCPT(self, server, session, envelope, address, options):
        if reply := self.on_address(address, server):
            return reply
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if reply := self.on_message(envelope.rcpt_tos[0], server):
            return reply
        self.envelopes.append(envelope)
        self.on_kept(envelope.rcpt_tos[0], server)
        return "250 OK"

    @property
    def options(self):
        return ["--server", HOST, "--port", self.port, "--sender", SENDER]

    @property
    def recipients(self):
        return [address for envelope in self.envelopes for address in envelope.rcpt_tos]

    @property
    def messages(self):
        return [email.message_from_bytes(one.content, policy=email.policy.default) for one in self.envelopes]


def _signs_in(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (USER.encode(), PASSWORD.encode()), handled=False)


def tls_context(authority, name=HOST):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    return context


@pytest.fixture
def smtp():
    with ExitStack() as stack:

        def start(**options):
            mailbox = Mailbox(free_port())
            options = {"authenticator": _signs_in, "auth_require_tls": False, "ready_timeout": 60} | options
            controller = Controller(mailbox, hostname=HOST, port=mailbox.port, server_hostname="localhost", **options)
            controller.start()
            stack.callback(controller.stop)
            return mailbox

        yield start
