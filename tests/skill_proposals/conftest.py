from ..sandbox.conftest import engine_on_class, own_engine

__all__ = ["engine_on_class", "own_engine"]
