from tests.app.conftest import drawing_ahead, idle_work, rare_collections  # noqa: F401
