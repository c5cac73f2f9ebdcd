"""A small picture of a project for a link's preview: its network, and its error curve if it has been trained."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from sinir.common.arrays import Floats
from sinir.exchange.svg import INK, NEGATIVE, POSITIVE
from sinir.network.graph import Graph
from sinir.project.project import Project

SIZE = 1200, 630  # What chat and social sites ask for.
FINENESS = 2  # It is drawn larger and reduced, as Pillow smooths no lines.
MOST_LINES, MOST_DOTS, MOST_POINTS = 400, 1500, 400
PAPER, CURVE, AXES = "#f7f7f9", "#5b43d6", "#c5c7d0"

Box = tuple[int, int, int, int]  # Left, top, right, bottom.


def preview_png(project: Project) -> bytes:
    image = Image.new("RGB", (SIZE[0] * FINENESS, SIZE[1] * FINENESS), PAPER)
    pen, history = ImageDraw.Draw(image), project.run.history if project.run else None
    curve = np.column_stack([history.epochs, history.errors[0]]) if history else np.zeros((0, 2))
    curve = curve[np.isfinite(curve[:, 1])]
    if len(curve) > 1:
        _draw_curve(pen, curve, (820, 190, 1130, 440))
    if len(project.graph.neurons):
        _draw_network(pen, project.graph, (100, 90, 700, 540) if len(curve) > 1 else (250, 90, 950, 540))
    image.reduce(FINENESS).save(content := BytesIO(), "PNG", compress_level=3)
    return content.getvalue()


def _placed(points: Floats, box: Box) -> Floats:
    halves, (low, high) = points / 2, FINENESS * np.reshape(box, (2, 2))  # The difference of halves cannot overflow.
    spans = np.ptp(halves, axis=0)
    shares = np.divide(halves - halves.min(axis=0), spans, out=np.full(points.shape, 0.5), where=spans > 0)
    return np.asarray(low + shares * (high - low))


def _draw_network(pen: ImageDraw.ImageDraw, graph: Graph, box: Box) -> None:
    places, weights = _placed(np.column_stack([graph.neurons.x, graph.neurons.y]), box), graph.links.weight
    tallest = np.unique(places[:, 0].round(), return_counts=True)[1].max()
    radius = FINENESS * float(np.clip(170 / tallest, 3, 34))
    random = np.random.default_rng(0)
    links = random.choice(len(weights), min(len(weights), MOST_LINES), replace=False)
    strengths = abs(weights[links]) / (abs(weights[links]).max(initial=0) or 1)
    for link, strength in zip(links, strengths, strict=True):
        ends = [*places[graph.source_rows[link]], *places[graph.target_rows[link]]]
        pen.line(ends, NEGATIVE if weights[link] < 0 else POSITIVE, round(1 + radius * (0.04 + 0.3 * strength)))
    for x, y in places[:: len(places) // MOST_DOTS + 1]:
        pen.ellipse([x - radius, y - radius, x + radius, y + radius], "white", INK, round(1 + radius / 16))


def _draw_curve(pen: ImageDraw.ImageDraw, curve: Floats, box: Box) -> None:
    left, top, right, bottom = (FINENESS * side for side in box)
    pen.line([left - 24, top - 24, left - 24, bottom + 24, right + 24, bottom + 24], AXES, 3 * FINENESS)
    points = _placed(curve[:: len(curve) // MOST_POINTS + 1] * [1, -1], box)
    pen.line(points.ravel().tolist(), CURVE, 6 * FINENESS, joint="curve")
