"""Executes skills outside Odoo: `openapi` and `kql` call services, `sandbox` runs scripts and `browser` visits sites.

Each takes plain values and touches no database, so a worker can run it in a thread while no transaction is open. The
sandbox and the browser reach the network only through a `filtering_proxy`.
"""
