import numpy as np
import pytest
from playwright.sync_api import expect

from overfit_lessons.browser.lab.experiments import EXPERIMENTS
from overfit_lessons.families import IN_LAB

from lab_driver import PHONE, LabDriver

UP, RIGHT = np.array([0, -0.3]), np.array([0.2, 0])


@pytest.fixture
def lab(new_page):
    return LabDriver(new_page(**PHONE)).without_python()


def centre(lab):
    lab.plot.evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
    return lab.page.evaluate("scrollY")


@pytest.mark.parametrize("preset", ["sine", "tumours", "valley", "ring"])
def test_every_tap_adds_a_point_where_it_lands(lab, preset):
    lab.open(f"v=1&data={preset}")
    before = lab.points()
    centre(lab)
    spots = [(across, down) for across in (0.3, 0.5, 0.7, 0.75) for down in (0.2, 0.45, 0.7)]
    for spot in spots:
        lab.page.touchscreen.tap(*lab.place(*spot))
    after = lab.points()
    assert (after[:-12] == before).all()
    landed = np.array([lab.spot(*point[:2]) for point in after[-12:]])
    assert landed == pytest.approx(np.array(spots), abs=0.01)


def test_a_swipe_scrolls_and_a_held_or_ringed_point_is_dragged(lab):
    lab.open("v=1&data=tumours")
    points = lab.points()

    def swipe(index, way, rest=0):
        """Start on a point. Returns which points then differ, and whether the page scrolled."""
        before, top = lab.points(), centre(lab)
        start = lab.spot(*before[index, :2])
        lab.swipe(start, start + way, rest)
        changed = np.flatnonzero((lab.points() != before).any(axis=1)).tolist()
        return changed, lab.page.evaluate("scrollY") != top

    lowest, leftmost = points[:, 1].argmin(), points[:, 0].argmin()
    assert swipe(lowest, UP) == ([], True)
    assert swipe(lowest, UP, rest=0.3) == ([lowest], False)
    assert swipe(lowest, UP) == ([lowest], False)  # it is ringed now
    assert swipe(leftmost, RIGHT) == ([leftmost], False)
    moved = lab.spot(*lab.points()[leftmost, :2]) - lab.spot(*points[leftmost, :2])
    assert moved == pytest.approx(RIGHT, abs=0.01)

    lab.page.get_by_label("Erase").tap()
    assert swipe(leftmost, UP) == ([], True)
    assert swipe(lowest, UP, rest=0.3) == ([], True)
    before = lab.points()
    centre(lab)
    lab.page.touchscreen.tap(*lab.place(*lab.spot(*before[lowest, :2])))
    assert (lab.points() == np.delete(before, lowest, axis=0)).all()


@pytest.mark.parametrize("height", [640, 740])
def test_an_experiment_shares_the_screen_with_its_results(lab, height):
    lab.page.set_viewport_size({"width": 360, "height": height})
    lab.open()
    header = lab.page.locator(".mobile-header").bounding_box()["height"]

    def assert_seen(*parts):
        for part in parts:
            box = part.bounding_box()
            assert header <= box["y"] <= height - box["height"]

    for name, experiment in EXPERIMENTS.items():
        guide = lab.root.locator(f"[data-guide={name}]")
        lab.root.get_by_role("link", name=experiment.title, exact=True).tap()
        expect(guide).to_be_visible()
        assert_seen(guide, lab.plot, lab.root.locator(".lab-brief"))
        guide.get_by_role("link", name=experiment.action).tap()
        assert_seen(guide, lab.plot, lab.root.locator(".lab-brief"))


def test_the_lab_opens_on_its_plot_and_a_slider_and_the_plot_stays_in_view(lab):
    lab.page.set_viewport_size({"width": 375, "height": 620})
    lab.open()
    for part in lab.plot, lab.root.get_by_role("slider", name="Degree"):
        expect(part).to_be_in_viewport(ratio=1)
    for model in IN_LAB.values():
        lab.choose(model.title)
        for control in lab.root.locator("[type=range]:visible, [data-preset]:visible").all():
            control.evaluate("each => each.scrollIntoView({behavior: 'instant'})")
            plot = lab.plot.bounding_box()
            assert plot["y"] >= 0 and plot["y"] + plot["height"] <= control.bounding_box()["y"]


def test_the_headers_icons_stand_apart(lab):
    lab.page.goto("verdicts.html")
    theme, contents = (
        lab.page.locator(f".mobile-header {each}").bounding_box()
        for each in (".theme-toggle", ".toc-overlay-icon")
    )
    assert contents["x"] - theme["x"] - theme["width"] >= 8


@pytest.mark.parametrize("width", [768, 1024])
def test_nothing_moves_as_a_tablet_loads_class_names(new_page, width):
    lab = LabDriver(new_page(viewport={"width": width, "height": 900})).without_python()
    lab.open("v=1&data=tumours")
    lab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert lab.layout_shift() < 0.02


@pytest.mark.parametrize("width", [360, 1280])
def test_long_class_names_show_whole(lab, width):
    names = "tested negative for diabetes in the second trial", "x" * 70
    lab.page.set_viewport_size({"width": width, "height": 740})
    lab.open(f"v=1&data=own&name=a&name=b&label={names[0]}&label={names[1]}&points=0_0&count=1")
    holders = lab.root.locator(".lab-pens label, .lab-legend")
    for name in names:
        expect(holders.filter(has_text=name)).to_have_count(2)
    spilling = """holders => holders.filter((holder) => {
      const words = document.createRange();
      words.selectNodeContents(holder);
      const [inner, outer] = [words, holder].map((each) => each.getBoundingClientRect());
      return inner.right > Math.min(outer.right, innerWidth) + 1 || inner.bottom > outer.bottom + 1;
    }).map((holder) => holder.textContent)"""
    assert holders.evaluate_all(spilling) == []
    assert lab.page.evaluate("document.documentElement.scrollWidth") <= width
