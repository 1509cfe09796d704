"""The name that Sphinx projects list under `extensions`."""

from prviz.integrations.sphinx import PrvizDirective, setup

__all__ = ["PrvizDirective", "setup"]
