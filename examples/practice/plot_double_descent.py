"""
Double descent
==============

.. lesson:: If perfect fits are bad, why do enormous models work?
   :place: 30
   :needs: plot_fewer_features, plot_regularisation
   :keywords: double descent, interpolation, neural networks

   - say where the error peaks as a model grows, and why
   - explain why it can fall again beyond that point

Large neural networks can have far more weights than training examples. They fit those examples
exactly, and still predict well. That seems to break everything in this course. Let us build a tiny
version, and look.

We invent 40 training rows with eight inputs. From them we make as many features as we like. Each
feature mixes the inputs at random, and replaces any negative result with zero. That is one layer of
a neural network, left untrained. Then we fit least squares to the first few features, or to
hundreds.

.. predict::

   With 39 features and an intercept, the model can hit all 40 rows. What happens to its error on
   new data if we go on to 400 features?
"""

import numpy as np

import overfit_lessons as ol
from overfit_lessons import plotting as plot

world = ol.datasets.linear_process(np.ones(8), noise=1)
mixes = np.random.default_rng(0).normal(size=(8, 400))


def features(x):
    return np.maximum(x @ mixes, 0)


x, y = world.draw(40, seed=0)
new_x, new_y = world.draw(300, seed=9999)
seen, unseen = features(x), features(new_x)

counts = np.array([1, 2, 4, 7, 10, 14, 19, 24, 29, 33, 36, 39, 43, 48, 56, 70, 100, 150, 250, 400])
fits = [ol.LinearRegression().fit(seen[:, :n], y) for n in counts]
# sphinx_gallery_start_ignore
training = np.array([fit.error(seen[:, :n], y) for n, fit in zip(counts, fits, strict=True)])
new = np.array([fit.error(unseen[:, :n], new_y) for n, fit in zip(counts, fits, strict=True)])
peak = list(counts).index(39)
ax = plot.panels(names=("Features", "Mean squared error"), ylim=(-0.5, 15))
plot.log_axis(ax)
ax.axvline(39, color=plot.MUTED, linestyle=":", linewidth=1.4, label="First exact fit")
plot.errors(ax, counts, training, new, "Error on new data")
plot.label(ax, f"Peak: {new[peak]:,.0f}", (29, 13.5), (-6, 0))
plot.describe(
    f"Error on new data falls, then climbs off the chart to {new[peak]:,.0f} near 39 features, "
    f"where the training error reaches zero. Then it falls again, to {new[-1]:.1f} at 400 "
    "features."
)
assert abs(new.argmax() - peak) <= 1 and new[peak] > 15 and training[peak:].max() < 1e-9
assert new[0] > new[:peak].min() > new[-1]
# sphinx_gallery_end_ignore

# %%
# Up to the dotted line, this is the story that we know. The error on new data falls, and then
# climbs, to {{ new[peak]:,.0f }} at 39 features.
#
# Then it comes down again. With 400 features it is {{ new[-1]:.1f }}, which beats every smaller set
# of these features, although the training error is zero. This is :term:`double descent`.
#
# Look at the weights
# -------------------
#
# With 39 features there is exactly *one* way to hit all 40 rows. The model must take it, however
# large the weights have to be.
#
# With 400 features there are endless ways, and the library picks the one with the smallest weights.
# Gradient descent from zero would find the same one. The more features there are, the more ways
# there are to choose from, and the smaller the weights can be.

# sphinx_gallery_start_ignore
sizes = np.array([fit.weight_size for fit in fits])
ax = plot.panels(names=("Features", "Size of the weights"), height=3)
plot.log_axis(ax)
plot.log_axis(ax, "y")
ax.axvline(39, color=plot.MUTED, linestyle=":", linewidth=1.4)
ax.plot(counts, sizes)
plot.describe(
    f"The size of the weights peaks near 39 features, at {sizes.max():.0f}, and falls to "
    f"{sizes[-1]:.1f} at 400."
)
assert abs(sizes.argmax() - peak) <= 1 and np.all(np.diff(sizes[peak:]) < 0)
# sphinx_gallery_end_ignore

# %%
# The weights peak where the error does. So the huge model is regularised after all: not by a
# penalty, but by the way that we choose among its perfect fits. The number of weights was only ever
# a rough measure of how wild a model can be.
#
# A penalty removes the peak
# --------------------------
#
# If large weights cause the peak, then charging for them should flatten it.

