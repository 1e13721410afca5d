import threading
import time
from unittest.mock import Mock, patch

import pytest

from odoo.service.server import WorkerCron
from odoo.tests import tagged
from odoo.tools import config

from ...models.core.providers.failures import ProviderFailure
from .case import ProviderCase


@tagged("post_install", "-at_install")
class TestTimeLimits(ProviderCase):
    def setUp(self):
        super().setUp()
        self.startPatcher(patch.dict(config.options, limit_time_real=100, limit_time_real_cron=-1))

    def test_a_slice_restarts_the_watchdog_of_a_prefork_worker(self):
        worker = WorkerCron.__new__(WorkerCron)
        worker.multi, worker.watchdog_pipe = Mock(), (3, 4)
        with patch.object(threading.current_thread(), "_target", worker._runloop):
            self.env["ai.worker"]._slice(time.monotonic(), 100, range(1))
            self.assertEqual(self.provider._endpoint().seconds, 80)
        worker.multi.pipe_ping.assert_called_once_with((3, 4))

    def test_a_slice_restarts_the_clock_of_a_cron_thread(self):
        with patch.multiple(threading.current_thread(), create=True, type="cron", start_time=1):
            self.env["ai.worker"]._slice(time.monotonic(), 100, range(1))
            self.assertGreater(threading.current_thread().start_time, 1)
            self.assertEqual(self.provider._endpoint().seconds, 80)

    def test_a_script_has_no_limit_and_the_form_names_a_workers(self):
        self.assertEqual(self.provider._endpoint().seconds, 90)
        self.assertIn("80 seconds", self.provider.timeout_warning)

    def test_a_request_that_is_out_of_time_calls_no_model(self):
        with (
            patch.object(threading.current_thread(), "perf_t0", time.time() - 85, create=True),
            pytest.raises(ProviderFailure, match="too long"),
        ):
            self.ask()
        self.assertEqual((self.server.requests, sum(self.usage().mapped("tokens"))), ([], 0))
