"""Selecting, moving and painting in the view."""

import pytest
from editor_user import QPoint, QPointF, Qt
from games import BLUE, GREEN, RED, entity, strip

FILES = {"assets/tiles.png": strip(RED, GREEN, BLUE), "assets/dot.png": strip(BLUE)}
DOT = {"Sprite": {"image": "dot.png"}}


def field(*rows, **more):
    return entity("Map", Tilemap={"tilesets": ["tiles.png"], "backgroundTiles": "0-2", "tiles": list(rows), **more})


@pytest.fixture(params=["topDown", "isometric"])
def painter(request, edit, folder):
    camera = entity("Eye", at=(-3, -3), Camera={"projection": request.param})
    user = edit(folder(field(*["0 0 0 0"] * 3), camera, files=FILES))
    assert (user.page.view.projection.shape == "diamond") == (request.param == "isometric")
    return user


@pytest.fixture
def user(edit, folder):
    dots = entity("A", at=(1, 1), **DOT), entity("B", at=(4, 1), **DOT)
    return edit(folder(field(*["0 0 0 0 0 0 0 0"] * 5), *dots, prefabs={"Dot": {"components": DOT}}, files=FILES))


def rows(user):
    return user.entity("Map")["components"]["Tilemap"]["tiles"]


def places(user):
    return {one.get("name", one.get("prefab")): one["at"] for one in user.saved()["entities"][1:]}


def test_the_five_tools(painter):
    painter.tool("B", "1")
    painter.drag((0, 0), (3, 0))
    assert rows(painter) == ["1 1 1 1", "0 0 0 0", "0 0 0 0"]
    assert painter.colour_at(painter.page.view, painter.point(2, 0)) == GREEN
    painter.tool("R", "2")
    painter.drag((1, 2), (2, 1))
    painter.tool("I")
    painter.click_cell(0, 0)
    painter.tool("F")
    painter.click_cell(3, 2)
    painter.tool("E")
    painter.click_cell(0, 1)
    assert rows(painter) == ["1 1 1 1", ". 2 2 1", "0 2 2 1"]
    painter.keys(*["Ctrl+Z"] * 4)
    assert rows(painter) == ["0 0 0 0"] * 3


def test_painting_past_the_edge_grows_the_map_and_nothing_seems_to_move(painter):
    painter.tool("B", "2")
    painter.click_cell(-1, 0)
    assert rows(painter) == ["2 0 0 0 0", ". 0 0 0 0", ". 0 0 0 0"] and painter.entity("Map")["at"] == [-1, 0]
    painter.click_cell(0, 0)
    assert rows(painter)[0] == "2 2 0 0 0"


def test_a_new_layer_is_painted_on(user):
    user.tool("B", "1")
    user.press(user.page.brush.palette, "Add a layer")
    user.answer("roof")
    user.click_cell(1, 0)
    layers = user.entity("Map")["components"]["Tilemap"]["layers"]
    assert layers[0]["tiles"] == ["0 0 0 0 0 0 0 0"] * 5 and layers[1] == {"name": "roof", "tiles": [". 1"]}


def test_click_and_band_select_and_dragging_moves(user):
    user.click_cell(1, 1)
    assert [row.text(0) for row in user.page.tree.selectedItems()] == ["A"]
    user.drag((1, 1), (2, 3))
    assert places(user) == {"A": [2, 3], "B": [4, 1]}
    user.drag((0, 0), (6, 4))
    user.drag((4, 1), (5, 1))
    user.keys("Down")
    assert places(user) == {"A": [3, 4], "B": [5, 2]}
    user.click_cell(7, 0)
    assert [row.text(0) for row in user.page.tree.selectedItems()] == ["Map"]


def test_duplicate_copy_paste_cut_and_delete(user):
    user.click_cell(1, 1)
    user.keys("Ctrl+D")
    user.click_cell(4, 1)
    user.keys("Ctrl+C", "Ctrl+V", "Down")
    assert places(user) == {"A": [1, 1], "B": [4, 1], "A2": [2, 1], "B2": [4, 2]}
    user.click_cell(1, 1)
    user.click_cell(2, 1, Qt.KeyboardModifier.ShiftModifier)
    user.keys("Ctrl+X")
    user.click_cell(4, 1)
    user.keys("Del", "Ctrl+V")
    assert places(user) == {"B2": [4, 2], "A": [1, 1], "A2": [2, 1]}


def test_a_prefab_is_dropped_in(user):
    files = user.window.files
    user.drop(user.page.view, files.tree.mimeData([files.rows["prefabs/Dot.json"]]), user.point(6, 3))
    assert places(user)["Dot"] == [6, 3] and user.colour_at(user.page.view, user.point(6, 3)) == BLUE


def test_the_tree_renames_and_reparents(user):
    user.select("B")
    user.keys("F2")
    user.answer("Bee")
    user.page.tree.moved.emit((2,), (1,), None)
    user.settle()
    assert user.entity("A")["children"] == [{"name": "Bee", "at": [3, 0], "components": DOT}]


def test_pan_zoom_and_grid(user):
    view, before = user.page.view, user.point(1, 1)
    user.drag((300, 300), (340, 280), view, Qt.MouseButton.MiddleButton)
    assert user.point(1, 1) == before + QPoint(40, -20)
    cell = (user.point(2, 1) - user.point(1, 1)).x()
    view.zoom_by(-1, QPointF(user.point(1, 1)))
    assert (user.point(2, 1) - user.point(1, 1)).x() < cell and user.colour_at(view, before + QPoint(40, -20)) == BLUE
    edge = user.point(2.5, 3)
    assert user.colour_at(view, edge) != RED
    user.keys("G")
    assert user.colour_at(view, edge) == RED


def test_wires_and_triggers_are_drawn_between_their_entities(edit, folder):
    user = edit(
        folder(
            field(*["0 0 0 0 0 0 0 0"] * 5),
            entity("Lever", at=(1, 1), Trigger={"on": "use", "do": ["Door Disable", "Send Alarm"]}),
            entity("Door", at=(6, 1), Health={}),
            entity("Lamp", at=(6, 4), Wire={"output": "Door.Health < 1", "input": "self Remove"}),
            entity("Bell", at=(1, 4), Trigger={"on": "message Alarm", "do": "self Remove"}),
            files=FILES,
        )
    )
    name = user.page.view.world.entities.value
    drawn = {(name(one.start, "name"), one.label, name(one.end, "name")) for one in user.page._staged.connections}
    assert drawn == {("Lever", "Disable", "Door"), ("Lever", "Alarm", "Bell"), ("Door", "Health", "Lamp")}
    with_wires = user.page.view.grab().toImage()
    user.page.view.setFocus()
    user.keys("W")
    assert user.page.view.grab().toImage() != with_wires


def test_in_a_scene_of_ten_thousand_selecting_loads_nothing_and_makes_no_widgets(edit, folder):
    from editor_user import QApplication

    crowd = [{"prefab": "Dot", "at": [at % 100, at // 100]} for at in range(10_000)]
    user = edit(folder(*crowd, prefabs={"Dot": {"components": DOT}}, files=FILES))
    tree, world = user.page.tree, user.page.view.world
    user.click_item(tree, tree.rows[5,])
    widgets = len(QApplication.allWidgets())
    user.click_item(tree, tree.rows[9_999,])
    assert user.line("at").row.value == [99, 99]
    user.click_cell(50, 50)
    assert user.page.selection == [(5_050,)] and user.page.view.world is world
    assert len(QApplication.allWidgets()) <= widgets
