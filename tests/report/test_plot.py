"""The SVG of the front, read back through its own axes."""
import itertools
import json
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from runs import MBPI, Run, anticlust, people, saved

SVG = "{http://www.w3.org/2000/svg}"
ORANGE = "#d9600b"


def centres(circles):
    return np.array([[float(circle.get("cx")), float(circle.get("cy"))] for circle in circles])


def front_dots(run):
    return centres(run.plot.iterfind(f"{SVG}g[@class='point']/{SVG}circle"))


def cloud_dots(run):
    return centres(run.plot.iterfind(f"{SVG}g[@class='cloud']/{SVG}circle"))


def words(run):
    return [text.text for text in run.plot.iter(f"{SVG}text")]


def last_panel(run):
    """The elements from the last panel's title on."""
    nodes = list(run.plot.iter())
    return nodes[max(i for i, node in enumerate(nodes) if node.get("font-weight")):]


def values_at(run, pixels):
    """Reads positions off the last panel's tick labels. Also gives the value of one pixel."""
    labels = [node for node in last_panel(run) if node.get("fill") == "#5f6c7b"]
    lines = []
    for axis, anchor, baseline in ("x", "middle", 0), ("y", "end", 4):
        ticks = [(float(node.get(axis)) - baseline, float(node.text))
                 for node in labels if node.get("text-anchor") == anchor]
        assert len({value for _, value in ticks}) == len(ticks) >= 2
        lines.append(np.polyfit(*zip(*ticks), 1))
    slopes, offsets = np.transpose(lines)
    return pixels * slopes + offsets, abs(slopes)


def assert_front_is_drawn(run, diversity="diversity"):
    drawn, pixel = values_at(run, front_dots(run))
    truth = [[point[diversity], point["dispersion"]] for point in run.result["front"]]
    assert (abs(drawn - truth) < pixel).all()


@pytest.fixture(scope="module", name="run")
def three_groups(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plot")
    return Run(folder, "split", saved(folder, people(90)), "--groups", 3, "--pick", 2, *MBPI)


def test_the_front_lies_where_the_axes_say_and_fills_its_panel(run):
    assert_front_is_drawn(run)
    assert (np.ptp(front_dots(run), axis=0) > 150).all()
    assert len(cloud_dots(run)) == 200


def test_the_chosen_point_is_ringed(run):
    rings = centres(node for node in last_panel(run) if node.get("stroke") == ORANGE)
    assert list(rings[0]) == list(front_dots(run)[1])


@pytest.mark.parametrize("scale", [2.0 ** -40, 2.0 ** 40])
def test_the_axes_can_be_read_in_any_unit(tmp_path, scale):
    frame = pd.DataFrame(np.random.default_rng(2).normal(size=(40, 2)) * scale).add_prefix("x")
    assert_front_is_drawn(Run(tmp_path, "split", saved(tmp_path, frame), "--groups", 4,
                              "--distance", "euclidean"))


def test_unequal_groups_are_drawn_by_their_average_diversity(tmp_path):
    run = Run(tmp_path, "split", saved(tmp_path, people(30)), "--sizes", "5,10,15")
    assert "Average diversity" in words(run)
    assert_front_is_drawn(run, "average_diversity")


def test_the_cloud_is_of_partitions_with_the_same_sizes(tmp_path):
    x = np.array([0, 1, 3, 7, 15, 31])
    run = Run(tmp_path, "split", saved(tmp_path, pd.DataFrame({"x": x})), "--groups", 2,
              "--distance", "euclidean", "--objective", "diversity")
    truth = []
    for half in itertools.combinations(x, 3):
        within = [b - a for group in (half, np.setdiff1d(x, half))
                  for a, b in itertools.combinations(group, 2)]
        truth.append([sum(within), min(within)])
    drawn, pixel = values_at(run, cloud_dots(run))
    matches = (abs(drawn[:, None] - np.array(truth)) < pixel).all(axis=2)
    assert matches.any(axis=1).all() and matches.any(axis=0).all()


def test_a_proved_bound_is_a_dashed_line(tmp_path):
    run = Run(tmp_path, "split", saved(tmp_path, people(30)), "--groups", 3,
              "--objective", "dispersion")
    paths = [node.get("d")[1:].replace("L", " ").split()
             for node in run.plot if node.get("stroke-dasharray")]
    height = next(float(y1) for _, y1, _, y2 in paths if y1 == y2)
    drawn, pixel = values_at(run, np.array([0, height]))
    assert abs(drawn[1] - run.result["bounds"]["dispersion"]) < pixel[1]


def test_a_bound_off_the_scale_is_written_out(tmp_path):
    frame = people(60).assign(arm=np.arange(60) % 2)
    run = Run(tmp_path, "score", saved(tmp_path, frame), "--labels", "arm")
    assert f"limit {run.result['bounds']['dispersion']:.7g} ↑" in words(run)


def test_hundreds_of_points_are_all_drawn_and_their_numbers_do_not_overlap(run, tmp_path):
    """The front is a synthetic quarter circle, which merge draws from a result file."""
    front = [dict(run.result["front"][0], diversity=377580 + np.cos(turn), dispersion=np.sin(turn))
             for turn in np.linspace(0.01, 1.56, 400)]
    result = dict(run.result, front=front, bounds={"diversity": None, "dispersion": None})
    del result["checksum"]
    (tmp_path / "long.json").write_text(json.dumps(result))
    anticlust("merge", tmp_path / "long.json", "--plot", tmp_path / "long.svg")
    drawn = SimpleNamespace(result=result, plot=ElementTree.parse(tmp_path / "long.svg").getroot())
    assert_front_is_drawn(drawn)
    numbers = [(float(node.get("x")), float(node.get("y"))) for node in last_panel(drawn)
               if node.get("text-anchor") == "start" and node.text.isdigit()]
    assert len(numbers) > 10
    for (x1, y1), (x2, y2) in itertools.combinations(numbers, 2):
        assert abs(x1 - x2) > 21 or abs(y1 - y2) > 10


def test_groups_of_one_have_no_front_to_draw(tmp_path):
    run = Run(tmp_path, "split", saved(tmp_path, people(5)), "--groups", 5)
    assert words(run) == ["No group has two members: there is no front."]


def test_identical_rows_still_get_axes(tmp_path):
    frame = pd.DataFrame({"x": [1] * 6, "y": [2] * 6})
    assert_front_is_drawn(Run(tmp_path, "split", saved(tmp_path, frame), "--groups", 2))


def test_the_same_run_gives_the_same_picture_on_any_number_of_threads(run, tmp_path):
    again = Run(tmp_path, *run.words, "--threads", 1)
    assert (cloud_dots(again) == cloud_dots(run)).all()
