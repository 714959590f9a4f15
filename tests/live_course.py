"""Two small lessons that use all that runs, moves or holds back: one new, and one as released."""

from tiny_course import CONF, TinyCourse

LIVE = r'''"""
Live
====

.. lesson:: Does it run?
   :place: 1

   - run it
"""

import numpy as np

from overfit_lessons import plotting as plot

height = 3
print("height", height)
# sphinx_gallery_start_ignore
plot.dots(plot.panels(xlim=(0, 2), ylim=(0, 10)), 1, height)
plot.describe(f"A dot at {height}.")
assert height < 5, "isn't very high"
assert height > 0, "above the ground"
# start redraws
slow = [height for _ in range(1000)]
assert len(slow) == 1000, "a thousand times"
# end redraws
plot.table("Sizes", {"Name": ["Fixed", "Double"], "Size": [1, 2 * height]})
# sphinx_gallery_end_ignore

# %%
# The dot is above the ground, at **{{ height }}**, and so `2h = {{ 2 * height }}`.
#
# It isn't *very* high.
#
# We drew it a thousand times, and they add up to {{ sum(slow) }}.
#
# .. try::
#
#    - Raise it: ``height = 3`` → ``height = 8``
#    - Lower it: ``height = 3`` → ``height = 1``
#
# .. luck::
#
#    It was {{ height }}.

triple = 3 * height


# sphinx_gallery_start_ignore
@plot.moving(
    power=plot.slider("Power", [1, 2, 3, 4], play=True),
    side=plot.slider("Side", ["left", "right"]),
    seed=plot.samples(3),
)
def powers(power=2, side="left", seed=0):
    plot.dots(plot.panels(xlim=(0, 9)), [seed, 5 + (side == "right")], [0, triple * power])
    plot.describe(f"Sample {seed} reaches {triple * power} on the {side}.")


# sphinx_gallery_end_ignore

# %%
# Its triple is {{ triple }}.
#
# Choosing
# --------
#
# .. predict::
#
#    Which is larger?
#
#    - [ ] Double
#    - [x] Triple
#
# The secret is thrice.
#
# Typing
# ------
#
# .. predict::
#
#    What is its square?

square = height**2

# %%
# .. outcome::
#
#    It comes to {{ square }}.
#
# .. _deep:
#
# Squares grow quickly.
#
# Drawing
# -------
#
# .. predict::
#    :draw: Truth
#
#    Where does it go?

x = np.linspace(0, 10, 11)
# sphinx_gallery_start_ignore
ax = plot.panels(xlim=(0, 10), ylim=(0, 100))
plot.line(ax, x, x, "Given", colour=plot.INK)
plot.line(ax, x, x**2, "Truth")
plot.describe("A parabola.")
# sphinx_gallery_end_ignore

# %%
# Questions
# ---------

# sphinx_gallery_start_ignore
plot.dots(plot.panels(), height, height)
plot.describe("A dot to judge.")
# sphinx_gallery_end_ignore

# %%
# .. question:: how-high
#
#    How high?
#
#    .. question-figure::
#
#    .. answer:: {{ height }}
#
#       Just so.
'''
RELEASED = '''"""
Released
========

.. lesson:: Does it still build?
   :place: 2

   - build it

.. predict::

   Will it? Why?
"""

import matplotlib.pyplot as plt

import overfit_lessons as ol
from overfit_lessons import plotting as plot

x, y = ol.datasets.SINE.draw(20)
fit = ol.LinearRegression(degree=3).fit(x, y)
for each in 1, 2:
    # sphinx_gallery_start_ignore
    unseen = each
    # sphinx_gallery_end_ignore
    print(each)
# sphinx_gallery_start_ignore
ax = plot.panels()
ax.scatter(x, y, label="Points")
plot.curve(ax, fit, color=plot.MUTED, linewidth=1.2)
plt.title("Mixed")
plot.describe("Points and a curve.")
figure, (left, right) = plt.subplots(1, 2)
figure.colorbar(left.imshow([[0, 1]]))
plot.points(right, x, y)
plot.describe("An image.")
assert fit.error(x, y) < 0.1
assert len(x) == 20, f"there are {len(x)}"
# sphinx_gallery_end_ignore
last = fit.error(x, y)

# %%
# The error is {{ last:.3f }}.
'''


def build(folder):
    course = TinyCourse(folder)
    course.write("docs/conf.py", f'{CONF}html_favicon = "icon.svg"\nhtml_copy_source = False')
    course.write("docs/icon.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    course.write("examples/part/plot_live.py", LIVE)
    course.write("examples/part/plot_released.py", RELEASED)
    assert course.build() == (0, "")
