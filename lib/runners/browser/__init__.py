"""A browser for one conversation, in a process of its own that any worker of this machine can reach.

Odoo uses `client`, which starts that process (`serve`) and sends it requests over a socket. There a `session` drives
`chromium`, whose traffic passes a `socks_proxy` that connects only to `allowed_hosts`.
"""
