"""Coverage-guided fuzzing of the readers. It needs `pip install atheris`, and is no part of the tests."""
