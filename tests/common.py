"""Shared by our tests, and by those of addons that add skills or tools."""

import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

from odoo.modules.registry import Registry
from odoo.tests import new_test_user

from ..lib.toolspec import Tool
from ..models.core.runs.ai_worker import Slice

# The one right that the manual gives accountants.
ACCOUNTANT = "ai_skills.group_ai_accountant"


def new_user(env, login, groups="ai_skills.group_ai_user", **values):
    quiet = env(context={**env.context, "no_reset_password": True, "mail_create_nolog": True})
    return new_test_user(quiet, login, groups=groups, **values).with_env(env)


def call_tool(env, user, tool, /, **arguments):
    return env["ai.assistant"].with_user(user).call_tool(tool, arguments)


@contextmanager
def commits_as_savepoints(env):
    """Lets code that commits and rolls back run inside a test's transaction."""
    cursor = env.cr

    def commit():
        cursor.flush()
        cursor.execute("SAVEPOINT last_commit")

    def rollback():
        cursor.clear()
        cursor.execute("ROLLBACK TO SAVEPOINT last_commit")

    commit()
    # Odoo's own runner holds the registry's lock while it tests, and a worker's threads would wait for it for ever.
    with (
        patch.multiple(cursor, commit=commit, rollback=rollback),
        patch.object(Registry, "_lock", threading.RLock()),
    ):
        yield


def work(env):
    """Do what a cron worker would: serve every queued run that is due."""
    with commits_as_savepoints(env):
        env["ai.worker"].sudo()._work_through(Slice(time.monotonic() + 60))


@contextmanager
def extra_tools(env, *methods):
    """Add methods that are decorated with @tool to the toolbox."""
    toolbox = type(env["ai.toolbox"])
    added: dict[str, Tool] = {method.ai_tool.name: method.ai_tool for method in methods}
    tools = {**env["ai.toolbox"]._tools(), **added}
    functions = {method.__name__: method for method in methods}
    with patch.multiple(toolbox, create=True, _tools=lambda self: tools, **functions):
        yield
