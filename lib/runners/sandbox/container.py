"""One container a job. All that comes out of it is the script's word, the frame around the script included."""

import os
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import requests

from ...message import _lt
from ...storable import storable
from .http_proxy import HttpProxy
from .job import INPUT_FOLDER, MEGABYTE, Ending, Engine, EngineUnavailable, Job, Limits, Outcome

# Marks our containers, with the time after which nobody waits for them.
EXPIRY_LABEL = "ai_skills.sandbox.expires"
ENGINE_SECONDS = 60
# A container whose worker has died ends itself this long after its time limit.
GRACE_SECONDS = 5
KILLED = 137
NOBODY = 65534
RELAY_PORT = 3128
# In one process. More jobs wait their turn, so that a busy chat can't use up the host's memory.
MAX_AT_ONCE = 4

_places = threading.Semaphore(MAX_AT_ONCE)
# Of each engine's API, for as long as it works: to tell it, an engine starts three programs.
_versions: dict[str, str] = {}
_ENVIRONMENT = {
    "HOME": "/tmp",
    "LANG": "C.UTF-8",
    "NO_COLOR": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
    # Numerical libraries would start a thread for each of the host's cores, past the limit on processes.
    "OMP_NUM_THREADS": "1",
}
_THROUGH_PROXY = dict.fromkeys(
    ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"], f"http://127.0.0.1:{RELAY_PORT}"
)
_START_RELAY = f"python3 -I /proxy/relay.py {RELAY_PORT} /proxy/socket || exit; "
# The working folder goes with the container, so it follows the output, after a mark and the script's status.
_FRAME = '"$@"; set -- $?; kill -9 -1 2>/dev/null; printf "%s%03d" "$0" "$1"; exec tar -H gnu -cf - . 2>/dev/null'


def run(engine: Engine, job: Job, limits: Limits) -> Outcome:
    """Raises `EngineUnavailable`."""
    with _places:
        return _run_now(engine, job, limits)


def _run_now(engine: Engine, job: Job, limits: Limits) -> Outcome:
    expires = int(time.time()) + limits.seconds + 2 * ENGINE_SECONDS
    mark = secrets.token_hex(16)
    with _connected(engine) as api, _laid_out(engine, job, expires) as folder:
        proxy = HttpProxy(folder / "proxy", job.hosts, job.private_hosts, limits.download_bytes) if job.hosts else None
        with proxy or nullcontext():
            container = api.create_container_from_config(_configuration(engine, job, limits, folder, mark, expires))
            try:
                _check_limits_hold(container)
                streams = _Streams(mark.encode(), limits)
                streams.read(api, container)
            finally:
                api.remove_container(container, force=True, v=True)
    return streams.outcome(proxy.refusals if proxy else [])


def remove_orphans(engine: Engine) -> int:
    """Remove what a dead worker left behind, and count the containers. Raises `EngineUnavailable`."""
    now = time.time()
    for folder in Path(engine.folder).glob("[0-9]*-*"):
        if int(folder.name.partition("-")[0]) < now:
            shutil.rmtree(folder, ignore_errors=True)
    with _connected(engine) as api:
        ours = api.containers(all=True, filters={"label": EXPIRY_LABEL})
        orphans = [container for container in ours if int(container["Labels"][EXPIRY_LABEL]) < now]
        for container in orphans:
            api.remove_container(container, force=True, v=True)
    return len(orphans)


def _check_limits_hold(container: dict[str, Any]) -> None:
    """An engine that lacks a control group only warns, and would run the script without that limit."""
    for warning in container["Warnings"] or ():
        if "discarded" in warning:
            raise EngineUnavailable(_lt("the engine can't enforce a limit (%(warning)s)", warning=warning))


@contextmanager
def _connected(engine: Engine) -> Iterator[Any]:
    try:
        import docker
    except ImportError:
        raise EngineUnavailable(_lt("the Python package “docker” is not installed")) from None
    try:
        version = _versions.pop(engine.address, None)
        with closing(docker.APIClient(engine.address, version, timeout=ENGINE_SECONDS)) as api:
            yield api
            _versions[engine.address] = api.api_version
    except docker.errors.ImageNotFound as error:
        raise EngineUnavailable(
            _lt("the engine has no image “%(image)s”. Build it from sandbox/Dockerfile", image=engine.image)
        ) from error
    except docker.errors.APIError as error:
        raise EngineUnavailable(str(error.explanation)) from error
    except (docker.errors.DockerException, requests.RequestException) as error:
        raise EngineUnavailable(
            _lt("no engine answers at %(address)s, or Odoo may not use it", address=engine.address)
        ) from error
    except OSError as error:
        raise EngineUnavailable(error.strerror or _lt("the engine stopped answering")) from error


