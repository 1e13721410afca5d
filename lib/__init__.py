"""Plain Python that never imports Odoo, so it is tested without a database and can run in a child process.

`invoice` reads documents, `coding` chooses accounts and taxes, `reconcile` matches bank transactions, `llm` talks to
models, `memory` ranks memories, `skillpack` reads skill packages and `runners` executes skills outside Odoo. The models
hand them plain values, and store what comes back.
"""
