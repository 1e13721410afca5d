import re
from inspect import getsource

import pytest

from odoo.tests import HttpCase

from ..scripts.running import committed_environment


@pytest.fixture(scope="session")
def built_assets():
    """Built inside a test, the bundles would be rolled back and built again for the next."""
    with committed_environment() as env:
        for name in ("web.assets_web", "web.assets_tests"):
            bundle = env["ir.qweb"]._get_asset_bundle(name)
            bundle.js()
            if bundle.stylesheets:
                bundle.css()
        env["ir.qweb"]._get_asset_bundle("web.assets_web_print").css()


@pytest.fixture(scope="class", autouse=True)
def assets_for_tours(request):
    is_http_case = request.cls and issubclass(request.cls, HttpCase)
    if is_http_case and (
        "tour" in request.module.__name__ or re.search("start_tour|browser_js", getsource(request.cls))
    ):
        request.getfixturevalue("built_assets")
