"""The name that Sphinx projects list under `extensions`."""

from prviz.integrations.sphinx import setup

__all__ = ["setup"]
