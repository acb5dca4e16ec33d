"""For tests that need a program which is no part of Glossator."""

import os

import pytest


def need(found, what):
    """Give back `found`. Without it the test is skipped; in CI, which installs everything, it fails.

    For example: `java = need(shutil.which("java"), "Java (Debian: default-jdk-headless)")`.
    """
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
    return found
