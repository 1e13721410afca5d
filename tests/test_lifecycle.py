"""Upgrading and uninstalling, in real Odoo processes on a copy of the database."""

import re
import subprocess
import sys

from ..benchmarks.queueing.hosts import database_copy, query
from ..scripts.devtool.instance import free_port
from ..scripts.running import committed_environment
from .common import call_tool, new_user

UNINSTALL = "env['ir.module.module'].search([('name', '=', 'ai_skills')]).button_immediate_uninstall()"
LEFT_BEHIND = {
    "tables": r"SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename LIKE 'ai\_%%'",
    "columns": r"SELECT column_name FROM information_schema.columns WHERE column_name LIKE 'ai\_skills%%'",
    "indexes": r"SELECT indexname FROM pg_indexes WHERE indexname LIKE '%%ai\_skills%%'",
    "records": "SELECT name FROM ir_model_data WHERE module = 'ai_skills'",
    "crons": "SELECT cron_name FROM ir_cron WHERE cron_name LIKE 'AI%%'",
    "rules": "SELECT name FROM ir_rule WHERE name LIKE 'AI%%'",
    "parameters": r"SELECT key FROM ir_config_parameter WHERE key LIKE 'ai\_skills.%%'",
    "users": "SELECT login FROM res_users WHERE login LIKE 'ai-%%'",
}


def odoo(*arguments, script=""):
    done = subprocess.run([sys.executable, "-m", "odoo", *arguments], input=script, capture_output=True, text=True)
    assert done.returncode == 0 and not re.search(" (WARNING|ERROR) ", done.stderr), done.stderr


def test_an_upgrade_keeps_what_users_stored_and_uninstalling_leaves_nothing():
    with database_copy() as database:
        with committed_environment(database) as env:
            user = new_user(env, "keeper", "ai_skills.group_ai_user,base.group_partner_manager")
            env.ref("ai_skills.skill_vendor_bill").body = "Ours."
            env.ref("ai_skills.capability_delete").policy = "ask"
            env["ir.config_parameter"].set_param("ai_skills.max_body_length", "50000")
            call_tool(env, user, "memory_save", content="I prefer tea.")
            call_tool(env, user, "create_record", model="res.partner.category", values={"name": "Held"})
            env["ai.task.setup"].create({"supervisor_id": env.ref("base.user_admin").id}).action_create()
            briefing = env.ref("ai_skills.skill_morning_briefing")
            briefing.body = "As an earlier release had it."
            briefing.action_publish()
            briefing._mark_as_shipped()

        odoo("--database", database, "--update=ai_skills", "--stop-after-init", "--no-http")
        skills = dict(query(database, "SELECT code, body FROM ai_skill"))
        assert skills["vendor_bill_from_documents"] == "Ours." and "earlier release" not in skills["morning_briefing"]
        assert query(database, "SELECT content FROM ai_memory") == [("I prefer tea.",)]
        assert query(database, "SELECT state FROM ai_approval") == [("pending",)]
        assert query(database, "SELECT policy FROM ai_capability WHERE code = 'delete'") == [("ask",)]

        odoo("shell", "--database", database, "--no-http", script=UNINSTALL)
        assert not {kind: rows for kind, text in LEFT_BEHIND.items() if (rows := query(database, text))}


def test_odoos_own_runner_finds_the_tests():
    with database_copy() as database:
        options = [f"--database={database}", f"--http-port={free_port()}", "--log-level=info", "--stop-after-init"]
        command = [sys.executable, "-m", "odoo", "--test-tags=/ai_skills:TestScheduledAnswers", *options]
        log = subprocess.run(command, capture_output=True, text=True, timeout=300).stderr
    assert re.search(r" 0 failed, 0 error\(s\) of [1-9]\d* tests", log), log[-5000:]