@contextmanager
def _laid_out(engine: Engine, job: Job, expires: int) -> Iterator[Path]:
    """Only Odoo's user can enter the job's folder. What is mounted from it is for the container's user to read."""
    os.makedirs(engine.folder, exist_ok=True)
    files = {f"input/{path}": content for path, content in job.all_files.items()}
    if job.hosts:
        files["proxy/relay.py"] = Path(__file__).with_name("relay.py").read_bytes()
    with TemporaryDirectory(prefix=f"{expires}-", dir=engine.folder) as name:
        folder = Path(name)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        for entry in folder.rglob("*"):
            entry.chmod(0o755)
        yield folder


def _configuration(engine: Engine, job: Job, limits: Limits, folder: Path, mark: str, expires: int) -> dict[str, Any]:
    """In the engine's own terms: the SDK's helper would add the proxies, with passwords, of Odoo's system user."""
    variables = {**_ENVIRONMENT, **job.variables, **(_THROUGH_PROXY if job.hosts else {})}
    frame = _START_RELAY + _FRAME if job.hosts else _FRAME
    mounts = {"input": INPUT_FOLDER, **({"proxy": "/proxy"} if job.hosts else {})}
    writable = {"/output": limits.file_bytes, "/tmp": limits.scratch_bytes}
    return {
        "Image": engine.image,
        "Entrypoint": ["timeout", "--signal=KILL", str(limits.seconds + GRACE_SECONDS), "sh", "-c", frame, mark],
        "Cmd": job.command,
        "Env": [f"{name}={value}" for name, value in variables.items()],
        "User": f"{NOBODY}:{NOBODY}",
        "WorkingDir": "/output",
        "Labels": {EXPIRY_LABEL: str(expires)},
        "HostConfig": {
            "NetworkMode": "none",
            "IpcMode": "none",
            "ReadonlyRootfs": True,
            "CapDrop": ["ALL"],
            "SecurityOpt": ["no-new-privileges"],
            "Memory": limits.megabytes * MEGABYTE,
            "MemorySwap": limits.megabytes * MEGABYTE,
            "PidsLimit": limits.processes,
            "NanoCpus": 10**9,
            "Ulimits": [{"Name": "core", "Soft": 0, "Hard": 0}],
            "LogConfig": {"Type": "none"},
            "Tmpfs": {path: f"size={size},uid={NOBODY},nosuid,nodev,noexec" for path, size in writable.items()},
            "Mounts": [
                {"Type": "bind", "Source": str(folder / name), "Target": target, "ReadOnly": True}
                for name, target in mounts.items()
            ],
        },
    }


class _Streams:
    """Keeps no more of a container's two streams than the limits allow."""

    def __init__(self, mark: bytes, limits: Limits) -> None:
        self.mark, self.limits = mark, limits
        self.out, self.errors = bytearray(), bytearray()
        self.mark_at = -1
        self.limit_reached: Ending | None = None

    def read(self, api: Any, container: Any) -> None:
        stream = api.attach(container, stream=True, demux=True)
        api.start(container)
        timer = threading.Timer(self.limits.seconds, self._end_on_time, [stream])
        timer.start()
        try:
            for out, errors in stream:
                self._take(out or b"", errors or b"")
                if self.limit_reached or self._has_too_many_bytes_in_files():
                    break
        finally:
            timer.cancel()
            with suppress(OSError):
                stream.close()

    def _end_on_time(self, stream: Any) -> None:
        self.limit_reached = "time"
        with suppress(OSError):
            stream.close()

    def _take(self, out: bytes, errors: bytes) -> None:
        self.out += out
        self.errors += errors
        most = self.limits.output_bytes
        if self.mark_at < 0:
            self.mark_at = self.out.find(self.mark, 0, most + len(self.mark))
        if (self.mark_at < 0 and len(self.out) >= most + len(self.mark)) or len(self.errors) > most:
            self.limit_reached = "output"

    def _has_too_many_bytes_in_files(self) -> bool:
        """A sparse file fits into the working folder, and is still sent in full."""
        return self.mark_at >= 0 and len(self.out) - self.mark_at > self.limits.file_bytes + MEGABYTE

    def outcome(self, refused_downloads: list[str]) -> Outcome:
        most = self.limits.output_bytes
        output, _mark, rest = bytes(self.out).partition(self.mark)
        status = int(rest[:3]) if rest[:3].isdigit() else None
        # Short of memory, the kernel kills the script or the frame around it.
        ending = self.limit_reached or ("memory" if status in (KILLED, None) else "exit")
        archive = None if self._has_too_many_bytes_in_files() else rest[3:]
        return Outcome(ending, status, _text(output[:most]), _text(self.errors[:most]), archive, refused_downloads)


def _text(content: bytes | bytearray) -> str:
    return storable(content.decode(errors="replace"))
