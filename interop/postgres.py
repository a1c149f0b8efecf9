"""Runs the JDBC tests that need PostgreSQL, or the command given, with a server of their own on loopback."""

import os
import pwd
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = [
    "mvn",
    "-B",
    "-q",
    "-pl",
    "jdbc",
    "-am",
    "test",
    "-Dtest=PostgresTest",
    "-Dsurefire.failIfNoSpecifiedTests=false",
]


def tool(name: str) -> str:
    return subprocess.run([ROOT / "tools" / name], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server() -> Iterator[str]:
    """The JDBC address of a new, empty server, which is stopped and deleted afterwards."""
    programs = Path(tool("postgres")) / "bin"
    password, port = secrets.token_hex(16), free_port()
    with tempfile.TemporaryDirectory(prefix="sagitta-postgres-") as folder:
        account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

        def run(program: str, *arguments: str) -> None:
            command = [programs / program, "--pgdata=data", *arguments]
            subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL, umask=0o077, **account)

        secret = Path(folder, "password")
        secret.write_text(password)
        secret.chmod(0o644)
        run(
            "initdb",
            "--username=sagitta",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--no-sync",
            "--no-locale",
            "-EUTF8",
        )
        settings = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        try:
            run("pg_ctl", "start", "--wait", "--log=log", f"--options={settings}")
            yield f"jdbc:postgresql://127.0.0.1:{port}/postgres?user=sagitta&password={password}"
        except subprocess.CalledProcessError:
            sys.exit(Path(folder, "log").read_text())
        finally:
            if Path(folder, "data", "postmaster.pid").exists():
                run("pg_ctl", "stop", "--wait", "--mode=immediate")


def main() -> int:
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    jdk = tool("find-jdk")
    with server() as address:
        settings = {**os.environ, "JAVA_HOME": jdk, "SAGITTA_POSTGRES_URL": address}
        return subprocess.run(sys.argv[1:] or TESTS, cwd=ROOT, env=settings, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
