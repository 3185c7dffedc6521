import pytest
from relay import Relay
from tables import HALL, HERO, Table


@pytest.fixture
def table(folder):
    made = []

    def make(path=None, **more):
        made.append(Table(path or folder(HALL, HERO), **more))
        return made[-1]

    yield make
    for one in made:
        one.close()


@pytest.fixture
def relay():
    made = []

    def make(port, **more):
        made.append(Relay(port, **more))
        return made[-1]

    yield make
    for one in made:
        one.close()
