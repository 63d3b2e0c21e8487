import numpy as np
import pytest

from gaussviz.model.marks import Curve


@pytest.fixture
def two(ui):
    ui.click("add-gaussian")
    ui.rest()
    return ui


def names(ui):
    return [each.name for each in ui.document.components]


def test_the_editor_and_the_topic_follow_the_selection(two):
    two.type("covariance-1-1", "3")
    assert two.numbers()[3] == "2.449"
    two.click("chip-1")
    assert (two.matrix(), two.numbers()[3]) == (["5", "2", "2", "2"], "3.464")
    two.key("Ctrl+Z")  # selecting was no step
    assert two.matrix() == ["2", "0", "0", "2"]


def test_a_click_selects_in_either_view(two):
    two.click("plane", two["plane"].to_pixels(np.array([-3.0, 0.5])))
    assert two.document.component.name == "A"
    stage, other = two["surface"].solid.stage, two.document.components[1].gaussian
    two.click(
        "surface",
        stage.camera.project(stage.place(other.mean), 0.9 * stage.lift(float(other.pdf(other.mean)))),
    )
    assert two.document.component.name == "B"


@pytest.mark.parametrize("view", ["plane", "surface"])
def test_each_has_its_colour_until_it_is_hidden(two, view):
    def olive():
        red, green, blue = np.moveaxis(two.picture(view), -1, 0)
        return ((green - blue > 40) & (green > red) & (red > blue)).sum()

    two.topic("Distance")
    two.menu("Gaussians", "Select the next")
    shown = olive()
    two.click("chip-2")
    two.menu("Gaussians", "Hide")
    assert (two.document.component.name, shown > 500, olive() < shown / 5) == ("A", True, True)
    two.click("chip-2")
    assert not two.document.component.hidden


def test_duplicate_rename_and_remove(ui):
    ui.key("Ctrl+D", "F2")
    ui.write("<b>R&D</b>")
    ui.key("Return")
    assert (names(ui), ui.cov, ui.shows("gaussian-name")) == (["A", "<b>R&D</b>"], [[5, 2], [2, 2]], False)
    assert ui.says("plane", "<b>R&D</b>")
    ui.key("F2")
    ui.write("A")
    ui.key("Return")
    assert "Another Gaussian" in ui["chooser-message"].text()
    ui.key("Esc")
    ui.menu("Gaussians", "Remove")
    assert names(ui) == ["A"]


def test_there_are_at_most_eight(ui):
    ui.key(*["Ctrl+N"] * 9)
    ui.rest()
    assert "".join(names(ui)) == "ABCDEFGH"
    assert not ui["add-gaussian"].isEnabled()
    assert (
        ui["plane"].region.contains(np.array([each.gaussian.mean for each in ui.document.components])).all()
    )


def test_pasting_changes_only_the_selected_one(two):
    two.paste("3,1;1,3")
    assert [each.matrix.tolist() for each in two.document.components] == [[[5, 2], [2, 2]], [[3, 1], [1, 3]]]


def test_a_ghost_keeps_the_earlier_shape(ui):
    ui.key("Ctrl+G")
    ui.type("rho", "-0.5")
    (ghost,) = (mark.points for mark in ui.marks(Curve) if mark.stroke == "dashed")
    x, y = ghost[np.isfinite(ghost[:, 0])].T
    assert set(((2 * x * x - 4 * x * y + 5 * y * y) / 6).round(9)) == {1, 4, 9}


def test_three_clouds(ui):
    ui.menu("Examples", "Three clouds")
    ui.rest()
    assert (ui["plane"].region.centre, ui["plane"].region.half[1]) == ((0, 0), 10)
    assert ui.says("plane", "what NumPy draws instead")
    with pytest.warns(RuntimeWarning, match="positive-semidefinite"):
        numpys = np.random.default_rng(1).multivariate_normal([4, 4], [[4, -3], [-3, 0.25]], 400_000)
    assert [float(each.replace("−", "-")) for each in ui.numbers()] == pytest.approx(
        np.cov(numpys.T).ravel(), abs=0.03
    )
    for index, (mean, cov) in enumerate(
        [((0, 0), np.eye(2)), ((0, -5), np.diag([4, 0.25])), ((4, 4), np.cov(numpys.T))]
    ):
        assert ui.cloud(index).shape == (2000, 2)
        assert ui.cloud(index).mean(axis=0) == pytest.approx(mean, abs=0.15)
        assert np.cov(ui.cloud(index).T) == pytest.approx(cov, abs=0.35)
    ui.accept("covariance-message", "Keep the variances")
    assert (ui.cov, ui.says("plane", "NumPy")) == ([[4, -0.95], [-0.95, 0.25]], False)


def test_adding_leaves_the_probes_and_finds_a_free_place(two):
    assert two.document.distance.probes == ((4, 1), (-1, 2))
    two.click("chip-1")
    two.menu("Gaussians", "Remove")
    two.key("Ctrl+N")
    first, second = (each.gaussian.mean for each in two.document.components)
    assert np.hypot(*(first - second)) > 3
