"""The name of the MkDocs plugin's entry point."""

from prviz.integrations.mkdocs import PrvizConfig, PrvizPlugin

__all__ = ["PrvizConfig", "PrvizPlugin"]