ridges = [ol.LinearRegression(lam=10).fit(seen[:, :n], y) for n in counts]
# sphinx_gallery_start_ignore
calm = np.array([fit.error(unseen[:, :n], new_y) for n, fit in zip(counts, ridges, strict=True)])
ax = plot.panels(names=("Features", "MSE on new data"), ylim=(0, 15), height=3.2)
plot.log_axis(ax)
ax.plot(counts, new, ":", color=plot.HELD_OUT, label="λ = 0")
ax.plot(counts, calm, color=plot.HELD_OUT, label="λ = 10")
plot.key(ax)
plot.describe(
    f"With λ = 10 the error on new data falls with no peak. At 39 features it is {calm[peak]:.1f}, "
    f"against {new[peak]:,.0f} with no penalty."
)
assert calm[peak] < calm[:5].min() and calm[peak:].max() < 1.2 * calm[peak]

simple = ol.LinearRegression().fit(x, y).error(new_x, new_y)
assert simple < min(new.min(), calm.min())

redrawn = []
for a, b in zip(*world.draw_many(40, seed=1), strict=True):
    wide = features(a)
    paths = {n: ol.LinearRegression().path(wide[:, :n], b, [0, 10]) for n in (14, 39, 400)}
    redrawn.append([path.error(unseen[:, :n], new_y) for n, path in paths.items()])
small, exact, huge = np.transpose(redrawn, (1, 2, 0))
peaks = np.mean((exact[0] > small[0]) & (exact[0] > huge[0]))
flattened, huge_wins = np.mean(exact[1] < small[1]), np.mean(huge[0] < small[0])
assert min(peaks, flattened, huge_wins) > 0.7
# sphinx_gallery_end_ignore

# %%
# The peak has gone. Here, with λ = 10, adding features does little or no harm.
#
# A second descent does not always end below the first. It does here because each new feature is
# another view of the same eight useful inputs. Add columns of pure noise and it would not. And the
# right simple model still wins: plain regression on the eight inputs scores {{ simple:.1f }}. So
# the rule stands: a training error of zero proves nothing either way, and held-out error decides.
#
# .. luck::
#
#    We redrew the 40 rows 1,000 times. With no penalty, 39 features did worse than both 14 and 400
#    in {{ peaks:.0% }} of them, and 400 beat 14 in {{ huge_wins:.0% }}. With λ = 10, 39 features
#    beat 14 in {{ flattened:.0% }}.
#
# Summary
# -------
#
# - With no penalty, the error peaks where the model can only just fit its training set.
# - Beyond that, choosing the smallest weights acts as regularisation, and the error can fall again.
# - A large enough penalty removes the peak.
#
# Check yourself
# --------------
#
# .. question:: where-is-the-peak
#    :skill: predict
#
#    You fit unpenalised least squares to 200 noisy rows, and always take the smallest weights that
#    fit. With which number of features do you expect the worst error on new data?
#
#    - [x] About 200
#
#      There the model can only just hit every row, and needs huge weights to do it.
#
#    - [ ] About 20
#
#      That may underfit, but its weights stay modest.
#
#    - [ ] About 20,000
#
#      With so many exact fits to choose from, the smallest has small weights.
#
# .. question:: why-second-descent
#
#    Why can the error fall again once a model has more parameters than training rows?
#
#    - [x] It can fit the rows with smaller weights.
#
#      More features offer more exact fits, and we take the one with the smallest weights.
#
#    - [ ] Its training error goes on falling.
#
#      That is already zero.
#
#    - [ ] It no longer fits the noise in the rows.
#
#      It still hits every row, noise included. It does so more gently.
#
#    - [ ] The extra features lower the noise floor.
#
#      They are made from the same inputs, so they cannot predict the noise.
#
# .. question:: more-rows-can-hurt
#    :skill: predict
#
#    An unpenalised model has 100 features and 30 training rows. You add rows until there are 100,
#    and its error on new data gets *worse*. How can that be, and what would you do?
#
#    .. answer::
#
#       The peak lies where rows and parameters are about equal in number, and the new rows have
#       moved you onto it. Add a penalty, with λ chosen by validation. Many more rows would also do.
