import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings
from papers import Paper, save

import psg

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def plain_pdf(tmp_path_factory):
    return Paper().save(tmp_path_factory.mktemp("plain") / "otters.pdf")


@pytest.fixture(scope="session")
def plain(plain_pdf):
    return psg.summarize(plain_pdf)


@pytest.fixture
def saved(tmp_path):
    """Save a Paper or an open document."""
    return lambda paper, name="paper.pdf": save(
        paper.document() if isinstance(paper, Paper) else paper, tmp_path / name
    )


@pytest.fixture
def summary_of(saved):
    return lambda paper, **options: psg.summarize(saved(paper), **options)


@pytest.fixture
def cli(tmp_path):
    """Run psg in the test's folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "psg", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
