"""Skills in the open agentskills.io format: read leniently, written strictly.

`archive` checks and opens a zip, and `skill_md` reads its SKILL.md into a `values.Package`. `sources` finds packages
on the web, through `github` and the `directory` skills.sh.
"""
