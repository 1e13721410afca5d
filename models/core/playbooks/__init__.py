"""What playbooks share. A playbook is a plan whose tools end in an outcome with a reason, such as "skipped".

`outcomes` builds that result. A work item stores it, and a chat without a model shows it as a sentence and tables.
"""
