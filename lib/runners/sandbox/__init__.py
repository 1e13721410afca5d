"""Runs a script in a Docker container that is made for that one call.

A `job` holds the script, its inputs and its limits, and `container` runs it. Its only network is the `http_proxy`, to
which `relay` leads from inside. `produced` checks the files that it leaves.
"""
