"""The layout gives the input's limits and the names of its columns."""

from pickorder.reading.layout import Field, Layout

SIDE = 10_000
HEADERS = {
    "x1": "x1 startx xstart fromx xfrom ax xa",
    "y1": "y1 starty ystart fromy yfrom ay ya",
    "x2": "x2 endx xend tox xto bx xb",
    "y2": "y2 endy yend toy yto by yb",
}

LAYOUT = Layout(
    "stick",
    Field("number of sticks", range(1, 5001), range(1, 200_001)),
    [Field(n, range(SIDE + 1), range(10**9 + 1), headers=[h]) for n, h in HEADERS.items()],
    clash="stick {later} touches stick {earlier} on {place}, but no two sticks may touch",
)
